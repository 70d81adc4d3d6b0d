"""How long a play runs when it is performed exactly as written."""

from datetime import UTC, datetime
from pathlib import Path

from stage_server.log.events import Curtain, Event, Happening
from stage_server.log.fold import Fold
from stage_server.log.walkthrough import play_by_rote
from stage_server.play.faults import Faults
from stage_server.play.model import Play
from stage_server.timeline.schedule import Timeline


def running_time(play: Play, scenes: list[str]) -> float:
    """Return the seconds that these scenes last on screen if performed as written. No scenes means the whole play."""
    fold = Fold(play)
    timeline = Timeline(play)
    now = datetime.now(UTC)

    def show(happening: Happening) -> float:
        return timeline.add(fold.advance(Event.of(happening, 0, now))).end

    backdrop = None
    for happening, state in play_by_rote(play, Path(), Faults(collect_all=True)):
        if not scenes or state.scene in scenes:
            if state.backdrop != backdrop:
                show(Curtain(state="down"))
            show(happening)
            backdrop = state.backdrop
    return show(Curtain(state="down", cause="finished"))
