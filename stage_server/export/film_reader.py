"""Ask the film's page, open in a headless browser, for each frame's layers, the sprites in them, and the sound.

A sprite is a picture that is drawn once and placed in many frames.
"""

import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from stage_server.export.colour import Pixels
from stage_server.export.filmed_page import FilmedPage
from stage_server.export.layers import Layer, Stack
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
    """A sprite (a picture that frames reuse) whose pixels `FilmReader.piece` reads from the cache of cutouts."""

    key: str
    index: int


class FilmReader:
    """Reads as layers, pixels and sound what the filmed page sends, for any moment. Any thread may use it."""

    def __init__(self, page: FilmedPage) -> None:
        self.page = page
        self.size = page.size

    def display_lists(self, times: Sequence[float]) -> tuple[list[Stack], list[int]]:
        """The layers of the frame at each of these times, in seconds, and the numbers of the sprites that they show.

        Each layer is bytes that `Layer.unpack` reads.
        """
        (counts, used), posted = self.page.call_for_bytes("lists", list(times))
        data = io.BytesIO(posted)
        return [tuple(map(data.read, [_LAYER_BYTES] * count)) for count in counts], used

    def sprites(self, numbers: list[int]) -> Iterator[DrawnSprite | SpriteGroup | CutoutPiece]:
        """Have the browser draw or describe the sprites (reusable pictures) with these numbers, and yield each in turn.

        The browser sends as many at a time as it sees fit.
        """
        while numbers:
            listing, posted = self.page.call_for_bytes("sprites", numbers)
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
        width, rgba = self.page.piece(piece.key, piece.index)
        return DrawnSprite(np.frombuffer(rgba, np.uint8).reshape(-1, width, 4))

    def screenshot(self, t: float) -> Pixels:
        """The frame at `t` seconds as the browser itself draws it, in RGB, to check Python's own frames against."""
        return np.asarray(cv2.cvtColor(self._capture(t, backstage_only=False), cv2.COLOR_RGBA2RGB))

    def _capture(self, t: float, *, backstage_only: bool) -> Pixels:
        """Take a screenshot, in RGBA, of the page at `t` seconds. With `backstage_only` the stage is left empty."""
        png = self.page.screenshot(t, backstage_only=backstage_only)
        bgr = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR)
        return np.asarray(cv2.cvtColor(np.asarray(bgr), cv2.COLOR_BGR2RGBA))

    def sound(self, start: float, end: float) -> bytes:
        """The sound between two times in seconds: mono, as 32-bit floats at 48 kHz. Adjacent stretches join exactly.

        If the footage has the user's own music, the level that it should have at each sample follows.
        """
        return self.page.call_for_bytes("sound", start, end)[1]
