"""Turn, scale and fade sprites as layers say, which gives patches: pixels that are ready to blend into a frame."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import cv2
import numpy as np
import pygame

from stage_server.export.colour import Pixels
from stage_server.export.layers import Layer, Sprite, Stack, surface_of

Patch = tuple[pygame.Surface, tuple[int, int]]
"""Pixels, and their left and top in the frame."""
Sprites = Callable[[int], Sprite]
"""Gives the sprite that has a number."""

_WARP = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
_BLOCK_WIDTH, _BLOCK_HEIGHT = 256, 128
_SCENERY_PIXELS = 150_000
"""A layer that is not turned, and has at least this many pixels in the frame, is treated as scenery."""
_MOST_READ_AHEAD = 4
"""A sprite is read before it is warped unless it has this many times the pixels of its patch, as scenery has."""
_STEPS = 64
"""Scenery is placed to the nearest of this many steps within a pixel."""


class _Scaling(NamedTuple):
    """All that decides the pixels of a piece of scenery, wherever it is shifted to by whole pixels."""

    sprite: float
    across: float
    down: float
    x: float
    y: float
    """`x` and `y` are how far the sprite's corner is into a pixel, from 0 up to 1."""
    opacity: float
    rows: float


_Blocks = dict[tuple[int, int], pygame.Surface | None]
"""The blocks of a piece of scenery that have been made, by their left and top. One that is wholly clear is None."""


class Patches:
    """Makes the patches for layers, and keeps them for as long as each layer is in the frame.

    Scenery is scaled in blocks, on a grid that moves with it. So only what is in the frame is scaled, what is clear is
    never blended, and the blocks are used again while the camera pans.
    """

    def __init__(self, sprites: Sprites) -> None:
        self._sprite_numbered = sprites
        self._sprites: dict[float, Sprite] = {}
        self._sprites_before: dict[float, Sprite] = {}
        self._patches: dict[bytes, list[Patch]] = {}
        self._blocks: dict[bytes, tuple[_Scaling, _Blocks]] = {}
        self._blocks_before: dict[_Scaling, _Blocks] = {}
        self._scratch = np.empty(0, np.uint8)

    def begin_frame(self, layers: Stack) -> None:
        """Forget the pixels of all layers but these."""
        self._sprites_before, self._sprites = self._sprites, {}
        self._blocks_before = dict(self._blocks.values())
        self._blocks = {packed: self._blocks[packed] for packed in self._blocks.keys() & layers}
        self._patches = {packed: self._patches[packed] for packed in self._patches.keys() & layers}

    def of(self, packed: bytes) -> list[Patch]:
        """The patches that draw a packed layer."""
        if packed not in self._patches:
            self._patches[packed] = self._make(packed, lambda height, width: np.empty((height, width, 4), np.uint8))
        return self._patches[packed]

    def for_now(self, packed: bytes) -> list[Patch]:
        """The patches for a layer that is drawn only once. They are good only until the next call.

        They all share one piece of memory, which stays in the processor's cache.
        """
        return self._make(packed, self._in_scratch)

    def _in_scratch(self, height: int, width: int) -> Pixels:
        if len(self._scratch) < height * width * 4:
            self._scratch = np.empty(height * width * 4, np.uint8)
        return self._scratch[: height * width * 4].reshape(height, width, 4)

    def _sprite(self, number: float) -> Sprite:
        """Get a sprite, and hold it while frame after frame uses it, in case its cache has no room."""
        sprite = self._sprites_before.get(number) or self._sprites.get(number) or self._sprite_numbered(int(number))
        self._sprites[number] = sprite
        return sprite

    def _make(self, packed: bytes, allot: Callable[[int, int], Pixels]) -> list[Patch]:
        """Make a layer's patches. `allot` gives the memory for a patch of some height and width."""
        layer = Layer.unpack(packed)
        sprite = self._sprite(layer.sprite)
        width, height = int(layer.right - layer.left), int(layer.bottom - layer.top)
        if layer.typed >= 0:
            sprite = sprite.typed(int(layer.typed))
        elif width * height >= _SCENERY_PIXELS and not (layer.b or layer.c):
            return self._scenery(packed, layer, sprite)
        if layer.pixel_aligned:
            pixels = sprite.pixels[: int(layer.rows)]
            faded = cv2.convertScaleAbs(pixels, alpha=layer.opacity) if layer.opacity < 1 else pixels
            return [(surface_of(np.asarray(faded)), (int(layer.e), int(layer.f)))]
        return [(surface_of(_warp(layer, sprite, allot(height, width))), (int(layer.left), int(layer.top)))]

    def _scenery(self, packed: bytes, layer: Layer, sprite: Sprite) -> list[Patch]:
        """Make a patch for each block of a piece of scenery that can be seen."""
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
                patches.append((surface.subsurface(part.move(-block.x, -block.y)), (left + part.x, top + part.y)))
        return patches


def _blocks_of(scaling: _Scaling, sprite: Sprite, seen: pygame.Rect) -> Iterator[pygame.Rect]:
    """Yield those blocks of a scaled sprite that overlap `seen`. All are in pixels from the sprite's corner."""
    left, right = sorted((scaling.x, scaling.x + scaling.across * sprite.pixels.shape[1]))
    top, bottom = sorted((scaling.y, scaling.y + scaling.down * scaling.rows))
    left, top = math.floor(left), math.floor(top)
    whole = pygame.Rect(left, top, math.ceil(right) - left, math.ceil(bottom) - top)
    if seen := seen.clip(whole):
        for y in range(seen.top - (seen.top - top) % _BLOCK_HEIGHT, seen.bottom, _BLOCK_HEIGHT):
            for x in range(seen.left - (seen.left - left) % _BLOCK_WIDTH, seen.right, _BLOCK_WIDTH):
                yield whole.clip(x, y, _BLOCK_WIDTH, _BLOCK_HEIGHT)


def _scaled(scaling: _Scaling, sprite: Sprite, block: pygame.Rect) -> pygame.Surface | None:
    """Make one block of a scaled sprite, or return None if it is wholly clear."""
    number, across, down, x, y, opacity, rows = scaling
    layer = Layer(number, across, 0, 0, down, x, y, opacity, rows, -1, block.left, block.top, block.right, block.bottom)
    if layer.pixel_aligned and opacity == 1:
        is_clear = not sprite.pixels[block.top : block.bottom, block.left : block.right].max()
        return None if is_clear else surface_of(sprite.pixels).subsurface(block)
    pixels = _warp(layer, sprite, np.empty((block.height, block.width, 4), np.uint8))
    return surface_of(pixels) if pixels.max() else None


def _warp(layer: Layer, sprite: Sprite, into: Pixels) -> Pixels:
    """Turn, scale and fade a sprite as a layer says, into an array the size of the layer's bounds, and return that."""
    _, a, b, c, d, e, f, opacity, rows, _, left, top, _, _ = layer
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
    source = source[: math.ceil(rows / down)]
    if source.size <= _MOST_READ_AHEAD * into.size:
        source.max()  # Reading it in order brings it into the processor's cache, which halves the time of the warp.
    cv2.warpAffine(source, inverse, (into.shape[1], len(into)), into, _WARP)
    if opacity < 1:
        cv2.convertScaleAbs(into, into, opacity)
    return into
