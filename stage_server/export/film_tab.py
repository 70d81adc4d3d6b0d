"""Ask the page, open in a headless browser, for display lists, sprites and sound.

`web/js/film/main.js` is the other side.
"""

import base64
import io
import json
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from stage_server.export.browser import Browser, Tab
from stage_server.export.colour import Pixels
from stage_server.export.footage import Footage
from stage_server.export.layers import Layer
from stage_server.export.page import film_page
from stage_server.export.pixel_server import PixelServer, open_pixel_server
from stage_server.export.size import Size

_LAYER_BYTES = 4 * len(Layer._fields)


@dataclass(frozen=True)
class DrawnSprite:
    """A sprite's pixels, as the browser drew them."""

    rgba: Pixels
    letter_order: Pixels | None = None
    """For a row of speech: how many letters must have been typed for each pixel to show."""


@dataclass(frozen=True)
class SpriteGroup:
    """A sprite that is made of other sprites, which move as one."""

    size: Size
    parts: list[tuple[int, int, int]]
    """For each of them, its number, and its left and top."""


class FilmTab:
    """A browser tab that has a take loaded, and can lay it out or draw it at any moment."""

    def __init__(self, tab: Tab, pixel_server: PixelServer, size: Size) -> None:
        self.size = size
        self._tab, self._pixel_server = tab, pixel_server
        self.undrawable: list[str] = self._call("open")
        """The names of pictures that the browser could not read."""

    def _call(self, name: str, *arguments: object) -> Any:
        """Call a method of the page's `film` object. One that has bytes to send posts them to the pixel server."""
        return self._tab.evaluate(f"film.{name}(...{json.dumps(arguments)})")

    def display_lists(self, times: Sequence[float]) -> tuple[list[list[bytes]], list[int]]:
        """The packed layers of the frame at each time, and the numbers of the sprites that they use."""
        counts, used = self._call("lists", list(times))
        data = io.BytesIO(self._pixel_server.collect())
        return [[data.read(_LAYER_BYTES) for _ in range(count)] for count in counts], used

    def sprites(self, numbers: list[int]) -> Iterator[DrawnSprite | SpriteGroup]:
        """Yield the sprites with these numbers, in order. The browser sends as many at a time as it sees fit."""
        while numbers:
            listing = self._call("sprites", numbers)
            yield from self._unpack(listing, io.BytesIO(self._pixel_server.collect()))
            numbers = numbers[len(listing) :]

    def _unpack(self, listing: list[dict[str, Any]], data: io.BytesIO) -> Iterator[DrawnSprite | SpriteGroup]:
        """Yield each sprite that the page has described, taking its pixels from the bytes that were posted."""

        def read(*shape: int) -> Pixels:
            return np.frombuffer(data.read(math.prod(shape)), np.uint8).reshape(shape)

        for about in listing:
            match about:
                case {"t": t, "hole": (left, top, right, bottom)}:
                    backstage = self._capture(t, backstage_only=True)
                    backstage[top:bottom, left:right] = 0
                    yield DrawnSprite(backstage)
                case {"width": width, "height": height, "parts": parts}:
                    yield SpriteGroup(Size(width, height), parts)
                case {"width": width, "height": height, "typed": typed}:
                    yield DrawnSprite(read(height, width, 4), read(height, width) if typed else None)

    def screenshot(self, t: float) -> Pixels:
        """The frame as the browser itself draws it, in RGB: the reference that the compositor is held to."""
        return np.asarray(cv2.cvtColor(self._capture(t, backstage_only=False), cv2.COLOR_RGBA2RGB))

    def _capture(self, t: float, *, backstage_only: bool) -> Pixels:
        """Take a screenshot in RGBA. With `backstage_only` the stage is left empty."""
        self._call("paint", t, backstage_only)
        shot = self._tab.send("Page.captureScreenshot", format="png", optimizeForSpeed=True)
        bgr = cv2.imdecode(np.frombuffer(base64.b64decode(shot["data"]), np.uint8), cv2.IMREAD_COLOR)
        return np.asarray(cv2.cvtColor(np.asarray(bgr), cv2.COLOR_BGR2RGBA))

    def sound(self, start: float, end: float) -> bytes:
        """The sound between two times: mono, as 32-bit floats at 48 kHz. Stretches join exactly."""
        self._call("sound", start, end)
        return self._pixel_server.collect()


@contextmanager
def open_film_tab(browser: Browser, footage: Footage, size: Size) -> Iterator[FilmTab]:
    """Open a tab that shows the footage at a size, and close it after the block."""
    with open_pixel_server(film_page(footage)) as pixel_server:
        tab = Tab(browser, pixel_server.url, size.width, size.height)
        yield FilmTab(tab, pixel_server, size)
        tab.close()
