"""Work with masks: pictures of mode "L" in which each pixel is either in (255) or out (0)."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

from PIL import Image, ImageChops, ImageFilter

_RUN = re.compile(rb"\xff+")


@dataclass(frozen=True)
class Patch:
    """A connected part of a mask."""

    runs: list[tuple[int, int, int]]
    """Each stretch of a row that is in it, from the top down: the row, the first column, and the one after the last."""

    @property
    def area(self) -> int:
        """How many pixels it has."""
        return sum(end - start for _, start, end in self.runs)

    def edge_length(self, size: tuple[int, int]) -> int:
        """How many of its pixels are on the edge of a picture of this size."""
        width, height = size
        return sum(
            end - start if y in (0, height - 1) else (start == 0) + (end == width) for y, start, end in self.runs
        )

    def filled(self) -> "Patch":
        """The patch with every gap in each of its rows filled."""
        rows: dict[int, tuple[int, int, int]] = {}
        for y, start, end in self.runs:
            rows[y] = (y, rows[y][1] if y in rows else start, end)
        return Patch(list(rows.values()))

    def box_area(self) -> int:
        """The area of the smallest upright box round it."""
        width = max(end for _, _, end in self.runs) - min(start for _, start, _ in self.runs)
        return width * (self.runs[-1][0] - self.runs[0][0] + 1)


def patches_in(mask: Image.Image) -> list[Patch]:
    """Split a mask into its connected parts. Pixels that meet only at a corner are not connected."""
    data, width = mask.tobytes(), mask.width
    runs: list[tuple[int, int, int]] = []
    parents: list[int] = []

    def root(index: int) -> int:
        while parents[index] != index:
            parents[index] = parents[parents[index]]
            index = parents[index]
        return index

    above = 0
    for y in range(mask.height):
        first_of_row = len(runs)
        for found in _RUN.finditer(data[y * width : (y + 1) * width]):
            start, end = found.span()
            parents.append(len(runs))
            runs.append((y, start, end))
            while above < first_of_row and runs[above][2] <= start:
                above += 1
            touching = above
            while touching < first_of_row and runs[touching][1] < end:
                parents[root(len(runs) - 1)] = root(touching)
                touching += 1
        above = first_of_row
    grouped = defaultdict(list)
    for index, run in enumerate(runs):
        grouped[root(index)].append(run)
    return [Patch(each) for each in grouped.values()]


def mask_of(patches: Iterable[Patch], size: tuple[int, int]) -> Image.Image:
    """Make a mask of this size out of some patches."""
    data = bytearray(size[0] * size[1])
    for patch in patches:
        for y, start, end in patch.runs:
            data[y * size[0] + start : y * size[0] + end] = b"\xff" * (end - start)
    return Image.frombytes("L", size, bytes(data))


def at_most(picture: Image.Image, level: float) -> Image.Image:
    """The mask of the pixels in which no channel is above a level."""
    return reduce(ImageChops.lighter, picture.split()).point(lambda value: 255 if value <= level else 0)


def grown(mask: Image.Image, pixels: float) -> Image.Image:
    """A mask that reaches this many pixels further on every side."""
    return mask.filter(ImageFilter.BoxBlur(pixels)).point(lambda value: 255 if value else 0)


def shrunk(mask: Image.Image, pixels: float) -> Image.Image:
    """A mask that has lost this many pixels on every side."""
    return ImageChops.invert(grown(ImageChops.invert(mask), pixels))


def share_of(mask: Image.Image, within: Image.Image | None = None) -> float:
    """The share of a picture's pixels, or of those in the mask `within`, that are in a mask."""
    counts = mask.histogram(within)
    return counts[255] / max(sum(counts), 1)


def edge_of(picture: Image.Image, inset: int = 0) -> Image.Image:
    """A picture's four sides, `inset` pixels in from its edge, laid end to end as one row."""
    width, height = picture.size
    rows = [picture.crop((0, y, width, y + 1)) for y in (inset, height - 1 - inset)]
    columns = [picture.crop((x, 0, x + 1, height)) for x in (inset, width - 1 - inset)]
    return Image.frombytes(picture.mode, (2 * (width + height), 1), b"".join(side.tobytes() for side in rows + columns))
