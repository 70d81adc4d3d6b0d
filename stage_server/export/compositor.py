"""Turn display lists into frames, outside the browser. A display list is one frame's layers, from back to front.

A pixel follows from the layers over it and nothing else. So the following can be cached without changing any pixel,
whatever order frames are asked for in:

- tiles, which are rectangles of a fixed grid over the frame, that will be wanted again. Idle movements repeat, so a
  puppet who only stands there is drawn for one period of them and then copied;
- each layer, turned and scaled, for as long as it stays where it is;
- the layers at the back that have stayed where they are, already laid together.
"""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

import cv2
import numpy as np

from stage_server.export.colour import Colours, Pixels
from stage_server.export.layers import Box, Layer, Patch, Sprite, lay, patch_of
from stage_server.limits import MB

_TILE_WIDTH, _TILE_HEIGHT = 128, 216
_KEPT_BYTES = 150 * MB
"""The most memory for copies of tiles (rectangles of a frame) that are kept for reuse in a later frame."""
_STAGE_COLOUR = (0x1A, 0x0D, 0x16, 0xFF)
"""The RGBA colour behind all the layers, which is the CSS background of the page's `#stage` element."""

Stack = tuple[bytes, ...]
"""Layers from back to front. They stay packed as the browser sent them, since bytes are quick to hash and compare."""


@dataclass
class _Plan:
    """One frame's layers, and which tiles must be drawn again for it. A tile is one rectangle of a fixed grid."""

    layers: Stack
    stacks: list[Stack]
    """For each tile, which is one rectangle of a grid over the frame, the layers that touch it."""
    changed: list[int]
    """The indices of the tiles (rectangles of the frame) whose layers differ from those in the previous frame."""
    ready: dict[int, list[Pixels]] = field(default_factory=dict)
    """The pixels of tiles that need no drawing, by index, copied from an earlier frame with the same layers there."""


@contextmanager
def opencv_on_one_thread() -> Iterator[None]:
    """Keep OpenCV to one thread within the block, so that the other cores are left for ffmpeg."""
    threads = cv2.getNumThreads()
    cv2.setNumThreads(0)
    try:
        yield
    finally:
        if threads > 1:  # otherwise another export may have set it, and that one puts it back
            cv2.setNumThreads(threads)


class Compositor:
    """Draws frames of one size by layering sprites, which are pictures that the browser has drawn.

    A frame is divided into a grid of rectangles, called tiles, and only the tiles that change are drawn again.
    """

    def __init__(self, width: int, height: int, colours: Colours, sprites: Mapping[int, Sprite]) -> None:
        self._colours, self._sprites = colours, sprites
        self._frame = colours.blank(width, height)
        self._empty_row = colours.convert(np.full((1, width, 4), _STAGE_COLOUR, np.uint8))
        self._background = np.repeat(self._empty_row, height, axis=0)
        self._background_layers: Stack = ()
        self._last_layers: Stack = ()
        self._patches: dict[bytes, Patch] = {}
        self._columns = math.ceil(width / _TILE_WIDTH)
        self._boxes = [
            Box(x, y, min(x + _TILE_WIDTH, width), min(y + _TILE_HEIGHT, height))
            for y in range(0, height, _TILE_HEIGHT)
            for x in range(0, width, _TILE_WIDTH)
        ]
        self._places = [colours.places(self._frame, *box.slices) for box in self._boxes]
        self._most_kept_tiles = _KEPT_BYTES * width * height // self._frame.nbytes // (_TILE_WIDTH * _TILE_HEIGHT)

    def frames(self, lists: Iterable[Stack], period: int) -> Iterator[Pixels]:
        """Yield the pixels of a frame for each list of layers. One array is reused, so each frame overwrites the last.

        The puppets' idle movements repeat every `period` frames, so this reads that far ahead to find pixels that it
        can reuse.
        """
        plans: deque[_Plan] = deque()
        for plan in self._plans(lists):
            plans.append(plan)
            if len(plans) > period:
                now = plans.popleft()
                yield self._compose(now)
                self._keep_tiles(now, plan, self._most_kept_tiles // period)
        while plans:
            yield self._compose(plans.popleft())

    def _plans(self, lists: Iterable[Stack]) -> Iterator[_Plan]:
        """Work out, for each frame's list of layers, which tiles must be drawn again because their layers have changed.

        A tile is one rectangle of a fixed grid over the frame.
        """
        touched: dict[bytes, list[int]] = {}
        before: list[Stack] = []
        for layers in lists:
            touched = {packed: touched.get(packed) or self._tiles_under(Layer.unpack(packed)) for packed in layers}
            per_tile: list[list[bytes]] = [[] for _ in self._boxes]
            for packed in layers:
                for index in touched[packed]:
                    per_tile[index].append(packed)
            stacks = list(map(tuple, per_tile))
            changed = [index for index, stack in enumerate(stacks) if not before or stack != before[index]]
            yield _Plan(layers, stacks, changed)
            before = stacks

    def _tiles_under(self, layer: Layer) -> list[int]:
        """The indices of the tiles, or rectangles of the frame's grid, that a layer's bounding box overlaps."""
        columns = range(int(layer.left) // _TILE_WIDTH, (int(layer.right) - 1) // _TILE_WIDTH + 1)
        rows = range(int(layer.top) // _TILE_HEIGHT, (int(layer.bottom) - 1) // _TILE_HEIGHT + 1)
        return [row * self._columns + column for row in rows for column in columns]

    def _keep_tiles(self, now: _Plan, later: _Plan, most: int) -> None:
        """Copy up to `most` tiles of the frame just drawn, `now`, into `later.ready`, to save drawing them again.

        A tile, or rectangle of the frame, is copied if `later` must redraw it and has the same layers there.
        """
        for index in [index for index in later.changed if later.stacks[index] == now.stacks[index]][:most]:
            later.ready[index] = now.ready.get(index) or [place.copy() for place in self._places[index]]

    def _compose(self, plan: _Plan) -> Pixels:
        """Redraw the tiles of the frame that `plan` lists as changed, or paste in their saved copies, and return it."""
        self._patches = {packed: patch for packed in plan.layers if (patch := self._patches.get(packed))}
        self._update_background(plan.layers)
        for index, planes in plan.ready.items():
            _fill(self._places[index], planes)
        for run in self._runs([index for index in plan.changed if index not in plan.ready]):
            touching = set().union(*(plan.stacks[index] for index in run))
            patches = [
                self._patch(packed) for packed in plan.layers[len(self._background_layers) :] if packed in touching
            ]
            box = Box(*self._boxes[run[0]][:2], *self._boxes[run[-1]][2:])
            pixels = self._background[box.slices].copy()
            lay(pixels, patches, box.left, box.top)
            _fill(self._colours.places(self._frame, *box.slices), self._colours.planes(pixels))
        return self._frame

    def _patch(self, packed: bytes) -> Patch:
        """The pixels of a packed layer, which are kept for as long as the layer is in the frame."""
        if packed not in self._patches:
            layer = Layer.unpack(packed)
            self._patches[packed] = patch_of(layer, self._sprites[int(layer.sprite)])
        return self._patches[packed]

    def _update_background(self, layers: Stack) -> None:
        """Blend the rearmost layers that are unchanged since the last frame into a cached background image.

        Only pixel-aligned layers go in: a glow or a shadow would soon have to come out again.
        """
        if layers[: len(self._background_layers)] != self._background_layers:
            self._background[:] = self._empty_row
            self._background_layers = ()
        laid = len(self._background_layers)
        for packed, before in zip(layers[laid:], self._last_layers[laid:], strict=False):
            if packed != before or not Layer.unpack(packed).pixel_aligned:
                break
            lay(self._background, [self._patch(packed)])
            self._background_layers += (packed,)
        self._last_layers = layers

    def _runs(self, tiles: list[int]) -> Iterator[range]:
        """Group the sorted indices of tiles into ranges that are side by side in one row, to be drawn together."""
        first = 0
        for at, index in enumerate(tiles, 1):
            if at == len(tiles) or tiles[at] != index + 1 or not tiles[at] % self._columns:
                yield range(tiles[first], index + 1)
                first = at


def _fill(places: list[Pixels], planes: list[Pixels]) -> None:
    """Copy each plane into its place in a frame."""
    for place, plane in zip(places, planes, strict=True):
        place[:] = plane
