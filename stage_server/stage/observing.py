"""One call of `observe`: when it should wake, and what it answers."""

from bisect import bisect_right

from stage_server.play.model import COURT
from stage_server.stage import wording
from stage_server.stage.performance import News, Performance
from stage_server.stage.verbs import MAX_POLL, Arguments

DEFAULT_POLL = 30.0


def curtain_answer(cause: str) -> str:
    return f"Curtain: the take is over ({cause}). Call no more tools."


class Observation:
    """Every wake of a Hermes seat is a paid call, so its `since` and `timeout` are the stage's and not the model's."""

    def __init__(self, performance: Performance, role: str, args: Arguments, now: float, *, held: bool = False) -> None:
        """`held` means that the seat did not ask: it chattered, and the answer to its last act is being kept back."""
        self._take, self._role = performance, role
        self._seat, self._player = performance.seats[role], performance.player(role)
        if self._player == "hermes":
            args = {"timeout": MAX_POLL}
        self._since = min(int(args.get("since", self._seat.cursor)), performance.last_id)
        self.deadline: float = now + args.get("timeout", DEFAULT_POLL)
        self._seat.arrived, self._seat.listening, self._seat.musing_since = True, True, None
        if not held:
            self._seat.calls += 1
            self._seat.acts_unobserved = 0
            performance.book.listen(role, by_rote=self._player == "understudy")

    def ready(self, now: float) -> bool:
        take = self._take
        if take.cause or now >= self.deadline:
            return True
        if not self._prompted:
            return any(news.role != self._role for news in self._unread()) and take.book.beat is not None
        if not self._cued(now):
            return take.chance(self._role) is not None
        # A guest's last poll may have been answered to nobody. Its own `since` shows whether the cue got through.
        return not take.book.parts[self._role].delivered or self._since < take.cued_at

    def abandon(self) -> None:
        self._seat.listening = False

    def answer(self, now: float) -> str:
        take, role = self._take, self._role
        self._seat.listening = False
        if take.cause:
            return f"{curtain_answer(take.cause)}\nsince={take.last_id}"
        knows_own = self._player == "hermes" and self._prompted
        answer = [f"#{news.event_id} {news.text}" for news in self._unread() if not (knows_own and self._did(news))]
        minds_the_text = role == COURT or "misquote" in take.play.roles[role].wakes_on
        strayed = take.strayed
        if self._prompted and minds_the_text and strayed and strayed.event_id > self._since and strayed.role != role:
            answer.append(strayed.text)
        answer.append(wording.on_stage(take.play, take.state))
        answer += self._prompt(now)
        self._seat.cursor = take.last_id
        return "\n".join([*answer, f"since={take.last_id}"])

    @property
    def _prompted(self) -> bool:
        """An understudy holds the book in every mode."""
        return self._take.book.prompting or self._player == "understudy"

    def _did(self, news: News) -> bool:
        """In a retake, what the seat did before was done by another."""
        return news.role == self._role and news.event_id > self._take.kept_until

    def _unread(self) -> list[News]:
        news = self._take.news
        return news[bisect_right(news, self._since, key=lambda item: item.event_id) :]

    def _cued(self, now: float) -> bool:
        """An understudy takes no time to think, so it leaves room for anyone who is about to butt in.

        Understudies who share a beat go in the script's order, and so give the same take every time.
        """
        take = self._take
        if not take.book.owes(self._role) or self._player != "understudy":
            return take.book.owes(self._role)
        first = next(role for role in take.book.awaited() if take.player(role) == "understudy")
        return first == self._role and not take.musing(now)

    def _prompt(self, now: float) -> list[str]:
        take, role, book = self._take, self._role, self._take.book
        if book.beat is None:
            return [f"The curtain has not risen. Waiting for {', '.join(take.missing())}. Observe again."]
        if not self._prompted:
            book.deliver(role, now)
            return []
        if self._cued(now):
            book.deliver(role, now)
            take.chances.waive(role)
            self._seat.acts_unobserved = 0
            words = wording.cue(
                take.play,
                book.beat,
                role,
                whole=take.settings.prompter == "lines" or book.silent,
                reached=book.parts[role].reached,
                heckles=take.heckles[take.state.scene],
            )
            return [f"Your cue ({book.beat.number}): {words}"]
        if chance := take.chance(role):
            take.chances.use(role)
            self._seat.musing_since = now
            return [f"Not your cue, but {chance}. Butt in if you must, then observe."]
        return ["Not your cue. Observe again."]
