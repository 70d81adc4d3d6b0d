"""The part of `theater check` that needs no key: a play's own faults, and its cast drawn."""

from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from stage_server.agents.hermes.scanner import scan_souls
from stage_server.cli.output import Output
from stage_server.cli.progress import progress_bar
from stage_server.errors import TheaterError
from stage_server.export.art_set import ArtSet
from stage_server.export.footage import Footage
from stage_server.export.formats import Watcher, export, size_for
from stage_server.files import replacing
from stage_server.log.events import Event, Open
from stage_server.log.fold import fold_events
from stage_server.log.take import Take
from stage_server.log.walkthrough import walk_through
from stage_server.play.faults import Fault, Faults, PlayError
from stage_server.play.folder import SCRIPT, PlayFolder, find_play, read_play_folder


def proofread(name: str, output: Output) -> tuple[PlayFolder | None, list[Fault]]:
    """Every fault that can be found, told in the order of their lines. No production, if one of them is in the way."""
    faults, folder, play_folder = Faults(go_on=True), find_play(name), None
    try:
        play_folder = read_play_folder(folder, faults)
        told = set(map(str, faults.found))
        output.warn([warning for warning in play_folder.warnings if warning not in told])
        walk_through(play_folder.play, folder / SCRIPT, faults)
    except PlayError as error:
        faults.found.append(error.fault)
    try:
        faults.found += scan_souls(list(play_folder.soul_files.values()), output.tell) if play_folder else []
    except TheaterError as error:
        output.warn([f"The souls were not scanned. {error}"])
    found = sorted(faults.found, key=lambda fault: (fault.file, fault.line or 0))
    for fault in found:
        output.tell(str(fault), "red")
    return play_folder, found


def draw_sheet(play_folder: PlayFolder, file: Path, output: Output) -> None:
    play, opening = play_folder.play, Open(play=play_folder.play)
    take = Take(play_folder.folder, opening, play, fold_events(play, [Event.of(opening, 1, datetime.now(UTC))]), [])
    art_set = ArtSet(play, {name: path for name in play.pictures() if (path := play_folder.portfolio.file(name))})
    footage = replace(Footage.of(take, art_set), view="cast")
    with progress_bar(output, file.name) as progress, replacing(file) as scratch:
        output.warn(export(footage, scratch, size_for(".png", None, draft=False), Watcher(output.tell, progress)))
    output.tell(f"The cast is drawn in {file}.")
