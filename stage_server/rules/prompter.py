"""The prompter: it follows the log, keeps the prompt book, and says which cue, silence or scene change is due.

It has no model and writes no dialogue. `Performance` is the only caller from outside this package's own rules.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from stage_server.log.describing import describe_change
from stage_server.log.effects import after
from stage_server.log.events import (
    Cause,
    Cue,
    Curtain,
    Event,
    Happening,
    Missed,
    Notice,
    Restore,
    SceneChange,
    Seat,
    Settings,
    Silence,
    Spending,
    Status,
    Usage,
)
from stage_server.log.fold import Fold, FoldedEvent
from stage_server.log.resolve import resolve
from stage_server.log.state import Act, Player, State
from stage_server.log.verbs import AlreadySo, Arguments, Refusal, read_call
from stage_server.log.walkthrough import walk_through
from stage_server.play import matching
from stage_server.play.model import COURT, Beat, Play
from stage_server.rules import wording
from stage_server.rules.attention import CHATTER, Attention
from stage_server.rules.chances import Chances
from stage_server.rules.clock import Clock
from stage_server.rules.prompt_book import PromptBook
from stage_server.rules.retake import Retake
from stage_server.rules.speech_cleanup import cleaned_call
from stage_server.rules.wakes import Wakes

STRIKES = 2
"""How many beats in a row a model may lose before an understudy takes its seat."""
_UNDERSTUDY_PATIENCE = 15.0
"""The least that an understudy is waited for, in seconds."""
_PERSONS_TIME = 3
"""How many times longer the patience and the time limit are with a person, who reads and types."""
_LEAD = 2.0
"""Seconds before the picture runs out at which the next cue is given."""


@dataclass(frozen=True)
class News:
    """One line that tells the actors of an event, with the role that caused it, if one did."""

    event_id: int
    role: str | None
    text: str


class Prompter:
    """Keeps all that the rules know of a take in progress. It learns only from the events that are applied to it."""

    def __init__(self, play: Play, settings: Settings, now: float, retake: Retake | None = None) -> None:
        self.play, self.settings, self.retake = play, settings, retake
        self.book = PromptBook(play, settings)
        self.chances = Chances(play)
        self.seats = {role: Attention() for role in play.roles}
        self.news: list[News] = []
        self.spending: dict[str, Spending] = {}
        self.heckles: Counter[str | None] = Counter()
        """How many heckles there have been, by scene."""
        self.strayed: News | None = None
        """What to tell those who mind about the last speech that left the script."""
        self.last_id = self.cued_at = 0
        self.cause: str | None = None
        """Why the take ended, once its final curtain has been applied."""
        self.a_model_has_acted = False
        self._fold = Fold(play)
        self._acts = 0
        self._seen_by = now
        """When a viewer will have watched all that has been played so far."""
        self._began = now
        self._models: set[str] = set()
        """The roles that have had a Hermes seat at any time in this take."""
        self._clock = Clock()
        self.wakes = Wakes(self.book, self.chances, self.seats, self.player, self._clock, settings.patience)

    @property
    def state(self) -> State:
        """The stage as it is now."""
        return self._fold.state

    def player(self, role: str) -> Player:
        """The kind of player that has the seat now."""
        return self.state.seats[role].player

    def missing(self) -> list[str]:
        """The roles whose players have not yet observed."""
        return [role for role, seat in self.seats.items() if not seat.arrived]

    def opening(self) -> list[Notice]:
        """The notices that set the first scene. They follow the seats in the log, before anyone has arrived."""
        return [] if self.state.scene else self._set_scene(self._first_beat.scene)

    def read(self, role: str, tool: str, given: Mapping[str, object]) -> tuple[str, Arguments]:
        """Read a seat's call into a verb and its arguments, cleaning a model's words. Raises Refusal."""
        tool, args = read_call(role, tool, given)
        return tool, cleaned_call(self.play, role, tool, args) if self.player(role) == "hermes" else args

    def act(self, role: str, tool: str, args: Arguments) -> tuple[list[Notice], list[Act]]:
        """What to write for an act: any notices that must come first, and the acts. Raises Refusal.

        With the prompter off, an act may show that the play has reached a later beat. The notices turn to that beat,
        and the act is judged on the stage as they would leave it. If it is refused, the play stays where it was.
        """
        beat = self.book.follow(role, tool, args.get("text", ""))
        notices = self._turn_to(beat) if beat else []
        state = self.state
        for notice in notices:
            state = after(self.play, state, notice)
        return notices, resolve(self.play, state, role, tool, args)

    def has_room_for(self, acts: list[Act]) -> bool:
        """Whether these acts would keep the take within its limit on events."""
        return self._acts + len(acts) <= self.settings.max_events

    def count_act(self, role: str, tool: str, refusal: Refusal | None, now: float) -> bool:
        """Count a call other than `observe`, and return whether its model is chattering and should be held."""
        seat, beat = self.seats[role], self.book.beat
        seat.calls += 1
        seat.acts_unobserved += 1
        own_steps = [step for step in beat.steps if step.role == role] if beat else []
        if isinstance(refusal, AlreadySo) and any(step.tool == tool for step in own_steps):
            self.book.hear(role, "", "", now)
        elif refusal:
            self.book.stumble(role)
        if self.player(role) == "understudy" or seat.acts_unobserved < max(CHATTER, len(own_steps) + CHATTER // 2):
            return False
        self.book.cut_off(role)
        return self.player(role) == "hermes"

    def restart(self, role: str, now: float) -> None:
        """Note that the seat's player has lost whatever it was last told."""
        seat = self.seats[role]
        seat.listening = seat.model_called = False
        seat.musing_since = seat.waking = None
        seat.cursor = seat.acts_unobserved = 0
        self.book.start_over(role, now)
        self.wakes.court_has_news |= role == COURT

    def ending(self, now: float) -> Cause | None:
        """Why the final curtain should fall now, if it should."""
        lost = [role for role in self._models if self.player(role) != "hermes"]
        played_out = self.book.beat and not self.book.ahead() and self._verdict(now) == "next"
        if len(lost) > len(self._models) / 2:
            return "cast-lost"
        if played_out and not self.wakes.musing(now):
            return "finished"
        if self._acts >= self.settings.max_events and not played_out:
            return "events"
        return "time" if now >= self._closing_time() else None

    def due(self, now: float) -> list[Notice]:
        """What the stage should write next. Ask again after applying it, until there is nothing."""
        beat = self.book.beat
        if beat is None:
            return [] if self.missing() else self._begin()
        for role, strikes in self.book.strikes.items():
            if strikes >= STRIKES and self.player(role) == "hermes" and self.book.prompting:
                gone = Status(role=role, state="gone", detail="It lost two beats in a row.")
                return [gone, Seat(role=role, player="understudy")]
        match self._verdict(now):
            case "next" if self.book.ahead() and now >= self._paced_until() and not self.wakes.model_musing(now):
                return self._turn_to(self.book.ahead()[0])
            case "silence":
                whisper = wording.whisper(beat) if self.book.prompting else None
                return [Silence(beat=beat.number, roles=self.book.unplayed(), whisper=whisper)]
            case "missed":
                return [Missed(beat=beat.number, roles=self.book.unplayed())]
        return []

    def next_deadline(self, now: float) -> float:
        """The next time at which the rules must be asked again even if no actor calls, or `now` if there is none.

        It is when the first of these runs out: the take's time limit, the wait for a cue, or the wait for an
        interruption.
        """
        musing = self.wakes.musing_until()
        return min(
            (at for at in [self._closing_time(), self._overdue_at(), self._paced_until(), *musing] if at > now),
            default=now,
        )

    def lengthen(self, seconds: float, now: float) -> None:
        """Note that the show on screen has grown by so many seconds."""
        if seconds:
            self._seen_by = max(self._seen_by, now) + seconds

    def apply(self, event: Event, now: float) -> FoldedEvent:
        """Take in an event that has been written, and return what it did."""
        self.last_id = event.event_id
        folded = self._fold.advance(event)
        for change in folded.changes:
            role = change.happening.role if isinstance(change.happening, Act) else None
            if text := describe_change(self.play, change):
                self.news.append(News(event.event_id, role, text))
            if event.origin:  # it has been played, and paid for, and is only history here
                self.heckles[self.state.scene] += event.tool == "heckle"
            else:
                self._note(change.happening, now)
        return folded

    def _note(self, happening: Happening, now: float) -> None:
        """Update the book, the chances and the seats for one act or notice."""
        match happening:
            case Act():
                self._acts += 1
                self.a_model_has_acted |= self.player(happening.role) == "hermes"
                self.wakes.court_has_news |= happening.role != COURT
                self.heckles[self.state.scene] += happening.tool == "heckle"
                self.book.hear(happening.role, happening.tool, happening.text or "", now)
                if happening.text:
                    self.chances.overhear(
                        happening, self.state, scripted=matching.quotes(self.book.script, happening.text)
                    )
            case Cue():
                first = self.book.beat is None
                self._review()
                self.book.turn_to(happening.beat, now)
                if first:
                    self._began = now
                    self.book.take_up(self.retake.heard if self.retake else [])
                self.chances.new_beat(happening.beat)
                self.cued_at = self.last_id
            case Silence():
                self.book.fall_silent(happening.roles, now)
                self.chances.offer("silence", but=happening.roles)
                self.cued_at = self.last_id
            case Missed():
                self.book.pass_over(happening.roles)
            case SceneChange():
                self.chances.new_scene()
            case Seat():
                self.restart(happening.role, now)
                self._note_trouble(happening.role, None, now)
                if happening.player == "hermes":
                    self._models.add(happening.role)
            case Status():
                self._note_trouble(happening.role, None if happening.state == "ok" else happening, now)
            case Usage():
                self.spending[happening.role] = Spending() + happening
            case Curtain():
                self.cause = happening.cause

    def _review(self) -> None:
        """At the end of a beat that was a speech, offer chances to remark on it, and on any misquoting."""
        beat = self.book.beat
        if beat is None or beat.kind != "speech" or not (said := self.book.parts[beat.roles[0]].said):
            return
        self.wakes.note_speech(" ".join(said))
        self.chances.offer("speech", but=beat.roles)
        speech = "\n".join(said)
        not_said = matching.not_said(self.book.script, speech)
        if not_said or matching.ad_libs(self.book.script, speech):
            speaker = self.play.puppets[beat.steps[0].puppet].name
            self.strayed = News(self.last_id, beat.roles[0], wording.off_script(speaker, not_said))
            self.chances.offer("misquote", but=beat.roles)

    def _note_trouble(self, role: str, trouble: Status | None, now: float) -> None:
        """Stop every deadline while a provider keeps a seat waiting, and afterwards put each back by as long."""
        self.seats[role].trouble = trouble
        if any(seat.trouble and seat.trouble.state == "delayed" for seat in self.seats.values()):
            self._clock.stop(now)
        elif stood := self._clock.start(now):
            self._began = min(self._began + stood, now)
            self.book.waiting_since = min(self.book.waiting_since + stood, now)
            for seat in self.seats.values():
                if seat.musing_since is not None:
                    seat.musing_since = min(seat.musing_since + stood, now)

    @property
    def _first_beat(self) -> Beat:
        return self.play.beat_numbered[self.retake.beat] if self.retake else self.book.beats[0]

    def _begin(self) -> list[Notice]:
        """The notices that raise the curtain and cue the first beat."""
        turning = self._turn_to(self._first_beat)
        rises = self.state.curtain_up or Curtain(state="up") in turning
        return turning if rises else [Curtain(state="up"), *turning]

    def _closing_time(self) -> float:
        """When the take runs out of time."""
        seconds = self.settings.max_minutes * 60 * (_PERSONS_TIME if self._has_person else 1)
        return self._clock.deadline(self._began, seconds)

    @property
    def _has_person(self) -> bool:
        return any(seat.person for seat in self.seats.values())

    def _paced_until(self) -> float:
        """The earliest time for the next cue. With a person seated, the play waits for what is on screen."""
        return self._seen_by - _LEAD if self._has_person else 0

    def _overdue_at(self) -> float:
        """When the wait for the present beat runs out."""
        is_remark = self.book.beat and self.book.beat.kind == "remark"
        patience = self.wakes.time_to_remark(COURT) if is_remark else self.settings.patience
        if any(self.player(role) == "understudy" for role in self.book.awaited()):
            patience = max(self.settings.patience, _UNDERSTUDY_PATIENCE)
        typing = any(self.seats[role].person and role != COURT for role in self.book.awaited())
        since = self.book.waiting_since
        if self.book.untouched():  # its cue is kept back while a model butts in
            since = max([since, *self.wakes.musing_until(models_only=True)])
        return self._clock.deadline(since, patience * (_PERSONS_TIME if typing else 1))

    def _verdict(self, now: float) -> str:
        if self.wakes.nothing_to_remark_on():
            return "next"
        return self.book.verdict(overdue=now >= self._overdue_at())

    def _turn_to(self, beat: Beat) -> list[Notice]:
        """The notices that cue a beat, with a change of scene first if it is in another."""
        cue = Cue(beat=beat.number, roles=beat.roles)
        if beat.scene == self.state.scene:
            return [cue]
        if self.play.scene_named[beat.scene].backdrop == self.state.backdrop:
            return [*self._set_scene(beat.scene), cue]
        return [Curtain(state="down"), *self._set_scene(beat.scene), Curtain(state="up"), cue]

    def _set_scene(self, name: str) -> list[Notice]:
        """The notices that begin a scene.

        If the scene before it was skipped, the stage is set as that one would have left it: Pyramus is already dead.
        """
        order = [scene.name for scene in self.play.scenes]
        change = SceneChange(name=name, backdrop=self.play.scene_named[name].backdrop)
        if name == order[0] or order[order.index(name) - 1] == self.state.scene:
            return [change]
        curtain_up = self.state.curtain_up and change.backdrop == self.state.backdrop
        return [
            change,
            Restore(**dict(walk_through(self.play)[name]) | {"seats": self.state.seats, "curtain_up": curtain_up}),
        ]
