"""Fold a log: work out what each event does to the stage, in order.

A live take, a replay and a report all read a log through this module. Each event is folded once, and whatever needs to
know what the event did is handed the result.
"""

from dataclasses import dataclass

from stage_server.log.effects import after
from stage_server.log.events import Cue, Event, Happening, Restore
from stage_server.log.resolve import resolve
from stage_server.log.state import Act, State
from stage_server.log.verbs import ACTS, ANY_VERB_TOOL, OBSERVE, Refusal, quoted, read_call
from stage_server.play.model import Play


@dataclass(frozen=True)
class Change:
    """One actor's act or one notice from the stage, with the state of the stage just before it and just after it."""

    happening: Happening
    before: State
    after: State


@dataclass(frozen=True)
class FoldedEvent:
    """A log event, with the changes that it made and the state of the stage before and after it."""

    event: Event
    changes: list[Change]
    """The event's acts or notice, each with its effect on the stage.

    There is usually one. A line spoken from off stage has two, an entrance and the line. An unknown tool has none.
    """
    before: State
    after: State
    beat: int | None
    """The number of the latest beat to have been cued, as of this event. None if there has been no cue."""
    refusal: str | None
    """Why the event was skipped, if it is an act that cannot be played."""

    @property
    def happening(self) -> Happening | None:
        """The event's own act or notice, without any entrance or walk that it implied. None if it was skipped."""
        return self.changes[-1].happening if self.changes else None

    @property
    def speech(self) -> Act | None:
        """The event's act if it has spoken words, as a `say` or a `heckle` does, and otherwise None."""
        return self.happening if isinstance(self.happening, Act) and self.happening.text else None

    @property
    def reaction(self) -> str | None:
        """How the court reacted, such as `laugh`, if the event is its `react`, and otherwise None."""
        return self.happening.type if isinstance(self.happening, Act) and self.happening.is_reaction else None

    def act_by_model(self, role: str) -> Act | None:
        """The event's act, if it is this role's and a Hermes agent had the seat at the time."""
        act, seat = self.happening, self.after.seats.get(role)
        return act if isinstance(act, Act) and act.role == role and seat and seat.player == "hermes" else None


class Fold:
    """Keeps the state of the stage while a log's events are read in order."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self.state = State.before(play)
        self._beat: int | None = None

    def advance(self, event: Event) -> FoldedEvent:
        """Apply the next event, and return what it did. An act that cannot be played changes nothing."""
        before = self.state
        try:
            happenings = self._happenings(event)
        except Refusal as refusal:
            return FoldedEvent(event, [], before, before, self._beat, str(refusal))
        changes = []
        for happening in happenings:
            changes.append(Change(happening, self.state, after(self.play, self.state, happening)))
            self.state = changes[-1].after
            if isinstance(happening, Cue | Restore):
                self._beat = happening.beat
        return FoldedEvent(event, changes, before, self.state, self._beat, None)

    def _happenings(self, event: Event) -> list[Happening]:
        """Parse an event into the stage's notice or an actor's resolved acts. Empty for `observe` or an unknown tool.

        Raises Refusal for an act that cannot be played.
        """
        if notice := event.notice():
            return [notice]
        if event.tool not in ACTS and event.tool != ANY_VERB_TOOL:
            return []
        if event.agent_id not in self.play.roles:
            raise Refusal(f"{quoted(event.agent_id)} is not a role. The roles are {', '.join(self.play.roles)}.")
        tool, args = read_call(event.agent_id, event.tool, event.args)
        return [] if tool == OBSERVE.name else [*resolve(self.play, self.state, event.agent_id, tool, args)]


def fold_events(play: Play, events: list[Event]) -> list[FoldedEvent]:
    """Fold a whole log, from an empty stage."""
    fold = Fold(play)
    return [fold.advance(event) for event in events]
