"""For `--from`: the production to play on with."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from stage_server.agents.casting import DEFAULT_CAST, OPENROUTER
from stage_server.cli.output import Output
from stage_server.editing.sources import Sources
from stage_server.errors import InputError
from stage_server.log.events import Seat
from stage_server.log.take import Take
from stage_server.play.art import Portfolio
from stage_server.play.folder import PlayFolder, bundled_play_like
from stage_server.rules.retake import Retake
from stage_server.take.resuming import resume


def revive(text: str, given: PlayFolder | None, logs: Path, output: Output) -> tuple[PlayFolder, Retake, list[str]]:
    """The play is the take's own, as it was performed. A log has no souls or casts, so those come from a folder."""
    sources = Sources(logs)
    name, event = sources.split(text)
    source = sources.get(name)
    take, retake = source.take, resume(source, event)
    output.warn(take.warnings)
    if given and not given.play.same_as(take.play):
        raise InputError(f"--from: {name} is a take of '{take.play.title}', and {given.folder} is another play.")
    play_folder = given or bundled_play_like(take.play)
    if play_folder is None:
        output.warn([f"The actors will have no souls. For those, name the play: theater take FOLDER --from {text}"])
        play_folder = PlayFolder(take.path.parent, take.play, {}, {}, Portfolio(take.path.parent), {}, Counter(), [])
    casts = play_folder.casts | {DEFAULT_CAST: _cast(take, retake, play_folder.casts.get(DEFAULT_CAST, {}))}
    scenes = [scene for scene in take.opening.settings.scenes if scene in take.play.scene_named]
    if scenes and take.play.beat_numbered[retake.beat].scene not in scenes:
        scenes = []
    return replace(play_folder, play=take.play, casts=casts), retake, scenes


def _cast(take: Take, retake: Retake, usual: dict[str, list[str]]) -> dict[str, list[str]]:
    """A seat keeps its OpenRouter model, and one that only an understudy has had stays so."""
    seats = [seat for event in retake.kept or take.events if isinstance(seat := event.notice(), Seat)]
    by_rote = {seat.role for seat in seats} - {seat.role for seat in seats if seat.player != "understudy"}
    own = {seat.role: seat.model for seat in seats if seat.model and seat.provider == OPENROUTER}
    kept = {role: list(dict.fromkeys([slug, *usual.get(role, [])[1:]])) for role, slug in own.items()}
    return {role: slugs for role, slugs in (usual | kept).items() if role not in by_rote}
