"""Decide when to wake a seat, by answering its `observe` with a cue or a chance to speak out of turn.

Waking a model is a paid call, so it is done only when there is something to answer.
"""

import math
from collections.abc import Callable

from stage_server.log.state import Player
from stage_server.play.model import COURT, Beat
from stage_server.rules import wording
from stage_server.rules.attention import CHATTER, Attention, Waking
from stage_server.rules.chances import Chances
from stage_server.rules.clock import Clock
from stage_server.rules.prompt_book import PromptBook

_SPEECHES_TO_A_HECKLE = 2
"""Between its scripted remarks, a model in the court's seat is invited to heckle after this many speeches."""
_LONG_SPEECH = 300
"""A speech of more characters than this is enough, by itself, for the court to be invited to heckle."""


class Wakes:
    """Decides whether a seat should now be given its cue, or a chance to speak out of turn.

    A seat is "musing" while it has such a chance, and has neither used it nor passed.
    """

    def __init__(
        self,
        book: PromptBook,
        chances: Chances,
        seats: dict[str, Attention],
        player: Callable[[str], Player],
        clock: Clock,
        patience: float,
    ) -> None:
        self._book, self._chances, self._seats, self._player = book, chances, seats, player
        self._clock, self._patience = clock, patience
        self._speeches_since_court = 0
        self.court_has_news = True
        """Whether any other role has acted since the court was last given a cue or a chance to heckle."""

    def cue_is_ready(self, role: str, now: float) -> bool:
        """Whether the role should be given its cue now.

        A new beat waits for a model that is about to butt in, whose line would otherwise come a turn late. An
        understudy takes no time to think, so it waits for anyone. Understudies who share a beat go in the script's
        order, and so give the same take every time.
        """
        book = self._book
        if not book.owes(role) or self.nothing_to_remark_on():
            return False
        if self._player(role) != "understudy":
            return not (book.untouched() and self.model_musing(now))
        first = next(other for other in book.awaited() if self._player(other) == "understudy")
        return first == role and not self.musing(now)

    def chance(self, role: str) -> str | None:
        """The reason to give the role for speaking out of turn now, such as "you were mentioned".

        Returns None if it should not be invited to. A role whose own beat has come, or is next, can usually wait.
        """
        book, chance = self._book, self._chances.open_to(role)
        if chance is None or not book.prompting or self._player(role) == "understudy":
            return None
        if role in book.awaited() or self._seats[role].acts_unobserved >= CHATTER:
            return None
        is_next = any(role in beat.roles for beat in book.ahead())
        if is_next and chance.reason not in ("silence", "speech"):
            return None
        if self._player(role) == "hermes" and not self._worth_a_call(role, chance.reason, is_next=is_next):
            return None
        return wording.CHANCES[chance.reason]

    def woke(self, role: str, waking: Waking | None) -> None:
        """Record why the seat's `observe` was answered: a cue, a chance to interrupt or news, or None for no reason."""
        self._seats[role].waking = waking
        if waking and role == COURT:
            self._speeches_since_court, self.court_has_news = 0, False

    def note_speech(self, said: str) -> None:
        """Count a finished speech towards the court's next invitation to heckle. One long speech is enough."""
        self._speeches_since_court += _SPEECHES_TO_A_HECKLE if len(said) > _LONG_SPEECH else 1

    def still_wanted(self, role: str) -> bool:
        """Whether the seat's last `observe` gave it news, or a cue or chance to interrupt in what is still this beat.

        If not, a reply from its model is not worth paying for.
        """
        waking, beat = self._seats[role].waking, self._book.beat
        if waking is None or beat is None:
            return False
        return waking.reason == "news" or waking.beat == beat.number

    def musing(self, now: float) -> bool:
        """Whether someone has a chance to butt in, and should be left a moment to take it."""
        return any(self._is_musing(role, now) for role in self._seats)

    def model_musing(self, now: float) -> bool:
        """Whether a Hermes seat has a chance to butt in, and should be left a moment to take it."""
        return any(self._is_musing(role, now) for role in self._seats if self._player(role) == "hermes")

    def musing_until(self, *, models_only: bool = False) -> list[float]:
        """For each seat that was invited to speak out of turn, the time at which the play stops waiting for it.

        `models_only` leaves out all but the Hermes seats.
        """
        roles = [role for role, seat in self._seats.items() if seat.musing_since is not None]
        return [self._end_of_chance(role) for role in roles if not models_only or self._player(role) == "hermes"]

    def put_off_musing(self, seconds: float, now: float) -> None:
        """Give each seat that has been invited to speak out of turn so many more seconds, up to its whole time."""
        for seat in self._seats.values():
            if seat.musing_since is not None:
                seat.musing_since = min(seat.musing_since + seconds, now)

    def time_to_remark(self, role: str) -> float:
        """Seconds to wait for an optional line, such as a heckle: a third of the usual wait for a cue.

        Once the role's model has been called, the reply is being paid for, and so gets the whole wait.
        """
        return self._patience if self._seats[role].model_called else self._patience / 3

    def cued_by_remark(self) -> Beat | None:
        """If this beat is the court's remark and the next is a speech in the same scene, that next beat. Else None."""
        beat, following = self._book.beat, next(iter(self._book.ahead()), None)
        if beat and following and (beat.kind, following.kind, following.scene) == ("remark", "speech", beat.scene):
            return following
        return None

    def nothing_to_remark_on(self) -> bool:
        """Whether to skip the court's beat and save a model call: nobody has acted lately, and no speech follows it."""
        book = self._book
        if not (book.prompting and book.beat and book.beat.kind == "remark" and self._player(COURT) == "hermes"):
            return False
        answer = self.cued_by_remark()
        return not (self.court_has_news or book.parts[COURT].delivered or (answer and answer.steps[0].text))

    def _worth_a_call(self, role: str, reason: str, *, is_next: bool) -> bool:
        """Whether a chance to speak out of turn is worth a model call. `is_next` says that the role has the next beat.

        A silence always is. Nothing else is while an actor is in mid-turn, and the court is not woken after every
        speech.
        """
        if reason == "silence":
            return True
        if self._book.in_mid_turn():
            return False
        if role == COURT and reason == "speech":
            only_business_first = is_next and self._book.beat is not None and self._book.beat.kind == "business"
            return self._speeches_since_court >= _SPEECHES_TO_A_HECKLE and not only_business_first
        return True

    def _is_musing(self, role: str, now: float) -> bool:
        """Whether the role is about to be told of a chance to speak out of turn, or still has time to take one."""
        seat = self._seats[role]
        if seat.musing_since is None:
            return seat.listening and self.chance(role) is not None
        return now < self._end_of_chance(role)

    def _end_of_chance(self, role: str) -> float:
        """The time at which the play stops waiting for the role to speak out of turn. Minus infinity if not invited."""
        since = self._seats[role].musing_since
        return -math.inf if since is None else self._clock.deadline(since, self.time_to_remark(role))
