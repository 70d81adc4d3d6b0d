"""Turn display lists into frames, outside the browser.

A frame is a grid of tiles, and a tile's pixels follow from the layers that touch it and nothing else. So three things
can be kept without changing a pixel, whatever order frames are asked for in:

- finished tiles, by their layers. Idle movements repeat, so a puppet who only stands there is drawn for one period;
- each tile's unchanged back layers, already laid together;
- each tile's unchanged front layers, ready to be laid.
"""

from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from stage_server.film.colour import Colours, Pixels
from stage_server.film.layers import Box, Layer, Patch, Sprite, lay, patch_of
from stage_server.limits import MB

_TILE_WIDTH, _TILE_HEIGHT = 128, 120
_REMEMBERED_BYTES = 320 * MB
_NIGHT = (0x1A, 0x0D, 0x16, 0xFF)
"""The background of `#stage`."""

Stack = tuple[bytes, ...]
"""Layers from back to front. They stay packed as the browser sent them, since bytes are quick to hash and compare."""


@dataclass
class _Tile:
    box: Box
    places: list[Pixels]
    shown: Stack | None = None
    drawn: Stack = ()
    patches: dict[bytes, Patch] = field(default_factory=dict)
    back: Stack = ()
    ground: Pixels | None = None
    """The layers in `back`, laid together."""


class Compositor:
    def __init__(self, width: int, height: int, colours: Colours, sprites: Mapping[int, Sprite]) -> None:
        cv2.setNumThreads(0)  # the other cores are the encoder's
        self._colours, self._sprites = colours, sprites
        self._frame = colours.blank(width, height)
        self._night = colours.convert(np.full((_TILE_HEIGHT, _TILE_WIDTH, 4), _NIGHT, np.uint8))
        self._columns = -(-width // _TILE_WIDTH)
        boxes = [
            Box(x, y, min(x + _TILE_WIDTH, width), min(y + _TILE_HEIGHT, height))
            for y in range(0, height, _TILE_HEIGHT)
            for x in range(0, width, _TILE_WIDTH)
        ]
        self._tiles = [
            _Tile(box, colours.places(self._frame, slice(box.left, box.right), slice(box.top, box.bottom)))
            for box in boxes
        ]
        self._layers: dict[bytes, tuple[Layer, list[int]]] = {}
        self._finished: OrderedDict[tuple[int, Stack], list[Pixels]] = OrderedDict()
        self._room = _REMEMBERED_BYTES * width * height // self._frame.nbytes // (_TILE_WIDTH * _TILE_HEIGHT)

    def compose(self, layers: Sequence[bytes]) -> Pixels:
        """The frame is drawn over by the next call."""
        self._layers = {packed: self._layers.get(packed) or self._unpack(packed) for packed in layers}
        stacks: list[list[bytes]] = [[] for _ in self._tiles]
        for packed in layers:
            for index in self._layers[packed][1]:
                stacks[index].append(packed)
        for index, (tile, stack) in enumerate(zip(self._tiles, map(tuple, stacks), strict=True)):
            if stack != tile.shown:
                planes = self._finished.pop((index, stack), None) or self._colours.planes(self._draw(tile, stack))
                self._finished[index, stack], tile.shown = planes, stack
                if len(self._finished) > self._room:
                    self._finished.popitem(last=False)
                for place, plane in zip(tile.places, planes, strict=True):
                    place[:] = plane
        return self._frame

    def _unpack(self, packed: bytes) -> tuple[Layer, list[int]]:
        """The layer, and the tiles that it touches."""
        layer = Layer(*memoryview(packed).cast("f"))
        columns = range(int(layer.left) // _TILE_WIDTH, (int(layer.right) - 1) // _TILE_WIDTH + 1)
        rows = range(int(layer.top) // _TILE_HEIGHT, (int(layer.bottom) - 1) // _TILE_HEIGHT + 1)
        return layer, [row * self._columns + column for row in rows for column in columns]

    def _draw(self, tile: _Tile, stack: Stack) -> Pixels:
        if tile.ground is None or stack[: len(tile.back)] != tile.back:
            tile.back = ()
            tile.ground = self._night[: tile.box.bottom - tile.box.top, : tile.box.right - tile.box.left]
        pairs = enumerate(zip(stack, tile.drawn, strict=False))
        unchanged = next((depth for depth, (now, before) in pairs if now != before), 0)
        tile.patches = {
            packed: tile.patches.get(packed) or self._patch(packed, tile) for packed in stack[len(tile.back) :]
        }
        if unchanged > len(tile.back):
            tile.ground = tile.ground.copy()
            lay(tile.ground, [tile.patches[packed] for packed in stack[len(tile.back) : unchanged]])
            tile.back = stack[:unchanged]
        pixels, tile.drawn = tile.ground.copy(), stack
        lay(pixels, [tile.patches[packed] for packed in stack[len(tile.back) :]])
        return pixels

    def _patch(self, packed: bytes, tile: _Tile) -> Patch:
        layer = self._layers[packed][0]
        return patch_of(layer, self._sprites[int(layer.sprite)], tile.box)
