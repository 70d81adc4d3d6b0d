"""Decide which requests to trust, by their bearer token and their Host and Origin headers.

The last two keep out other web sites: any page in the user's browser can send requests to loopback, or rebind a DNS
name to it.
"""

import ipaddress
import secrets
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send


def is_loopback(host: str) -> bool:
    """Whether a host's name or address means this machine."""
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def bears(headers: Headers, token: str) -> bool:
    """Whether a request has this bearer token."""
    scheme, _, given = headers.get("authorization", "").partition(" ")
    return scheme.lower() == "bearer" and secrets.compare_digest(given.strip().encode(), token.encode())


def objection(headers: Headers, *, public: bool) -> str | None:
    """Say why a request must be refused, or return None if its Host and Origin are acceptable.

    A `public` server may be reached by any name, so only its Origin is checked.
    """
    host, origin = headers.get("host", ""), headers.get("origin")
    try:
        if not (public or is_loopback(urlsplit(f"//{host}").hostname or "")) or "@" in host:
            return "This stage answers only to localhost."
        if origin is not None and urlsplit(origin).netloc.lower() != host.lower():
            return "This stage answers only to its own pages."
    except ValueError:
        return "The Host or Origin header is malformed."
    return None


class Guard:
    """Middleware that checks Host and Origin on every route and on the WebSocket."""

    def __init__(self, app: ASGIApp, *, public: bool) -> None:
        self._app, self._public = app, public

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Refuse a request with a bad Host or Origin. Pass any other to the app, and mark its response `nosniff`."""

        async def send_unsniffable(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["X-Content-Type-Options"] = "nosniff"
            await send(message)

        reason = None if scope["type"] == "lifespan" else objection(Headers(scope=scope), public=self._public)
        if reason is None:
            await self._app(scope, receive, send_unsniffable)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008, "reason": reason})
        else:
            await PlainTextResponse(reason, 403)(scope, receive, send)
