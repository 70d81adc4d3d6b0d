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
_TO_VIDEO = np.array(
    [
        [*_LUMA * 219 / 255, 16],
        [*(np.array([0, 0, 1]) - _LUMA) / (1 - _KB) * 112 / 255, 128],
        [*(np.array([1, 0, 0]) - _LUMA) / (1 - _KR) * 112 / 255, 128],
    ]
)
"""The matrix from red, green, blue and 1 to luma and the two chromas."""
_BAND = 32
"""How many rows are converted at a time, so that the steps between stay in the processor's cache."""


class Colours(Protocol):
    """The interface of a colour space: how to convert RGBA pixels to it, and how a finished frame stores them."""

    name: str
    """ffmpeg's name for the frame's pixel format, such as `rgb24`."""

    def convert(self, rgba: Pixels) -> Pixels:
        """Convert RGBA to a new array in this colour space, with alpha last. Neither is premultiplied."""

    def blank(self, width: int, height: int) -> Pixels:
        """Make a frame that is all zeros."""

    def store(self, pixels: Pixels, places: list[Pixels]) -> None:
        """Write a four-channel rectangle of the picture into its `places` in a frame."""

    def places(self, frame: Pixels, down: slice, across: slice) -> list[Pixels]:
        """The array views of `frame`, one for each colour plane, for the rows `down` and the columns `across`."""


class Rgb:
    """The colour space for stills and GIFs: red, green and blue, interleaved in one plane."""

    name = "rgb24"

    def convert(self, rgba: Pixels) -> Pixels:
        """Copy the pixels as they are."""
        return rgba.copy()

    def blank(self, width: int, height: int) -> Pixels:
        """Make a black frame."""
        return np.zeros((height, width, 3), np.uint8)

    def store(self, pixels: Pixels, places: list[Pixels]) -> None:
        """Write a rectangle of RGBA pixels into its place in a frame, without the alpha."""
        places[0][:] = cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB)

    def places(self, frame: Pixels, down: slice, across: slice) -> list[Pixels]:
        """A list of one array view of `frame`, for the rows `down` and the columns `across`."""
        return [frame[down, across]]


class Video:
    """Video's colours, BT.709 in limited range: a plane of luma, then the two chromas interleaved at half size."""

    name = "nv12"

    def convert(self, rgba: Pixels) -> Pixels:
        """Convert RGBA to luma, the two chromas and alpha. OpenCV is ten times as quick with three channels as four."""
        converted = np.empty_like(rgba)
        for top in range(0, len(rgba), _BAND):
            band, into = rgba[top : top + _BAND], converted[top : top + _BAND]
            cv2.cvtColor(cv2.transform(cv2.cvtColor(band, cv2.COLOR_RGBA2RGB), _TO_VIDEO), cv2.COLOR_RGB2RGBA, into)
            cv2.mixChannels([band], [into], [3, 3])
        return converted

    def blank(self, width: int, height: int) -> Pixels:
        """Make a frame of zeros, with its rows of chroma under its rows of luma."""
        return np.zeros((height * 3 // 2, width), np.uint8)

    def store(self, pixels: Pixels, places: list[Pixels]) -> None:
        """Write a rectangle of pixels into its two places in a frame: its luma, and its chromas at half size."""
        luma, chroma = places
        half = np.asarray(cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        # Narrowing a pixel's four bytes, read as one number, keeps the first of them. It is the quickest way to.
        np.copyto(luma, pixels.view("<u4")[:, :, 0], casting="unsafe")
        np.copyto(chroma.view("<u2"), half.view("<u4")[:, :, 0] >> 8, casting="unsafe")

    def places(self, frame: Pixels, down: slice, across: slice) -> list[Pixels]:
        """The array views of the luma and of the chroma in `frame`, for the rows `down` and the columns `across`."""
        height = len(frame) * 2 // 3
        return [frame[down, across], frame[height + down.start // 2 : height + down.stop // 2, across]]
