"""Define a frame's layers, as `web/js/film/layers.js` sends them, and turn each into pixels to blend into the frame."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np
import pygame

from stage_server.export.colour import Pixels

_WARP = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
_BLOCK = 256
"""The width and height, in pixels, of the blocks in which a layer is scaled if it is not turned."""
_STEPS = 64
"""Such a layer is placed to the nearest of this many steps within a pixel."""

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


@contextmanager
def without_ipp() -> Iterator[None]:
    """Have OpenCV use its own code on this thread within the block, and not Intel's, which takes twice as long."""
    used = cv2.ipp.useIPP()
    cv2.ipp.setUseIPP(False)
    try:
        yield
    finally:
        cv2.ipp.setUseIPP(used)


def premultiplied(pixels: Pixels) -> Pixels:
    """Multiply the colours by the alpha, in place. It rounds down as much as `lay` rounds up, so no shadow is tinted."""
    _surface(pixels).premul_alpha_ip()
    return pixels


def lay(pixels: Pixels, patches: Iterable[Patch], left: int = 0, top: int = 0) -> None:
    """Blend patches, in order, onto pixels whose corner is at `left` and `top` in the frame.

    It uses SDL, through pygame, which does in one pass what OpenCV needs five for.
    """
    blits = [(patch.surface, (patch.left - left, patch.top - top)) for patch in patches]
    _surface(pixels).fblits(blits, pygame.BLEND_PREMULTIPLIED)


class _Scaling(NamedTuple):
    """All that decides the pixels of a layer that is not turned, wherever it is shifted to by whole pixels."""

    sprite: float
    across: float
    down: float
    x: float
    y: float
    """`x` and `y` are how far the sprite's corner is into a pixel, from 0 up to 1."""
    opacity: float
    rows: float


_Blocks = dict[tuple[int, int], pygame.Surface | None]
"""The blocks of a scaled sprite that have been made, by their left and top. One that is wholly clear is None."""


class Patches:
    """Turns, scales and fades sprites as layers say, and keeps the pixels for as long as each layer is in the frame.

    A layer that is not turned, such as scenery, is scaled in blocks, on a grid that moves with it. So only what is in
    the frame is scaled, and the blocks are used again when it shifts by whole pixels.
    """

    def __init__(self, sprites: Mapping[int, Sprite]) -> None:
        self._sprites = sprites
        self._patches: dict[bytes, list[Patch]] = {}
        self._blocks: dict[bytes, tuple[_Scaling, _Blocks]] = {}
        self._blocks_before: dict[_Scaling, _Blocks] = {}

    def begin_frame(self, layers: Stack) -> None:
        """Forget the pixels of all layers but these."""
        self._blocks_before = dict(self._blocks.values())
        self._blocks = {packed: self._blocks[packed] for packed in layers if packed in self._blocks}
        self._patches = {packed: self._patches[packed] for packed in layers if packed in self._patches}

    def of(self, layers: Iterable[bytes]) -> list[Patch]:
        """The patches that draw these packed layers, in order."""
        patches = []
        for packed in layers:
            if packed not in self._patches:
                self._patches[packed] = self._make(packed)
            patches += self._patches[packed]
        return patches

    def _make(self, packed: bytes) -> list[Patch]:
        layer = Layer.unpack(packed)
        sprite = self._sprites[int(layer.sprite)]
        if layer.pixel_aligned:
            return [Patch.of(_faded(_typed(layer, sprite), layer.opacity), int(layer.e), int(layer.f))]
        if layer.b or layer.c:
            return [Patch.of(_warped(layer, sprite), int(layer.left), int(layer.top))]
        left, x = divmod(round(layer.e * _STEPS), _STEPS)
        top, y = divmod(round(layer.f * _STEPS), _STEPS)
        scaling = _Scaling(layer.sprite, layer.a, layer.d, x / _STEPS, y / _STEPS, layer.opacity, layer.rows)
        blocks = self._blocks_before.get(scaling, {})
        self._blocks[packed] = scaling, blocks
        seen = pygame.Rect(layer.left - left, layer.top - top, layer.right - layer.left, layer.bottom - layer.top)
        patches = []
        for block in _blocks_of(scaling, sprite, seen):
            if block.topleft not in blocks:
                blocks[block.topleft] = _scaled(scaling, sprite, block)
            if surface := blocks[block.topleft]:
                part = block.clip(seen)
                patches.append(Patch(surface.subsurface(part.move(-block.x, -block.y)), left + part.x, top + part.y))
        return patches


def _blocks_of(scaling: _Scaling, sprite: Sprite, seen: pygame.Rect) -> Iterator[pygame.Rect]:
    """Yield those blocks of a scaled sprite that overlap `seen`. All are in pixels from the sprite's corner."""
    left, right = sorted((scaling.x, scaling.x + scaling.across * sprite.pixels.shape[1]))
    top, bottom = sorted((scaling.y, scaling.y + scaling.down * scaling.rows))
    left, top = math.floor(left), math.floor(top)
    whole = pygame.Rect(left, top, math.ceil(right) - left, math.ceil(bottom) - top)
    if seen := seen.clip(whole):
        for y in range(seen.top - (seen.top - top) % _BLOCK, seen.bottom, _BLOCK):
            for x in range(seen.left - (seen.left - left) % _BLOCK, seen.right, _BLOCK):
                yield whole.clip(x, y, _BLOCK, _BLOCK)


def _scaled(scaling: _Scaling, sprite: Sprite, block: pygame.Rect) -> pygame.Surface | None:
    """Make one block of a scaled sprite, or return None if it is wholly clear."""
    number, across, down, x, y, opacity, rows = scaling
    layer = Layer(number, across, 0, 0, down, x, y, opacity, rows, -1, block.left, block.top, block.right, block.bottom)
    pixels = _warped(layer, sprite)
    return _surface(pixels) if pixels.max() else None


def _typed(layer: Layer, sprite: Sprite) -> Pixels:
    """The rows of a sprite that a pixel-aligned layer shows, without any letters that have not yet appeared."""
    pixels = sprite.pixels
    if layer.typed >= 0 and sprite.letter_order is not None:
        shown = sprite.letter_order <= int(layer.typed)
        pixels = (pixels.view(np.uint32) * shown[:, :, np.newaxis]).view(np.uint8)
    return pixels[: int(layer.rows)]


def _faded(pixels: Pixels, opacity: float) -> Pixels:
    return np.asarray(cv2.convertScaleAbs(pixels, alpha=opacity)) if opacity < 1 else pixels


def _warped(layer: Layer, sprite: Sprite) -> Pixels:
    """The sprite's pixels, turned, scaled and faded as the layer says, within the layer's bounds."""
    _, a, b, c, d, e, f, opacity, rows, _, left, top, right, bottom = layer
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
    return _faded(np.asarray(cv2.warpAffine(source[: math.ceil(rows / down)], inverse, size, flags=_WARP)), opacity)
