"""A recorded take, event by event, with all that follows from each."""

from contextlib import suppress
from dataclasses import dataclass

from stage_server.stage.events import Cue, Event, Happening, Restore
from stage_server.stage.fold import Change, Fold
from stage_server.stage.log import Take
from stage_server.stage.state import Act, State
from stage_server.stage.timeline import Entry, Timeline
from stage_server.stage.verbs import Refusal


@dataclass(frozen=True)
class Played:
    event: Event
    changes: list[Change]
    before: State
    after: State
    entry: Entry
    beat: int | None
    """Where the prompt book stood after it, if the log says."""

    @property
    def happening(self) -> Happening | None:
        """What was asked for, without the entrance or the walk that it implied."""
        return self.changes[-1].happening if self.changes else None

    @property
    def speech(self) -> Act | None:
        return self.happening if isinstance(self.happening, Act) and self.happening.text else None

    def act_by_model(self, role: str) -> Act | None:
        """The role's act, unless an understudy or a guest had the seat."""
        act, seat = self.happening, self.after.seats.get(role)
        return act if isinstance(act, Act) and act.role == role and seat and seat.player == "hermes" else None

    @property
    def until(self) -> float:
        """When all that it shows is over."""
        return max([self.entry.t, *(clip.t + clip.dur for clip in self.entry.clips)])


def play_through(take: Take) -> list[Played]:
    fold, timeline, whole = Fold(take.play), Timeline(take.play), []
    beat = None
    for event in take.events:
        before, changes = fold.state, []
        with suppress(Refusal):  # the log's reader has warned of it
            changes = fold.advance(event)
        if changes and isinstance(notice := changes[0].happening, Cue | Restore):
            beat = notice.beat
        whole.append(Played(event, changes, before, fold.state, timeline.add(event), beat))
    return whole
