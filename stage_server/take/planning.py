"""Turn a take's options into a `TakePlan`. `draft_take` works offline, and `confirm_take` asks the model providers."""

import math
from dataclasses import dataclass
from pathlib import Path

from stage_server.agents.casting import DEFAULT_CAST, Casting, cast_guests, cast_play
from stage_server.agents.hermes.scanner import scan_souls
from stage_server.agents.keys import OPENROUTER_KEY, find_key
from stage_server.agents.openrouter import KEYS_PAGE
from stage_server.agents.preflight import connect
from stage_server.errors import InputError, unknown
from stage_server.log.events import Settings
from stage_server.log.writer import check_writable
from stage_server.play.folder import PlayFolder
from stage_server.play.model import Play
from stage_server.progress import Reporter
from stage_server.rules.retake import Retake
from stage_server.take.options import TakeOptions
from stage_server.take.plan import TakePlan
from stage_server.text import identifier

_EVENTS_A_STEP = 2.5
_MINUTES_A_BEAT = 0.45
"""Minutes allowed for each beat, when that comes to more than the usual time limit and the user has set none.

`_EVENTS_A_STEP` does the same for the limit on events, for each step in the script.
"""


@dataclass(frozen=True)
class TakeDraft:
    """A take's checked settings and cast, before the providers have been asked whether its models are available."""

    play_folder: PlayFolder
    settings: Settings
    casting: Casting
    logs: Path


def draft_take(play_folder: PlayFolder, options: TakeOptions) -> TakeDraft:
    """Choose the scenes, the limits and the cast, without using the network. Raises InputError."""
    settings = _settings(play_folder.play, options)
    if options.every_seat_open:
        casting = cast_guests(play_folder, options.cast)
    else:
        has_key = options.cast.cast is None and find_key(OPENROUTER_KEY) is not None
        casting = cast_play(play_folder, options.cast, has_key=has_key)
    return TakeDraft(play_folder, settings, casting, options.logs)


def confirm_take(draft: TakeDraft, reporter: Reporter, retake: Retake | None = None) -> TakePlan:
    """Check the logs' folder, the keys, the models and the souls before any money is spent, and return the `TakePlan`.

    This blocks, and installs Hermes if need be. Raises TheaterError.
    """
    check_writable(draft.logs)
    connections = connect(draft.casting.models, reporter)
    warn_of_souls([path for role, path in draft.play_folder.soul_files.items() if role in connections], reporter)
    return TakePlan(draft.play_folder, draft.settings, draft.casting.seats, connections, draft.logs, retake)


def explain_understudies(draft: TakeDraft, options: TakeOptions, reporter: Reporter) -> None:
    """If understudies will play with no model at all, and the user did not ask for that, say why and what to do."""
    has_understudies = any(seat.player == "understudy" for seat in draft.casting.seats)
    if options.cast.cast is not None or options.every_seat_open or draft.casting.models or not has_understudies:
        return
    if options.retake and not draft.play_folder.casts.get(DEFAULT_CAST):
        reporter.info("The understudies go on.", "For models, add {cast:NAME} or {model:NAME}.")
    elif DEFAULT_CAST not in draft.play_folder.casts:
        reporter.info(
            f"This play has no {DEFAULT_CAST} cast, so the understudies go on.", "For models, add {model:NAME}."
        )
    elif find_key(OPENROUTER_KEY) is None:
        reporter.info(f"No {OPENROUTER_KEY} is set, so the understudies go on: no models, no cost, no surprises.")
        reporter.info(f"For the real cast, get a key at {KEYS_PAGE} and put {OPENROUTER_KEY}=... in .env")


def warn_of_souls(souls: list[Path], reporter: Reporter) -> None:
    """Warn of each line in these files that Hermes would take for prompt injection, and so ignore the whole file."""
    reporter.warn(str(fault) for fault in scan_souls(souls, reporter.info))


def chosen_scenes(play: Play, names: list[str]) -> list[str]:
    """The ids of the scenes with these names, in the play's order. Raises InputError for one that it lacks."""
    wanted = [identifier(name) for name in names]
    for scene in wanted:
        if scene not in play.scene_named:
            raise InputError(unknown("scene", scene, play.scene_named), field="scenes")
    return [scene for scene in play.scene_named if scene in wanted]


def _settings(play: Play, options: TakeOptions) -> Settings:
    """Make the settings that the log will record, choosing the limits on events and minutes if the user did not."""
    scenes = chosen_scenes(play, options.scenes)
    beats, ordinary = play.beats_in(scenes), Settings()
    steps = sum(len(beat.steps) for beat in beats)
    return Settings(
        prompter=options.prompter,
        patience=options.patience,
        scenes=scenes,
        max_events=options.max_events or max(ordinary.max_events, math.ceil(steps * _EVENTS_A_STEP)),
        max_minutes=options.max_minutes or max(ordinary.max_minutes, math.ceil(len(beats) * _MINUTES_A_BEAT)),
        max_cost=options.max_cost,
        company=options.company,
    )
