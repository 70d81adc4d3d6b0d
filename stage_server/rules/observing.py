"""Decide when one call of `observe` is answered, and what it is told."""

from bisect import bisect_right

from stage_server.log.verbs import MAX_POLL, Arguments
from stage_server.play.model import COURT, Beat
from stage_server.rules import wording
from stage_server.rules.attention import Waking
from stage_server.rules.prompter import News, Prompter

DEFAULT_POLL = 30.0
"""How many seconds `observe` waits if it is given no timeout."""


class Observation:
    """One call of `observe`, from when it is made until it is answered.

    Its arguments are `since`, the id of the last event that the caller has read, and `timeout`. For a Hermes seat the
    stage chooses both, and not the model, because every answer leads to a paid call.
    """

    def __init__(self, prompter: Prompter, role: str, args: Arguments, now: float, *, held: bool = False) -> None:
        """Mark the seat as arrived and waiting, and tell the prompt book that its actor has stopped acting.

        `held` means that the actor did not call `observe`, but made too many acts in a row and is being made to wait.
        The prompt book is then not told.
        """
        self._prompter, self._role = prompter, role
        self._seat, self._player = prompter.seats[role], prompter.player(role)
        if self._player == "hermes":
            args = {"timeout": MAX_POLL}
        self._since = min(int(args.get("since", self._seat.cursor)), prompter.last_id)
        self.deadline: float = now + args.get("timeout", DEFAULT_POLL)
        if self._seat.musing_since is not None and self._player == "hermes" and prompter.book.untouched():
            prompter.book.waiting_since = now  # the beat's cue was held back while this seat might interrupt
        self._seat.arrived = self._seat.listening = True
        self._seat.musing_since = None
        self._seat.model_called = False
        if not held:
            self._seat.calls += 1
            self._seat.acts_unobserved = 0
            prompter.book.listen(role, by_rote=self._player == "understudy")

    def ready(self, now: float) -> bool:
        """Whether there is something to tell the seat, or it has waited as long as it asked to."""
        prompter = self._prompter
        if now >= self.deadline:
            return True
        if not self._prompted:
            return self._has_news() and prompter.book.beat is not None
        if not prompter.wakes.cue_is_ready(self._role, now):
            return prompter.wakes.chance(self._role) is not None
        # A guest's last poll may have been answered to nobody. Its own `since` shows whether the cue got through.
        return not prompter.book.parts[self._role].delivered or self._since < prompter.cued_at

    def abandon(self) -> None:
        """Mark the seat as no longer waiting in `observe`."""
        self._seat.listening = False

    def answer(self, now: float) -> str:
        """Return the text that answers `observe`: the unread events, who is on stage, and any cue or invitation.

        The events are then marked as read, and the cue as delivered.
        """
        prompter, role = self._prompter, self._role
        self._seat.listening = False
        answer = [f"#{news.event_id} {news.text}" for news in self._unread()]
        minds_the_text = role == COURT or "misquote" in prompter.play.roles[role].wakes_on
        strayed = prompter.strayed
        if self._prompted and minds_the_text and strayed and strayed.event_id > self._since and strayed.role != role:
            answer.append(strayed.text)
        answer.append(wording.on_stage(prompter.play, prompter.state))
        answer += self._prompt(now)
        self._seat.cursor = prompter.last_id
        return "\n".join([*answer, f"since={prompter.last_id}"])

    @property
    def _prompted(self) -> bool:
        """Whether the seat is given cues. An understudy is, even with the prompter off."""
        return self._prompter.book.prompting or self._player == "understudy"

    def _has_news(self) -> bool:
        """Whether any event that the seat has not yet read was caused by another role, or by the stage.

        The court's reaction does not count.
        """
        return any(news.role != self._role and not news.is_reaction for news in self._unread())

    def _unread(self) -> list[News]:
        news = self._prompter.news
        return news[bisect_right(news, self._since, key=lambda item: item.event_id) :]

    def _prompt(self, now: float) -> list[str]:
        """The answer's closing lines: a cue, a chance to speak out of turn, or advice to observe again.

        This also records why the seat was woken. Once the curtain is up, a seat that is not given cues gets no lines.
        """
        prompter, role, book = self._prompter, self._role, self._prompter.book
        prompter.wakes.woke(role, None)
        if book.beat is None:
            return [f"The curtain has not risen. Waiting for {', '.join(prompter.missing())}. Observe again."]
        if not self._prompted:
            book.deliver(role, now)
            prompter.wakes.woke(role, Waking("news", book.beat.number) if self._has_news() else None)
            return []
        if prompter.wakes.cue_is_ready(role, now):
            return self._cue(book.beat, now)
        if chance := prompter.wakes.chance(role):
            prompter.chances.use(role)
            prompter.wakes.woke(role, Waking("chance", book.beat.number))
            self._seat.musing_since = now
            return [f"Not your cue, but {chance}. Butt in if you must, then observe."]
        return ["Not your cue. Observe again."]

    def _cue(self, beat: Beat, now: float) -> list[str]:
        """Mark the seat's cue as delivered, and return the lines of the answer that give it."""
        prompter, role, book = self._prompter, self._role, self._prompter.book
        chance = prompter.chances.open_to(role)
        notes = ["You have just been spoken to, and may answer."] if chance and chance.reason == "addressed" else []
        book.deliver(role, now)
        prompter.chances.waive(role)
        prompter.wakes.woke(role, Waking("cue", beat.number))
        self._seat.acts_unobserved = 0
        words = wording.cue(
            prompter.play,
            beat,
            role,
            whole=prompter.settings.prompter == "lines" or book.silent,
            reached=book.parts[role].reached,
            heckles=prompter.heckles[prompter.state.scene],
        )
        if following := prompter.wakes.cued_by_remark():
            notes.append(wording.cue_for_next(prompter.play, beat, following))
        return [*notes, f"Your cue ({beat.number}): {words}"]
