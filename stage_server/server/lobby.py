"""The routes of the lobby and the cutting room. `app/library.py` has what they show and do."""

import asyncio
import secrets
from collections.abc import Callable
from typing import Any, TypeVar

from cachetools import LRUCache
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from stage_server.app.library import Library
from stage_server.errors import TheaterError
from stage_server.limits import REQUEST_BYTES
from stage_server.live.feed import Feed
from stage_server.live.guards import bears
from stage_server.server.responses import json_response
from stage_server.timeline.viewer_messages import PREVIEW_PREFIX

T = TypeVar("T")
_KEPT = 24
"""How many takes and transcripts, and how many previews, are held in memory."""


class Lobby:
    """Answers the requests of the lobby and the cutting room."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._token = secrets.token_urlsafe(24)
        self._kept: LRUCache[tuple[str, str], tuple[object, Any]] = LRUCache(_KEPT)
        self._previews: LRUCache[str, Feed] = LRUCache(_KEPT)
        self._one_at_a_time = asyncio.Lock()

    def routes(self, *, public: bool) -> list[Route]:
        """The lobby's routes. A `public` server has none that changes anything."""

        async def about(_: Request) -> Response:
            """Give the page the token for saving a cut. Other sites cannot read it, and a public server gives none."""
            return json_response({"token": None if public else self._token})

        reading = [Route("/lobby", about), Route("/lobby/takes", self._takes), Route("/lobby/lines", self._lines)]
        return reading if public else [*reading, Route("/lobby/cut", self._cut, methods=["POST"])]

    async def feed(self, name: str | None) -> Feed | None:
        """The feed of a take or a preview, or of the newest take if none is named. None if there is no such take."""
        name = next(iter(await asyncio.to_thread(self._library.paths)), "") if name is None else name
        return self._previews.get(name) or await self._held(
            "feed", name, lambda: Feed.recorded(self._library.take(name))
        )

    async def _held(self, kind: str, name: str, make: Callable[[], T]) -> T | None:
        """Make something from a take, or reuse it if the take is unchanged. So a crowd has a take read only once."""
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
        name = request.query_params.get("take", "")
        lines = await self._held("lines", name, lambda: self._library.lines(name))
        return json_response({"fault": "There is no such take here."}, 404) if lines is None else json_response(lines)

    async def _cut(self, request: Request) -> Response:
        if not bears(request.headers, self._token):
            return json_response(
                {"fault": "The theater has been started again since this page was opened. Reload it."}, 401
            )
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > REQUEST_BYTES:
                return json_response({"fault": "This cut has too many pieces."}, 413)
        try:
            take, answer = await asyncio.to_thread(self._library.cut, body)
        except (TheaterError, OSError) as error:
            return json_response({"fault": str(error)}, 400)
        name = PREVIEW_PREFIX + secrets.token_hex(4)
        preview = take.renamed(name)
        self._previews[name] = await asyncio.to_thread(Feed.recorded, preview)
        return json_response(answer | {"preview": name})
