"""Work out when each of a take's waits runs out: its time limit, the wait for a cue, and the wait for a person."""

import math
from collections.abc import Callable

from stage_server.log.events import Settings
from stage_server.log.state import Player
from stage_server.play.model import COURT
from stage_server.rules.attention import Person
from stage_server.rules.clock import Clock
from stage_server.rules.prompt_book import PromptBook, Verdict
from stage_server.rules.wakes import Wakes

_UNDERSTUDY_PATIENCE = 15.0
"""The shortest time, in seconds, that the prompter waits for an understudy to answer its cue."""
_PERSONS_TIME = 3
"""The factor on the wait for a person's cue, and on the time limit of a take with a person, who must read and type."""
_LEAD = 2.0
"""With a person seated, the next cue may come this many seconds before the screen has shown all the acts so far."""
_TYPING_PAUSE = 15.0
"""For how many seconds after a person's last keystroke they are taken to be still typing."""
_LONGEST_HOLD = 120.0
"""The most seconds by which typing can put off the end of one beat."""


class Deadlines:
    """Says how long the play waits for its actors, and so whether the present beat is over."""

    def __init__(
        self,
        settings: Settings,
        book: PromptBook,
        wakes: Wakes,
        people: dict[str, Person],
        player: Callable[[str], Player],
        clock: Clock,
        now: float,
    ) -> None:
        self._settings, self._book, self._wakes = settings, book, wakes
        self._people, self._player, self._clock = people, player, clock
        self._began = now
        """The time from which the take's time limit is counted."""
        self._seen_by = now
        """The time at which a live viewer will have watched all that has been played so far."""

    def begin(self, now: float) -> None:
        """Count the take's time limit afresh from now, as the first beat is cued."""
        self._began = now

    def pause(self, now: float) -> None:
        """Let no deadline pass until `resume`. It does nothing if they are already paused."""
        self._clock.stop(now)

    def resume(self, now: float) -> None:
        """End any pause, and put off each wait that is under way by the time that was lost."""
        if stood := self._clock.start(now):
            self._began = min(self._began + stood, now)
            self._book.waiting_since = min(self._book.waiting_since + stood, now)
            self._wakes.put_off_musing(stood, now)

    def lengthen(self, seconds: float, now: float) -> None:
        """Add `seconds` to the time that viewers need to watch the take so far. This paces cues if a person plays."""
        if seconds:
            self._seen_by = max(self._seen_by, now) + seconds

    def verdict(self, now: float) -> Verdict:
        """What to do about the present beat: `wait`, go to the `next`, log a `silence`, or log it as `missed`."""
        if self._wakes.nothing_to_remark_on():
            return "next"
        return self._book.verdict(overdue=now >= self.overdue_at())

    def next_after(self, now: float) -> float:
        """The next time at which the rules must be asked again even if no actor calls, or `now` if there is none.

        It is when the first of these runs out: the take's time limit, the wait for a cue, the wait for an
        interruption, or the wait for a person to watch or to type.
        """
        ends = [self.closing_time(), self.overdue_at(), self.next_beat_at(), *self._wakes.musing_until()]
        return min((at for at in ends if at > now), default=now)

    def overdue_at(self) -> float:
        """The time at which the prompter stops waiting for the roles in the present beat to perform it.

        It is put off while a person who is one of them is typing.
        """
        at = self._end_of_patience()
        return self._held_for_typing(at, self._book.awaited()) if self._people else at

    def is_held_for_typing(self, role: str, now: float) -> bool:
        """Whether this person's typing is all that keeps the play from going on."""
        if role in self._book.awaited():
            return self._end_of_patience() <= now < self._held_for_typing(self._end_of_patience(), [role])
        over_at = self._beat_over_at()
        is_over = role in self._holding_next_beat() and self.verdict(now) == "next" and over_at <= now
        return is_over and now < self._held_for_typing(over_at, [role])

    def closing_time(self) -> float:
        """The time at which the take reaches its time limit. Infinity while a provider is delaying a seat."""
        seconds = self._settings.max_minutes * 60 * (_PERSONS_TIME if self._people else 1)
        return self._clock.deadline(self._began, seconds)

    def next_beat_at(self) -> float:
        """The earliest time for the next cue, or for the final curtain. It is 0 unless a person is seated.

        Then the screen must nearly catch up, and a line that is being typed out of turn may be waited for.
        """
        return self._held_for_typing(self._beat_over_at(), self._holding_next_beat()) if self._people else 0

    def _beat_over_at(self) -> float:
        """When the present beat ends if nobody types: at its last act or its deadline, once the screen shows it."""
        is_waiting = self._book.awaited() and not self._wakes.nothing_to_remark_on()
        ended = self._end_of_patience() if is_waiting else self._book.waiting_since
        return max(ended, self._seen_by - _LEAD)

    def _holding_next_beat(self) -> list[str]:
        """The roles whose typing out of turn is waited for: the court's, and before the final curtain anyone's.

        Other roles are not waited for sooner, since they may be typing a line for a cue that is still to come.
        """
        return [COURT] if self._book.ahead() else list(self._people)

    def _held_for_typing(self, at: float, roles: list[str]) -> float:
        """Put off the time `at` until the people in these roles have stopped typing, but by `_LONGEST_HOLD` at most."""
        typed_at = max((self._people[role].typed_at for role in roles if role in self._people), default=-math.inf)
        return max(at, min(typed_at + _TYPING_PAUSE, at + _LONGEST_HOLD))

    def _end_of_patience(self) -> float:
        """The time at which the present beat's roles have had the time that they are allowed, if nobody types."""
        awaited = self._book.awaited()
        has_person = any(role in self._people for role in awaited)
        is_remark = self._book.beat and self._book.beat.kind == "remark"
        patience = self._wakes.time_to_remark(COURT) if is_remark and not has_person else self._settings.patience
        if any(self._player(role) == "understudy" for role in awaited):
            patience = max(self._settings.patience, _UNDERSTUDY_PATIENCE)
        since = self._book.waiting_since
        if self._book.untouched():  # the beat's cue is held back while a model speaks out of turn
            since = max([since, *self._wakes.musing_until(models_only=True)])
        return self._clock.deadline(since, patience * (_PERSONS_TIME if has_person else 1))
