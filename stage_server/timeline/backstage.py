"""Make the clips for the backstage view: each seat's state and spending, and the script beside what was said."""

from dataclasses import replace
from typing import Any

from stage_server.log.describing import describe_act, describe_change
from stage_server.log.events import (
    Card,
    Cue,
    Curtain,
    Event,
    Open,
    Pause,
    Restore,
    Seat,
    Shot,
    Spending,
    Status,
    Title,
    Usage,
    View,
)
from stage_server.log.fold import Change
from stage_server.log.player_names import guest_label, tag
from stage_server.log.state import Act, Occupant
from stage_server.play.model import Beat, Play
from stage_server.text import one_line
from stage_server.timeline.book import Book
from stage_server.timeline.clips import Clip, SeatClip, WordsClip


class Backstage:
    """Follows a take's events, and makes the backstage view's clips.

    The `seat` tracks have each seat's state and spending, and the `book` track has the script beside what was said.
    """

    def __init__(self, play: Play) -> None:
        self._play = play
        self._seats = {role: SeatClip(f"seat/{role}", 0, 0) for role in play.roles}
        self._cued_at: dict[str, float] = {}
        self._beat: Beat | None = None
        self._book = Book(play, None)

    def add(self, change: Change, t: float, event: Event, bubbles: list[WordsClip]) -> list[Clip]:
        """Return the backstage clips for one thing that an event did, such as a cue, a speech or a model call.

        `t` is the clips' time in seconds of playback. `bubbles` are the clips that show the event's speech on stage, if
        it has one.
        """
        before, clock = dict(self._seats), event.timestamp.timestamp()
        clips: list[Clip] = []
        match change.happening:
            case Seat(role=role) as seat:
                self._seat(role, seat)
                self._set(role, state="waiting")
            case Restore() as snapshot:
                self._restore(snapshot, change)
            case Cue(beat=number, roles=roles):
                self._begin_beat(number)
                self._set_thinking(dict.fromkeys(roles, clock))
            case Curtain(cause=str()):
                self._set_thinking({})
            case Status(role=role, state=state, detail=detail):
                untroubled = "thinking" if role in self._cued_at else "waiting"
                why = one_line(detail) if state == "delayed" else ""
                self._set(role, state=state if state in ("delayed", "retrying", "gone") else untroubled, why=why)
            case Usage(role=role, calls=calls, cost=cost):
                self._set(role, calls=calls, cost=cost)
            case Act() as act if not act.is_reaction:
                if act.role in self._cued_at:
                    self._set(act.role, state="waiting", thought=round(max(clock - self._cued_at.pop(act.role), 0), 1))
                if act.text:
                    clips.append(self._book_for(act).add(act, t, bubbles, is_reworded=event.is_reworded))
        return [*clips, *(replace(seat, t=t) for role, seat in self._seats.items() if seat != before[role])]

    def line(self, change: Change) -> str:
        """Describe what an event did in one line, perhaps empty, for the backstage view's list of events."""
        match change.happening:
            case Act() as act:
                return one_line(act.text or describe_act(self._play, act))
            case Open():
                return one_line(self._play.title)
            case Seat(role=role) as seat:
                return f"{role}: {tag(seat)}"
            case Cue(beat=beat, roles=roles):
                return f"beat {beat}: {', '.join(roles)}"
            case Curtain(state=state, cause=cause):
                return f"{state}: {cause}" if cause else state
            case Status(role=role, state=state, detail=detail):
                return one_line(f"{role} is {state}. {detail}")
            case Shot(name=name, puppet=puppet):
                return f"{name} {puppet or ''}".strip()
            case Card(text=text) | Title(text=text):
                return one_line(text)
            case Pause(seconds=seconds):
                return f"{seconds:g} s"
            case View(name=name):
                return name
            case Restore():
                return "a cut" if self._beat else ""
            case Usage() as usage:
                return f"{usage.role}: {usage.calls} calls, {usage.input_tokens + usage.output_tokens:,} tokens"
        return describe_change(self._play, change) or ""

    def _restore(self, snapshot: Restore, change: Change) -> None:
        """Set each seat's occupant and spending, and the current beat, to those in a `restore` event."""
        for role in self._seats:
            occupant = snapshot.seats.get(role)
            spent = snapshot.spending.get(role, Spending())
            if occupant != change.before.seats.get(role):
                self._seat(role, occupant)
            if snapshot.beat is not None:
                self._set(role, state="waiting", why="", calls=spent.calls, cost=spent.cost)
        if snapshot.beat is not None:
            self._begin_beat(snapshot.beat)
            self._cued_at = {}

    def _begin_beat(self, number: int) -> None:
        """Make this beat the current one, and forget what was said in the previous beat."""
        self._beat = self._play.beat_numbered.get(number)
        self._book = Book(self._play, self._beat)

    def _seat(self, role: str, occupant: Occupant | None) -> None:
        """Show a new occupant in a role's seat."""
        player = occupant.player if occupant else None
        self._set(role, tag=tag(occupant), player=player, guest_label=guest_label(occupant), thought=None)

    def _set(self, role: str, **changes: Any) -> None:
        """Change some fields of a role's seat. A role that the play does not have is ignored."""
        if role in self._seats:
            self._seats[role] = replace(self._seats[role], **changes)

    def _set_thinking(self, cued_at: dict[str, float]) -> None:
        """Show the roles in `cued_at` as thinking and the rest as waiting, except any delayed, retrying or gone.

        `cued_at` has the timestamp of each role's cue.
        """
        self._cued_at = cued_at
        for role, seat in self._seats.items():
            if seat.state in ("waiting", "thinking"):
                self._set(role, state="thinking" if role in cued_at else "waiting")

    def _book_for(self, act: Act) -> Book:
        """Return the current beat's book, or a blank one if the act is out of turn or the beat has no lines."""
        in_turn = self._beat and self._beat.lines and act.role in self._beat.roles
        return self._book if in_turn else Book(self._play, None)
