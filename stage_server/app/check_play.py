"""Check a play's own files for faults: its script, its play.toml, its souls and its pictures."""

from dataclasses import dataclass, replace
from pathlib import Path

from stage_server.agents.hermes.scanner import scan_souls
from stage_server.errors import TheaterError
from stage_server.export.cast_picture import draw_cast
from stage_server.log.walkthrough import walk_through
from stage_server.play.faults import Fault, Faults, PlayError
from stage_server.play.folder import SCRIPT, PlayFolder, find_play, read_play_folder
from stage_server.progress import OnProgress, Reporter
from stage_server.take.planning import chosen_scenes
from stage_server.timeline.running_time import running_time


@dataclass(frozen=True)
class PlayCheck:
    """The result of checking a play's folder: the play as it was read, its faults, and its running time."""

    play_folder: PlayFolder | None
    """None if a fault kept the play from being read at all."""
    faults: list[Fault]
    """Every fault that was found in the play's files, sorted by file and line."""
    scenes: list[str]
    """The ids of the scenes that the user asked for. Empty means the whole play."""
    running_time_s: float | None
    """How many seconds the chosen scenes last when performed as written. None if the play could not be read."""


def check_play(play: str, scenes: list[str], on_progress: OnProgress | None = None, *, scan: bool = True) -> PlayCheck:
    """List every fault in a play's files, whereas a take would stop at the first. No API key is needed.

    `play` is a folder or a bundled play's name. `scenes` names the scenes to time, and empty means all. Without
    `scan` the souls are not scanned, which is quicker and never installs Hermes.
    """
    reporter, faults = Reporter(on_progress), Faults(collect_all=True)
    folder = find_play(play)
    play_folder = None
    try:
        play_folder = read_play_folder(folder, faults)
        listed = {str(fault) for fault in faults.found}
        reporter.warn(warning for warning in play_folder.warnings if warning not in listed)
        walk_through(play_folder.play, folder / SCRIPT, faults)
    except PlayError as error:
        faults.found.append(error.fault)
    if play_folder and scan:
        faults.found += faults_in_souls(play_folder, reporter)
    found = sorted(faults.found, key=lambda fault: (fault.file, fault.line or 0))
    if play_folder is None:
        return PlayCheck(None, found, [], None)
    chosen = chosen_scenes(play_folder.play, scenes)
    return PlayCheck(play_folder, found, chosen, running_time(play_folder.play, chosen))


def faults_in_souls(play_folder: PlayFolder, reporter: Reporter) -> list[Fault]:
    """Find the lines for which Hermes would drop a soul. It installs Hermes if need be, and warns if it cannot."""
    try:
        return scan_souls(list(play_folder.soul_files.values()), reporter.info)
    except TheaterError as error:
        reporter.warn([replace(error.message, text=f"The souls were not scanned. {error.message.text}")])
        return []


def draw_sheet(play_folder: PlayFolder, file: Path, on_progress: OnProgress | None = None) -> None:
    """Draw all the play's puppets in one picture, and write it to `file` as a PNG."""
    draw_cast(play_folder, file, Reporter(on_progress))
