"""Define a frame's layers, as `web/js/film/layers.js` sends them, and turn each into pixels to blend into the frame."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np
import pygame

from stage_server.export.colour import Pixels

_WARP = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


class Layer(NamedTuple):
    """The position, scale, rotation and opacity in one frame of a sprite, which is a picture that frames reuse.

    Every field is a float, since the browser sends them all in one array.
    """

    sprite: float
    """The number by which the browser knows the picture that this layer shows."""
    a: float
    b: float
    c: float
    d: float
    e: float
    f: float
    """`a` to `f` are CSS's `matrix()` from the sprite's pixels to the frame's."""
    opacity: float
    rows: float
    """How many rows of the picture's pixels show, from the top. The rest are cut off."""
    typed: float
    """For a row of speech, how many letters have appeared, or -1 for all. Only a pixel-aligned layer has letters."""
    left: float
    top: float
    right: float
    bottom: float
    """`left` to `bottom` are the box, in whole pixels of the frame, outside which the layer draws nothing."""

    @classmethod
    def unpack(cls, packed: bytes) -> "Layer":
        """Read a layer from its 32-bit floats."""
        return cls(*memoryview(packed).cast("f"))

    @property
    def pixel_aligned(self) -> bool:
        """Whether each of its pixels falls exactly on one of the frame's."""
        return self.a == self.d == 1 and self.b == self.c == 0 and self.e.is_integer() and self.f.is_integer()


class Box(NamedTuple):
    """A rectangle of whole pixels. `right` and `bottom` are just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def slices(self) -> tuple[slice, slice]:
        """Its rows and its columns, for indexing an image."""
        return slice(self.top, self.bottom), slice(self.left, self.right)


@dataclass
class Sprite:
    """A picture that is drawn once and placed in many frames, such as a puppet or a row of speech."""

    pixels: Pixels
    """Four channels, premultiplied by the last, which is alpha."""
    letter_order: Pixels | None = None
    """For a row of a speech bubble: how many letters must have appeared for each pixel to show. Otherwise None."""
    _halves: list[Pixels] = field(default_factory=list)

    def halved(self, times: int) -> Pixels:
        """The pixels with their width and height halved so many times. Each size is made once."""
        while len(self._halves) < times:
            last = self._halves[-1] if self._halves else self.pixels
            height, width, _ = last.shape
            size = (max(width // 2, 1), max(height // 2, 1))
            self._halves.append(np.asarray(cv2.resize(last, size, interpolation=cv2.INTER_AREA)))
        return self._halves[times - 1] if times else self.pixels


class Patch(NamedTuple):
    """Pixels and their place in the frame, ready to be laid on others."""

    surface: pygame.Surface
    left: int
    top: int

    @classmethod
    def of(cls, pixels: Pixels, left: int, top: int) -> "Patch":
        """Make a patch that shares the pixels' memory."""
        return cls(_surface(pixels), left, top)


def _surface(pixels: Pixels) -> pygame.Surface:
    """Wrap pixels as a pygame surface that shares their memory. Blending cares only that the last channel is alpha."""
    return pygame.image.frombuffer(pixels.data, (pixels.shape[1], pixels.shape[0]), "BGRA")


def lay(pixels: Pixels, patches: Iterable[Patch], left: int = 0, top: int = 0) -> None:
    """Blend patches, in order, onto pixels whose corner is at `left` and `top` in the frame.

    It uses SDL, through pygame, which does in one pass what OpenCV needs five for.
    """
    blits = [(patch.surface, (patch.left - left, patch.top - top)) for patch in patches]
    _surface(pixels).fblits(blits, pygame.BLEND_PREMULTIPLIED)


def patch_of(layer: Layer, sprite: Sprite) -> Patch:
    """Turn, scale and fade a sprite's pixels as a layer says, and return them with their place in the frame.

    In a row of speech, the letters that have not yet appeared are hidden.
    """
    pixels = sprite.pixels
    if layer.typed >= 0 and sprite.letter_order is not None:
        pixels = np.asarray(cv2.bitwise_and(pixels, pixels, mask=(sprite.letter_order <= layer.typed).view(np.uint8)))
    if layer.pixel_aligned:
        pixels = pixels[: int(layer.rows)]
        left, top = layer.e, layer.f
    else:
        pixels = _warped(layer, sprite if pixels is sprite.pixels else Sprite(pixels))
        left, top = layer.left, layer.top
    if layer.opacity < 1:
        pixels = np.asarray(cv2.convertScaleAbs(pixels, alpha=layer.opacity))
    return Patch.of(pixels, int(left), int(top))


def _warped(layer: Layer, sprite: Sprite) -> Pixels:
    """The sprite's pixels, turned and scaled by the layer's matrix, within the layer's bounds."""
    _, a, b, c, d, e, f, _, rows, _, left, top, right, bottom = layer
    # Below half size it is drawn from a smaller copy, as the browser draws it, or fine lines would crawl.
    scale = max(math.hypot(a, b), math.hypot(c, d))
    source = sprite.halved(max(int(-math.log2(scale)), 0))
    across, down = sprite.pixels.shape[1] / source.shape[1], len(sprite.pixels) / len(source)
    a, b, c, d = a * across, b * across, c * down, d * down
    # OpenCV counts from the middle of a pixel, and CSS from its corner.
    x, y = left + 0.5 - e, top + 0.5 - f
    det = a * d - b * c
    inverse = np.array(
        ((d / det, -c / det, (d * x - c * y) / det - 0.5), (-b / det, a / det, (a * y - b * x) / det - 0.5))
    )
    size = int(right - left), int(bottom - top)
    return np.asarray(cv2.warpAffine(source[: math.ceil(rows / down)], inverse, size, flags=_WARP))
