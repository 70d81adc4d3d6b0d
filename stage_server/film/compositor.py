"""Turn display lists into frames, outside the browser.

A pixel follows from the layers over it and nothing else. So these can be kept without changing one, whatever order
frames are asked for in:

- finished tiles, by the layers that touch them. Idle movements repeat, so a puppet who only stands there is drawn for
  one period of them and then copied;
- each layer, turned and scaled, for as long as it stays where it is;
- the layers at the back that have stayed where they are, already laid together.
"""

from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from stage_server.film.colour import Colours, Pixels
from stage_server.film.layers import Box, Layer, Patch, Sprite, lay, patch_of
from stage_server.limits import MB

_TILE_WIDTH, _TILE_HEIGHT = 128, 216
_REMEMBERED_BYTES = 320 * MB
_SETTLED = 3
"""Frames for which a layer must have stayed before it is made part of the ground."""
_NIGHT = (0x1A, 0x0D, 0x16, 0xFF)
"""The background of `#stage`."""

Stack = tuple[bytes, ...]
"""Layers from back to front. They stay packed as the browser sent them, since bytes are quick to hash and compare."""


@dataclass
class _Placed:
    layer: Layer
    tiles: list[int]
    since: int
    patch: Patch | None = None


class Compositor:
    def __init__(self, width: int, height: int, colours: Colours, sprites: Mapping[int, Sprite]) -> None:
        cv2.setNumThreads(0)  # the other cores are the encoder's
        self._colours, self._sprites = colours, sprites
        self._frame = colours.blank(width, height)
        self._night = colours.convert(np.full((1, width, 4), _NIGHT, np.uint8))
        self._ground = np.repeat(self._night, height, axis=0)
        self._back: Stack = ()
        self._columns = -(-width // _TILE_WIDTH)
        self._boxes = [
            Box(x, y, min(x + _TILE_WIDTH, width), min(y + _TILE_HEIGHT, height))
            for y in range(0, height, _TILE_HEIGHT)
            for x in range(0, width, _TILE_WIDTH)
        ]
        self._places = [colours.places(self._frame, *box.slices) for box in self._boxes]
        self._shown: Sequence[Stack | None] = [None] * len(self._boxes)
        self._placed: dict[bytes, _Placed] = {}
        self._count = 0
        self._finished: OrderedDict[tuple[int, Stack], list[Pixels]] = OrderedDict()
        self._room = _REMEMBERED_BYTES * width * height // self._frame.nbytes // (_TILE_WIDTH * _TILE_HEIGHT)

    def compose(self, layers: Sequence[bytes]) -> Pixels:
        """The frame is drawn over by the next call."""
        self._count += 1
        self._placed = {packed: self._placed.get(packed) or self._place(packed) for packed in layers}
        piles: list[list[bytes]] = [[] for _ in self._boxes]
        for packed in layers:
            for index in self._placed[packed].tiles:
                piles[index].append(packed)
        stacks = list(map(tuple, piles))
        changed = [index for index, stack in enumerate(stacks) if stack != self._shown[index]]
        self._shown = stacks
        new = [index for index in changed if not self._recall(index)]
        self._settle(tuple(layers))
        for run in self._runs(new):
            touching = set().union(*(stacks[index] for index in run))
            self._draw(run, [packed for packed in layers[len(self._back) :] if packed in touching])
        return self._frame

    def _place(self, packed: bytes) -> _Placed:
        layer = Layer(*memoryview(packed).cast("f"))
        columns = range(int(layer.left) // _TILE_WIDTH, (int(layer.right) - 1) // _TILE_WIDTH + 1)
        rows = range(int(layer.top) // _TILE_HEIGHT, (int(layer.bottom) - 1) // _TILE_HEIGHT + 1)
        return _Placed(layer, [row * self._columns + column for row in rows for column in columns], self._count)

    def _patch(self, packed: bytes) -> Patch:
        placed = self._placed[packed]
        placed.patch = placed.patch or patch_of(placed.layer, self._sprites[int(placed.layer.sprite)])
        return placed.patch

    def _recall(self, index: int) -> bool:
        key = index, self._shown[index] or ()
        if planes := self._finished.get(key):
            self._finished.move_to_end(key)
            for place, plane in zip(self._places[index], planes, strict=True):
                place[:] = plane
        return bool(planes)

    def _settle(self, layers: Stack) -> None:
        """Only whole pictures that stay square go into the ground: a glow or a shadow would soon have to come out."""
        if layers[: len(self._back)] != self._back:
            self._ground[:], self._back = self._night, ()
        for packed in layers[len(self._back) :]:
            placed = self._placed[packed]
            if self._count - placed.since < _SETTLED or not placed.layer.square:
                break
            lay(self._ground, [self._patch(packed)])
            self._back += (packed,)

    def _runs(self, tiles: list[int]) -> Iterator[range]:
        """Neighbours in a row are drawn together."""
        first = 0
        for at, index in enumerate(tiles, 1):
            if at == len(tiles) or tiles[at] != index + 1 or not tiles[at] % self._columns:
                yield range(tiles[first], index + 1)
                first = at

    def _draw(self, run: range, layers: list[bytes]) -> None:
        box = Box(*self._boxes[run[0]][:2], *self._boxes[run[-1]][2:])
        pixels = self._ground[box.slices].copy()
        lay(pixels, map(self._patch, layers), box.left, box.top)
        for place, plane in zip(
            self._colours.places(self._frame, *box.slices), self._colours.planes(pixels), strict=True
        ):
            place[:] = plane
        for index in run:
            self._finished[index, self._shown[index] or ()] = [place.copy() for place in self._places[index]]
            if len(self._finished) > self._room:
                self._finished.popitem(last=False)
