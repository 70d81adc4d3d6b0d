"""The prompter: it follows the log, keeps the prompt book, and says which event the stage should write next.

That may be a cue, a scene change, or a `silence` when a cue goes unanswered. The prompter has no model and writes no
dialogue. Code outside this package reaches it only through `Performance`.
"""

import math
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
from stage_server.log.verbs import REACT, AlreadySo, Arguments, Refusal, read_call
from stage_server.log.walkthrough import walk_through
from stage_server.play import matching
from stage_server.play.model import COURT, Beat, Play
from stage_server.rules import wording
from stage_server.rules.attention import CHATTER, Attention, Person
from stage_server.rules.chances import Chances
from stage_server.rules.clock import Clock
from stage_server.rules.prompt_book import PromptBook
from stage_server.rules.retake import Retake
from stage_server.rules.speech_cleanup import cleaned_call
from stage_server.rules.wakes import Wakes

STRIKES = 2
"""How many beats in a row a model may miss, or be cut off in, before an understudy takes its seat."""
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


@dataclass(frozen=True)
class News:
    """One line that tells the actors of an event, with the role that caused it, if one did."""

    event_id: int
    role: str | None
    text: str
    is_reaction: bool = False
    """Whether it is the court's reaction, which actors are told of but never woken for."""


class Prompter:
    """Tracks a take's stage, place in the script and seats, and decides when to cue, move on and end.

    It learns what has happened on stage only from the logged events that are passed to `apply`.
    """

    def __init__(self, play: Play, settings: Settings, now: float, retake: Retake | None = None) -> None:
        self.play, self.settings, self.retake = play, settings, retake
        self.book = PromptBook(play, settings)
        self.chances = Chances(play)
        self.seats = {role: Attention() for role in play.roles}
        self.people: dict[str, Person] = {}
        """By role, the people who are playing from a seat's page."""
        self.news: list[News] = []
        self.spending: dict[str, Spending] = {}
        self.heckles: Counter[str | None] = Counter()
        """How many heckles there have been, by scene."""
        self.strayed: News | None = None
        """The report of the last speech that departed from the script, for the court and roles woken by misquotes."""
        self.last_id = self.cued_at = 0
        self.cause: str | None = None
        """Why the take ended, once its final curtain has been applied."""
        self.a_model_has_acted = False
        self._fold = Fold(play)
        self._acts = 0
        """How many acts count towards the limit on events. Reactions do not."""
        self._may_react = True
        """Whether anything has happened since the court's last reaction. This is what bounds their number."""
        self._seen_by = now
        """The time at which a live viewer will have watched all that has been played so far."""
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
        """The kind of actor that has the role's seat now: `hermes`, `understudy` or `guest`."""
        return self.state.seats[role].player

    def missing(self) -> list[str]:
        """The roles whose actors have not arrived, by calling `observe` or by opening the seat's page."""
        return [role for role, seat in self.seats.items() if not seat.arrived]

    def opening(self) -> list[Notice]:
        """The events that set the first scene, or none if a retake's kept events have already set a scene.

        They follow the `seat` events in the log, before any actor has arrived.
        """
        return [] if self.state.scene else self._set_scene(self._first_beat.scene)

    def read(self, role: str, tool: str, given: Mapping[str, object]) -> tuple[str, Arguments]:
        """Parse a tool call into a verb and its arguments, and strip markup from a Hermes agent's speech.

        Raises Refusal if the role has no such verb, or an argument is bad.
        """
        tool, args = read_call(role, tool, given)
        return tool, cleaned_call(self.play, role, tool, args) if self.player(role) == "hermes" else args

    def act(self, role: str, tool: str, args: Arguments) -> tuple[list[Notice], list[Act]]:
        """Return what to log for a tool call: any of the stage's own events that must come first, and the acts.

        With the prompter off, an act may show that the play has reached a later beat. The stage's events then cue that
        beat, and the act is judged on the stage as they would leave it. Raises Refusal if the act cannot be done, and
        the play then stays where it was.
        """
        if tool == REACT.name and not self._may_react:
            raise AlreadySo("the court has already reacted. Wait until something else happens.")
        beat = self.book.follow(role, tool, args.get("text", ""))
        notices = self._turn_to(beat) if beat else []
        state = self.state
        for notice in notices:
            state = after(self.play, state, notice)
        if tool == "say" and self.player(role) != "understudy":
            args = self.book.voicing(role, args["text"], beat) | args
        return notices, resolve(self.play, state, role, tool, args)

    def has_room_for(self, acts: list[Act]) -> bool:
        """Whether these acts would keep the take within its limit on events."""
        return self._acts + sum(not act.is_reaction for act in acts) <= self.settings.max_events

    def count_act(self, role: str, tool: str, refusal: Refusal | None, now: float) -> bool:
        """Count a call other than `observe`, and end the role's turn if it has made too many without observing.

        Returns True if it has made too many and is a Hermes agent, whose answer should then be held back as if it had
        called `observe`. `refusal` is why the call was not done, or None if it was done. A reaction is no part of a
        turn, whether it was done or not.
        """
        seat, beat = self.seats[role], self.book.beat
        seat.calls += 1
        if tool == REACT.name:
            return False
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
        """Reset a seat whose actor is new or restarted, so that it is told the events so far, and its cue, afresh."""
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
        if played_out and not self.wakes.musing(now) and now >= self._next_beat_at():
            return "finished"
        if self._acts >= self.settings.max_events and not played_out:
            return "events"
        return "time" if now >= self._closing_time() else None

    def due(self, now: float) -> list[Notice]:
        """The events that the stage should write now, such as a cue, a silence or an understudy's taking a seat.

        Call this again after applying them, until the list is empty.
        """
        beat = self.book.beat
        if beat is None:
            return [] if self.missing() else self._begin()
        for role, strikes in self.book.strikes.items():
            if strikes >= STRIKES and self.player(role) == "hermes" and self.book.prompting:
                gone = Status(role=role, state="gone", detail="It lost two beats in a row.")
                return [gone, Seat(role=role, player="understudy")]
        match self._verdict(now):
            case "next" if self.book.ahead() and now >= self._next_beat_at() and not self.wakes.model_musing(now):
                return self._turn_to(self.book.ahead()[0])
            case "silence":
                whisper = wording.whisper(beat) if self.book.prompting else None
                return [Silence(beat=beat.number, roles=self.book.unplayed(), whisper=whisper)]
            case "missed":
                return [Missed(beat=beat.number, roles=self.book.unplayed())]
        return []

    def next_deadline(self, now: float) -> float:
        """The next time at which the rules must be asked again even if no actor calls, or `now` if there is none.

        It is when the first of these runs out: the take's time limit, the wait for a cue, the wait for an
        interruption, or the wait for a person to watch or to type.
        """
        ends = [self._closing_time(), self.overdue_at(), self._next_beat_at(), *self.wakes.musing_until()]
        return min((at for at in ends if at > now), default=now)

    def overdue_at(self) -> float:
        """The time at which the prompter stops waiting for the roles in the present beat to perform it.

        It is put off while a person who is one of them is typing.
        """
        at = self._end_of_patience()
        return self._held_for_typing(at, self.book.awaited()) if self.people else at

    def is_held_for_typing(self, role: str, now: float) -> bool:
        """Whether this person's typing is all that keeps the play from going on."""
        if role in self.book.awaited():
            return self._end_of_patience() <= now < self._held_for_typing(self._end_of_patience(), [role])
        over_at = self._beat_over_at()
        is_over = role in self._holding_next_beat() and self._verdict(now) == "next" and over_at <= now
        return is_over and now < self._held_for_typing(over_at, [role])

    def lengthen(self, seconds: float, now: float) -> None:
        """Add `seconds` to the time that viewers need to watch the take so far. This paces cues if a person plays."""
        if seconds:
            self._seen_by = max(self._seen_by, now) + seconds

    def apply(self, event: Event, now: float) -> FoldedEvent:
        """Update the stage, the prompt book and the actors' news for a logged event, and return the folded event."""
        self.last_id = event.event_id
        folded = self._fold.advance(event)
        for change in folded.changes:
            role = change.happening.role if isinstance(change.happening, Act) else None
            if text := describe_change(self.play, change):
                self.news.append(News(event.event_id, role, text, is_reaction=folded.reaction is not None))
                self._may_react = folded.reaction is None
            if event.origin:  # a retake copied it from the earlier take, so it is only history here
                self.heckles[self.state.scene] += event.tool == "heckle"
            else:
                self._note(change.happening, now)
        return folded

    def _note(self, happening: Happening, now: float) -> None:
        """Update the prompt book, the chances to speak out of turn and the seats, for one act or stage event."""
        match happening:
            case Act(tool="react"):
                self.a_model_has_acted |= self.player(COURT) == "hermes"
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
                for person in self.people.values():
                    person.business.clear()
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
                self.people.pop(happening.role, None)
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
        """As a speech's beat ends, offer other roles a chance to remark on the speech, and on any misquoting."""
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
        """Record a seat's latest trouble with its model, or None for no trouble, and pause or resume the deadlines.

        Every deadline is paused while a provider delays any seat, and is afterwards postponed by the time lost.
        """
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
        """The events that raise the curtain and cue the first beat."""
        turning = self._turn_to(self._first_beat)
        rises = self.state.curtain_up or Curtain(state="up") in turning
        return turning if rises else [Curtain(state="up"), *turning]

    def _closing_time(self) -> float:
        """The time at which the take reaches its time limit. Infinity while a provider is delaying a seat."""
        seconds = self.settings.max_minutes * 60 * (_PERSONS_TIME if self.people else 1)
        return self._clock.deadline(self._began, seconds)

    def _next_beat_at(self) -> float:
        """The earliest time for the next cue, or for the final curtain. It is 0 unless a person is seated.

        Then the screen must nearly catch up, and a line that is being typed out of turn may be waited for.
        """
        return self._held_for_typing(self._beat_over_at(), self._holding_next_beat()) if self.people else 0

    def _beat_over_at(self) -> float:
        """When the present beat ends if nobody types: at its last act or its deadline, once the screen shows it."""
        is_waiting = self.book.awaited() and not self.wakes.nothing_to_remark_on()
        ended = self._end_of_patience() if is_waiting else self.book.waiting_since
        return max(ended, self._seen_by - _LEAD)

    def _holding_next_beat(self) -> list[str]:
        """The roles whose typing out of turn is waited for: the court's, and before the final curtain anyone's.

        Other roles are not waited for sooner, since they may be typing a line for a cue that is still to come.
        """
        return [COURT] if self.book.ahead() else list(self.people)

    def _held_for_typing(self, at: float, roles: list[str]) -> float:
        """Put off the time `at` until the people in these roles have stopped typing, but by `_LONGEST_HOLD` at most."""
        typed_at = max((self.people[role].typed_at for role in roles if role in self.people), default=-math.inf)
        return max(at, min(typed_at + _TYPING_PAUSE, at + _LONGEST_HOLD))

    def _end_of_patience(self) -> float:
        """The time at which the present beat's roles have had the time that they are allowed, if nobody types."""
        awaited = self.book.awaited()
        has_person = any(role in self.people for role in awaited)
        is_remark = self.book.beat and self.book.beat.kind == "remark"
        patience = self.wakes.time_to_remark(COURT) if is_remark and not has_person else self.settings.patience
        if any(self.player(role) == "understudy" for role in awaited):
            patience = max(self.settings.patience, _UNDERSTUDY_PATIENCE)
        since = self.book.waiting_since
        if self.book.untouched():  # the beat's cue is held back while a model speaks out of turn
            since = max([since, *self.wakes.musing_until(models_only=True)])
        return self._clock.deadline(since, patience * (_PERSONS_TIME if has_person else 1))

    def _verdict(self, now: float) -> str:
        """What to do about the present beat: `wait`, go to the `next`, log a `silence`, or log it as `missed`."""
        if self.wakes.nothing_to_remark_on():
            return "next"
        return self.book.verdict(overdue=now >= self.overdue_at())

    def _turn_to(self, beat: Beat) -> list[Notice]:
        """The events that cue a beat, with a change of scene first if the beat is in another scene."""
        cue = Cue(beat=beat.number, roles=beat.roles)
        if beat.scene == self.state.scene:
            return [cue]
        if self.play.scene_named[beat.scene].backdrop == self.state.backdrop:
            return [*self._set_scene(beat.scene), cue]
        return [Curtain(state="down"), *self._set_scene(beat.scene), Curtain(state="up"), cue]

    def _set_scene(self, name: str) -> list[Notice]:
        """The events that begin the named scene.

        If the scene before it was skipped, the stage is set as the skipped scene would have left it, so that a
        character who dies there is already dead.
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
