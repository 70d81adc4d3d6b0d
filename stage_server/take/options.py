"""What the user can choose about a take."""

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
    """The last event to keep. None keeps all that was played."""


class TakeOptions(Options):
    """How a take is to be played, and where it is kept."""

    logs: Path
    cast: CastOptions = CastOptions()
    every_seat_open: bool = False
    """Whether to leave the seats for guests, where they would go to models or understudies."""
    prompter: PrompterMode = "cues"
    scenes: list[str] = []
    """None named means the whole play."""
    retake: RetakeFrom | None = None
    company: str | None = None
    patience: PositiveFloat = DEFAULT_PATIENCE
    """Seconds to wait for a cue to be taken."""
    max_cost: PositiveFloat = DEFAULT_MAX_COST
    max_events: PositiveInt | None = None
    max_minutes: PositiveFloat | None = None
    """This and `max_events` have defaults that grow with the script."""
