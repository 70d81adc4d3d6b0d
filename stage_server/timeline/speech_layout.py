"""Break a speech into rows, and into pages that each fill one speech bubble, and time the typing of its letters."""

import math
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

import regex

from stage_server.text import printable, speech_lines

_GRAPHEME = regex.compile(r"\X")
_WIDE = regex.compile(r"\p{Extended_Pictographic}|\p{Regional_Indicator}")
# Scripts written without spaces may break between any two letters, but not before a closing mark.
_WORD = regex.compile(
    r"(?:[\p{Han}\p{Hiragana}\p{Katakana}]\p{M}*[\p{Pe}\p{Po}\u30fc]*|[^\s\p{Han}\p{Hiragana}\p{Katakana}]+) *"
)
_SENTENCE = regex.compile(r"(?<=[.!?;:\u061f\u2026]['\"\u2019\u201d)]?\s+)(?=\S)|(?<=[\u3002\uff01\uff1f])")
_STOPS = dict.fromkeys(".!?\u2026\u3002\uff01\uff1f\u061f", 6.0) | dict.fromkeys(",;:\u2014\u3001\u060c", 3.0)
"""How long typing rests after each punctuation mark, as the number of letters that could be typed in that time."""
_LINE_END = 2.0
"""How long typing rests at the end of a row, as the number of letters that could be typed in that time."""

_TYPING_SPEED = 27.0
"""How many letters a speech bubble types in a second. A wide letter, such as an emoji, counts as two."""
READING_SPEED = 17.0
"""How many letters a viewer reads in a second, counting wide ones as two. It sets how long a bubble must stay up."""
_LEAST_HOLD = 0.6
"""The fewest seconds for which a speech bubble stays up after its last letter is typed."""


@dataclass(frozen=True)
class Page:
    """As much of a speech as a bubble shows at once."""

    rows: list[list[str]]
    """The bubble's rows of text, each split into graphemes (what a reader sees as single letters)."""
    times: list[float]
    """When each letter (grapheme) is typed, in seconds after this page of the bubble appears."""
    typed: float
    """Seconds from when this page of the bubble appears until its last letter is typed."""
    read: float
    """Seconds for which this page of the bubble stays on screen, including the typing."""


def graphemes(text: str) -> list[str]:
    """Split text into what a reader sees as single letters, keeping accents and joined emoji whole."""
    return _GRAPHEME.findall(text)


@lru_cache(maxsize=1024)  # wrapping measures the same words again and again
def width(text: str) -> int:
    """Estimate the width of text in columns: one for most letters, and two for a wide one such as an emoji."""
    if text.isascii():
        return len(text) + sum(text.count(broad) for broad in "WM@%")
    return sum(2 if unicodedata.east_asian_width(g[0]) in "WF" or _WIDE.match(g) else 1 for g in graphemes(text))


def paginate(text: str, columns: int, rows: int, pace: float) -> list[Page]:
    """Break a speech into pages, each one bubbleful of at most `columns` by `rows`, and time their letters.

    `pace` multiplies the typing speed. Pages turn at the end of a verse line or a sentence where they can, and keep the
    speech's own line breaks.
    """
    lines = [" ".join(line.split()) for line in speech_lines(text)] or ["..."]
    blocks = [block for line in lines for block in _blocks(line, columns, rows)]
    total = sum(len(block) for block in blocks)
    even = math.ceil(total / math.ceil(total / rows))  # five rows are three and two, not four and one
    pages: list[list[str]] = [[]]
    for block in blocks:
        if pages[-1] and (len(pages[-1]) + len(block) > rows or len(pages[-1]) >= even):
            pages.append([])
        pages[-1] += block
    return [_timed(page, pace) for page in pages]


def card_rows(text: str) -> list[list[str]]:
    """Lay out a title card's text as rows, each a list of one cell or two.

    The more text there is, the wider it is wrapped. A line that a tab parts into two columns is never wrapped.
    """
    lines = [line for line in text.splitlines() if line.strip()]
    columns = min(max(int((width(text) * 9) ** 0.5), 26), 64)
    rows: list[list[str]] = []
    for line in lines:
        cells = [" ".join(printable(cell).split()) for cell in line.split("\t", 1)]
        rows += [cells] if len(cells) > 1 else [[row] for row in _balanced(cells[0], columns)]
    return rows or [[""]]


def _blocks(line: str, columns: int, rows: int) -> list[list[str]]:
    """Wrap one line of a speech into groups of at most `rows` rows, parting groups between sentences if possible."""
    blocks: list[list[str]] = []
    kept = ""
    for sentence in _SENTENCE.split(line):
        if kept and len(_wrap(kept + sentence, columns)) > rows:
            blocks.append(_balanced(kept, columns))
            kept = ""
        kept += sentence
    blocks.append(_balanced(kept, columns))
    return [block[start : start + rows] for block in blocks for start in range(0, len(block), rows)]


def _balanced(text: str, columns: int) -> list[str]:
    """Wrap text into rows of even length, so that no word is left on a row by itself.

    It uses the narrowest width that needs no more rows than `columns` does.
    """
    widest = _wrap(text, columns)
    longest_word = max((width(word) for word in _WORD.findall(text)), default=0)
    for narrower in range(max(width(text) // max(len(widest), 1), longest_word), columns):
        if len(wrapped := _wrap(text, narrower)) == len(widest):
            return wrapped
    return widest


def _wrap(text: str, columns: int) -> list[str]:
    """Wrap text into rows of at most `columns`, filling each in turn. A word that is wider than a row is broken."""
    rows, used = [""], 0
    for word in _WORD.findall(text):
        for piece in graphemes(word) if width(word.rstrip()) > columns else [word]:
            if used and used + width(piece.rstrip()) > columns:
                rows.append("")
                used = 0
            rows[-1] += piece
            used += width(piece)
    return [row.strip() for row in rows if row.strip()]


def _timed(rows: list[str], pace: float) -> Page:
    """Make one bubble's page of these rows, with the time at which each letter appears.

    A `pace` of 2 is twice as fast.
    """
    split = [graphemes(row) for row in rows]
    times = []
    ticks = 0.0
    for row in split:
        for index, grapheme in enumerate(row):
            times.append(round(ticks / _TYPING_SPEED / pace, 3))
            ends_word = index + 1 == len(row) or row[index + 1] == " " or not grapheme.isascii()
            ticks += width(grapheme) + (_STOPS.get(grapheme, 0) if ends_word else 0)
        ticks += _LINE_END
    typed = times[-1] if times else 0.0
    reading = sum(width(row) for row in rows) / READING_SPEED / min(pace, 1.15)
    return Page(split, times, typed, round(max(reading, typed + _LEAST_HOLD), 3))
