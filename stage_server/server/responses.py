"""Make the HTML and JSON responses that the server's routes send. Neither kind is cached."""

import base64
import hashlib
import re

from pydantic_core import to_json
from starlette.responses import HTMLResponse, Response


def page_response(html: str) -> Response:
    """Send a page, with a policy that lets it run its own inline scripts and load nothing from other sites."""
    inline = re.findall(r"<script[^>]*>(.*?)</script>", html, re.DOTALL)
    hashes = " ".join(f"'sha256-{base64.b64encode(hashlib.sha256(s.encode()).digest()).decode()}'" for s in inline)
    policy = (
        f"default-src 'self'; script-src 'self' {hashes}; img-src 'self' blob: data:; style-src 'self' 'unsafe-inline'"
    )
    return HTMLResponse(html, headers={"Content-Security-Policy": policy, "Cache-Control": "no-cache"})


def json_response(content: object, status: int = 200) -> Response:
    """Make a JSON response that the browser must not cache."""
    return Response(to_json(content), status, {"Cache-Control": "no-store"}, "application/json")
