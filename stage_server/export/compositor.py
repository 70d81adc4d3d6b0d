"""Turn display lists into frames, outside the browser. A display list is one frame's layers, from back to front.

A pixel follows from the layers over it and nothing else. So the following save work without changing any pixel,
whatever order frames are asked for in:

- only the parts of a frame in which a layer has changed are drawn again;
- each layer is kept, turned and scaled, for as long as it stays where it is;
- the layers at the back that stay where they are, are kept already laid together.
"""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby

import cv2
import numpy as np
import pygame

from stage_server.export.colour import Colours, Pixels
from stage_server.export.layers import Layer, Stack, surface_of
from stage_server.export.patches import Patches, Sprites

_CELL_WIDTH, _CELL_HEIGHT = 16, 60
"""The size, in pixels, of the cells of the grid in which changes are marked."""
_STEADY_FRAMES = 6
"""A layer at the back is laid into the background if it will stay where it is for this many frames."""
_STAGE_COLOUR = (0x1A, 0x0D, 0x16, 0xFF)
"""The RGBA colour behind all the layers, which is the CSS background of the page's `#stage` element."""


@contextmanager
def opencv_on_one_thread() -> Iterator[None]:
    """Keep each call of OpenCV to one thread within the block, since the export shares out the cores itself."""
    threads = cv2.getNumThreads()
    cv2.setNumThreads(0)
    try:
        yield
    finally:
        if threads > 1:  # otherwise another export may have set it, and that one puts it back
            cv2.setNumThreads(threads)


class Compositor:
    """Draws frames of one size by layering sprites, which are pictures that the browser has drawn."""

    def __init__(self, width: int, height: int, colours: Colours, sprites: Sprites) -> None:
        self._colours = colours
        self._patches = Patches(sprites)
        self._frame = colours.blank(width, height)
        self._canvas = np.empty((height, width, 4), np.uint8)
        self._surface = surface_of(self._canvas)
        self._empty_row = colours.convert(np.full((1, width, 4), _STAGE_COLOUR, np.uint8))
        self._background = np.repeat(self._empty_row, height, axis=0)
        self._background_layers: Stack = ()
        self._shown: Stack | None = None

    def frames(self, lists: Sequence[Stack]) -> Iterator[Pixels]:
        """Yield the pixels of a frame for each list of layers. Each overwrites the last, in one array."""
        for index, layers in enumerate(lists):
            coming = lists[index + 1 : index + _STEADY_FRAMES]
            self._patches.begin_frame(layers)
            self._update_background(layers, coming)
            self._redraw(layers, lasting={*(self._shown or ()), *(coming[0] if coming else ())})
            self._shown = layers
            yield self._frame

    def _update_background(self, layers: Stack, coming: Sequence[Stack]) -> None:
        """Blend the rearmost layers that stay as they are in the `coming` frames into a cached background image."""
        if layers[: len(self._background_layers)] != self._background_layers:
            self._background[:] = self._empty_row
            self._background_layers = ()
        for depth in range(len(self._background_layers) + 1, len(layers) + 1):
            if not coming or any(later[:depth] != layers[:depth] for later in coming):
                break
            surface_of(self._background).fblits(self._patches.of(layers[depth - 1]), pygame.BLEND_PREMULTIPLIED)
            self._background_layers = layers[:depth]

    def _redraw(self, layers: Stack, lasting: set[bytes]) -> None:
        """Bring the frame up to date. The layers that are not `lasting` are in this frame alone."""
        areas = self._changed_areas(layers)
        places = [(slice(area.top, area.bottom), slice(area.left, area.right)) for area in areas]
        for place in places:
            self._canvas[place] = self._background[place]
        for lasts, run in groupby(layers[len(self._background_layers) :], lasting.__contains__):
            if lasts:
                patches = [patch for packed in run for patch in self._patches.of(packed)]
                for area in areas:
                    self._surface.set_clip(area)
                    self._surface.fblits(patches, pygame.BLEND_PREMULTIPLIED)
            else:  # all of such a layer is within the areas
                self._surface.set_clip(None)
                for packed in run:
                    self._surface.fblits(self._patches.for_now(packed), pygame.BLEND_PREMULTIPLIED)
        for place in places:
            self._colours.store(self._canvas[place], self._colours.places(self._frame, *place))

    def _changed_areas(self, layers: Stack) -> list[pygame.Rect]:
        """Find rectangles that do not overlap, and that cover all that may differ from the frame before."""
        whole = pygame.Rect(0, 0, self._canvas.shape[1], len(self._canvas))
        if self._shown is None:
            return [whole]
        rows = [0] * math.ceil(whole.height / _CELL_HEIGHT)  # each has a bit for each of its cells
        for packed in _changed_layers(self._shown, layers):
            left, top, right, bottom = map(int, Layer.unpack(packed)[-4:])
            bits = (2 << (right - 1) // _CELL_WIDTH) - (1 << left // _CELL_WIDTH)
            for row in range(top // _CELL_HEIGHT, (bottom - 1) // _CELL_HEIGHT + 1):
                rows[row] |= bits
        areas: list[pygame.Rect] = []
        above: dict[tuple[int, int], pygame.Rect] = {}
        for row, bits in enumerate(rows):
            spans = [run.span() for run in re.finditer("1+", f"{bits:b}"[::-1])]
            above = {span: above[span] for span in spans if span in above}
            for first, end in spans:
                if (first, end) not in above:
                    areas.append(pygame.Rect(first * _CELL_WIDTH, row * _CELL_HEIGHT, (end - first) * _CELL_WIDTH, 0))
                    above[first, end] = areas[-1]
                above[first, end].height += _CELL_HEIGHT
        return [area.clip(whole) for area in areas]


def _changed_layers(before: Stack, after: Stack) -> set[bytes]:
    """Find the layers that have come or gone between two frames, or are no longer in the same order."""
    changed = set(before) ^ set(after)
    stayed_before, stayed_after = ([packed for packed in layers if packed not in changed] for layers in (before, after))
    if len(stayed_before) != len(stayed_after):  # a layer that is shown twice has come or gone
        return {*before, *after}
    return changed.union(*(pair for pair in zip(stayed_before, stayed_after, strict=True) if pair[0] != pair[1]))
