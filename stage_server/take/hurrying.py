"""Cut short the waits in a trial, such as an audition's: a short, unwatched take with one model among understudies."""

import asyncio

from stage_server.live.live_take import LiveTake

_STUCK_SECONDS = 0.5
"""Seconds for which a cued model may sit idle in `observe` before its cue is treated as overdue."""


async def hurry(live: LiveTake, role: str) -> None:
    """Until cancelled, make a cue overdue at once when this role's model waits in `observe` instead of answering it.

    This also ends the take if the model makes too many acts in a row without calling `observe`.
    """
    performance = live.performance
    while True:
        before, last_id = performance.seat(role), performance.last_id
        await asyncio.sleep(_STUCK_SECONDS)
        seat = performance.seat(role)
        nothing_happened = (seat.calls, performance.last_id) == (before.calls, last_id)
        if seat.chattering:
            live.stop("events")
        elif nothing_happened and before.listening and seat.listening and performance.awaited() == [role]:
            live.lose_patience()
