"""Connect a person's page to a running take: wait for their view to change, and carry out what they ask."""

from collections.abc import Mapping
from time import monotonic

from stage_server.live.live_take import LiveTake
from stage_server.log.verbs import Refusal
from stage_server.log.walkthrough import call_for
from stage_server.play.model import SPEECH
from stage_server.rules.persons_turns import PersonsView


class PersonsSeat:
    """One person's seat in a running take. It keeps no state of its own, so each request may make another.

    The methods that can be refused return the reason, as a sentence for the person, or "" if all went well.
    """

    def __init__(self, live: LiveTake, role: str) -> None:
        """Mark the seat as a person's. If it was the last to be filled, the curtain then rises."""
        self.live, self.role = live, role
        had_arrived = live.performance.seat(role).arrived
        self._turns = live.performance.seat_person(role)
        if not had_arrived:
            live.changed.notify()

    def look(self) -> PersonsView:
        """Return what the person's page should show now."""
        return self._turns.look(monotonic())

    async def wait_for_change(self, until: float) -> None:
        """Wait until the person's view may have changed, but not past the time `until` on the monotonic clock."""
        now = monotonic()
        deadline = self.live.performance.next_deadline(now)
        await self.live.changed.wait(min(deadline if deadline > now else until, until) - now)

    def note_typing(self, *, is_typing: bool) -> None:
        """Note that the person has just typed, or else that they have no line left unsent."""
        self._turns.note_typing(monotonic() if is_typing else None)
        self.live.changed.notify()

    async def act(self, tool: str, args: Mapping[str, object], answers: int | None) -> str:
        """Make one act, and end the person's cue if that completes it. `answers` is the beat that a line is for."""
        if refusal := await self._call(tool, args):
            return refusal
        if tool in SPEECH:
            self._turns.after_line(answers)
        else:
            self._turns.after_business(tool, args)
        self.live.changed.notify()
        return ""

    async def play_as_written(self, beat: int) -> str:
        """Perform what is left of the person's part in this beat, and end their cue.

        Business that other actors have made impossible is passed over. Words that cannot be logged keep the cue open.
        """
        for step in self._turns.steps(beat):
            if (refusal := await self._call(step.tool, call_for(step))) and step.text:
                return refusal
        self._turns.end_cue(beat)
        self.live.changed.notify()
        return ""

    def finish(self, beat: int) -> str:
        """End the person's cue in this beat, as when they pass. It is refused if the play cannot do without them."""
        try:
            self._turns.finish(beat)
        except Refusal as refusal:
            return _as_sentence(str(refusal))
        self.live.changed.notify()
        return ""

    async def _call(self, tool: str, args: Mapping[str, object]) -> str:
        self._turns.before_act()
        answer = await self.live.call(self.role, tool, args)
        if answer.startswith("Curtain:"):
            return "Too late: the curtain is down."
        return "" if answer == "ok" else _as_sentence(answer.removeprefix("Not done: "))


def _as_sentence(reason: str) -> str:
    return reason[:1].upper() + reason[1:]
