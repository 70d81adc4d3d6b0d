"""The size of a film's frame. The picture fills any shape from 9:21 to 16:9, and beyond those it gets bars."""

from dataclasses import dataclass

SHORTEST_SIDE, LONGEST_SIDE = 90, 3840
"""The limits on a film's width and on its height, in pixels."""

TALLEST = 21 / 9
"""The most that the picture's height can be, as a multiple of its width."""


@dataclass(frozen=True)
class Size:
    """A width and a height, in pixels."""

    width: int
    height: int

    @classmethod
    def of_width(cls, width: int) -> "Size":
        """The 16:9 size that has this width. Its height is even."""
        return cls(width, _nearest_even(width * 9 / 16))

    @classmethod
    def of_height(cls, height: int) -> "Size":
        """The 16:9 size that has this height. Its width is even."""
        return cls(_nearest_even(height * 16 / 9), height)

    @property
    def stage(self) -> "Size":
        """The size of the picture in this frame: all of it, unless it is wider or taller than a picture can be."""
        width = min(self.width, Size.of_height(self.height).width)
        height = min(self.height, _nearest_even(self.width * TALLEST))
        return self if self.width - width <= 2 and self.height - height <= 2 else Size(width, height)

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


def _nearest_even(number: float) -> int:
    return 2 * round(number / 2)
