"""The takes before a council. Critics know them by letter, and whatever they say of one is checked against its log."""

import re
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from stage_server.analysis.report import Report
from stage_server.analysis.transcript import transcript
from stage_server.editing.cut import make_cut
from stage_server.editing.notation import cut_command, read_pieces
from stage_server.editing.pieces import Excerpt
from stage_server.editing.sources import Sources
from stage_server.editing.stretches import find_stretch
from stage_server.errors import InputError
from stage_server.log.finding import find_take, name_of
from stage_server.log.reader import read_log
from stage_server.log.take import Take
from stage_server.text import clock, one_line

MOST_TAKES = 12
_MOST_LETTERS = 300_000
"""Of all the transcripts together, which every call carries."""
_MISSING = ": no such event"
_SPAN = "([0-9]{1,18})(?:[-\u2013]([0-9]{1,18}))?"
_IN_BRACKETS = re.compile(rf"(?:(\w[\w.-]*)@)?#?{_SPAN}(?:{_MISSING})?")
_CITATION = re.compile(
    rf"\[(?=#|[\w.-]+@)(?P<list>(?:{_IN_BRACKETS.pattern}(?:[,; ]+|(?=]))){{1,20}})]"
    rf"|(?<![\w.-])(?P<name>\w[\w.-]*)@#?{_SPAN}\b"
)


@dataclass(frozen=True)
class Citation:
    take: str | None
    event_id: int
    exists: bool


@dataclass(frozen=True)
class SuggestedCut:
    command: str | None
    running_time_s: float | None
    refused: list[str]
    """Why each piece that was left out could not be cut."""


class ReviewedTakes:
    def __init__(self, names: list[str], logs: Path) -> None:
        paths = {path.resolve(): path for name in names if (path := find_take(name, logs))}
        if len(paths) > MOST_TAKES:
            raise InputError(
                f"A council can read {MOST_TAKES} takes, and this is {len(paths)}. Choose with 'theater takes'."
            )
        self.takes = {label: read_log(path) for label, path in zip(ascii_uppercase, paths.values(), strict=False)}
        self.warnings = [warning for take in self.takes.values() for warning in take.warnings]
        self.briefs = [self._brief(label, take) for label, take in self.takes.items()]
        self.citations: dict[str, Citation] = {}
        """All that `checked` has met."""
        self._logs = logs
        self._labels = {take.path.stem: label for label, take in self.takes.items()} | {
            each: each for each in self.takes
        }

    def _brief(self, label: str, take: Take) -> dict[str, str]:
        if not take.events:
            raise InputError(f"{take.path}: this take has no events.")
        report, text, room = Report(take), transcript(take), _MOST_LETTERS // len(self.takes)
        seconds = {str(said.played.event.event_id): f" ({said.seconds:.0f} s)" for said in report.speeches}
        text = re.sub(r"`#([0-9]+)`", lambda event: event[0] + seconds.get(event[1], ""), text)
        if len(text) > room:
            self.warnings.append(f"{take.path} is long, and the critics read only its first {room / len(text):.0%}.")
            text = f"{text[:room]}\n(The rest is left out.)"
        facts = f"It runs {clock(report.running_time_s)}, with {len(report.speeches)} speeches."
        return {"label": label, "counts": facts, "transcript": text}

    def checked(self, value: Any) -> Any:
        """With each citation in it written `[A@42]`, or `[A@42: no such event]`."""
        if isinstance(value, dict):
            return {key: self.checked(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self.checked(each) for each in value]
        return _CITATION.sub(self._check, value) if isinstance(value, str) else value

    def _check(self, found: re.Match[str]) -> str:
        """Outside brackets only a take's own name makes a citation: "risk #1" and "python@3" are none."""
        if name := found["name"]:
            return self._cite(name, *found.groups()[-2:]) if name in self._labels or len(name) == 1 else found[0]
        cited, name = [], "A" if len(self.takes) == 1 else "?"
        for own, first, last in _IN_BRACKETS.findall(found["list"]):
            cited.append(self._cite(name := own or name, first, last))
        return ", ".join(cited)

    def _cite(self, name: str, first: str, last: str | None) -> str:
        label = self._labels.get(name) or self._labels.get(name.upper())
        take = self.takes.get(label or "")
        ids = {event.event_id for event in take.events} if take else set()
        cited = f"{label or name}@{int(first)}{f'-{int(last)}' if last else ''}"
        exists = {int(first), int(last or first)} <= ids
        self.citations[cited] = Citation(take.path.stem if take else None, int(first), exists)
        return f"[{cited}{'' if exists else _MISSING}]"

    def suggest(self, pieces: list[str], file: Path) -> SuggestedCut:
        """The cut is really made, in memory, of those pieces that can be."""
        sources, kept, refused = Sources(self._logs, self._find), list[str](), []
        for piece in (one_line(piece).strip("[] ") for piece in pieces):
            try:
                for each in read_pieces(piece):
                    if isinstance(each, Excerpt):
                        find_stretch(each, sources)
                kept.append(piece)
            except InputError as error:
                refused.append(f"{piece[:80]}: {error}")
        try:
            cut = make_cut(file.stem, [each for text in kept for each in read_pieces(text)], sources)
        except InputError as error:
            return SuggestedCut(None, None, refused or [str(error)])
        return SuggestedCut(cut_command(list(map(self._named, kept)), self._logs, file), cut.running_time, refused)

    def _find(self, label: str, _: Path) -> Path:
        """A model may name these takes, and no other file."""
        if label not in self._labels:
            raise InputError(f"there is no take {label[:40]!r} before the council.")
        return self.takes[self._labels[label]].path

    def _named(self, piece: str) -> str:
        labels, at, selector = piece.partition("@")
        if not set(labels.split(",")) <= self._labels.keys():
            return piece
        return (
            ",".join(name_of(self._find(label, self._logs), self._logs) for label in labels.split(",")) + at + selector
        )
