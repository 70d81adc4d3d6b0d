"""Drive `Performance`, the core that the server drives, with a list for a log and a clock of the test's own."""

from datetime import UTC, datetime, timedelta
from functools import cache

from stage_server.log.events import Open, Seat, Settings
from stage_server.log.walkthrough import call_for
from stage_server.play.folder import find_play, read_play_folder
from stage_server.rules.performance import Performance

EPOCH = datetime(2026, 5, 3, 19, tzinfo=UTC)


@cache
def pyramus():
    return read_play_folder(find_play("pyramus")).play


class Rehearsal:
    def __init__(self, play=None, players=None, retake=None, **settings):
        self.play = play or pyramus()
        self.now = 0.0
        self.events = []
        self.polls = {}
        self.performance = Performance(self.play, Settings(**settings), self.now, retake)
        self.prompter = self.performance._prompter  # for the tests that look inside the rules
        players = dict.fromkeys(self.play.roles, "guest") | (players or {})
        seats = [
            Seat(role=role, player=player, model=f"lab/{role}-1" if player == "hermes" else None)
            for role, player in players.items()
        ]
        first = Open(take="rehearsal", settings=self.performance.settings, play=self.play)
        for events in self.performance.opening(first, seats, EPOCH):
            self._append(events)

    def _append(self, events):
        self.events += events
        for event in events:
            self.performance.apply(event, self.now)

    def write(self, *happenings):
        self._append(self.performance.stamp(happenings, EPOCH + timedelta(seconds=self.now)))

    def settle(self):
        while notices := self.performance.due(self.now):
            self.write(*notices)
        if self.performance.ending:
            self.write(self.performance.final_curtain())

    def wait(self, seconds):
        until = self.now + seconds
        while self.now < until and not self.performance.is_over:
            self.now = min(until, self.performance.next_deadline(self.now))
            self.settle()

    def _send(self, role, tool, given):
        call = self.polls[role] = self.performance.receive(role, tool, given, self.now)
        if call.is_act:
            self.write(*self.performance.effects(call))
            self.performance.complete(call, self.now)
        self.settle()
        return call

    def listen(self, role, **args):
        """Begin an observe."""
        self._send(role, "observe", args)

    def woken(self, role):
        """The answer to the role's last call, if it has one yet."""
        answer = self.performance.answer(self.polls[role], self.now) if role in self.polls else None
        if answer:
            self.performance.hang_up(self.polls.pop(role))
        return answer

    def observe(self, role, **args):
        self.listen(role, **args)
        return self.woken(role)

    def call(self, role, tool, /, **given):
        """The answer to an act, or "held" if the caller is kept waiting for it."""
        observing = self.polls.get(role)
        if self._send(role, tool, given).observation:
            return "held"
        answer = self.woken(role)
        if observing:
            self.polls[role] = observing
        return answer

    def raise_curtain(self):
        for role in self.play.roles:
            self.listen(role, timeout=240)
        return self

    def play_beat(self, beat=None):
        """Have a beat's players take their cue, perform it by rote, and observe again."""
        beat = beat or self.prompter.book.beat
        for role in beat.roles:
            self.pass_chances("hermes")
            self.observe(role, timeout=0)
            for step in beat.steps:
                if step.role == role:
                    self.call(role, step.tool, **call_for(step))
            self.listen(role, timeout=240)
        self.pass_chances("hermes")

    def pass_chances(self, *players):
        """Have every seat that these players fill pass its chance to butt in, until none is left."""
        while musing := [
            role for role in self.polls if self.prompter.player(role) in players and self.prompter.wakes.chance(role)
        ]:
            if self.prompter.cause:
                return
            self.woken(musing[0])
            self.listen(musing[0], timeout=240)

    def play_until(self, opening_words=None):
        """By rote, up to the beat that holds these words, or to the curtain."""
        self.raise_curtain()
        while not self.prompter.cause and not (
            opening_words and opening_words in " ".join(self.prompter.book.beat.lines)
        ):
            for role in list(self.polls):
                if role not in self.prompter.book.awaited() and self.woken(role):
                    self.listen(role, timeout=240)  # news, or a chance to butt in that it passes
            self.settle()
            if not self.prompter.cause:
                self.play_beat()
        return self

    @property
    def beat(self):
        return self.prompter.book.beat.number

    def logged(self, tool):
        return [event.args for event in self.events if event.tool == tool]

    def save(self, path):
        path.write_text("".join(f"{event.line()}\n" for event in self.events), "utf-8")
        return path
