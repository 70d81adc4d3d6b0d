"""One take in progress, as a core with no I/O: calls and the time go in, and events and answers come out.

Whoever drives it asks what should be written, writes that, and only then hands it back to `apply`. So a write that
fails leaves memory as the disk is. The server drives it with a real log and clock, and the tests with a list and a
virtual clock. Both do the same:

1. Write each batch from `opening`.
2. For a tool call, `receive` it. If it is an act, write its `effects` and then `complete` it. Ask for its `answer`
   until there is one, waiting in between for a change or for its `deadline`. Then `hang_up`.
3. After any change, and at each `next_deadline`, write what is `due` until nothing is.
4. Once there is an `ending`, write the `final_curtain`.

A person does not call `observe`. Their page is driven through the `PersonsTurns` that `seat_person` returns.

Everything is written by way of `stamp`, which makes the events.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from stage_server.log.events import Cause, Curtain, Event, Happening, Notice, Open, Seat, Settings
from stage_server.log.fold import FoldedEvent
from stage_server.log.state import Act, Player
from stage_server.log.verbs import OBSERVE, REACT, Arguments, Refusal
from stage_server.play.model import COURT, Play
from stage_server.rules.attention import CHATTER
from stage_server.rules.model_calls import Purpose, is_worth_a_call
from stage_server.rules.observing import Observation
from stage_server.rules.persons_turns import PersonsTurns
from stage_server.rules.prompter import Prompter
from stage_server.rules.retake import Retake
from stage_server.rules.status import SeatStatus, TakeStatus

_DONE = "ok"
_RECAST = "Curtain: your seat has gone to another player. Call no more tools."
_NEWS_IN_A_STATUS = 7


@dataclass(eq=False)
class Call:
    """One tool call, from its arrival until it has been answered."""

    role: str
    tenure: int
    """How many times the seat had been filled when the call came. If that grows, the caller has lost the seat."""
    tool: str = ""
    args: Arguments = field(default_factory=dict)
    refusal: Refusal | None = None
    """Why the act was refused, or None. The code that drives `Performance` sets this if it cannot write the log."""
    was_accepted: bool = False
    """Whether the rules have let the act be written."""
    observation: Observation | None = None
    """The wait that this call is in, if any: its own `observe`, or one forced on a model for acting too often."""

    @property
    def is_act(self) -> bool:
        """Whether the call is anything but `observe`, even one that makes no sense."""
        return self.tool != OBSERVE.name

    @property
    def verdict(self) -> str | None:
        """The answer to an act: `ok`, or `Not done:` and the reason.

        None for `observe`, and for an act that came once the take was ending or the caller had lost its seat.
        """
        if self.refusal:
            return f"Not done: {self.refusal}"
        return _DONE if self.was_accepted else None


class Performance:
    """The only interface to the rules: it takes tool calls and the time, and says what to log and what to answer.

    All times are in seconds, on whatever clock its caller uses.
    """

    def __init__(self, play: Play, settings: Settings, now: float, retake: Retake | None = None) -> None:
        self.play = play
        self.settings = settings
        self.ending: Cause | None = None
        """Why the take is ending, once that is decided. No act is accepted after that."""
        self.is_over = False
        """Whether the log is complete, so that callers can be told of the curtain."""
        self._prompter = Prompter(play, settings, now, retake)
        self._tenures: Counter[str] = Counter()
        self._newest_observation: dict[str, Observation] = {}

    # What to write

    def opening(self, first: Open, seats: list[Seat], at: datetime) -> Iterator[list[Event]]:
        """The batches of events that begin a log. Write and apply each before asking for the next."""
        yield self.stamp([first], at)
        if retake := self._prompter.retake:
            yield retake.kept
        yield self.stamp(seats, at)
        yield self.stamp(self._prompter.opening(), at)

    def has_work(self, now: float) -> bool:
        """Whether `due` would return events to write, or would end the take. Unlike `due`, this changes no state."""
        return not self.ending and bool(self._prompter.ending(now) or self._prompter.due(now))

    def due(self, now: float) -> list[Notice]:
        """The events that the stage should write next, such as a cue. If it is time to end, set `ending` instead."""
        self.ending = self.ending or self._prompter.ending(now)
        return [] if self.ending else self._prompter.due(now)

    def next_deadline(self, now: float) -> float:
        """The next time at which a wait runs out, so that `due` and `answer` must be asked again. `now` if none."""
        return self._prompter.deadlines.next_after(now)

    def stop(self, cause: Cause) -> None:
        """End the take for this cause, unless it is already ending for another."""
        self.ending = self.ending or cause

    def final_curtain(self) -> Curtain:
        """The `curtain` event to write as the log's last line, which says why the take ended."""
        return Curtain(state="down", cause=self.ending)

    def abandon(self) -> None:
        """Treat the take as over, whether or not its final curtain could be written."""
        self.stop("interrupted")
        self.is_over = True

    def stamp(self, happenings: Sequence[Happening], at: datetime) -> list[Event]:
        """Make acts and the stage's notices into log events, with the next ids and the time `at`.

        Returns an empty list once the take is over.
        """
        if self.is_over:
            return []
        seats = self._prompter.seats
        return [
            Event.of(each, event_id, at, seen=seats[each.role].cursor if isinstance(each, Act) else None)
            for event_id, each in enumerate(happenings, self.last_id + 1)
        ]

    def apply(self, event: Event, now: float) -> FoldedEvent:
        """Update the rules' state for an event that has been logged, and return what the event did to the stage."""
        folded = self._prompter.apply(event, now)
        if isinstance(folded.happening, Seat):
            self._tenures[folded.happening.role] += 1
        self.is_over |= self._prompter.cause is not None
        return folded

    def lengthen(self, seconds: float, now: float) -> None:
        """Add `seconds` to the time that viewers need to watch the take so far.

        With a person seated, the next cue waits until the screen has nearly caught up.
        """
        self._prompter.deadlines.lengthen(seconds, now)

    # Tool calls

    def receive(self, role: str, tool: str, given: Mapping[str, object], now: float) -> Call:
        """Parse a seat's tool call into a `Call`. A malformed call does not raise, but has its `refusal` set.

        If the call is an `observe`, the seat is marked as waiting for its answer.
        """
        call = Call(role, self._tenures[role])
        try:
            call.tool, call.args = self._prompter.read(role, tool, given)
        except Refusal as refusal:
            call.refusal = refusal
            if (role, tool) == (COURT, REACT.name):  # even a malformed reaction must not count against its turn
                call.tool = tool
        if not call.is_act:
            self._listen(call, call.args, now, held=False)
        return call

    def effects(self, call: Call) -> list[Happening]:
        """Accept or refuse an act, and return what to log for it, with any cue, entrance or walk that it implies.

        The list is empty if the act is refused, the take is ending or the caller has lost its seat. An act that would
        pass the limit on events ends the take instead.
        """
        if call.refusal or self.ending or self._has_lost_seat(call):
            return []
        try:
            notices, acts = self._prompter.act(call.role, call.tool, call.args)
        except Refusal as refusal:
            call.refusal = refusal
            return []
        if not self._prompter.has_room_for(acts):
            self.stop("events")
            return []
        call.was_accepted = True
        return [*notices, *acts]

    def complete(self, call: Call, now: float) -> None:
        """Count an act against its seat, once its `effects` have been logged or it has been refused.

        If a model has made too many acts in a row, its answer is held back as if it had called `observe`.
        """
        if self._came_too_late(call):
            return
        if self._prompter.count_act(call.role, call.tool, call.refusal, now):
            self._listen(call, {}, now, held=True)

    def answer(self, call: Call, now: float) -> str | None:
        """The answer to a call, or None if the caller must wait for it."""
        if call.observation is None:
            return self._last_word() if self._came_too_late(call) else call.verdict
        report = self._report(call, call.observation, now)
        return f"{call.verdict}\n{report}" if report and call.verdict else report

    def deadline(self, call: Call, now: float) -> float:
        """The time by which to ask again for a waiting call's `answer`. Infinity if only a change can bring one."""
        if self.ending or call.observation is None:
            return math.inf
        return min(call.observation.deadline, self.next_deadline(now))

    def hang_up(self, call: Call) -> None:
        """Note that a caller is waiting no longer, whether it was answered or went away."""
        if call.observation and call.observation is self._newest_observation[call.role]:
            call.observation.abandon()

    # Seats

    def seat_person(self, role: str) -> PersonsTurns:
        """Note that a person has arrived in this seat, and return the means to show them their cues and to end them.

        Doing so again, as when their page is reloaded, changes nothing.
        """
        return PersonsTurns(self._prompter, role)

    def restart(self, role: str, now: float) -> None:
        """Reset a seat whose actor has been restarted, so that it is told the events so far, and its cue, afresh."""
        self._prompter.restart(role, now)

    def begin_model_call(self, role: str, purpose: Purpose) -> int | None:
        """Note that the seat's model is about to be called, and return the present beat's number.

        Returns None, and notes nothing, if the call should not be made because the model has nothing to answer.
        """
        beat = self._prompter.book.beat
        if beat is None or not is_worth_a_call(self._prompter, role, purpose):
            return None
        self._prompter.seats[role].model_called = True
        return beat.number

    def lose_patience(self) -> None:
        """Make the present beat overdue at once, as if its actors had used up the time allowed to answer their cue."""
        self._prompter.book.waiting_since = -math.inf

    # Questions, which change nothing

    @property
    def last_id(self) -> int:
        """The id of the last event that was applied."""
        return self._prompter.last_id

    @property
    def a_model_has_acted(self) -> bool:
        """Whether any Hermes seat has had an act logged in this take."""
        return self._prompter.a_model_has_acted

    def is_closing(self, now: float) -> bool:
        """Whether the take is ending, or is about to."""
        return bool(self.ending or self._prompter.ending(now))

    def awaited(self) -> list[str]:
        """The roles that have yet to play the present beat."""
        return self._prompter.book.awaited()

    def player(self, role: str) -> Player:
        """The kind of actor that has the role's seat now: `hermes`, `understudy` or `guest`."""
        return self._prompter.player(role)

    def seat(self, role: str) -> SeatStatus:
        """A snapshot of one seat: who has it, whether they have arrived or are waiting, and what they have spent."""
        attention = self._prompter.seats[role]
        return SeatStatus(
            occupant=self._prompter.state.seats[role],
            arrived=attention.arrived,
            listening=role not in self.awaited() if role in self._prompter.people else attention.listening,
            chattering=attention.acts_unobserved >= CHATTER,
            calls=attention.calls,
            trouble=attention.trouble,
            spending=self._prompter.spending.get(role),
        )

    def status(self) -> TakeStatus:
        """A snapshot of the take: its seats, its scene and beat, the latest events in words, and whether it is over."""
        book = self._prompter.book
        return TakeStatus(
            seats={role: self.seat(role) for role in self.play.roles},
            scene=self._prompter.state.scene,
            beat=book.beats.index(book.beat) + 1 if book.beat else None,
            beats=len(book.beats),
            prompter=self.settings.prompter,
            latest_news=[news.text for news in self._prompter.news[-_NEWS_IN_A_STATUS:]],
            is_over=self.is_over,
        )

    def _listen(self, call: Call, args: Arguments, now: float, *, held: bool) -> None:
        """Make the call wait as the seat's newest `observe`. `held` means that the wait is forced on an act."""
        call.observation = Observation(self._prompter, call.role, args, now, held=held)
        self._newest_observation[call.role] = call.observation

    def _has_lost_seat(self, call: Call) -> bool:
        return call.tenure != self._tenures[call.role]

    def _came_too_late(self, call: Call) -> bool:
        """Whether an act was not done, and the reason no longer matters: the take is ending, or the seat was lost."""
        return call.verdict != _DONE and bool(self.ending or self._has_lost_seat(call))

    def _last_word(self) -> str | None:
        """The answer that tells a caller to stop, because it has lost its seat or the take is over.

        None while the take is ending but its final curtain is not yet in the log, so that the caller waits for that.
        """
        if not self.ending:
            return _RECAST
        return f"Curtain: the take is over ({self.ending}). Call no more tools." if self.is_over else None

    def _report(self, call: Call, observation: Observation, now: float) -> str | None:
        """The text that answers an `observe`, or None if the call should go on waiting."""
        if self.ending or self._has_lost_seat(call):
            last_word = self._last_word()
            return last_word and f"{last_word}\nsince={self.last_id}"
        if observation is not self._newest_observation[call.role]:  # its client gave up on it, and sent another
            return f"A newer observe has taken this one's place.\nsince={self._prompter.seats[call.role].cursor}"
        return observation.answer(now) if observation.ready(now) else None
