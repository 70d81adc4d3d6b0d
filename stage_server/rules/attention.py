"""What the stage knows of each seat beyond the log: whether it is listening, and why it was last woken."""

from dataclasses import dataclass
from typing import Literal

from stage_server.log.events import Status

CHATTER = 12
"""How many acts in a row, with no `observe`, count as chattering. The actor's turn is then taken to be over."""


@dataclass(frozen=True)
class Waking:
    """Why a seat was woken, and in which beat. With the prompter off, any `news` wakes it."""

    reason: Literal["cue", "chance", "news"]
    beat: int


@dataclass
class Attention:
    """What the stage knows of one seat."""

    arrived: bool = False
    """Whether its player has called `observe` yet."""
    listening: bool = False
    """Whether its player is waiting in `observe` now."""
    cursor: int = 0
    """The id of the last event that it was told of."""
    calls: int = 0
    acts_unobserved: int = 0
    """How many acts it has sent since it last observed."""
    waking: Waking | None = None
    """Why its last `observe` was answered, or None if that only timed out."""
    musing_since: float | None = None
    """When it was given a chance to butt in, if it has not yet used or passed that chance."""
    model_called: bool = False
    """Whether its model has been asked for a reply since it was woken."""
    trouble: Status | None = None
    person: bool = False
    """Whether a person has the seat."""
