"""The takes that a council reviews. Critics know them by letter, and each event that they cite is looked up."""

import re
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from stage_server.analysis.report import Report
from stage_server.analysis.transcript import transcript
from stage_server.durations import format_duration
from stage_server.editing.cut import make_cut
from stage_server.editing.notation import cut_arguments, read_pieces
from stage_server.editing.pieces import Excerpt
from stage_server.editing.sources import Sources
from stage_server.editing.stretches import find_stretch
from stage_server.errors import InputError
from stage_server.log.finding import find_take, name_of
from stage_server.log.reader import read_log
from stage_server.log.take import Take
from stage_server.pasteable import pasteable_command
from stage_server.text import map_text, one_line

_MOST_TAKES = 12
_MOST_CHARACTERS = 300_000
"""The limit on all the transcripts together, since every model call carries them."""
_MISSING = ": no such event"
_SPAN = "([0-9]{1,18})(?:[-\u2013]([0-9]{1,18}))?"
"""A pattern for an event's id, such as `5`, or a range of ids, such as `5-9`."""
_IN_BRACKETS = re.compile(rf"(?:(\w[\w.-]*)@)?#?{_SPAN}(?:{_MISSING})?")
"""Matches one citation of events within a bracketed list, such as `A@5-9`, or `12` with the take left out."""
_CITATION = re.compile(
    rf"\[(?=#|[\w.-]+@)(?P<list>(?:{_IN_BRACKETS.pattern}(?:[,; ]+|(?=]))){{1,20}})]"
    rf"|(?<![\w.-])(?P<name>\w[\w.-]*)@#?{_SPAN}\b"
)
"""Either a `list` of citations in brackets, such as `[A@5-9, 12]`, or one bare citation with its take's `name`."""


@dataclass(frozen=True)
class Citation:
    """An event that a model cited, and whether it exists."""

    take: str | None
    """The id of the take, or None if no such take is under review."""
    event_id: int
    """The id of the cited event, or of the first event if a range was cited."""
    exists: bool


@dataclass(frozen=True)
class SuggestedCut:
    """The command and running time of the cut that a council's chair suggested, and why any pieces were refused."""

    command: str | None
    """The `theater cut` command that makes the cut. None, like the running time, if no cut could be made."""
    running_time_s: float | None
    refused: list[str]
    """Why each piece that was left out could not be cut."""


class ReviewedTakes:
    """The takes that a council reads, labelled A, B and so on, and the citations that have been made of them."""

    def __init__(self, names: list[str], logs: Path) -> None:
        """Find and read the takes. Raises InputError if one is missing or empty, or there are too many."""
        named_logs = [find_take(name, logs) for name in names]
        paths = {log.resolve(): log for log in named_logs}  # a take that is named twice is read once
        if len(paths) > _MOST_TAKES:
            raise InputError(
                f"A council can read {_MOST_TAKES} takes, and this is {len(paths)}. Choose with 'theater takes'."
            )
        self.takes = {label: read_log(path) for label, path in zip(ascii_uppercase, paths.values(), strict=False)}
        self.warnings = [warning for take in self.takes.values() for warning in take.warnings]
        self.prompt_values = [self._prompt_values(label, take) for label, take in self.takes.items()]
        """What the template `council/brief` shows of each take."""
        self.citations: dict[str, Citation] = {}
        """Every citation that `check_citations` has met, by a key such as `A@42`."""
        self._logs = logs
        self._labels = {take.path.stem: label for label, take in self.takes.items()}
        """The label for each name by which a model may call a take: its id, or the label itself."""
        self._labels |= {label: label for label in self.takes}

    def _prompt_values(self, label: str, take: Take) -> dict[str, str]:
        """What the critics are shown of a take: its label, its length, and its transcript with each speech's seconds.

        A transcript that is too long is cut short, and a warning is added to `warnings`.
        """
        if not take.events:
            raise InputError(f"{take.path}: this take has no events.")
        report = Report(take)
        seconds = {str(said.played.event.event_id): f" ({said.seconds:.0f} s)" for said in report.speeches}
        text = re.sub(r"`#([0-9]+)`", lambda event: event[0] + seconds.get(event[1], ""), transcript(take))
        room = _MOST_CHARACTERS // len(self.takes)
        if len(text) > room:
            self.warnings.append(f"{take.path} is long, and the critics read only its first {room / len(text):.0%}.")
            text = f"{text[:room]}\n(The rest is left out.)"
        counts = f"It runs {format_duration(report.running_time_s)}, with {len(report.speeches)} speeches."
        return {"label": label, "counts": counts, "transcript": text}

    def check_citations(self, value: Any) -> Any:
        """Look up each event that a model's text cites, and return a copy that marks those which do not exist.

        `value` is a text, or lists and dicts of texts. Each citation is rewritten as `[A@42]` or `[A@42: no such
        event]`, and added to `citations`.
        """
        return map_text(value, lambda text: _CITATION.sub(self._rewrite_match, text))

    def _rewrite_match(self, match: re.Match[str]) -> str:
        """Rewrite one match of `_CITATION` as `[A@42]` for each event cited, marking any that does not exist.

        Outside brackets only a take's name or a single character before `@` makes a citation, so "risk #1" and
        "python@3" are left as they are.
        """
        if name := match["name"]:
            if name not in self._labels and len(name) > 1:
                return match[0]
            first, last = match.groups()[-2:]
            return self._cite(name, first, last)
        name = "A" if len(self.takes) == 1 else "?"
        cited = []
        for own_name, first, last in _IN_BRACKETS.findall(match["list"]):
            name = own_name or name  # one that names no take is of the same take as the one before
            cited.append(self._cite(name, first, last))
        return ", ".join(cited)

    def _cite(self, name: str, first: str, last: str | None) -> str:
        """Look up the event ids `first` and any `last` in the take `name`, and return the citation in brackets.

        The result is `[A@5-9]`, or `[A@5-9: no such event]`. The citation is also added to `citations`.
        """
        label = self._labels.get(name) or self._labels.get(name.upper())
        take = self.takes.get(label or "")
        event_ids = {event.event_id for event in take.events} if take else set()
        span = f"{int(first)}-{int(last)}" if last else str(int(first))
        cited = f"{label or name}@{span}"
        exists = {int(first), int(last or first)} <= event_ids
        self.citations[cited] = Citation(take.path.stem if take else None, int(first), exists)
        return f"[{cited}]" if exists else f"[{cited}{_MISSING}]"

    def try_cut(self, pieces: list[str], file: Path) -> SuggestedCut:
        """Try the chair's suggested cut in memory, and return the `theater cut` command that would write it to `file`.

        Pieces that cannot be cut are left out, and the result says why. Nothing is written.
        """
        sources = Sources(self._logs, self._find_log)
        usable = []
        refused = []
        for written in pieces:
            piece = one_line(written).strip("[] ")
            try:
                for each in read_pieces(piece):
                    if isinstance(each, Excerpt):
                        find_stretch(each, sources)
                usable.append(piece)
            except InputError as error:
                refused.append(f"{piece[:80]}: {error}")
        try:
            cut = make_cut(file.stem, [each for piece in usable for each in read_pieces(piece)], sources)
        except InputError as error:
            return SuggestedCut(None, None, refused or [str(error)])
        pieces = [self._with_take_names(piece) for piece in usable]
        command = pasteable_command(cut_arguments(pieces, self._logs, file))
        return SuggestedCut(command, cut.running_time, refused)

    def _find_log(self, label: str, _: Path) -> Path:
        """Find the log of a take under review. Raises InputError for any other, so a model can name no other file."""
        if label not in self._labels:
            raise InputError(f"there is no take {label[:40]!r} before the council.")
        return self.takes[self._labels[label]].path

    def _with_take_names(self, piece: str) -> str:
        """A piece of a cut, with its labels replaced by the names that `theater cut` knows the takes by."""
        before_at, at, selector = piece.partition("@")
        labels = before_at.split(",")
        if not all(label in self._labels for label in labels):
            return piece
        names = [name_of(self._find_log(label, self._logs), self._logs) for label in labels]
        return ",".join(names) + at + selector
