"""A person's turns in a take: what their page shows, and what ends their cue.

A program calls `observe` both to hear its cue and to say that it has finished. A person's page may be reloaded, or be
open twice, so here the two are apart. Looking never ends a cue, and whatever does end one names its beat.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from stage_server.log.verbs import Refusal
from stage_server.play.model import Beat, Step
from stage_server.rules.attention import Person, Waking
from stage_server.rules.prompter import Prompter
from stage_server.rules.rest_of_beat import broke_off, business_of, steps_after, words_reached


@dataclass(frozen=True)
class CueCard:
    """A person's cue: what is left of their part in the present beat, and how long they have for it."""

    beat: int
    steps: list[Step]
    """What the script has them still say and do."""
    directions: list[str]
    """The stage directions of a beat that has no words. They may describe other roles' business too."""
    is_begun: bool
    """Whether they have played some of it."""
    deadline: float | None
    """When the play stops waiting for them, on the rules' clock. None if it is not counting the time."""
    has_second_wait: bool
    """Whether the deadline brings the prompter's whisper and another wait, and not the next beat."""


@dataclass(frozen=True)
class PersonsView:
    """All that a person's page shows of their seat, apart from what has been said."""

    has_begun: bool
    """Whether the curtain has risen."""
    cue: CueCard | None
    is_held: bool
    """Whether the play is waiting only because they are typing."""


class PersonsTurns:
    """Shows one person their cues, and ends each when they have played it. They act as any other actor does."""

    def __init__(self, prompter: Prompter, role: str) -> None:
        """Mark the seat as a person's, and as arrived."""
        self._prompter, self._book, self._role = prompter, prompter.book, role
        self._person = prompter.people.setdefault(role, Person())
        self._seat = prompter.seats[role]
        self._seat.arrived = True

    def look(self, now: float) -> PersonsView:
        """Return what the page should show, whether or not the prompter is on.

        The first look at a cue delivers it, which starts the person's time. No later look changes anything.
        """
        beat, role = self._book.beat, self._role
        if beat and self._prompter.wakes.cue_is_ready(role, now) and not self._book.parts[role].cued:
            self._book.deliver(role, now)
            self._prompter.chances.waive(role)
            self._prompter.wakes.woke(role, Waking("cue", beat.number))
        return PersonsView(
            has_begun=beat is not None,
            cue=self._card(beat) if beat and self._holds(beat.number) else None,
            is_held=beat is not None and self._prompter.deadlines.is_held_for_typing(role, now),
        )

    def note_typing(self, now: float | None) -> None:
        """Note the time of a keystroke in a line that is still unsent, or None if there is no longer such a line."""
        self._person.typed_at = -math.inf if now is None else now

    def before_act(self) -> None:
        """Note that the person is about to act, having seen every event so far, as if they had just called `observe`.

        So they never lose their turn for acting too often without it.
        """
        self._seat.cursor = self._prompter.last_id
        self._seat.acts_unobserved = 0

    def after_line(self, answers: int | None) -> None:
        """End the person's cue if the line that they have just said completes it.

        `answers` is the beat whose cue the line was meant for, if any. A line that was meant for no cue, or for one
        that has gone by, is not taken for a paraphrase of the present one.
        """
        self.note_typing(None)
        if answers is not None and self._holds(answers) and not self._has_more_to_say():
            self._book.parts[self._role].spoken = True
        self._end_cue_if_played()

    def after_business(self, tool: str, args: Mapping[str, object]) -> None:
        """Note an act without words that the person has just made, and end their cue if that completes it."""
        self._person.business.append(business_of(tool, args))
        self._end_cue_if_played()

    def steps(self, number: int) -> list[Step]:
        """What the script has the person still say and do in the beat with this number, if they hold its cue."""
        beat, retake = self._book.beat, self._prompter.retake
        if beat is None or not self._holds(number):
            return []
        part = self._book.parts[self._role]
        own = beat.steps_of(self._role)
        kept = retake.heard if retake and retake.beat == number else []
        business = [business_of(act.tool, act.args()) for act in kept if act.role == self._role] + self._person.business
        return steps_after(own, None if part.spoken else words_reached(self._book.script, part.said), business)

    def finish(self, number: int) -> None:
        """End the person's cue in the beat with this number, because they say that they are done, or that they pass.

        Raises Refusal if the beat must be played, and they have played none of it.
        """
        beat = self._book.beat
        if beat and self._holds(number) and beat.kind != "remark" and not self._book.played(self._role):
            wanted = "your line. Say it" if beat.kind == "speech" else "your business. Do it"
            raise Refusal(f"the play is waiting for {wanted}, or choose As written.")
        self.end_cue(number)

    def end_cue(self, number: int) -> None:
        """End the person's cue in the beat with this number, played or not. Nothing happens if it has gone by."""
        if self._holds(number):
            self._book.parts[self._role].done = True
            self.note_typing(None)

    def _end_cue_if_played(self) -> None:
        beat = self._book.beat
        if beat and self._holds(beat.number) and self._book.played(self._role) and not self.steps(beat.number):
            self.end_cue(beat.number)

    def _holds(self, number: int) -> bool:
        """Whether the person has been shown their cue in the beat with this number, and the play is waiting on it."""
        beat, part = self._book.beat, self._book.parts.get(self._role)
        if beat is None or part is None or beat.number != number or part.done:
            return False
        return part.cued or bool(part.acts)  # with the prompter off, an act can come before the cue

    def _has_more_to_say(self) -> bool:
        """Whether the person seems to have stopped in mid-speech. The court may say as little as it likes."""
        beat, part = self._book.beat, self._book.parts[self._role]
        if beat is None or not part.said:
            return True
        return broke_off(self._book.script, part.said) or (beat.kind == "speech" and self._book.stopped_short(part))

    def _card(self, beat: Beat) -> CueCard:
        book, steps = self._book, self.steps(beat.number)
        is_late = beat.kind != "remark" and not book.played(self._role)
        deadline = self._prompter.deadlines.overdue_at()
        is_timed = math.isfinite(deadline) and (book.prompting or not is_late)
        directions = [step.direction for step in beat.steps if step.direction and beat.kind == "business"]
        own = beat.steps_of(self._role)
        return CueCard(
            beat=beat.number,
            steps=steps,
            directions=list(dict.fromkeys(directions)),
            is_begun=steps != own if beat.kind == "remark" else not is_late,
            deadline=deadline if is_timed else None,
            has_second_wait=is_late and not book.silent,
        )
