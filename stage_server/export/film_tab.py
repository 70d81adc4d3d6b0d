"""The page, open in a browser with nobody watching. `web/js/film/studio.js` is the other side."""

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
from stage_server.export.page import studio_page
from stage_server.export.pixel_server import PixelServer, open_pixel_server
from stage_server.export.size import Size

_LAYER_BYTES = 4 * len(Layer._fields)


@dataclass(frozen=True)
class Drawing:
    rgba: Pixels
    order: Pixels | None = None
    """See `Sprite`."""


@dataclass(frozen=True)
class Collage:
    """Other sprites that move as one."""

    size: Size
    parts: list[tuple[int, int, int]]
    """A sprite's number, and its left and top."""


class FilmTab:
    def __init__(self, tab: Tab, pixel_server: PixelServer, size: Size) -> None:
        self.size = size
        self._tab, self._pixel_server = tab, pixel_server
        self.undrawable: list[str] = self._call("open")
        """The names of pictures that the browser could not read."""

    def _call(self, name: str, *arguments: object) -> Any:
        return self._tab.evaluate(f"studio.{name}(...{json.dumps(arguments)})")

    def lists(self, times: Sequence[float]) -> tuple[list[list[bytes]], list[int]]:
        """The packed layers of each frame, and the sprites that they use."""
        counts, used = self._call("lists", list(times))
        data = io.BytesIO(self._pixel_server.collect())
        return [[data.read(_LAYER_BYTES) for _ in range(count)] for count in counts], used

    def sprites(self, numbers: list[int]) -> Iterator[Drawing | Collage]:
        """The browser sends as many at a time as it sees fit."""
        while numbers:
            listing = self._call("sprites", numbers)
            yield from self._unpack(listing, io.BytesIO(self._pixel_server.collect()))
            numbers = numbers[len(listing) :]

    def _unpack(self, listing: list[dict[str, Any]], data: io.BytesIO) -> Iterator[Drawing | Collage]:
        def read(*shape: int) -> Pixels:
            return np.frombuffer(data.read(math.prod(shape)), np.uint8).reshape(shape)

        for about in listing:
            match about:
                case {"t": t, "hole": (left, top, right, bottom)}:
                    wings = self._capture(t, wings_only=True)
                    wings[top:bottom, left:right] = 0
                    yield Drawing(wings)
                case {"width": width, "height": height, "parts": parts}:
                    yield Collage(Size(width, height), parts)
                case {"width": width, "height": height, "typed": typed}:
                    yield Drawing(read(height, width, 4), read(height, width) if typed else None)

    def screenshot(self, t: float) -> Pixels:
        """The frame as the browser itself draws it, in RGB: the reference that the compositor is held to."""
        return np.asarray(cv2.cvtColor(self._capture(t, wings_only=False), cv2.COLOR_RGBA2RGB))

    def _capture(self, t: float, *, wings_only: bool) -> Pixels:
        self._call("paint", t, wings_only)
        shot = self._tab.send("Page.captureScreenshot", format="png", optimizeForSpeed=True)
        bgr = cv2.imdecode(np.frombuffer(base64.b64decode(shot["data"]), np.uint8), cv2.IMREAD_COLOR)
        return np.asarray(cv2.cvtColor(np.asarray(bgr), cv2.COLOR_BGR2RGBA))

    def sound(self, start: float, end: float) -> bytes:
        """Mono, as 32-bit floats at 48 kHz. Stretches join exactly."""
        self._call("sound", start, end)
        return self._pixel_server.collect()


@contextmanager
def open_film_tab(browser: Browser, footage: Footage, size: Size) -> Iterator[FilmTab]:
    with open_pixel_server(studio_page(footage)) as pixel_server:
        tab = Tab(browser, pixel_server.url, size.width, size.height)
        yield FilmTab(tab, pixel_server, size)
        tab.close()
