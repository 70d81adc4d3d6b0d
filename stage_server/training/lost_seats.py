"""Find the models that lost their seats in a take, and why."""

from collections.abc import Iterable

from stage_server.log.events import Status
from stage_server.timeline.played import PlayedEvent


def lost_seats(events: Iterable[PlayedEvent]) -> dict[str, str]:
    """By role, the reason that these events give for a model's losing its seat, in the order that they were lost."""
    statuses = (played.happening for played in events if isinstance(played.happening, Status))
    return {status.role: status.detail for status in statuses if status.state == "gone"}
