"""Search a library's takes: their names, titles, scenes and casts, and the words that are spoken."""

import re
import time
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from stage_server.app.library import Library, file_version
from stage_server.errors import InputError

_READING_SECONDS = 0.4
_TERMS = 20
_EXCERPT_CHARACTERS = 160


@dataclass(frozen=True)
class _Text:
    """The words of one version of one take."""

    version: str
    lines: list[str]
    folded_lines: list[str]
    folded: str
    """All that can be found in the take, but for the name that the user has given it."""


class Search:
    """Searches one library, and keeps its words in memory. It blocks, so call it off the event loop."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._texts: dict[str, _Text] = {}

    def find(self, query: str) -> dict[str, Any]:
        """Find the takes that have every word of the query, and every phrase that it has in quotation marks.

        `found` has each one's id, with the line that matches best or an empty text. So that an answer is quick,
        `unread` takes may have been searched by name alone. Asking again reads more of them.
        """
        quoted = re.findall(r'["“”]([^"“”]*)["“”]?|([^\s"“”]+)', query)
        terms = [term for phrase, word in quoted if (term := _fold(phrase or word))][:_TERMS]
        paths, marks = self._library.paths(), self._library.shown_marks()
        self._texts = {take: text for take, text in list(self._texts.items()) if take in paths}
        deadline = time.monotonic() + _READING_SECONDS
        found, unread = {}, 0
        for take, path in paths.items():
            text, version = self._texts.get(take), file_version(path)
            if not (text and text.version == version):
                if time.monotonic() < deadline:
                    text = self._texts[take] = self._read(path, version)
                else:
                    unread += 1
            names = _fold(f"{marks.of(take).name} {take}")
            if all(term in names or (text and term in text.folded) for term in terms):
                found[take] = _best_line(text, terms) if text else ""
        return {"found": found, "unread": unread}

    def _read(self, path: Path, version: str) -> _Text:
        try:
            summary = self._library.summary(path)
        except InputError:
            return _Text(version, [], [], "")
        contents = summary.contents
        about = [summary.figures[key] or "" for key in ("title", "cast", "company")] + contents.scenes + contents.cast
        lines = [_fold(line) for line in contents.lines]
        return _Text(version, contents.lines, lines, "\n".join([*map(_fold, about), *lines]))


def _fold(text: str) -> str:
    """Reduce text to what a search compares: no case, accents or apostrophes, and a space for other punctuation."""
    plain = re.sub("[\u0300-\u036f'\u2019]", "", unicodedata.normalize("NFKD", text).casefold())
    return " ".join(re.sub(r"[-_.,;:!?/()\"\u2013\u2014\u201c\u201d]", " ", plain).split())


def _best_line(text: _Text, terms: list[str]) -> str:
    """The first line that has the most terms in it, or the part of a long one that has. Empty if none has any."""
    counts = [sum(term in line for term in terms) for line in text.folded_lines]
    if not any(counts):
        return ""
    best = counts.index(max(counts))
    line, folded = text.lines[best], text.folded_lines[best]
    if len(line) <= _EXCERPT_CHARACTERS:
        return line
    first = min(folded.index(term) for term in terms if term in folded) * len(line) // len(folded)
    start = line.rfind(" ", 0, max(first - _EXCERPT_CHARACTERS // 4, 0)) + 1
    end = start + _EXCERPT_CHARACTERS
    return f"{'… ' if start else ''}{line[start:end]}{'…' if end < len(line) else ''}"
