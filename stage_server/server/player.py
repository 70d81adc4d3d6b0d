"""The routes: the page and its art, `/ws` for viewers, `/mcp` for actors."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket

from stage_server.bundled import WEB
from stage_server.limits import REQUEST_BYTES
from stage_server.live.feed import Feed
from stage_server.live.guards import Guard
from stage_server.live.live_take import LiveTake
from stage_server.live.mcp_tools import SEAT, mcp_server
from stage_server.log.actor_transcript import read_traces, transcript_path
from stage_server.play.art import MEDIA_TYPES, locate
from stage_server.server.lobby import Lobby
from stage_server.server.responses import json_response, page_response

NO_SUCH_TAKE = 4404
"""A WebSocket close code."""


class House:
    """What one address is showing. A batch of takes shares it, so that one browser tab follows them all."""

    def __init__(self, lobby: Lobby | None = None, *, public: bool = False, routes: Sequence[Route] = ()) -> None:
        """A `public` house may face a network. One with a lobby then has no route that changes anything."""
        self.lobby, self.public, self.routes = lobby, public, routes
        self.live: LiveTake | None = None
        self.feeds: dict[str, Feed] = {}

    def show(self, feed: Feed, live: LiveTake | None = None) -> None:
        self.feeds[feed.viewer_messages.take] = feed
        self.live = live

    def role_in(self, headers: Headers) -> str | None:
        scheme, _, token = headers.get("authorization", "").partition(" ")
        return self.live.role_for(token.strip()) if self.live and scheme.lower() == "bearer" else None

    async def feed(self, take: str | None) -> Feed | None:
        """That take, or the newest."""
        shown = self.feeds.get(take) if take is not None else next(reversed(self.feeds.values()), None)
        return shown or (await self.lobby.feed(take) if self.lobby else None)


class _StageDoor:
    """Lets a request through to the MCP server if its bearer token names a seat."""

    def __init__(self, house: House) -> None:
        self._house = house
        self.sessions = StreamableHTTPSessionManager(mcp_server(), stateless=True, max_request_body_size=REQUEST_BYTES)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        live, role = self._house.live, self._house.role_in(Headers(scope=scope))
        if role is None:
            advice = "Send a seat's token as 'Authorization: Bearer TOKEN'. `theater serve` prints them."
            await PlainTextResponse(advice, 401, {"WWW-Authenticate": "Bearer"})(scope, receive, send)
        else:
            await self.sessions.handle_request({**scope, SEAT: (live, role)}, receive, send)


class _Fresh(StaticFiles):
    """A browser that kept half of an older release's modules would mix them with the new."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


def create_app(house: House) -> Starlette:
    door, public = _StageDoor(house), house.public

    def page(request: Request) -> Response:
        query = request.query_params
        if house.lobby and ("lobby" in query or not ("take" in query or house.feeds)):
            return page_response((WEB / "lobby.html").read_text("utf-8"))
        player = (WEB / "index.html").read_text("utf-8")
        return page_response(player.replace("<body>", "<body data-lobby>") if house.lobby else player)

    async def seat(request: Request) -> Response:
        """The page for a person, who says so by posting here, and then acts through `/mcp` like anyone else."""
        if request.method != "POST":
            return page_response((WEB / "seat.html").read_text("utf-8"))
        role = house.role_in(request.headers)
        if role is None or house.live is None:
            return PlainTextResponse("This link is for another take, or is not whole.", 401)
        house.live.performance.seats[role].person = True
        return JSONResponse({"role": role, "take": house.live.feed.viewer_messages.take})

    async def art(request: Request) -> Response:
        name = request.path_params["name"]
        feed = None if name.startswith("stock:") else await house.feed(request.query_params.get("take"))
        path = locate(name, feed.log.parent if feed else WEB)
        if path is None:
            return PlainTextResponse("There is no such picture.", 404)
        # A stranger's SVG must run no script, even when it is opened in a tab of its own.
        headers = {"Content-Security-Policy": "sandbox; default-src 'none'", "Cache-Control": "no-cache"}
        return FileResponse(path, media_type=MEDIA_TYPES[path.suffix], headers=headers)

    async def transcript(request: Request) -> Response:
        """From its `skip`th entry on. An actor's thoughts and notes are not for a network."""
        query = request.query_params
        feed, role, skip = await house.feed(query.get("take")), query.get("role"), query.get("skip", "0")
        if (
            public
            or feed is None
            or role not in feed.viewer_messages.play.roles
            or not re.fullmatch("[0-9]{1,9}", skip)
        ):
            return json_response([])
        traces = await asyncio.to_thread(lambda: list(read_traces(transcript_path(feed.log, role))))
        return json_response(traces[int(skip) :])

    async def takes(_: Request) -> Response:
        return JSONResponse(list(house.feeds))

    async def watch(viewer: WebSocket) -> None:
        """`since` is an event's id. The page counts messages instead, with `skip`: an edited log may repeat its ids."""
        query = viewer.query_params
        feed = await house.feed(query.get("take"))
        since, skip = query.get("since"), query.get("skip", "0")
        await viewer.accept()
        if feed is None:
            await viewer.close(NO_SUCH_TAKE, "There is no such take here.")
        elif not re.fullmatch(r"-?[0-9]{1,30}", since or "0") or not re.fullmatch(r"[0-9]{1,30}", skip):
            await viewer.close(1008, "since must be a whole number.")
        else:
            await feed.play_to(
                viewer, feed.viewer_messages.position_after(int(since)) if since and int(since) else int(skip)
            )

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with door.sessions.run():
            yield

    routes = [
        Route("/", page),
        *(house.lobby.routes(public=public) if house.lobby else []),
        *([] if house.lobby else [Route("/mcp", door), Route("/seat", seat, methods=["GET", "POST"])]),
        Route("/art/{name}", art),
        Route("/takes", takes),
        Route("/transcript", transcript),
        *house.routes,
        WebSocketRoute("/ws", watch),
        Mount("/web", _Fresh(directory=WEB)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard, public=public)], lifespan=lifespan)
