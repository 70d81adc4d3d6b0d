"""Sum up a take in a few figures and a poster, and keep that on disk, so that a folder of takes lists quickly.

The cache is the folder `.summaries` beside the logs, with one file for each. It can be deleted at any time. An entry is
used only if the log and the code that summed it up are both unchanged, so a stale or damaged one is just made again.
"""

import hashlib
import io
import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from stage_server.analysis.report import Report
from stage_server.errors import InputError
from stage_server.files import save_atomically
from stage_server.limits import LOG_BYTES
from stage_server.log.events import Card, Seat, Title
from stage_server.log.finding import id_of
from stage_server.log.reader import read_log
from stage_server.log.state import Act
from stage_server.text import speech_lines
from stage_server.text_files import read_bytes
from stage_server.timeline.poster import poster_of

CACHE_FOLDER = ".summaries"
_SOURCE_PACKAGES = ("analysis", "log", "play", "timeline")
"""The packages whose code decides what a summary says."""


class Contents(BaseModel):
    """What a take has in it, for its playbill and for a search."""

    scenes: list[str]
    is_whole: bool
    """Whether it is the whole play, and not some scenes, some excerpts or a take that broke off."""
    cut_from: list[str]
    """The ids of the takes that it was made from, if it is a cut."""
    cast: list[str]
    """Its roles, their puppets' names, and whoever played them."""
    lines: list[str]
    """Each speech, after its speaker's name, and the words of each card and title."""


class TakeSummary(BaseModel):
    """What a list of takes shows of one take."""

    figures: dict[str, Any]
    """The take's `Report.summary`."""
    poster: dict[str, Any]
    """All that the lobby needs to draw one moment of the take."""
    contents: Contents


class _Entry(BaseModel):
    """One file of the cache: a summary, and the `_fingerprint` that its log had when it was made."""

    fingerprint: str
    summary: TakeSummary


class SummaryCache:
    """Gives takes' summaries, reading a log only if its summary is not in the cache of the folder `logs`.

    If the cache cannot be written, as in a read-only folder, every log is read every time.
    """

    def __init__(self, logs: Path) -> None:
        self._folder = logs / CACHE_FOLDER
        self._is_usable = not self._folder.is_symlink()  # a stranger's link could lead anywhere

    def summary(self, log: Path) -> TakeSummary:
        """The summary of the take in this log. Raises InputError if the log cannot be read."""
        if cached := self.cached(log):
            return cached
        fingerprint = _fingerprint(log)  # before the reading, so that a take that is still running is read again
        summary = _sum_up(log)
        if self._is_usable and fingerprint:
            entry = _Entry(fingerprint=fingerprint, summary=summary)
            with suppress(OSError):
                self._folder.mkdir(exist_ok=True)
                save_atomically(self._file_for(log), io.BytesIO(entry.model_dump_json().encode()))
        return summary

    def cached(self, log: Path) -> TakeSummary | None:
        """The summary of this log, if the cache has one that is up to date."""
        if not self._is_usable:
            return None
        try:
            entry = _Entry.model_validate_json(read_bytes(self._file_for(log), LOG_BYTES))
        except (InputError, ValueError):
            return None
        return entry.summary if entry.fingerprint == _fingerprint(log) else None

    def forget_all_but(self, logs: Iterable[Path]) -> None:
        """Delete the entries of every log but these, since the others have been deleted or renamed."""
        if not self._is_usable:
            return
        wanted = {self._file_for(log) for log in logs}
        with suppress(OSError):
            for file in set(self._folder.glob("*.json")) - wanted:
                file.unlink()

    def _file_for(self, log: Path) -> Path:
        return self._folder / f"{hashlib.sha256(os.fsencode(id_of(log))).hexdigest()[:24]}.json"


def _sum_up(log: Path) -> TakeSummary:
    report = Report(read_log(log))
    poster = poster_of(report.take.play, [played.entry for played in report.played_events])
    summary = TakeSummary(figures=report.summary(), poster=poster, contents=_contents(report))
    return TakeSummary.model_validate(summary.model_dump(mode="json"))  # as it will be when it comes from the cache


def _contents(report: Report) -> Contents:
    play, cut_from, recipe = report.take.play, report.take.opening.cut_from, report.take.opening.recipe
    # A cut opens on its play's first scene, even if it has nothing from it.
    acted_in = {played.after.scene for played in report.played_events if isinstance(played.happening, Act)}
    acted_in |= set(map(report.scene_of, report.speeches))
    scenes = [scene.name for scene in report.scenes if scene.name in acted_in]
    ran_to_its_end = report.cause == "finished" if cut_from is None else len(report.beats) == len(play.beats)
    happenings = [played.happening for played in report.played_events]
    players = [each.model or "" for each in happenings if isinstance(each, Seat)]
    players += [player for counts in report.roles.values() for player in counts.players]
    lines = [f"{play.puppets[said.act.puppet_id].name}: {said.text}" for said in report.speeches]
    lines += [each.text for each in happenings if isinstance(each, Card | Title)]
    return Contents(
        scenes=scenes,
        is_whole=ran_to_its_end and {beat.scene for beat in play.beats} <= set(scenes),
        # A recipe names a take by its file, which may have been renamed since its log was written.
        cut_from=[part.take for part in recipe.pieces if part.take] if recipe else cut_from or [],
        cast=list(dict.fromkeys([*play.roles, *(puppet.name for puppet in play.puppets.values()), *players])),
        lines=[" ".join(speech_lines(line)) for line in lines],
    )


def _fingerprint(log: Path) -> str:
    """A text that changes whenever the log or the code does. Empty if the log cannot be looked at.

    No program can set a file's inode or its time of last change, so an edit that keeps its size and date still shows,
    and a cache that came with a stranger's folder is never believed.
    """
    try:
        found = log.stat()
    except OSError:
        return ""
    return f"{_code_version()} {found.st_ino} {found.st_size} {found.st_mtime_ns} {found.st_ctime_ns}"


@cache
def _code_version() -> str:
    """A hash of the source that makes summaries, so that no upgrade or local change can leave old figures showing."""
    package = Path(__file__).parent.parent
    files = [*package.glob("*.py"), *(file for name in _SOURCE_PACKAGES for file in (package / name).rglob("*.py"))]
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(files))).hexdigest()[:16]
