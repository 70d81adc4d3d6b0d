"""The HTTP routes for listing takes (the lobby) and making cuts in the browser. `app/` does the work."""

import asyncio
import secrets
from collections.abc import Callable
from typing import Any, TypeVar

from cachetools import LRUCache
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from stage_server.app.cutting_room import CuttingRoom
from stage_server.app.library import Library
from stage_server.errors import TheaterError
from stage_server.limits import REQUEST_BYTES
from stage_server.live.feed import Feed
from stage_server.live.guards import bears
from stage_server.server.responses import json_response
from stage_server.timeline.viewer_messages import PREVIEW_PREFIX

T = TypeVar("T")
_KEPT = 24
"""The size of each of two caches: one of takes' messages for viewers and their transcripts, and one of cut previews."""


class Lobby:
    """Answers the browser's requests to list takes, read their lines, and preview or save cuts."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._room = CuttingRoom(library)
        self._token = secrets.token_urlsafe(24)
        self._kept: LRUCache[tuple[str, str], tuple[object, Any]] = LRUCache(_KEPT)
        self._previews: LRUCache[str, Feed] = LRUCache(_KEPT)
        self._one_at_a_time = asyncio.Lock()

    def routes(self, *, public: bool) -> list[Route]:
        """The routes under `/lobby`. A `public` server, which faces a network, omits the route that makes cuts."""

        async def about(_: Request) -> Response:
            """Give the page the token for saving a cut. Other sites cannot read it, and a public server gives none."""
            return json_response({"token": None if public else self._token})

        reading = [Route("/lobby", about), Route("/lobby/takes", self._takes), Route("/lobby/lines", self._lines)]
        return reading if public else [*reading, Route("/lobby/cut", self._cut, methods=["POST"])]

    async def feed(self, name: str | None) -> Feed | None:
        """The messages that a viewer is sent to play the take, or the preview of a cut, with this name.

        With no name, it is the first take in the library. Returns None if the take is missing or cannot be read.
        """
        name = next(iter(await asyncio.to_thread(self._library.paths)), "") if name is None else name
        return self._previews.get(name) or await self._held(
            "feed", name, lambda: Feed.recorded(self._library.take(name))
        )

    async def _held(self, kind: str, name: str, make: Callable[[], T]) -> T | None:
        """Return the result of `make`, cached by `kind` and take `name` until the take's log changes.

        So a crowd of viewers has a take read only once. Returns None if the take is missing or cannot be read.
        """
        async with self._one_at_a_time:
            try:
                version = await asyncio.to_thread(self._library.version, name)
                held = self._kept.get((kind, name))
                made: T = held[1] if held and held[0] == version else await asyncio.to_thread(make)
            except (TheaterError, OSError):  # the lobby says what is wrong with it
                return None
            self._kept[kind, name] = version, made
            return made

    async def _takes(self, _: Request) -> Response:
        return json_response(await asyncio.to_thread(self._library.listing))

    async def _lines(self, request: Request) -> Response:
        """Send the speeches, actions and title cards of the take that the query names, or a 404."""
        name = request.query_params.get("take", "")
        lines = await self._held("lines", name, lambda: self._room.lines(name))
        return json_response({"fault": "There is no such take here."}, 404) if lines is None else json_response(lines)

    async def _cut(self, request: Request) -> Response:
        """Make the cut that a POST describes, saving it if asked, and reply with the name under which to preview it.

        The request must carry the lobby's token.
        """
        if not bears(request.headers, self._token):
            return json_response(
                {"fault": "The theater has been started again since this page was opened. Reload it."}, 401
            )
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > REQUEST_BYTES:
                return json_response({"fault": "This cut has too many pieces."}, 413)
        try:
            take, answer = await asyncio.to_thread(self._room.cut, body)
        except (TheaterError, OSError) as error:
            return json_response({"fault": str(error)}, 400)
        name = PREVIEW_PREFIX + secrets.token_hex(4)
        preview = take.renamed(name)
        self._previews[name] = await asyncio.to_thread(Feed.recorded, preview)
        return json_response(answer | {"preview": name})
