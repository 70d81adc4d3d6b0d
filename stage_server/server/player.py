"""The routes of the player's page and a person's seat, with the pictures and transcripts that they ask for."""

import asyncio
import re

from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from stage_server.bundled import WEB
from stage_server.live.host import TakeHost
from stage_server.log.actor_transcript import read_traces, transcript_path
from stage_server.play.art import MEDIA_TYPES, find_picture
from stage_server.server.responses import json_response, page_response


def player_routes(host: TakeHost, *, has_lobby: bool = False) -> list[BaseRoute]:
    """The routes that show a host's takes in a browser. One with a lobby only replays, so it has no seats."""
    pages = _Pages(host, has_lobby=has_lobby)
    routes: list[BaseRoute] = [
        Route("/", pages.front_page),
        Route("/art/{name}", pages.picture),
        Route("/takes", pages.take_ids),
        Route("/transcript", pages.actor_transcript),
        Mount("/web", _UncachedFiles(directory=WEB)),
    ]
    if not has_lobby:
        routes.append(Route("/seat", pages.seat, methods=["GET", "POST"]))
    return routes


class _Pages:
    def __init__(self, host: TakeHost, *, has_lobby: bool) -> None:
        self._host = host
        self._has_lobby = has_lobby

    def front_page(self, request: Request) -> Response:
        """The player, or the lobby if that is asked for or there is no take to show."""
        query = request.query_params
        if self._has_lobby and ("lobby" in query or not ("take" in query or self._host.feeds)):
            return page_response((WEB / "lobby.html").read_text("utf-8"))
        player = (WEB / "index.html").read_text("utf-8")
        return page_response(player.replace("<body>", "<body data-lobby>") if self._has_lobby else player)

    async def seat(self, request: Request) -> Response:
        """The page for a person in a seat. It posts here to say that it is a person, and then acts through `/mcp`."""
        if request.method != "POST":
            return page_response((WEB / "seat.html").read_text("utf-8"))
        seat = self._host.seat_for(request.headers)
        if seat is None:
            return PlainTextResponse("This link is for another take, or is not whole.", 401)
        live, role = seat
        live.performance.seat_person(role)
        return JSONResponse({"role": role, "take": live.take_id})

    async def picture(self, request: Request) -> Response:
        """A stock picture, or one of a take's own."""
        name = request.path_params["name"]
        feed = None if name.startswith("stock:") else await self._host.feed(request.query_params.get("take"))
        path = find_picture(name, feed.log.parent if feed else WEB)
        if path is None:
            return PlainTextResponse("There is no such picture.", 404)
        # A stranger's SVG must run no script, even when it is opened in a tab of its own.
        headers = {"Content-Security-Policy": "sandbox; default-src 'none'", "Cache-Control": "no-cache"}
        return FileResponse(path, media_type=MEDIA_TYPES[path.suffix], headers=headers)

    async def actor_transcript(self, request: Request) -> Response:
        """An actor's transcript, less its first `skip` entries. Its thoughts are never sent over a network."""
        query = request.query_params
        feed = await self._host.feed(query.get("take"))
        role, skip = query.get("role"), query.get("skip", "0")
        if self._host.public or not re.fullmatch("[0-9]{1,9}", skip):
            return json_response([])
        if feed is None or role not in feed.viewer_messages.play.roles:
            return json_response([])
        traces = await asyncio.to_thread(lambda: list(read_traces(transcript_path(feed.log, role))))
        return json_response(traces[int(skip) :])

    async def take_ids(self, _: Request) -> Response:
        """The ids of the takes that have been shown here, oldest first."""
        return JSONResponse(list(self._host.feeds))


class _UncachedFiles(StaticFiles):
    """Files that a browser must check each time. One that kept an older release's modules would mix them with new."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response
