"""Make the HTML and JSON responses that the server's routes send. Neither kind is cached."""

import base64
import hashlib
import json
import re

from pydantic_core import PydanticSerializationError, to_json, to_jsonable_python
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
    try:
        body = to_json(content)
    except PydanticSerializationError:  # a path in it is not UTF-8, which only Python's own JSON can escape
        body = json.dumps(to_jsonable_python(content)).encode()
    return Response(body, status, {"Cache-Control": "no-store"}, "application/json")
