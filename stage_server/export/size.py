"""How large a film is. The stage is 16:9, and any other shape is made up with bars."""

import re
from dataclasses import dataclass

from stage_server.errors import InputError

_SHORTEST, _LONGEST = 90, 3840


@dataclass(frozen=True)
class Size:
    width: int
    height: int

    @classmethod
    def read(cls, text: str) -> "Size":
        """`1280x720`, `720p`, or a width alone."""
        match = re.fullmatch(r"([0-9]{1,5})(?:\s*[x:\u00d7]\s*([0-9]{1,5})|(p))?", text.strip().lower())
        if not match:
            raise InputError(f"--size: {text!r} is not a size. Write it as 1280x720, 720p or 1280.")
        first = int(match[1])
        size = cls(_even(first * 16 / 9), first) if match[3] else cls(first, int(match[2] or _even(first * 9 / 16)))
        if not _SHORTEST <= min(size.width, size.height) <= max(size.width, size.height) <= _LONGEST:
            raise InputError(f"--size: {size} is out of range. Each side may be {_SHORTEST} to {_LONGEST} pixels.")
        return size

    @property
    def stage(self) -> "Size":
        """The part that the stage fills."""
        fitted = Size(min(self.width, _even(self.height * 16 / 9)), min(self.height, _even(self.width * 9 / 16)))
        return self if self.width - fitted.width <= 2 and self.height - fitted.height <= 2 else fitted

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


def _even(number: float) -> int:
    return 2 * round(number / 2)
