"""Read-only pictures of a take in progress, for whoever is outside the rules."""

from dataclasses import dataclass

from stage_server.log.events import PrompterMode, Spending, Status
from stage_server.log.state import Occupant


@dataclass(frozen=True)
class SeatStatus:
    """How one seat stands at this moment."""

    occupant: Occupant
    arrived: bool
    """Whether its player has called `observe` yet."""
    listening: bool
    """Whether its player is waiting in `observe` now."""
    chattering: bool
    """Whether its player has acted too many times in a row without observing."""
    calls: int
    """How many tool calls have reached the stage from it."""
    trouble: Status | None
    """The delay or fault that it is in, if any."""
    spending: Spending | None
    """What its model has cost so far. None if no model has been called."""


@dataclass(frozen=True)
class TakeStatus:
    """How the whole take stands at this moment."""

    seats: dict[str, SeatStatus]
    scene: str | None
    beat: int | None
    """The position of the present beat among those to be played, from 1. None until the curtain rises."""
    beats: int
    prompter: PrompterMode
    latest_news: list[str]
    """The last few things that happened, a line each."""
    is_over: bool

    @property
    def missing(self) -> list[str]:
        """The roles whose players have not arrived. The curtain rises when there are none."""
        return [role for role, seat in self.seats.items() if not seat.arrived]
