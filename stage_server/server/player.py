"""The routes of the player's page, with the pictures and transcripts that it asks for."""

import asyncio
import hashlib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from stage_server.bundled import WEB
from stage_server.live.host import TakeHost
from stage_server.log.actor_transcript import read_traces, transcript_path
from stage_server.play.art import find_picture
from stage_server.play.picture_files import MEDIA_TYPES, read_picture
from stage_server.play.picture_limits import UnfitPicture
from stage_server.server.responses import json_response, page_response
from stage_server.server.seat import seat_routes

Command = Literal["take", "replay", "studio"]
_BODIES = {"take": "<body", "replay": "<body data-lobby", "studio": "<body data-lobby data-studio"}
"""How a page's body is marked, to tell its scripts what the server can do."""
PICTURE_HEADERS = {"Content-Security-Policy": "sandbox; default-src 'none'", "Cache-Control": "no-cache"}
"""With these a stranger's SVG runs no script, even when it is opened in a tab of its own."""
_KEEP = "max-age=31536000, immutable"
"""The Cache-Control for a bundled file whose address has the version of `web/` in it."""


def player_routes(host: TakeHost, command: Command = "take") -> list[BaseRoute]:
    """The routes for the player's page, its static files, and takes' pictures and actors' transcripts.

    The server of `replay` runs no take, so it has no `/seat` page for a person to act from.
    """
    pages = _Pages(host, command)
    routes: list[BaseRoute] = [
        Route("/", pages.front_page),
        Route("/art/{name}", pages.picture),
        Route("/takes", pages.take_ids),
        Route("/transcript", pages.actor_transcript),
        Mount("/web@{version}", _Files(WEB, _KEEP)),
        # With `no-cache`, a browser never mixes an older release's files with new ones.
        Mount("/web", _Files(WEB, "no-cache")),
    ]
    return routes if command == "replay" else [*routes, *seat_routes(host)]


def marked_page(name: str, command: Command) -> Response:
    """Send a page of `web/`, marked with what the server can do, and with files that the browser may keep."""
    html = (WEB / name).read_text("utf-8").replace("web/", f"web@{_web_version()}/")
    return page_response(html.replace("<body", _BODIES[command], 1))


class _Pages:
    """The request handlers behind `player_routes`."""

    def __init__(self, host: TakeHost, command: Command) -> None:
        self._host = host
        self._command = command

    def front_page(self, request: Request) -> Response:
        """Send the player's page, or the lobby if the server has one and it is asked for or no take is showing."""
        query = request.query_params
        is_showing = "take" in query or (self._command == "replay" and self._host.feeds)
        is_lobby = self._command != "take" and ("lobby" in query or not is_showing)
        return marked_page("lobby.html" if is_lobby else "index.html", self._command)

    async def picture(self, request: Request) -> Response:
        """Send the named picture: a bundled one for `stock:NAME`, or else one that is kept beside the take's log."""
        name = request.path_params["name"]
        feed = None if name.startswith("stock:") else await self._host.feed(request.query_params.get("take"))
        path = find_picture(name, feed.log.parent if feed else WEB)
        if path is None:
            return PlainTextResponse("There is no such picture.", 404)
        if feed is None:
            is_kept = name.startswith("stock:") and request.query_params.get("version")
            headers = PICTURE_HEADERS | ({"Cache-Control": _KEEP} if is_kept else {})
            return FileResponse(path, media_type=MEDIA_TYPES[path.suffix], headers=headers)
        is_figure = name in feed.viewer_messages.play.figure_pictures()
        try:
            picture = await asyncio.to_thread(read_picture, path, is_figure=is_figure)
        except UnfitPicture:
            return PlainTextResponse("That picture cannot be drawn.", 404)
        return Response(picture.data, media_type=MEDIA_TYPES[picture.suffix], headers=PICTURE_HEADERS)

    async def actor_transcript(self, request: Request) -> Response:
        """Send as JSON the thoughts and tool calls of the query's `role` in its `take`, less the first `skip` entries.

        A server that faces a network sends an empty list, so that a model's thoughts never leave the machine.
        """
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


def _web_version() -> str:
    """A text that changes whenever a file in `web/` does. With it in their addresses, a browser can keep them."""
    return hashlib.sha256(ascii(sorted(_stamps(str(WEB)))).encode()).hexdigest()[:12]


def _stamps(folder: str) -> Iterator[tuple[str, int, int, int]]:
    """Yield the path, the size and the times of change of each file under a folder."""
    for entry in os.scandir(folder):
        if entry.is_dir():
            yield from _stamps(entry.path)
        elif entry.is_file():
            stat = entry.stat()
            yield entry.path, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns


class _Files(StaticFiles):
    """Serves a folder's files, and tells the browser how it may cache them."""

    def __init__(self, folder: Path, cache_control: str) -> None:
        super().__init__(directory=folder)
        self._cache_control = cache_control

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = self._cache_control
        return response
