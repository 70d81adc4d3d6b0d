"""The words and lines on a PDF's pages, with where they stand and how they are set. Lengths are in points."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

import regex

from stage_server.authoring.document import Kind, Paragraph

OPENERS = "([（"
_BRACKETED = regex.compile(r"(?:[(\[（](?:[^()\[\]（）]|\([^()]*\))*+(?:[)\]）]|$)[ .]*+)++")


class Word(NamedTuple):
    """Characters with no space between them. `left` is the side at which reading starts."""

    text: str
    left: float
    right: float
    font: str
    is_italic: bool
    top: float
    size: float


@dataclass
class Line:
    """The words that share a baseline, and what they have been found to be."""

    page: int
    top: float
    """How far its baseline is from the top of the page."""
    size: float
    words: list[Word]
    kind: Kind = "plain"
    note: str = ""
    is_spaced: bool = False
    """Whether there is more space above it than between the lines of a paragraph."""
    opens_page: bool = False
    """Whether it is the first of its page or column, so that the space above it says nothing."""
    is_narrow: bool = False
    """Whether it is in one of two speeches that stand side by side."""

    @property
    def text(self) -> str:
        """Its words, with one space between each."""
        return " ".join(word.text for word in self.words)

    @property
    def left(self) -> float:
        """Where it starts."""
        return self.words[0].left

    @property
    def right(self) -> float:
        """Where it ends."""
        return self.words[-1].right

    @property
    def centre(self) -> float:
        """Halfway between its start and its end."""
        return (self.left + self.right) / 2

    @property
    def is_italic(self) -> bool:
        """Whether it is in italics, apart from any names in capitals."""
        ordinary = [word for word in self.words if word.text != word.text.upper()] or self.words
        return all(word.is_italic for word in ordinary)

    @property
    def is_bracketed(self) -> bool:
        """Whether all of it is in brackets, the last of which may still be open."""
        return bool(_BRACKETED.fullmatch(self.text))

    @property
    def brackets_opened(self) -> int:
        """How many more brackets it opens than it closes."""
        return sum(map(self.text.count, OPENERS)) - sum(map(self.text.count, ")]）"))

    def part(self, start: int, stop: int | None = None) -> "Line":
        """A line of only some of its words."""
        return replace(self, words=self.words[start:stop])

    def between(self, left: float, right: float) -> "Line":
        """A line of only the words that start between two places, if any. It has the height and size of the first."""
        words = [word for word in self.words if left <= word.left < right]
        return replace(self, words=words, top=words[0].top, size=words[0].size) if words else replace(self, words=[])

    def gaps(self, ems: float) -> list[int]:
        """The indexes of the words that have a space before them of more than `ems` times the size of the type."""
        pairs = enumerate(pairwise(self.words), 1)
        return [index for index, (one, other) in pairs if other.left - one.right > ems * self.size]

    def as_paragraph(self, kind: Kind, text: str) -> Paragraph:
        """A paragraph that starts on this line."""
        return Paragraph(kind, text, f"page {self.page}", self.note)

    def leave_out(self, what: str) -> "Line":
        """Mark it as no part of the play, and return it."""
        self.kind, self.note = "left out", what
        return self


@dataclass
class Page:
    """One page's lines, from the top down."""

    width: float
    height: float
    lines: list[Line] = field(default_factory=list)
    is_picture: bool = False
    """Whether pictures or drawings fill much of it, as they do a scanned page."""

    @property
    def body(self) -> list[Line]:
        """Its lines that have not been left out."""
        return body_of(self.lines)


def body_of(lines: list[Line]) -> list[Line]:
    """List those of some lines that have not been left out."""
    return [line for line in lines if line.kind != "left out"]


def commonest(places: Iterable[float], within: float = 3) -> tuple[float, int]:
    """Find the place that has the most of `places` near it, and how many that is."""
    counts = Counter(round(place) for place in places)
    reach = range(-round(within), round(within) + 1)
    near = {place: sum(counts[place + step] for step in reach) for place in counts}
    best = max(near, key=lambda place: (near[place], counts[place]), default=0)
    return best, near.get(best, 0)


def mark_spacing(lines: list[Line]) -> None:
    """Set `is_spaced` and `opens_page` on each of the lines, which are in reading order."""
    steps = [(above, line) for above, line in pairwise(lines) if above.page == line.page and line.top > above.top]
    wrapped = [(above, line) for above, line in steps if line.text[0].islower()]
    ratios = sorted((line.top - above.top) / line.size for above, line in (wrapped if len(wrapped) > 3 else steps))
    leading = ratios[len(ratios) // 10] if ratios else 1
    if len(wrapped) <= 3:  # every paragraph may be one line long
        leading = min(leading, 1.5)
    for line in lines:
        line.opens_page = True
    for above, line in steps:
        line.opens_page = False
        line.is_spaced = line.top - above.top > (leading + 0.22) * line.size
