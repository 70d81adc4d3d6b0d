"""The HTTP routes for listing takes (the lobby) and making cuts in the browser. `app/` does the work."""

import asyncio
import math
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from cachetools import LRUCache
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from stage_server.app.cut_listing import list_lines
from stage_server.app.cutting_room import CutRequest, CuttingRoom, NameRequest, Preview, PutBackRequest
from stage_server.app.library import Library
from stage_server.app.studio.wording import for_the_page
from stage_server.errors import TheaterError
from stage_server.live.feed import Feed
from stage_server.play.model import Frozen
from stage_server.server.api import Api
from stage_server.server.responses import json_response

T = TypeVar("T")
_LISTING_SECONDS = 0.2
_KEPT = 24
"""The size of each of two caches: one of takes' messages for viewers and their transcripts, and one of cut previews."""


class Lobby:
    """Answers the browser's requests to list takes, read their lines, and preview or save cuts."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._room = CuttingRoom(library)
        self._kept: LRUCache[tuple[str, str], tuple[object, Any]] = LRUCache(_KEPT)
        self._previews: LRUCache[str, tuple[Preview, Feed]] = LRUCache(_KEPT)
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        """A lock for each kind of thing that is kept, so that opening a long cut holds up nobody's picture."""

    def routes(self, api: Api | None, *, gives_token: bool) -> list[Route]:
        """The routes under `/lobby`. With no `api`, as on a server that faces a network, none of them makes cuts.

        If it `gives_token`, the page can ask for the token for saving a cut. Other sites cannot read that.
        """

        async def about(_: Request) -> Response:
            return json_response({"token": api.token if api and gives_token else None})

        reading = [Route("/lobby", about), Route("/lobby/takes", self._takes), Route("/lobby/lines", self._lines)]
        if api is None:
            return reading
        return [
            *reading,
            Route("/lobby/digest", self._digest),
            Route("/lobby/open", self._open),
            Route("/lobby/names", self._names),
            api.post("/lobby/set-marks-aside", Frozen, self._set_marks_aside),
            api.post("/lobby/cut", CutRequest, self._cut),
            api.post("/lobby/saved", NameRequest, lambda wanted: asyncio.to_thread(self._room.saved, wanted)),
            api.post("/lobby/put-back", PutBackRequest, lambda wanted: asyncio.to_thread(self._room.put_back, wanted)),
        ]

    async def feed(self, name: str | None) -> Feed | None:
        """The messages that a viewer is sent to play the take, or the preview of a cut, with this name.

        With no name, it is the first take in the library. Returns None if the take is missing or cannot be read.
        """
        name = next(iter(await asyncio.to_thread(self._library.paths)), "") if name is None else name
        if name in self._previews:
            return self._previews[name][1]
        with suppress(TheaterError, OSError):  # the lobby says what is wrong with it
            return await self._held("feed", name, lambda: Feed.recorded(self._library.take(name)))
        return None

    async def _held(
        self, kind: str, name: str, make: Callable[[], T], version_of: Callable[[str], object] | None = None
    ) -> T:
        """Return the result of `make`, cached by `kind` and take `name` until the take's log, or `version_of`, changes.

        So a crowd of viewers has a take read only once. Raises TheaterError or OSError if it cannot be read.
        """
        async with self._locks[kind]:
            version = await asyncio.to_thread(version_of or self._library.version, name)
            held = self._kept.get((kind, name))
            made: T = held[1] if held and held[0] == version else await asyncio.to_thread(make)
            self._kept[kind, name] = version, made
            return made

    async def _takes(self, request: Request) -> Response:
        """Send the lobby's entries, newest first.

        With `after`, which is a take's id or empty, send only as many of the later ones as can be read quickly. The
        page asks again until it gets none, so it can show the newest takes before the rest have been read.
        """
        after = request.query_params.get("after")

        def read() -> list[dict[str, Any]]:
            entries = []
            deadline = math.inf if after is None else time.monotonic() + _LISTING_SECONDS
            for entry in self._library.listing(after or ""):
                entries.append(entry)
                if time.monotonic() > deadline:
                    break
            return entries

        return json_response(await asyncio.to_thread(read))

    async def _lines(self, request: Request) -> Response:
        """Send the speeches, actions and title cards of the take that the query names, or a 404."""
        name = request.query_params.get("take", "")
        with suppress(TheaterError, OSError):  # whose words may have a path in them
            return json_response(await self._held("lines", name, lambda: list_lines(self._library.take(name))))
        return json_response({"fault": "There is no such take here."}, 404)

    async def _digest(self, request: Request) -> Response:
        """Send the digest of the cut that the query names, by which a page knows that it has been saved again."""
        name = request.query_params.get("take", "")
        with suppress(TheaterError, OSError):
            return json_response({"digest": await self._held("digest", name, lambda: self._room.digest(name))})
        return json_response({"digest": None})

    async def _open(self, request: Request) -> Response:
        """Send the lines of the take, cut or preview that the query names, and whatever is needed to change it."""
        name = request.query_params.get("take", "")
        try:
            if name in self._previews:
                return json_response(await asyncio.to_thread(self._previews[name][0].listing))
            return json_response(await self._held("open", name, lambda: self._room.open(name), self._room.version))
        except (TheaterError, OSError) as error:
            return json_response({"fault": for_the_page(error)}, 404)

    async def _names(self, _: Request) -> Response:
        """Send the names that the user has given to takes."""
        return json_response(await asyncio.to_thread(self._library.names))

    async def _set_marks_aside(self, _: Frozen) -> dict[str, Any]:
        """Rename a file of names and stars that cannot be used, and say as what it is `kept`, if it was renamed."""
        kept = await asyncio.to_thread(self._library.marks.set_aside)
        return {"kept": kept and kept.name}

    async def _cut(self, wanted: CutRequest) -> dict[str, Any]:
        """Make the cut that a request describes, saving it if asked, and keep it to be previewed."""
        preview, answer = await asyncio.to_thread(self._room.cut, wanted)
        feed = await asyncio.to_thread(Feed.recorded, preview.cut.take.renamed(preview.id))
        self._previews[preview.id] = preview, feed
        return answer
