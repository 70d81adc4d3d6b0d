"""What the stage knows of each seat beyond the log: whether it is waiting in `observe`, and why that last returned."""

import math
from dataclasses import dataclass, field
from typing import Literal

from stage_server.log.events import Status
from stage_server.rules.rest_of_beat import Business

CHATTER = 12
"""How many acts in a row, with no `observe`, count as chattering. The actor's turn is then taken to be over."""


@dataclass(frozen=True)
class Waking:
    """Why a seat's `observe` was answered, and in which beat: its `cue`, a `chance` to speak out of turn, or `news`.

    `news` is any event that the seat did not cause, and is a reason only with the prompter off.
    """

    reason: Literal["cue", "chance", "news"]
    beat: int


@dataclass
class Attention:
    """A seat's unlogged state: whether its actor has arrived or is waiting, what it was last told, and its calls."""

    arrived: bool = False
    """Whether the seat's actor has called `observe` yet, or its person has opened the seat's page."""
    listening: bool = False
    """Whether the seat's actor is waiting in `observe` now."""
    cursor: int = 0
    """The id of the last event that the seat's actor was told of, or 0 for none."""
    calls: int = 0
    acts_unobserved: int = 0
    """How many acts the seat's actor has sent since it last called `observe` or was given a cue."""
    waking: Waking | None = None
    """Why the seat's last `observe` was answered, or None if it only timed out."""
    musing_since: float | None = None
    """When the seat was invited to speak out of turn. None if it was not, or has since called `observe`."""
    model_called: bool = False
    """Whether the seat's model has been asked for a reply since the seat's last `observe`."""
    trouble: Status | None = None


@dataclass
class Person:
    """What the stage knows of a person who plays a seat from its page, beyond the seat's `Attention`."""

    typed_at: float = -math.inf
    """When the person last changed a line that is still unsent. Minus infinity if there is no such line."""
    business: list[Business] = field(default_factory=list)
    """What the person has asked to do, without words, in the present beat. A walk that it only implied is not here."""
