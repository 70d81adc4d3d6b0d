"""A recorded take, event by event, with the time at which each is shown."""

from dataclasses import dataclass

from stage_server.log.fold import FoldedEvent
from stage_server.log.take import Take
from stage_server.timeline.schedule import Entry, Timeline


@dataclass(frozen=True)
class PlayedEvent(FoldedEvent):
    """A folded event, with its entry in the timeline."""

    entry: Entry

    @property
    def until(self) -> float:
        """The time at which all that the event shows is over."""
        return max([self.entry.t, *(clip.t + clip.dur for clip in self.entry.clips)])


def play_through(take: Take) -> list[PlayedEvent]:
    """Schedule every event of a take."""
    timeline = Timeline(take.play)
    return [PlayedEvent(**vars(folded), entry=timeline.add(folded)) for folded in take.folded]
