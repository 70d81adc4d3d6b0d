"""A recorded take, event by event, with all that follows from each."""

from contextlib import suppress
from dataclasses import dataclass

from stage_server.stage.events import Event
from stage_server.stage.fold import Change, Fold
from stage_server.stage.log import Take
from stage_server.stage.state import State
from stage_server.stage.timeline import Entry, Timeline
from stage_server.stage.verbs import Refusal


@dataclass(frozen=True)
class Played:
    event: Event
    changes: list[Change]
    before: State
    after: State
    entry: Entry

    @property
    def until(self) -> float:
        """When all that it shows is over."""
        return max([self.entry.t, *(clip.t + clip.dur for clip in self.entry.clips)])


def play_through(take: Take) -> list[Played]:
    fold, timeline, whole = Fold(take.play), Timeline(take.play), []
    for event in take.events:
        before, changes = fold.state, []
        with suppress(Refusal):  # the log's reader has warned of it
            changes = fold.advance(event)
        whole.append(Played(event, changes, before, fold.state, timeline.add(event)))
    return whole
