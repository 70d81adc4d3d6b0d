"""Read events in order, keeping the stage's state. A live take, a replay and a report all see a log through this."""

from dataclasses import dataclass

from stage_server.play.model import Play
from stage_server.stage.effects import after
from stage_server.stage.events import Event, Happening
from stage_server.stage.resolve import resolve
from stage_server.stage.state import State
from stage_server.stage.verbs import ACTS, DOOR, OBSERVE, Refusal, quoted, read_call


@dataclass(frozen=True)
class Change:
    happening: Happening
    before: State
    after: State


class Fold:
    def __init__(self, play: Play) -> None:
        self.play = play
        self.state = State.before(play)

    def advance(self, event: Event) -> list[Change]:
        """What the event does: nothing if its tool is unknown. Raises Refusal for an act that cannot be played."""
        changes = []
        for happening in self._meaning(event):
            changes.append(Change(happening, self.state, after(self.play, self.state, happening)))
            self.state = changes[-1].after
        return changes

    def _meaning(self, event: Event) -> list[Happening]:
        if notice := event.notice():
            return [notice]
        if event.tool not in ACTS and event.tool != DOOR:
            return []
        if event.agent_id not in self.play.roles:
            raise Refusal(f"{quoted(event.agent_id)} is not a role. The roles are {', '.join(self.play.roles)}.")
        tool, args = read_call(event.agent_id, event.tool, event.args)
        return [] if tool == OBSERVE.name else [*resolve(self.play, self.state, event.agent_id, tool, args)]
