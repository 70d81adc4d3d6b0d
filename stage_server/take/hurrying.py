"""Keep a trial moving: one model among understudies, with nobody watching."""

import asyncio

from stage_server.live.live_take import LiveTake
from stage_server.rules.attention import CHATTER
from stage_server.take.supervisor import Outcome, Supervisor

_STUCK = 0.5
"""Seconds for which the actor and the book may each wait for the other, before the patience is taken as spent."""


async def run_hurried(supervisor: Supervisor, role: str, url: str) -> Outcome:
    """Play the take to its curtain, without waiting out the patience for a model that has passed its cue."""
    hurrying = asyncio.create_task(_hurry(supervisor.live, role))
    try:
        return await supervisor.run(url)
    finally:
        hurrying.cancel()


async def _hurry(live: LiveTake, role: str) -> None:
    """Cut short each wait for the role while its model is waiting too, until this is cancelled."""
    take = live.performance
    seat = take.seats[role]
    while True:
        before = seat.calls, take.last_id, seat.listening
        await asyncio.sleep(_STUCK)
        if seat.acts_unobserved >= CHATTER:
            live.stop("events")
        elif before == (seat.calls, take.last_id, True) and seat.listening and take.book.awaited() == [role]:
            live.lose_patience()
