"""The pure stage on a clock of the test's own: no server, no files, no sleep."""

from datetime import UTC, datetime, timedelta
from functools import cache

from stage_server.log.events import Curtain, Event, Open, Seat, Settings
from stage_server.log.verbs import Refusal
from stage_server.log.walkthrough import call_for
from stage_server.play.folder import find_play, read_play_folder
from stage_server.rules.observing import Observation
from stage_server.rules.prompter import Prompter

EPOCH = datetime(2026, 5, 3, 19, tzinfo=UTC)


@cache
def pyramus():
    return read_play_folder(find_play("pyramus")).play


class Rehearsal:
    def __init__(self, play=None, players=None, **settings):
        self.play = play or pyramus()
        self.now = 0.0
        self.events = []
        self.polls = {}
        self.take = Prompter(self.play, Settings(**settings), self.now)
        players = dict.fromkeys(self.play.roles, "guest") | (players or {})
        seats = [
            Seat(role=role, player=player, model=f"lab/{role}-1" if player == "hermes" else None)
            for role, player in players.items()
        ]
        self.write(Open(take="rehearsal", settings=self.take.settings, play=self.play), *seats)
        self.write(*self.take.opening())

    def write(self, *happenings, seen=None):
        for happening in happenings:
            event = Event.of(happening, len(self.events) + 1, EPOCH + timedelta(seconds=self.now), seen)
            self.events.append(event)
            self.take.apply(event, self.now)

    def settle(self):
        while not self.take.cause:
            if cause := self.take.ending(self.now):
                self.write(Curtain(state="down", cause=cause))
            elif due := self.take.due(self.now):
                self.write(*due)
            else:
                break

    def wait(self, seconds):
        until = self.now + seconds
        while self.now < until and not self.take.cause:
            self.now = min(until, self.take.next_deadline(self.now))
            self.settle()

    def listen(self, role, **args):
        """Begin an observe."""
        self.polls[role] = Observation(self.take, role, args, self.now)
        self.settle()

    def woken(self, role):
        """The answer to the role's observe, if it has one yet."""
        if role in self.polls and self.polls[role].ready(self.now):
            return self.polls.pop(role).answer(self.now)
        return None

    def observe(self, role, **args):
        self.listen(role, **args)
        return self.woken(role)

    def call(self, role, tool, /, **given):
        answer, refusal = "ok", None
        try:
            tool, args = self.take.read(role, tool, given)
            self.write(*self.take.follow(role, tool, args))
            self.write(*self.take.act(role, tool, args), seen=self.take.seats[role].cursor)
        except Refusal as error:
            answer, refusal = f"Not done: {error}", error
        if self.take.called(role, self.now, refusal):
            self.polls[role] = Observation(self.take, role, {}, self.now, held=True)
            answer = "held"
        self.settle()
        return answer

    def raise_curtain(self):
        for role in self.play.roles:
            self.listen(role, timeout=240)
        return self

    def play_beat(self, beat=None):
        """Have a beat's players take their cue, perform it by rote, and observe again."""
        beat = beat or self.take.book.beat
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
            role for role in self.polls if self.take.player(role) in players and self.take.wakes.chance(role)
        ]:
            if self.take.cause:
                return
            self.woken(musing[0])
            self.listen(musing[0], timeout=240)

    def play_until(self, opening_words=None):
        """By rote, up to the beat that holds these words, or to the curtain."""
        self.raise_curtain()
        while not self.take.cause and not (opening_words and opening_words in " ".join(self.take.book.beat.lines)):
            for role in list(self.polls):
                if role not in self.take.book.awaited() and self.woken(role):
                    self.listen(role, timeout=240)  # news, or a chance to butt in that it passes
            self.settle()
            if not self.take.cause:
                self.play_beat()
        return self

    @property
    def beat(self):
        return self.take.book.beat.number

    def logged(self, tool):
        return [event.args for event in self.events if event.tool == tool]

    def save(self, path):
        path.write_text("".join(f"{event.line()}\n" for event in self.events), "utf-8")
        return path
