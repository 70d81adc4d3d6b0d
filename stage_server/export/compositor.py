"""Turn display lists into frames, outside the browser.

A pixel follows from the layers over it and nothing else. So these can be kept without changing one, whatever order
frames are asked for in:

- tiles that will be wanted again. Idle movements repeat, so a puppet who only stands there is drawn for one period of
  them and then copied;
- each layer, turned and scaled, for as long as it stays where it is;
- the layers at the back that have stayed where they are, already laid together.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

import cv2
import numpy as np

from stage_server.export.colour import Colours, Pixels
from stage_server.export.layers import Box, Layer, Patch, Sprite, lay, patch_of
from stage_server.limits import MB

_TILE_WIDTH, _TILE_HEIGHT = 128, 216
_KEPT_BYTES = 150 * MB
_NIGHT = (0x1A, 0x0D, 0x16, 0xFF)
"""The background of `#stage`."""

Stack = tuple[bytes, ...]
"""Layers from back to front. They stay packed as the browser sent them, since bytes are quick to hash and compare."""


@dataclass
class _Plan:
    layers: Stack
    stacks: list[Stack]
    """Those that touch each tile."""
    changed: list[int]
    """The tiles that differ from the frame before."""
    ready: dict[int, list[Pixels]] = field(default_factory=dict)
    """Tiles that an earlier frame has left for this one."""


class Compositor:
    def __init__(self, width: int, height: int, colours: Colours, sprites: Mapping[int, Sprite]) -> None:
        cv2.setNumThreads(0)  # the other cores are the encoder's
        self._colours, self._sprites = colours, sprites
        self._frame = colours.blank(width, height)
        self._night = colours.convert(np.full((1, width, 4), _NIGHT, np.uint8))
        self._ground = np.repeat(self._night, height, axis=0)
        self._back: Stack = ()
        self._last: Stack = ()
        self._patches: dict[bytes, Patch] = {}
        self._columns = -(-width // _TILE_WIDTH)
        self._boxes = [
            Box(x, y, min(x + _TILE_WIDTH, width), min(y + _TILE_HEIGHT, height))
            for y in range(0, height, _TILE_HEIGHT)
            for x in range(0, width, _TILE_WIDTH)
        ]
        self._places = [colours.places(self._frame, *box.slices) for box in self._boxes]
        self._room = _KEPT_BYTES * width * height // self._frame.nbytes // (_TILE_WIDTH * _TILE_HEIGHT)

    def frames(self, lists: Iterable[Stack], period: int) -> Iterator[Pixels]:
        """Idle movements come round every `period` lists, so it reads that far ahead."""
        plans: deque[_Plan] = deque()
        for plan in self._plans(lists):
            plans.append(plan)
            if len(plans) > period:
                now = plans.popleft()
                yield self._compose(now)
                self._leave(now, plan, self._room // period)
        while plans:
            yield self._compose(plans.popleft())

    def _plans(self, lists: Iterable[Stack]) -> Iterator[_Plan]:
        touched: dict[bytes, list[int]] = {}
        before: list[Stack] = []
        for layers in lists:
            touched = {packed: touched.get(packed) or self._tiles(Layer.unpack(packed)) for packed in layers}
            piles: list[list[bytes]] = [[] for _ in self._boxes]
            for packed in layers:
                for index in touched[packed]:
                    piles[index].append(packed)
            stacks = list(map(tuple, piles))
            yield _Plan(layers, stacks, [i for i, stack in enumerate(stacks) if not before or stack != before[i]])
            before = stacks

    def _tiles(self, layer: Layer) -> list[int]:
        columns = range(int(layer.left) // _TILE_WIDTH, (int(layer.right) - 1) // _TILE_WIDTH + 1)
        rows = range(int(layer.top) // _TILE_HEIGHT, (int(layer.bottom) - 1) // _TILE_HEIGHT + 1)
        return [row * self._columns + column for row in rows for column in columns]

    def _leave(self, now: _Plan, later: _Plan, most: int) -> None:
        for index in [index for index in later.changed if later.stacks[index] == now.stacks[index]][:most]:
            later.ready[index] = now.ready.get(index) or [place.copy() for place in self._places[index]]

    def _compose(self, plan: _Plan) -> Pixels:
        self._patches = {packed: patch for packed in plan.layers if (patch := self._patches.get(packed))}
        self._settle(plan.layers)
        for index, planes in plan.ready.items():
            _fill(self._places[index], planes)
        for run in self._runs([index for index in plan.changed if index not in plan.ready]):
            touching = set().union(*(plan.stacks[index] for index in run))
            patches = [self._patch(packed) for packed in plan.layers[len(self._back) :] if packed in touching]
            box = Box(*self._boxes[run[0]][:2], *self._boxes[run[-1]][2:])
            lay(pixels := self._ground[box.slices].copy(), patches, box.left, box.top)
            _fill(self._colours.places(self._frame, *box.slices), self._colours.planes(pixels))
        return self._frame

    def _patch(self, packed: bytes) -> Patch:
        if packed not in self._patches:
            layer = Layer.unpack(packed)
            self._patches[packed] = patch_of(layer, self._sprites[int(layer.sprite)])
        return self._patches[packed]

    def _settle(self, layers: Stack) -> None:
        """Only square layers go into the ground: a glow or a shadow would soon have to come out again."""
        if layers[: len(self._back)] != self._back:
            self._ground[:], self._back = self._night, ()
        for packed, before in zip(layers[len(self._back) :], self._last[len(self._back) :], strict=False):
            if packed != before or not Layer.unpack(packed).square:
                break
            lay(self._ground, [self._patch(packed)])
            self._back += (packed,)
        self._last = layers

    def _runs(self, tiles: list[int]) -> Iterator[range]:
        """Neighbours in a row are drawn together."""
        first = 0
        for at, index in enumerate(tiles, 1):
            if at == len(tiles) or tiles[at] != index + 1 or not tiles[at] % self._columns:
                yield range(tiles[first], index + 1)
                first = at


def _fill(places: list[Pixels], planes: list[Pixels]) -> None:
    for place, plane in zip(places, planes, strict=True):
        place[:] = plane
