"""The options that a user can set for a take, such as its cast, its scenes and its limits."""

from pathlib import Path

from pydantic import PositiveFloat, PositiveInt

from stage_server.agents.casting import CastOptions
from stage_server.defaults import DEFAULT_PATIENCE
from stage_server.limits import DEFAULT_MAX_COST
from stage_server.log.events import PrompterMode
from stage_server.options import Options


class RetakeFrom(Options):
    """The point in an earlier take from which to play on."""

    take: str
    """A path, a take's id, `latest` or `sample`."""
    event_id: int | None = None
    """The id of the last event to keep from the earlier take. None keeps all that was played."""


class TakeOptions(Options):
    """The user's choices for a take: the folder for its log, its cast, scenes, prompting, limits and any retake."""

    logs: Path
    cast: CastOptions = CastOptions()
    every_seat_open: bool = False
    """Whether to leave open for guests the seats that would otherwise go to models or understudies."""
    prompter: PrompterMode = "cues"
    scenes: list[str] = []
    """The names of the scenes to play. An empty list means the whole play."""
    retake: RetakeFrom | None = None
    company: str | None = None
    patience: PositiveFloat = DEFAULT_PATIENCE
    """Seconds to wait for an actor to answer its cue."""
    max_cost: PositiveFloat = DEFAULT_MAX_COST
    max_events: PositiveInt | None = None
    max_minutes: PositiveFloat | None = None
    """The take's time limit. If this or `max_events` is None, its default grows with the length of the script."""
