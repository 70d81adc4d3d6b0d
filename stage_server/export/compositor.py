"""Turn display lists into frames, outside the browser. A display list is one frame's layers, from back to front.

A pixel follows from the layers over it and nothing else. So the following can be cached without changing any pixel,
whatever order frames are asked for in:

- tiles, which are rectangles of a fixed grid over the frame, that will be wanted again. Idle movements repeat, so a
  puppet who only stands there is drawn for one period of them and then copied;
- each layer, turned and scaled, for as long as it stays where it is or only shifts by whole pixels;
- the layers at the back that stay where they are, already laid together.
"""

import math
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import cv2
import numpy as np

from stage_server.export.colour import Colours, Pixels
from stage_server.export.layers import Box, Layer, Patches, Sprite, Stack, lay, without_ipp
from stage_server.limits import MB

_TILE_WIDTH, _TILE_HEIGHT = 128, 120
_KEPT_BYTES = 130 * MB
"""The most memory for copies of tiles (rectangles of a frame) that are kept for reuse in a later frame."""
_STEADY_FRAMES = 12
"""A layer at the back is laid into the background if it will stay where it is for this many frames."""
_STAGE_COLOUR = (0x1A, 0x0D, 0x16, 0xFF)
"""The RGBA colour behind all the layers, which is the CSS background of the page's `#stage` element."""

_Tile = tuple[int, Stack]
"""All that decides the pixels in one rectangle of the grid: its index, and the layers that touch it."""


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


class _KeptTiles:
    """Copies of the pixels of tiles (rectangles of a frame) that are likely to be drawn again."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._planes: dict[_Tile, list[Pixels]] = {}
        self._wanted: Counter[_Tile] = Counter()
        self._spare: deque[_Tile] = deque()

    def expect(self, tiles: Counter[_Tile]) -> None:
        """Note how often each tile will be wanted in the coming frames, and forget those that will not be."""
        self._planes = {tile: planes for tile, planes in self._planes.items() if tile in tiles}
        self._wanted = tiles
        self._spare.clear()

    def paste(self, tile: _Tile, places: list[Pixels]) -> bool:
        """Copy a tile into its places in the frame, and return whether there was a copy of it.

        After its last use it is kept while there is room, since what has come round once may come round again.
        """
        planes = self._planes.get(tile)
        if planes is None:
            return False
        for place, plane in zip(places, planes, strict=True):
            place[:] = plane
        self._wanted[tile] -= 1
        if not self._wanted[tile]:
            self._spare.append(tile)
        return True

    def offer(self, tile: _Tile, places: list[Pixels]) -> None:
        """Keep a copy of a tile that has just been drawn, if it will be wanted again and there is room."""
        self._wanted[tile] -= 1
        if not self._wanted[tile]:
            return
        if len(self._planes) >= self._most and self._spare:
            del self._planes[self._spare.popleft()]
        if len(self._planes) < self._most:
            self._planes[tile] = [place.copy() for place in places]


class Compositor:
    """Draws frames of one size by layering sprites, which are pictures that the browser has drawn.

    A frame is divided into a grid of rectangles, called tiles, and only the tiles that change are drawn again.
    """

    def __init__(self, width: int, height: int, colours: Colours, sprites: Mapping[int, Sprite]) -> None:
        self._colours = colours
        self._patches = Patches(sprites)
        self._frame = colours.blank(width, height)
        self._empty_row = colours.convert(np.full((1, width, 4), _STAGE_COLOUR, np.uint8))
        self._background = np.repeat(self._empty_row, height, axis=0)
        self._background_layers: Stack = ()
        self._columns = math.ceil(width / _TILE_WIDTH)
        self._boxes = [
            Box(x, y, min(x + _TILE_WIDTH, width), min(y + _TILE_HEIGHT, height))
            for y in range(0, height, _TILE_HEIGHT)
            for x in range(0, width, _TILE_WIDTH)
        ]
        self._places = [colours.places(self._frame, *box.slices) for box in self._boxes]
        self._shown: list[Stack | None] = [None] * len(self._boxes)
        self._kept = _KeptTiles(_KEPT_BYTES * width * height // self._frame.nbytes // (_TILE_WIDTH * _TILE_HEIGHT))

    def frames(self, lists: Sequence[Stack]) -> Iterator[Pixels]:
        """Yield the pixels of a frame for each list of layers. One array is reused, so each frame overwrites the last.

        It looks through all the lists for pixels that it can reuse, so it is quickest with several seconds of them.
        """
        changes = list(self._changes(lists))
        self._kept.expect(Counter(tile for changed in changes for tile in changed))
        for index, (layers, changed) in enumerate(zip(lists, changes, strict=True)):
            with without_ipp():
                self._patches.begin_frame(layers)
                self._update_background(layers, lists[index + 1 : index + _STEADY_FRAMES])
                self._redraw(layers, changed)
            yield self._frame

    def _changes(self, lists: Sequence[Stack]) -> Iterator[list[_Tile]]:
        """Yield, for each frame's list of layers, the tiles whose layers differ from those in the frame before."""
        touched: dict[bytes, list[int]] = {}
        before = self._shown
        for layers in lists:
            touched = {packed: touched.get(packed) or self._tiles_under(Layer.unpack(packed)) for packed in layers}
            per_tile: list[list[bytes]] = [[] for _ in self._boxes]
            for packed in layers:
                for index in touched[packed]:
                    per_tile[index].append(packed)
            stacks = list(map(tuple, per_tile))
            yield [(index, stack) for index, stack in enumerate(stacks) if stack != before[index]]
            before = list(stacks)

    def _tiles_under(self, layer: Layer) -> list[int]:
        """The indices of the tiles, or rectangles of the frame's grid, that a layer's bounding box overlaps."""
        columns = range(int(layer.left) // _TILE_WIDTH, (int(layer.right) - 1) // _TILE_WIDTH + 1)
        rows = range(int(layer.top) // _TILE_HEIGHT, (int(layer.bottom) - 1) // _TILE_HEIGHT + 1)
        return [row * self._columns + column for row in rows for column in columns]

    def _redraw(self, layers: Stack, changed: list[_Tile]) -> None:
        """Bring these tiles of the frame up to date, from a copy if one was kept, and else by drawing them."""
        to_draw = dict(tile for tile in changed if not self._kept.paste(tile, self._places[tile[0]]))
        in_front = layers[len(self._background_layers) :]
        for run in self._runs(list(to_draw)):
            touching = set().union(*(to_draw[index] for index in run))
            box = Box(*self._boxes[run[0]][:2], *self._boxes[run[-1]][2:])
            pixels = self._background[box.slices].copy()
            lay(pixels, self._patches.of(filter(touching.__contains__, in_front)), box.left, box.top)
            self._colours.store(pixels, self._colours.places(self._frame, *box.slices))
        for tile in to_draw.items():
            self._kept.offer(tile, self._places[tile[0]])
        for index, stack in changed:
            self._shown[index] = stack

    def _update_background(self, layers: Stack, coming: Sequence[Stack]) -> None:
        """Blend the rearmost layers that stay as they are in the `coming` frames into a cached background image."""
        if layers[: len(self._background_layers)] != self._background_layers:
            self._background[:] = self._empty_row
            self._background_layers = ()
        for depth in range(len(self._background_layers) + 1, len(layers) + 1):
            if not coming or any(later[:depth] != layers[:depth] for later in coming):
                break
            lay(self._background, self._patches.of([layers[depth - 1]]))
            self._background_layers = layers[:depth]

    def _runs(self, tiles: list[int]) -> Iterator[range]:
        """Group the sorted indices of tiles into ranges that are side by side in one row, to be drawn together."""
        first = 0
        for at, index in enumerate(tiles, 1):
            if at == len(tiles) or tiles[at] != index + 1 or not tiles[at] % self._columns:
                yield range(tiles[first], index + 1)
                first = at
