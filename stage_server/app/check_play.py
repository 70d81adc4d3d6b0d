"""Check a play's own files: its script, its manifest, its souls and its pictures."""

from dataclasses import dataclass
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
    """What was found in a play's folder."""

    play_folder: PlayFolder | None
    """None if a fault kept the play from being read at all."""
    faults: list[Fault]
    """In the order of their files and lines."""
    scenes: list[str]
    """The ids of the scenes that were asked for. None named means all."""
    running_time_s: float | None
    """Of those scenes, performed as written."""


def check_play(play: str, scenes: list[str], on_progress: OnProgress | None = None) -> PlayCheck:
    """Find every fault in a play that can be found without a key. A take would stop at the first."""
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
    try:
        faults.found += scan_souls(list(play_folder.soul_files.values()), reporter.info) if play_folder else []
    except TheaterError as error:
        reporter.warn([f"The souls were not scanned. {error}"])
    found = sorted(faults.found, key=lambda fault: (fault.file, fault.line or 0))
    if play_folder is None:
        return PlayCheck(None, found, [], None)
    chosen = chosen_scenes(play_folder.play, scenes)
    return PlayCheck(play_folder, found, chosen, running_time(play_folder.play, chosen))


def draw_sheet(play_folder: PlayFolder, file: Path, on_progress: OnProgress | None = None) -> None:
    """Draw the play's whole cast, and write the picture as a PNG."""
    draw_cast(play_folder, file, Reporter(on_progress))
