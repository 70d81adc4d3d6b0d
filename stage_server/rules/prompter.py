"""The prompter: it follows the log, keeps the prompt book, and says which event the stage should write next.

That may be a cue, a scene change, or a `silence` when a cue goes unanswered. The prompter has no model and writes no
dialogue. Code outside this package reaches it only through `Performance`.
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
from stage_server.play import matching
from stage_server.play.model import COURT, Beat, Play
from stage_server.rules import wording
from stage_server.rules.attention import CHATTER, Attention, Person
from stage_server.rules.chances import Chances
from stage_server.rules.clock import Clock
from stage_server.rules.deadlines import Deadlines
from stage_server.rules.prompt_book import PromptBook
from stage_server.rules.retake import Retake
from stage_server.rules.scene_changes import events_to_begin, events_to_cue, events_to_set_scene
from stage_server.rules.speech_cleanup import cleaned_call
from stage_server.rules.wakes import Wakes

STRIKES = 2
"""How many beats in a row a model may miss, or be cut off in, before an understudy takes its seat."""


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
        self._models: set[str] = set()
        """The roles that have had a Hermes seat at any time in this take."""
        clock = Clock()
        self.wakes = Wakes(self.book, self.chances, self.seats, self.player, clock, settings.patience)
        self.deadlines = Deadlines(settings, self.book, self.wakes, self.people, self.player, clock, now)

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
        return [] if self.state.scene else events_to_set_scene(self.play, self.state, self._first_beat.scene)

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
        notices = events_to_cue(self.play, self.state, beat) if beat else []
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
        own_steps = beat.steps_of(role) if beat else []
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
        played_out = self.book.beat and not self.book.ahead() and self.deadlines.verdict(now) == "next"
        if len(lost) > len(self._models) / 2:
            return "cast-lost"
        if played_out and not self.wakes.musing(now) and now >= self.deadlines.next_beat_at():
            return "finished"
        if self._acts >= self.settings.max_events and not played_out:
            return "events"
        return "time" if now >= self.deadlines.closing_time() else None

    def due(self, now: float) -> list[Notice]:
        """The events that the stage should write now, such as a cue, a silence or an understudy's taking a seat.

        Call this again after applying them, until the list is empty.
        """
        beat = self.book.beat
        if beat is None:
            return [] if self.missing() else events_to_begin(self.play, self.state, self._first_beat)
        for role, strikes in self.book.strikes.items():
            if strikes >= STRIKES and self.player(role) == "hermes" and self.book.prompting:
                gone = Status(role=role, state="gone", detail="It lost two beats in a row.")
                return [gone, Seat(role=role, player="understudy")]
        match self.deadlines.verdict(now):
            case "next" if self._may_cue_next_beat(now):
                return events_to_cue(self.play, self.state, self.book.ahead()[0])
            case "silence":
                whisper = wording.whisper(beat) if self.book.prompting else None
                return [Silence(beat=beat.number, roles=self.book.unplayed(), whisper=whisper)]
            case "missed":
                return [Missed(beat=beat.number, roles=self.book.unplayed())]
        return []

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
                    self.deadlines.begin(now)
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
            self.deadlines.pause(now)
        else:
            self.deadlines.resume(now)

    @property
    def _first_beat(self) -> Beat:
        return self.play.beat_numbered[self.retake.beat] if self.retake else self.book.beats[0]

    def _may_cue_next_beat(self, now: float) -> bool:
        """Whether there is another beat, and neither a person nor a model that may butt in is being waited for."""
        return bool(self.book.ahead()) and now >= self.deadlines.next_beat_at() and not self.wakes.model_musing(now)
