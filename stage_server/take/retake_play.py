"""Prepare a retake: the play, the cast and the scenes with which to play on from an earlier take."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from stage_server.agents.casting import DEFAULT_CAST
from stage_server.agents.models import OPENROUTER
from stage_server.editing.sources import Sources
from stage_server.errors import InputError
from stage_server.log.events import Seat
from stage_server.log.take import Take
from stage_server.messages import Message
from stage_server.play.folder import PlayFolder, bundled_play_like
from stage_server.play.play_pictures import PlayPictures
from stage_server.progress import Reporter
from stage_server.rules.retake import Retake
from stage_server.take.options import RetakeFrom
from stage_server.take.resuming import resume


@dataclass(frozen=True)
class RetakeSetting:
    """What a retake needs: the play's folder, the events kept from the earlier take, and the scenes (empty for all)."""

    play_folder: PlayFolder
    retake: Retake
    scenes: list[str]


def prepare_retake(point: RetakeFrom, given: PlayFolder | None, logs: Path, reporter: Reporter) -> RetakeSetting:
    """Read the earlier take that `point` names, and work out the retake's kept events, play, cast and scenes.

    The play is the one in the earlier take's log, as it was performed. A log has no souls or casts, so those come from
    the folder `given`, or else from the matching bundled play. Raises InputError.
    """
    source = Sources(logs).get(point.take)
    take, retake = source.take, resume(source, point.event_id)
    reporter.warn(take.warnings)
    if given and not given.play.same_as(take.play):
        raise InputError(
            f"{point.take} is a take of '{take.play.title}', and {given.folder} is another play.", field="retake"
        )
    play_folder = given or bundled_play_like(take.play)
    if play_folder is None:
        advice = "For those, name the play's folder as well as {retake}."
        reporter.warn([Message("The actors will have no souls.", advice=advice)])
        play_folder = PlayFolder(take.path.parent, take.play, {}, {}, PlayPictures(take.path.parent), {}, Counter(), [])
    casts = play_folder.casts | {DEFAULT_CAST: _same_cast(take, retake, play_folder.casts.get(DEFAULT_CAST, {}))}
    scenes = [scene for scene in take.opening.settings.scenes if scene in take.play.scene_named]
    if take.play.beat_numbered[retake.beat].scene not in scenes:
        scenes = []
    return RetakeSetting(replace(play_folder, play=take.play, casts=casts), retake, scenes)


def _same_cast(take: Take, retake: Retake, default_cast: dict[str, list[str]]) -> dict[str, list[str]]:
    """The models for each role in a retake, first choice first, so that the earlier take's cast plays again.

    A role keeps its OpenRouter model, followed by the fallbacks in `default_cast`. A role that only an understudy
    played is left out, and so gets an understudy again. Any other role is as in `default_cast`.
    """
    seats = [seat for event in retake.kept or take.events if isinstance(seat := event.notice(), Seat)]
    by_rote = {seat.role for seat in seats} - {seat.role for seat in seats if seat.player != "understudy"}
    slugs = {seat.role: seat.model for seat in seats if seat.model and seat.provider == OPENROUTER}
    with_fallbacks = {
        role: list(dict.fromkeys([slug, *default_cast.get(role, [])[1:]])) for role, slug in slugs.items()
    }
    return {role: models for role, models in (default_cast | with_fallbacks).items() if role not in by_rote}
