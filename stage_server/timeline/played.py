"""A recorded take, event by event, with the time at which each is shown."""

from dataclasses import dataclass

from stage_server.log.fold import FoldedEvent
from stage_server.log.take import Take
from stage_server.timeline.schedule import Entry, Timeline


@dataclass(frozen=True)
class PlayedEvent(FoldedEvent):
    """A logged event, with what it did to the stage, and (in `entry`) when it is shown and its clips."""

    entry: Entry

    @property
    def until(self) -> float:
        """The time, in seconds of playback, at which the last of the event's clips that take time ends."""
        return max([self.entry.t, *(clip.t + clip.dur for clip in self.entry.clips if clip.takes_time)])


def play_through(take: Take) -> list[PlayedEvent]:
    """Build a recorded take's timeline, and return each event with its playback time and its clips."""
    timeline = Timeline(take.play)
    return [PlayedEvent(**vars(folded), entry=timeline.add(folded)) for folded in take.folded]
