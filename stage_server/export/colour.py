"""The colours that a frame is composed in.

Laying one picture over another is linear, and so is the step from RGB to video's colours. So each sprite is converted
once, and no frame ever is.
"""

from typing import Protocol

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]

_KR, _KB = 0.2126, 0.0722
_LUMA = np.array([_KR, 1 - _KR - _KB, _KB])
_BT709 = np.array(
    [
        [*_LUMA * 219 / 255, 16 / 255],
        [*(np.array([0, 0, 1]) - _LUMA) / (1 - _KB) * 112 / 255, 128 / 255],
        [*(np.array([1, 0, 0]) - _LUMA) / (1 - _KR) * 112 / 255, 128 / 255],
        [0, 0, 0, 1],
    ]
)
# Blending rounds up by half a step wherever a layer is part clear, which would tint every shadow. This takes it back.
_TO_VIDEO = np.column_stack([_BT709, np.zeros(4)]) + np.outer([1, 1, 1, 0], [0, 0, 0, 0.5 / 255, -0.5])


class Colours(Protocol):
    name: str
    """As ffmpeg knows the layout of a frame."""

    def convert(self, rgba: Pixels) -> Pixels:
        """Four channels to four, both premultiplied."""

    def blank(self, width: int, height: int) -> Pixels: ...

    def planes(self, tile: Pixels) -> list[Pixels]:
        """A finished tile, as it is stored in a frame."""

    def places(self, frame: Pixels, down: slice, across: slice) -> list[Pixels]:
        """Where in a frame each of those planes goes."""


class Rgb:
    name = "rgb24"

    def convert(self, rgba: Pixels) -> Pixels:
        return rgba

    def blank(self, width: int, height: int) -> Pixels:
        return np.zeros((height, width, 3), np.uint8)

    def planes(self, tile: Pixels) -> list[Pixels]:
        return [np.asarray(cv2.cvtColor(tile, cv2.COLOR_RGBA2RGB))]

    def places(self, frame: Pixels, down: slice, across: slice) -> list[Pixels]:
        return [frame[down, across]]


class Video:
    """BT.709 in limited range: a plane of luma, then the two chromas interleaved at half size."""

    name = "nv12"

    def convert(self, rgba: Pixels) -> Pixels:
        return np.asarray(cv2.transform(rgba, _TO_VIDEO))

    def blank(self, width: int, height: int) -> Pixels:
        return np.zeros((height * 3 // 2, width), np.uint8)

    def planes(self, tile: Pixels) -> list[Pixels]:
        half = np.asarray(cv2.resize(tile, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        chroma = np.ascontiguousarray(half[:, :, 1:3].view(np.uint16)[:, :, 0]).view(np.uint8)
        return [np.asarray(cv2.extractChannel(tile, 0)), chroma]

    def places(self, frame: Pixels, down: slice, across: slice) -> list[Pixels]:
        height = len(frame) * 2 // 3
        return [frame[down, across], frame[height + down.start // 2 : height + down.stop // 2, across]]
