"""The part of `theater check` that needs no key: a play's own faults, and its cast drawn."""

from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from stage_server.agents.hermes.scanner import scan_souls
from stage_server.cli.output import Output
from stage_server.cli.progress import progress_bar
from stage_server.errors import TheaterError
from stage_server.files import replacing
from stage_server.film.export import Watcher, export, size_for
from stage_server.film.footage import Footage
from stage_server.film.wardrobe import Wardrobe
from stage_server.play.faults import Fault, Faults, PlayError
from stage_server.play.production import SCRIPT, Production, find_play, load_production
from stage_server.stage.events import Event, Open
from stage_server.stage.log import Take
from stage_server.stage.walkthrough import walk_through


def proofread(name: str, output: Output) -> tuple[Production | None, list[Fault]]:
    """Every fault that can be found, told in the order of their lines. No production, if one of them is in the way."""
    faults, folder, production = Faults(go_on=True), find_play(name), None
    try:
        production = load_production(folder, faults)
        told = set(map(str, faults.found))
        output.warn([warning for warning in production.warnings if warning not in told])
        walk_through(production.play, folder / SCRIPT, faults)
    except PlayError as error:
        faults.found.append(error.fault)
    try:
        faults.found += scan_souls(list(production.soul_files.values()), output.tell) if production else []
    except TheaterError as error:
        output.warn([f"The souls were not scanned. {error}"])
    found = sorted(faults.found, key=lambda fault: (fault.file, fault.line or 0))
    for fault in found:
        output.tell(str(fault), "red")
    return production, found


def draw_sheet(production: Production, file: Path, output: Output) -> None:
    play, opening = production.play, Open(play=production.play)
    take = Take(production.folder, opening, play, [Event.of(opening, 1, datetime.now(UTC))], [])
    wardrobe = Wardrobe(play, {name: path for name in play.pictures() if (path := production.portfolio.file(name))})
    footage = replace(Footage.of(take, wardrobe), view="cast")
    with progress_bar(output, file.name) as progress, replacing(file) as scratch:
        output.warn(export(footage, scratch, size_for(".png", None, draft=False), Watcher(output.tell, progress)))
    output.tell(f"The cast is drawn in {file}.")
