"""Ask the film's page, open in a headless browser, for each frame's layers, the sprites in them, and the sound.

A sprite is a picture that is drawn once and placed in many frames. `web/js/film/main.js` answers the requests.
"""

import base64
import io
import json
import math
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from stage_server.errors import TheaterError
from stage_server.export.browser import Browser, Tab
from stage_server.export.colour import Pixels
from stage_server.export.cutout_cache import open_cutout_cache
from stage_server.export.footage import Footage
from stage_server.export.layers import Layer, Stack
from stage_server.export.page import film_page
from stage_server.export.pixel_server import PixelServer, open_pixel_server
from stage_server.export.size import Size

_LAYER_BYTES = 4 * len(Layer._fields)


@dataclass(frozen=True)
class DrawnSprite:
    """The RGBA pixels of a sprite, which is a picture that many frames reuse, as the browser drew them."""

    rgba: Pixels
    letter_order: Pixels | None = None
    """For a row of a speech bubble: how many letters must have appeared for each pixel to show. Otherwise None."""


@dataclass(frozen=True)
class SpriteGroup:
    """A sprite (a picture that frames reuse) that is to be put together from other sprites, which move as one."""

    size: Size
    parts: list[tuple[int, int, int]]
    """For each sprite in the group: its number, and its left and top in pixels from the group's corner."""


@dataclass(frozen=True)
class CutoutPiece:
    """A sprite (a picture that frames reuse) whose pixels are in the cache of cutouts. `FilmTab.piece` reads them."""

    key: str
    index: int


class FilmTab:
    """A browser tab that has a take loaded, and can lay it out or draw it at any moment. Any thread may use it."""

    def __init__(self, browser: Browser, pixel_server: PixelServer, size: Size) -> None:
        self.size = size
        self._browser, self._pixel_server = browser, pixel_server
        self._lock = threading.RLock()
        self._is_abandoned = False
        self._open()

    def _open(self) -> None:
        self._tab = Tab(self._browser, self._pixel_server.url, self.size.width, self.size.height)
        self._call("open")

    def close(self) -> None:
        """Close the tab, and leave the browser running."""
        self._tab.close()

    def bake_ahead(self, times: Sequence[float]) -> None:
        """Bake whatever cutouts the frames at these times show, before any frame is laid out.

        Baking takes hundreds of megabytes, which a page is slow to give back. So a page that has baked is replaced.
        """
        self._call("load", list(times))
        if self._pixel_server.has_received_cutouts:
            self.close()
            self._open()

    def abandon(self) -> None:
        """Make every later request raise CancelledError, so that the threads that are using the tab soon end."""
        self._is_abandoned = True

    def undrawable(self) -> list[str]:
        """The names of the pictures that have been wanted so far, and that the browser could not read."""
        return list(self._call("undrawable"))

    def _call(self, name: str, *arguments: object) -> Any:
        """Call a method of the page's JavaScript `film` object, and return its result."""
        with self._lock:
            if self._is_abandoned:
                raise CancelledError
            return self._tab.evaluate(f"film.{name}(...{json.dumps(arguments)})")

    def _call_for_bytes(self, name: str, *arguments: object) -> tuple[Any, bytes]:
        """Call a method that posts bytes to the `PixelServer`, and return its result and those bytes."""
        with self._lock:
            return self._call(name, *arguments), self._pixel_server.collect()

    def display_lists(self, times: Sequence[float]) -> tuple[list[Stack], list[int]]:
        """The layers of the frame at each of these times, in seconds, and the numbers of the sprites that they show.

        Each layer is bytes that `Layer.unpack` reads.
        """
        (counts, used), posted = self._call_for_bytes("lists", list(times))
        data = io.BytesIO(posted)
        return [tuple(map(data.read, [_LAYER_BYTES] * count)) for count in counts], used

    def sprites(self, numbers: list[int]) -> Iterator[DrawnSprite | SpriteGroup | CutoutPiece]:
        """Have the browser draw or describe the sprites (reusable pictures) with these numbers, and yield each in turn.

        The browser sends as many at a time as it sees fit.
        """
        while numbers:
            listing, posted = self._call_for_bytes("sprites", numbers)
            yield from self._unpack(listing, io.BytesIO(posted))
            numbers = numbers[len(listing) :]

    def _unpack(
        self, listing: list[dict[str, Any]], data: io.BytesIO
    ) -> Iterator[DrawnSprite | SpriteGroup | CutoutPiece]:
        """Yield each sprite that the page has described, taking its pixels from the bytes that were posted."""

        def read(*shape: int) -> Pixels:
            return np.frombuffer(data.read(math.prod(shape)), np.uint8).reshape(shape)

        for about in listing:
            match about:
                case {"t": t, "hole": (left, top, right, bottom)}:
                    backstage = self._capture(t, backstage_only=True)
                    backstage[top:bottom, left:right] = 0
                    yield DrawnSprite(backstage)
                case {"address": address}:
                    *_, key, index = address.split("/")
                    yield CutoutPiece(key, int(index))
                case {"width": width, "height": height, "parts": parts}:
                    yield SpriteGroup(Size(width, height), parts)
                case {"width": width, "height": height, "typed": typed}:
                    yield DrawnSprite(read(height, width, 4), read(height, width) if typed else None)

    def piece(self, piece: CutoutPiece) -> DrawnSprite:
        """Read a piece of a cutout from the cache. If it has gone from there, the browser bakes it again."""
        rgba = self._pixel_server.piece(piece.key, piece.index)
        if rgba is None:
            self._call("restore", piece.key)
            rgba = self._pixel_server.piece(piece.key, piece.index)
        if rgba is None:
            raise self._pixel_server.fault or TheaterError("A cutout was deleted as soon as it had been baked.")
        return DrawnSprite(rgba)

    def screenshot(self, t: float) -> Pixels:
        """The frame at `t` seconds as the browser itself draws it, in RGB, to check Python's own frames against."""
        return np.asarray(cv2.cvtColor(self._capture(t, backstage_only=False), cv2.COLOR_RGBA2RGB))

    def _capture(self, t: float, *, backstage_only: bool) -> Pixels:
        """Take a screenshot, in RGBA, of the page at `t` seconds. With `backstage_only` the stage is left empty."""
        with self._lock:
            self._call("paint", t, backstage_only)
            shot = self._tab.send("Page.captureScreenshot", format="png", optimizeForSpeed=True)
        bgr = cv2.imdecode(np.frombuffer(base64.b64decode(shot["data"]), np.uint8), cv2.IMREAD_COLOR)
        return np.asarray(cv2.cvtColor(np.asarray(bgr), cv2.COLOR_BGR2RGBA))

    def sound(self, start: float, end: float) -> bytes:
        """The sound between two times in seconds: mono, as 32-bit floats at 48 kHz. Adjacent stretches join exactly.

        If the footage has the user's own music, the level that it should have at each sample follows.
        """
        return self._call_for_bytes("sound", start, end)[1]


@contextmanager
def open_film_tab(browser: Browser, footage: Footage, size: Size) -> Iterator[FilmTab]:
    """Open a tab that shows the footage at a size, and close it after the block."""
    with open_cutout_cache(browser.version) as cutouts, open_pixel_server(film_page(footage), cutouts) as pixel_server:
        film_tab = FilmTab(browser, pixel_server, size)
        yield film_tab
        film_tab.close()
