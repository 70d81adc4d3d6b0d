"""The backstage tracks of a timeline: each seat's state and bill, and the script beside what was said."""

from dataclasses import replace
from typing import Any

from stage_server.log.describing import describe_act, describe_change
from stage_server.log.events import Card, Cue, Curtain, Open, Pause, Restore, Seat, Spending, Status, Usage, View
from stage_server.log.fold import Change
from stage_server.log.player_names import tag
from stage_server.log.state import Act
from stage_server.play.model import Beat, Play
from stage_server.text import one_line
from stage_server.timeline.clips import BookClip, Clip, SeatClip


class Backstage:
    def __init__(self, play: Play) -> None:
        self._play = play
        self._seats = {role: SeatClip(f"seat/{role}", 0, 0) for role in play.roles}
        self._cued_at: dict[str, float] = {}
        self._beat: Beat | None = None
        self._said: list[str] = []

    def add(self, change: Change, t: float, clock: float) -> list[Clip]:
        """`t` is theatre time, and `clock` the log's."""
        before, clips = dict(self._seats), []
        match change.happening:
            case Seat(role=role) as seat:
                self._set(role, tag=tag(seat), player=seat.player, state="waiting", thought=None)
            case Restore() as snapshot:
                self._restore(snapshot, change)
            case Cue(beat=number, roles=roles):
                self._beat, self._said = self._play.beat_numbered.get(number), []
                self._think(dict.fromkeys(roles, clock))
            case Curtain(cause=str()):
                self._think({})
            case Status(role=role, state=state, detail=detail):
                usual = "thinking" if role in self._cued_at else "waiting"
                why = one_line(detail) if state == "delayed" else ""
                self._set(role, state=state if state in ("delayed", "retrying", "gone") else usual, why=why)
            case Usage(role=role, calls=calls, cost=cost):
                self._set(role, calls=calls, cost=cost)
            case Act() as act:
                if act.role in self._cued_at:
                    self._set(act.role, state="waiting", thought=round(max(clock - self._cued_at.pop(act.role), 0), 1))
                clips += [self._book(act, t)] if act.text else []
        return [*clips, *(replace(seat, t=t) for role, seat in self._seats.items() if seat != before[role])]

    def line(self, change: Change) -> str:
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
            case Card(text=text):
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
        for role in self._seats:
            occupant, spent = snapshot.seats.get(role), snapshot.spending.get(role, Spending())
            if occupant != change.before.seats.get(role):
                self._set(role, tag=tag(occupant), player=occupant.player if occupant else "", thought=None)
            if snapshot.beat is not None:
                self._set(role, state="waiting", why="", calls=spent.calls, cost=spent.cost)
        if snapshot.beat is not None:
            self._beat, self._said, self._cued_at = self._play.beat_numbered.get(snapshot.beat), [], {}

    def _set(self, role: str, **changes: Any) -> None:
        if role in self._seats:
            self._seats[role] = replace(self._seats[role], **changes)

    def _think(self, cued_at: dict[str, float]) -> None:
        self._cued_at = cued_at
        for role, seat in self._seats.items():
            if seat.state in ("waiting", "thinking"):
                self._set(role, state="thinking" if role in cued_at else "waiting")

    def _book(self, act: Act, t: float) -> BookClip:
        speaker, beat = self._play.puppets[act.puppet_id].name, self._beat
        if beat is None or act.role not in beat.roles or not beat.lines:
            return BookClip("book", t, 0, None, [], speaker, [one_line(act.text or "")])
        self._said = [*self._said[-7:], one_line(act.text or "")]
        script = [one_line(step.text) for step in beat.steps if step.text]
        return BookClip("book", t, 0, beat.number, script, speaker, self._said)
