"""What the stage knows of each seat beyond the log: whether it is listening, and why it was last woken."""

from dataclasses import dataclass
from typing import Literal

from stage_server.log.events import Status

CHATTER = 12
"""Acts in a row, with no `observe`, after which a model has yielded the floor."""


@dataclass(frozen=True)
class Waking:
    """Why a seat was woken. With the prompter off, any `news` wakes it."""

    reason: Literal["cue", "chance", "news"]
    beat: int


@dataclass
class Attention:
    """One seat's dealings with the stage."""

    arrived: bool = False
    listening: bool = False
    cursor: int = 0
    """The last event that it was told of."""
    calls: int = 0
    acts_unobserved: int = 0
    waking: Waking | None = None
    """None if its last `observe` only timed out."""
    musing_since: float | None = None
    """When it was given a chance to butt in that it has not yet used or passed."""
    model_called: bool = False
    """Whether its model has been asked for a reply since it was woken."""
    trouble: Status | None = None
    person: bool = False
