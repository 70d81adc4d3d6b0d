"""The colours that a frame is composed in.

Laying one picture over another is linear, and so is the step from RGB to video's colours. So each sprite is converted
once, and no frame ever is.
"""

from typing import Protocol

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
"""An image as rows, columns and perhaps channels, with a byte for each."""

_KR, _KB = 0.2126, 0.0722
"""The shares of red and of blue in luma, by BT.709."""
_LUMA = np.array([_KR, 1 - _KR - _KB, _KB])
_BT709 = np.array(
    [
        [*_LUMA * 219 / 255, 16 / 255],
        [*(np.array([0, 0, 1]) - _LUMA) / (1 - _KB) * 112 / 255, 128 / 255],
        [*(np.array([1, 0, 0]) - _LUMA) / (1 - _KR) * 112 / 255, 128 / 255],
        [0, 0, 0, 1],
    ]
)
"""The matrix from premultiplied RGBA to luma, the two chromas and alpha."""
# Blending rounds up by half a step wherever a layer is part clear, which would tint every shadow. This takes it back.
_TO_VIDEO = np.column_stack([_BT709, np.zeros(4)]) + np.outer([1, 1, 1, 0], [0, 0, 0, 0.5 / 255, -0.5])


class Colours(Protocol):
    """A colour space to compose in, and the layout of a finished frame."""

    name: str
    """ffmpeg's name for the layout of a frame."""

    def convert(self, rgba: Pixels) -> Pixels:
        """Convert RGBA to this colour space, with alpha last. Both are premultiplied."""

    def blank(self, width: int, height: int) -> Pixels:
        """Make a frame that is all zeros."""

    def planes(self, tile: Pixels) -> list[Pixels]:
        """Split a finished tile into the planes that a frame stores."""

    def places(self, frame: Pixels, down: slice, across: slice) -> list[Pixels]:
        """The views of a frame into which a tile's planes go, given the tile's rows and columns."""


class Rgb:
    """Red, green and blue, interleaved in one plane. Stills and loops use it."""

    name = "rgb24"

    def convert(self, rgba: Pixels) -> Pixels:
        """Return the pixels as they are."""
        return rgba

    def blank(self, width: int, height: int) -> Pixels:
        """Make a black frame."""
        return np.zeros((height, width, 3), np.uint8)

    def planes(self, tile: Pixels) -> list[Pixels]:
        """Drop a tile's alpha, which leaves its one plane."""
        return [np.asarray(cv2.cvtColor(tile, cv2.COLOR_RGBA2RGB))]

    def places(self, frame: Pixels, down: slice, across: slice) -> list[Pixels]:
        """The one view of a frame that a tile goes into."""
        return [frame[down, across]]


class Video:
    """Video's colours, BT.709 in limited range: a plane of luma, then the two chromas interleaved at half size."""

    name = "nv12"

    def convert(self, rgba: Pixels) -> Pixels:
        """Convert premultiplied RGBA to luma, the two chromas and alpha."""
        return np.asarray(cv2.transform(rgba, _TO_VIDEO))

    def blank(self, width: int, height: int) -> Pixels:
        """Make a frame of zeros, with its rows of chroma under its rows of luma."""
        return np.zeros((height * 3 // 2, width), np.uint8)

    def planes(self, tile: Pixels) -> list[Pixels]:
        """Split a tile into its luma, and its chromas at half size."""
        half = np.asarray(cv2.resize(tile, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        chroma = np.ascontiguousarray(half[:, :, 1:3].view(np.uint16)[:, :, 0]).view(np.uint8)
        return [np.asarray(cv2.extractChannel(tile, 0)), chroma]

    def places(self, frame: Pixels, down: slice, across: slice) -> list[Pixels]:
        """The views of a frame that a tile's luma and its chromas go into."""
        height = len(frame) * 2 // 3
        return [frame[down, across], frame[height + down.start // 2 : height + down.stop // 2, across]]
