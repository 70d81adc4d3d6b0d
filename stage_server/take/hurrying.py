"""Keep a trial moving. A trial is a short take with one model among understudies, and nobody watching."""

import asyncio

from stage_server.live.live_take import LiveTake

_STUCK_SECONDS = 0.5
"""How long the model and the prompter may each wait for the other, before the patience is taken as spent."""


async def hurry(live: LiveTake, role: str) -> None:
    """Until cancelled, cut short each wait for a model that has passed its cue, and end the take if it chatters."""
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
