"""Keep a trial moving: one model among understudies, with nobody watching."""

import asyncio

from stage_server.server.live import Live
from stage_server.stage.attention import CHATTER

_STUCK = 0.5
"""Seconds for which the actor and the book may each wait for the other, before the patience is taken as spent."""


async def hurry(live: Live, role: str) -> None:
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
