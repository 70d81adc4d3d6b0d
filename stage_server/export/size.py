"""The size of a film's frame. The picture of the stage is 16:9, and a frame of any other shape is padded with bars."""

from dataclasses import dataclass

SHORTEST_SIDE, LONGEST_SIDE = 90, 3840
"""The limits on a film's width and on its height, in pixels."""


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
        """The size of the 16:9 picture that fits in this frame, or the whole frame if bars would be a pixel or less."""
        width = min(self.width, Size.of_height(self.height).width)
        height = min(self.height, Size.of_width(self.width).height)
        return self if self.width - width <= 2 and self.height - height <= 2 else Size(width, height)

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


def _nearest_even(number: float) -> int:
    return 2 * round(number / 2)
