"""Define a frame's layers, as `web/js/film/layers.js` sends them, and the sprites that they show."""

from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np
import pygame

from stage_server.export.colour import Pixels

Stack = tuple[bytes, ...]
"""Layers from back to front. They stay packed as the browser sent them, since bytes are quick to hash and compare."""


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
    """For a row of speech, how many letters have appeared, or -1 for all."""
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


@dataclass
class Sprite:
    """A picture that is drawn once and placed in many frames, such as a puppet or a row of speech."""

    pixels: Pixels
    """Four channels, premultiplied by the last, which is alpha."""
    letter_order: Pixels | None = None
    """For a row of a speech bubble: how many letters must have appeared for each pixel to show. Otherwise None."""
    _halves: dict[int, Pixels] = field(default_factory=dict)

    def halved(self, times: int) -> Pixels:
        """The pixels with their width and height halved so many times, rounding up as Chromium does. Made once."""
        if times and times not in self._halves:
            larger = self.halved(times - 1)
            height, width, _ = larger.shape
            size = ((width + 1) // 2, (height + 1) // 2)
            self._halves[times] = np.asarray(cv2.resize(larger, size, interpolation=cv2.INTER_LINEAR))
        return self._halves[times] if times else self.pixels

    def typed(self, letters: int) -> "Sprite":
        """The same row of speech, with only its first letters."""
        if self.letter_order is None:
            return self
        shown = self.letter_order <= letters
        return Sprite((self.pixels.view(np.uint32) * shown[:, :, np.newaxis]).view(np.uint8))


def surface_of(pixels: Pixels) -> pygame.Surface:
    """Wrap pixels as a pygame surface that shares their memory. Blending cares only that the last channel is alpha.

    SDL, through pygame, blends in one pass what OpenCV needs five for.
    """
    return pygame.image.frombuffer(pixels.data, (pixels.shape[1], pixels.shape[0]), "BGRA")


def premultiplied(pixels: Pixels) -> Pixels:
    """Multiply the colours by the alpha, in place. It rounds down as blending rounds up, so no shadow is tinted."""
    surface_of(pixels).premul_alpha_ip()
    return pixels
