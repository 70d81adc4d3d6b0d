"""One picture of all a play's puppets, for `theater check --sheet`."""

from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from stage_server.export.art_set import ArtSet
from stage_server.export.exporters import EXPORTERS, ExportJob
from stage_server.export.file_kinds import KINDS, check_is_not_art
from stage_server.export.footage import Footage
from stage_server.files import replacing
from stage_server.log.events import Event, Open
from stage_server.log.fold import fold_events
from stage_server.log.take import Take
from stage_server.play.folder import PlayFolder
from stage_server.progress import Reporter


def draw_cast(play_folder: PlayFolder, file: Path, reporter: Reporter) -> None:
    """Draw every puppet of a play, in rows, and write the picture as a PNG. `reporter` gets progress and warnings."""
    play = play_folder.play
    opening = Open(play=play)
    folded = fold_events(play, [Event.of(opening, 1, datetime.now(UTC))])
    empty_take = Take(play_folder.folder, opening, play, folded, warnings=[])
    files = {name: path for name in play.pictures() if (path := play_folder.pictures.file(name))}
    footage = replace(Footage.of(empty_take, ArtSet(play, files)), view="cast")
    exporter = EXPORTERS[".png"]
    check_is_not_art(file, files.values())
    with replacing(file, KINDS[".png"]) as scratch:
        exporter.write(ExportJob(footage, scratch, reporter, exporter.default_size))
