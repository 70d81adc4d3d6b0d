"""Serve a `TakeHost`'s routes: `/mcp` for actors and `/ws` for viewers, beside whatever pages a front end adds."""

import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket

from stage_server.limits import REQUEST_BYTES
from stage_server.live.guards import Guard
from stage_server.live.host import TakeHost
from stage_server.live.listener import listening
from stage_server.live.mcp_tools import SEAT, mcp_server
from stage_server.timeline.viewer_messages import NO_SUCH_TAKE

_BAD_REQUEST = 1008
"""The WebSocket close code for a request that breaks the rules."""


@asynccontextmanager
async def serving(host: TakeHost, pages: Sequence[BaseRoute] = (), *, seats: bool = True) -> AsyncIterator[None]:
    """Answer requests on the host's sockets for as long as the block runs. With `seats` off there is no `/mcp`."""
    mcp = _McpRoute(host)

    async def watch(viewer: WebSocket) -> None:
        await _send_feed(host, viewer)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with mcp.sessions.run():
            yield

    routes = [WebSocketRoute("/ws", watch), *pages]
    if seats:
        routes.insert(0, Route("/mcp", mcp))
    app = Starlette(routes=routes, middleware=[Middleware(Guard, public=host.public)], lifespan=lifespan)
    async with listening(app, host.sockets):
        yield


class _McpRoute:
    """Lets a request through to the MCP server if its bearer token opens a seat."""

    def __init__(self, host: TakeHost) -> None:
        self._host = host
        self.sessions = StreamableHTTPSessionManager(mcp_server(), stateless=True, max_request_body_size=REQUEST_BYTES)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if seat := self._host.seat_for(Headers(scope=scope)):
            await self.sessions.handle_request({**scope, SEAT: seat}, receive, send)
        else:
            advice = "Send a seat's token as 'Authorization: Bearer TOKEN'. `theater serve` prints them."
            await PlainTextResponse(advice, 401, {"WWW-Authenticate": "Bearer"})(scope, receive, send)


async def _send_feed(host: TakeHost, viewer: WebSocket) -> None:
    """Send a viewer the take that it asks for, from after the event `since`, or from after `skip` messages.

    The theater's own page counts messages, because a log that was edited by hand may repeat its ids.
    """
    query = viewer.query_params
    feed = await host.feed(query.get("take"))
    since, skip = query.get("since") or "0", query.get("skip", "0")
    await viewer.accept()
    if feed is None:
        await viewer.close(NO_SUCH_TAKE, "There is no such take here.")
    elif not re.fullmatch(r"-?[0-9]{1,30}", since) or not re.fullmatch(r"[0-9]{1,30}", skip):
        await viewer.close(_BAD_REQUEST, "since and skip must be whole numbers.")
    else:
        await feed.play_to(viewer, feed.viewer_messages.position_after(int(since)) if int(since) else int(skip))
