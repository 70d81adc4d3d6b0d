"""One entry of a display list, as `web/js/film/sheets.js` sends it, and its pixels within a box of the frame."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np
import pygame

from stage_server.film.colour import Pixels

_WARP = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


class Layer(NamedTuple):
    sprite: float
    a: float
    b: float
    c: float
    d: float
    e: float
    f: float
    """With those before it, CSS's `matrix()` from the sprite's pixels to the frame's."""
    opacity: float
    rows: float
    """How many of the sprite's rows show, from the top."""
    typed: float
    """How many of its letters show, or -1 for all."""
    left: float
    top: float
    right: float
    bottom: float
    """With the three before it, the whole pixels of the frame that it may touch."""


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


@dataclass
class Sprite:
    pixels: Pixels
    """Premultiplied."""
    order: Pixels | None = None
    """For a row of speech: how many letters must have been typed for each pixel to show."""
    _halves: list[Pixels] = field(default_factory=list)

    def halved(self, times: int) -> Pixels:
        while len(self._halves) < times:
            height, width, _ = (last := self._halves[-1] if self._halves else self.pixels).shape
            size = (max(width // 2, 1), max(height // 2, 1))
            self._halves.append(np.asarray(cv2.resize(last, size, interpolation=cv2.INTER_AREA)))
        return self._halves[times - 1] if times else self.pixels


class Patch(NamedTuple):
    """Pixels, ready to be laid on others. It is the arguments of a blit."""

    surface: pygame.Surface
    corner: tuple[int, int]
    area: pygame.Rect
    blend: int = pygame.BLEND_PREMULTIPLIED

    @classmethod
    def of(cls, pixels: Pixels, left: int, top: int) -> "Patch":
        surface = _surface(np.ascontiguousarray(pixels))
        return cls(surface, (left, top), surface.get_rect())


def _surface(pixels: Pixels) -> pygame.Surface:
    """It shares their memory. Blending cares only that the last channel is alpha."""
    return pygame.image.frombuffer(pixels.data, (pixels.shape[1], pixels.shape[0]), "BGRA")


def lay(pixels: Pixels, patches: list[Patch]) -> None:
    """SDL does in one pass what OpenCV needs five for."""
    _surface(pixels).blits(patches, False)


def patch_of(layer: Layer, sprite: Sprite, tile: Box) -> Patch:
    left, top = max(int(layer.left), tile.left), max(int(layer.top), tile.top)
    right, bottom = min(int(layer.right), tile.right), min(int(layer.bottom), tile.bottom)
    pixels = _placed(layer, sprite, left, top, right - left, bottom - top)
    if layer.opacity < 1:
        pixels = np.asarray(cv2.convertScaleAbs(pixels, alpha=layer.opacity))
    return Patch.of(pixels, left - tile.left, top - tile.top)


def _placed(layer: Layer, sprite: Sprite, left: int, top: int, width: int, height: int) -> Pixels:
    _, a, b, c, d, e, f, _, rows, typed, *_ = layer
    source = sprite.pixels
    if a == d == 1 and b == c == 0 and e.is_integer() and f.is_integer():
        window = np.s_[top - int(f) : top - int(f) + height, left - int(e) : left - int(e) + width]
        if typed < 0 or sprite.order is None:
            return source[window]
        return _typed(source[window], sprite.order[window], typed)
    if typed >= 0 and sprite.order is not None:
        source = _typed(source, sprite.order, typed)
    elif (zoom := max(math.hypot(a, b), math.hypot(c, d))) <= 0.5:  # as the browser does, or fine lines would crawl
        source = sprite.halved(int(-math.log2(zoom)))
        across, down = sprite.pixels.shape[1] / source.shape[1], len(sprite.pixels) / len(source)
        a, b, c, d, rows = a * across, b * across, c * down, d * down, math.ceil(rows / down)
    # OpenCV counts from the middle of a pixel, and CSS from its corner.
    x, y, det = left + 0.5 - e, top + 0.5 - f, a * d - b * c
    back = ((d / det, -c / det, (d * x - c * y) / det - 0.5), (-b / det, a / det, (a * y - b * x) / det - 0.5))
    return np.asarray(cv2.warpAffine(source[: int(rows)], np.array(back), (width, height), flags=_WARP))


def _typed(pixels: Pixels, order: Pixels, count: float) -> Pixels:
    return np.asarray(cv2.bitwise_and(pixels, pixels, mask=(order <= count).view(np.uint8)))
