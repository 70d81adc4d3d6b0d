"""Read-only snapshots of a take in progress and of its seats, for code outside `rules/`."""

from dataclasses import dataclass

from stage_server.log.events import PrompterMode, Spending, Status
from stage_server.log.state import Occupant


@dataclass(frozen=True)
class SeatStatus:
    """A snapshot of one seat: who has it, whether they have arrived or are waiting, and what they have spent."""

    occupant: Occupant
    arrived: bool
    """Whether the seat's actor has called `observe` yet, or its person has opened the seat's page."""
    listening: bool
    """Whether the seat's actor is waiting in `observe` now, or is a person whom the play is not waiting for."""
    chattering: bool
    """Whether the seat's actor has acted too many times in a row without calling `observe`."""
    calls: int
    """How many tool calls have reached the stage from this seat."""
    trouble: Status | None
    """The `status` event for the delay or fault that the seat's model is in, or None if all is well."""
    spending: Spending | None
    """The calls, tokens and cost of the seat's model so far. None if no model has been called."""


@dataclass(frozen=True)
class TakeStatus:
    """A snapshot of a take: its seats, its scene and beat, the latest events in words, and whether it is over."""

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
        """The roles whose actors have not yet arrived. The curtain rises when there are none."""
        return [role for role, seat in self.seats.items() if not seat.arrived]
