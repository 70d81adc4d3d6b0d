"""Define the two colour spaces in which frames are put together: RGB for stills and GIFs, and video's for MP4.

Laying one picture over another is linear, and so is the step from RGB to video's colours. So each sprite, which is a
picture that frames reuse, is converted once, and no frame ever is.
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
    """The interface of a colour space: how to convert RGBA pixels to it, and how a finished frame stores them."""

    name: str
    """ffmpeg's name for the frame's pixel format, such as `rgb24`."""

    def convert(self, rgba: Pixels) -> Pixels:
        """Convert RGBA to this colour space, with alpha last. Both are premultiplied."""

    def blank(self, width: int, height: int) -> Pixels:
        """Make a frame that is all zeros."""

    def planes(self, tile: Pixels) -> list[Pixels]:
        """Split a four-channel rectangle of the picture, a `tile`, into the colour planes that a frame stores."""

    def places(self, frame: Pixels, down: slice, across: slice) -> list[Pixels]:
        """The array views of `frame`, one for each colour plane, for the rows `down` and the columns `across`."""


class Rgb:
    """The colour space for stills and GIFs: red, green and blue, interleaved in one plane."""

    name = "rgb24"

    def convert(self, rgba: Pixels) -> Pixels:
        """Return the pixels as they are."""
        return rgba

    def blank(self, width: int, height: int) -> Pixels:
        """Make a black frame."""
        return np.zeros((height, width, 3), np.uint8)

    def planes(self, tile: Pixels) -> list[Pixels]:
        """Drop the alpha from a rectangle of RGBA pixels, and return the result as a list of one plane."""
        return [np.asarray(cv2.cvtColor(tile, cv2.COLOR_RGBA2RGB))]

    def places(self, frame: Pixels, down: slice, across: slice) -> list[Pixels]:
        """A list of one array view of `frame`, for the rows `down` and the columns `across`."""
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
        """Split a rectangle of pixels into two planes: its luma, and its two chromas interleaved at half size."""
        half = np.asarray(cv2.resize(tile, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        chroma = np.ascontiguousarray(half[:, :, 1:3].view(np.uint16)[:, :, 0]).view(np.uint8)
        return [np.asarray(cv2.extractChannel(tile, 0)), chroma]

    def places(self, frame: Pixels, down: slice, across: slice) -> list[Pixels]:
        """The array views of the luma and of the chroma in `frame`, for the rows `down` and the columns `across`."""
        height = len(frame) * 2 // 3
        return [frame[down, across], frame[height + down.start // 2 : height + down.stop // 2, across]]
