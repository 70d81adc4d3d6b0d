"""Theatre time: what starts when. Thinking shrinks to a breath, and a burst of lines stretches to reading speed.

A timeline only grows. Each event is scheduled from what came before it alone, and never earlier than a live viewer
could already have watched, so every prefix of a log gives a prefix of its timeline.
"""

from collections import Counter
from dataclasses import dataclass, replace

from stage_server.log.events import Card, Cue, Curtain, Event, Missed, Pause, Restore, SceneChange, Silence, View
from stage_server.log.fold import Change, FoldedEvent
from stage_server.log.player_names import tag
from stage_server.log.state import Act, State
from stage_server.play.model import Play
from stage_server.timeline.backstage import Backstage
from stage_server.timeline.clips import (
    BodyClip,
    CardClip,
    Clip,
    CurtainClip,
    Pose,
    PropClip,
    SceneClip,
    SilenceClip,
    ViewClip,
    WordsClip,
)
from stage_server.timeline.positions import WINGS, attending, free_spot, pose_of, toward
from stage_server.timeline.speech_layout import Page, card_rows, paginate

BURST = 1.0
"""Seconds by the log's clock. Only events this close together may overlap on stage: a live viewer lags by more."""

_TITLE = 2.6
_CURTAIN = 1.9
_APPLAUSE = 3.2
_SILENCE = 3.4
_BREATH = 0.38
_TURN = 0.24
_SPLICE = 0.44
"""The lights dip over a cut, and are lowest half way."""
_STAGGER = 0.3
_WALKING_SPEED = 34.0
_EDITS = {kind.tool for kind in (Card, View, Restore)}
_BUBBLES = {"heckle": (56, 2), "whisper": (48, 2)}
_BUBBLE = (56, 4)
"""Columns and rows."""


@dataclass(frozen=True)
class _Timing:
    dur: float
    business: float = _STAGGER
    """How long before someone else's business may start."""
    speech: float = 0.4
    """How long before anyone may speak."""


_TIMINGS = {
    "bow": _Timing(1.7, 0.08, 1.5),
    "point": _Timing(1.7, 0.5, 0.45),
    "cower": _Timing(1.7, 0.4, 1.0),
    "die": _Timing(3.4, 3.4, 3.5),
    "die again": _Timing(1.5, 1.5, 1.5),
    "rise": _Timing(0.9, 0.6, 0.8),
    "roar": _Timing(2.1, 1.1, 2.1),
    "stab": _Timing(2.0, 2.0, 1.9),
    "kiss": _Timing(2.0, 0.15, 2.0),
    "dance": _Timing(5.6, 0.0, 5.6),
    "handle": _Timing(0.7, 0.5, 0.6),
    "change": _Timing(0.8, 0.6, 0.8),
    "turn": _Timing(_TURN, 0.0, 0.2),
}


@dataclass(frozen=True)
class Entry:
    """What one event adds."""

    t: float
    clips: list[Clip]
    shown: bool
    """Whether anything happens on stage, and not just backstage."""
    line: str
    """The event in words."""
    firm: float
    """No later event starts before this."""
    end: float
    """No later event starts before this either, unless it comes within `BURST` of the last one that was shown."""


class Timeline:
    def __init__(self, play: Play) -> None:
        self._play = play
        self._backstage = Backstage(play)
        self._poses = {role: pose_of(body) for role, body in State.before(play).bodies.items()}
        self._clips: list[Clip] = []
        self._firm = self._end = self._business_at = self._speech_at = 0.0
        self._busy: dict[str, float] = {}
        self._deaths: Counter[str] = Counter()
        self._facing_on_purpose: set[str] = set()
        self._curtain_up = self._card_up = False
        self._last_shown = self._dipped = 0.0
        self._last_speech: Event | None = None
        self._read_at = 0.0

    def add(self, folded: FoldedEvent) -> Entry:
        """Schedule the next event, and return what it adds."""
        event, changes = folded.event, folded.changes
        self._clips = []
        clock = event.timestamp.timestamp()
        if abs(clock - self._last_shown) > BURST and event.tool not in _EDITS:
            self._firm = self._end
        t = self._firm
        for change in changes:
            self._show(change, event)
        if shown := bool(self._clips):
            self._last_shown = clock
            t = next((clip.t for clip in self._clips if isinstance(clip, WordsClip)), self._clips[0].t)
        if event.tool in _EDITS:
            t = self._firm = self._firm if shown else self._end
        behind = [clip for change in changes for clip in self._backstage.add(change, t, clock)]
        line = self._backstage.line(changes[-1]) if changes else ""
        return Entry(t, self._clips + behind, shown, line, self._firm, self._end)

    def _put(self, clip: Clip) -> None:
        self._clips.append(replace(clip, t=round(clip.t, 3), dur=round(clip.dur, 3)))
        self._firm = max(self._firm, round(clip.t, 3))
        self._end = max(self._end, round(clip.t + clip.dur, 3))

    def _all_wait(self, until: float) -> None:
        self._business_at = self._speech_at = self._end = round(max(self._end, until), 3)

    def _show(self, change: Change, event: Event) -> None:
        match change.happening:
            case Act() as act:
                self._uncover()
                self._curtain(up=True)
                if act.text:
                    self._speak(act, change, event)
                else:
                    self._business(act, change)
            case Curtain(state=state, cause=cause):
                if cause is None:
                    self._uncover()
                if not self._card_up:  # a film that ends on a card has ended
                    self._curtain(up=state == "up", final=cause is not None)
            case SceneChange():
                self._set_stage(change, self._end)
            case Restore():
                self._splice(change)
            case Card(text=text, seconds=seconds, credits=credits):
                self._put(CardClip("card", self._dip(), seconds, card_rows(text), credits))
                self._card_up = True
                self._all_wait(self._end)
            case Pause(seconds=seconds):
                self._put(Clip("pause", self._end, seconds))
                self._all_wait(self._end)
            case View(name=name):
                self._put(ViewClip("view", self._dip(), 0, name))
            case Silence(roles=roles, whisper=whisper):
                self._uncover()
                self._silence(roles, whisper)
            case Missed():
                self._silence([], None, _SILENCE / 2)
            case Cue():
                self._facing_on_purpose.clear()

    def _curtain(self, *, up: bool, final: bool = False) -> None:
        if up == self._curtain_up and not final:
            return
        t = max(self._end + _BREATH, _TITLE) if up else self._end + _BREATH
        self._put(CurtainClip("curtain", t, _CURTAIN * (up != self._curtain_up), up, final))
        self._curtain_up = up
        self._all_wait(t + _CURTAIN + _APPLAUSE * final)

    def _dip(self) -> float:
        """The moment at which the picture may jump. Jumps with nothing between them share one dip."""
        if self._end > (self._dipped and self._dipped + _SPLICE / 2 + 0.002):
            self._put(Clip("splice", self._end + _BREATH / 2, _SPLICE))
            self._dipped = round(self._end - _SPLICE / 2, 3)
        self._all_wait(self._end)
        return max(self._dipped, self._firm)

    def _uncover(self) -> None:
        if self._card_up:
            self._put(CardClip("card", self._dip(), 0, []))
            self._card_up = False

    def _splice(self, change: Change) -> None:
        """A piece of a cut opens cold. If the stage already looks as it should, the join cannot be seen."""
        before, after = change.before, change.after
        self._last_speech = None
        self._all_wait(self._end)
        self._uncover()
        same = after.curtain_up == self._curtain_up and after.look() == before.look()
        t = self._end if same or not (after.curtain_up or self._curtain_up) else self._dip()
        if after.curtain_up != self._curtain_up:
            self._put(CurtainClip("curtain", t, 0, after.curtain_up))
            self._curtain_up = after.curtain_up
        self._set_stage(change, t)

    def _set_stage(self, change: Change, t: float) -> None:
        before, after = change.before, change.after
        if after.scene is not None and (after.scene, after.backdrop) != (before.scene, before.backdrop):
            self._put(SceneClip("scene", t, 0, after.scene, after.backdrop))
        placed: list[Pose] = []
        for role, body in after.bodies.items():
            if body != before.bodies[role]:
                pose = pose_of(body)
                self._poses[role] = replace(pose, x=free_spot(pose.x, pose.x, placed)) if pose.on else pose
                self._put(BodyClip(f"body/{role}", t, 0, "cut", self._poses[role], self._poses[role]))
            placed += [self._poses[role]] if body.on else []
        self._props(change, t, 0)

    def _props(self, change: Change, t: float, dur: float) -> None:
        for name, place in change.after.props.items():
            if place != change.before.props[name]:
                self._put(PropClip(f"prop/{name}", t, dur, change.before.props[name], place))

    def _silence(self, roles: list[str], whisper: str | None, dur: float = _SILENCE) -> None:
        self._put(SilenceClip("silence", self._end, dur, roles))
        if whisper:
            page = paginate(whisper, *_BUBBLES["whisper"], pace=1.3)[0]
            prompter = WordsClip("words", self._end, 0, "whisper", "", "", "Prompter", "", "", 50, [], [], 0, 1)
            self._put_pages(prompter, [page])
        self._all_wait(self._end)

    def _speak(self, act: Act, change: Change, event: Event) -> None:
        last = self._last_speech
        stepped_on = last and last.agent_id != act.role and event.seen is not None and event.seen < last.event_id
        pause = 0.0 if stepped_on else _BREATH / 3 if last and last.agent_id == act.role else _BREATH
        t = max(self._firm, self._speech_at, self._read_at + pause)
        self._last_speech = event
        puppet, pose = self._play.puppets[act.puppet_id], self._poses.get(act.role)
        if pose and act.tool == "say":
            for role, turned in attending(self._poses, act.role).items():
                if role not in self._facing_on_purpose and self._busy.get(role, 0) <= t:
                    self._move(role, "turn", turned, t, _TURN)
        bubble = WordsClip(
            track="words",
            t=t,
            dur=0,
            kind=act.tool,
            role=act.role,
            puppet=act.puppet_id,
            name=puppet.name,
            tag=tag(change.after.seats.get(act.role)),
            emotion=act.emotion or "neutral",
            x=pose.x if pose else 50,
            rows=[],
            times=[],
            page=0,
            pages=0,
        )
        self._put_pages(bubble, paginate(act.text or "", *_BUBBLES.get(act.tool, _BUBBLE), pace=puppet.pace))

    def _put_pages(self, bubble: WordsClip, pages: list[Page]) -> None:
        t = bubble.t
        for number, page in enumerate(pages):
            self._put(
                replace(bubble, t=t, dur=page.read, rows=page.rows, times=page.times, page=number, pages=len(pages))
            )
            self._firm = round(t + page.typed, 3)
            t += page.read
        self._read_at = t
        self._business_at = max(self._firm, t - 0.7)

    def _business(self, act: Act, change: Change) -> None:
        role, was = act.role, self._poses[act.role]
        if was.dead and act.tool in ("enter", "exit", "move", "gesture") and act.type not in ("die", "rise"):
            self._perform(role, "rise", was := replace(was, dead=False))
        match act.tool:
            case "enter" if was.on and act.puppet_id != was.puppet:
                t = self._perform(role, "change", replace(was, puppet=act.puppet_id))
                self._props(change, t + _TIMINGS["change"].dur / 2, 0)
                if act.x != change.before.bodies[role].x:
                    self._walk(act)
            case "enter" if not was.on:
                self._poses[role] = Pose(act.puppet_id, True, WINGS[act.side or "L"], act.y or 0, was.facing, False)
                self._props(change, self._start_for(role), 0)
                self._walk(act)
            case "enter" | "move" | "exit":
                self._walk(act)
            case "face":
                self._perform(role, "turn", replace(was, facing=act.direction or was.facing))
                self._facing_on_purpose.add(role)
            case "gesture":
                self._gesture(act, change)
            case "prop":
                place = change.before.props[act.prop_id or ""]
                other = self._poses.get(self._play.role_of.get(act.to or "") or place.holder or "")
                x = (
                    act.x
                    if act.x is not None
                    else other.x
                    if other and other.on
                    else place.x
                    if place.on_boards
                    else was.x
                )
                if not was.dead and toward(was, x) != was.facing:
                    self._perform(role, "turn", replace(was, facing=toward(was, x)))
                self._props(change, self._perform(role, "handle", self._poses[role]) + 0.2, 0.45)

    def _gesture(self, act: Act, change: Change) -> None:
        role, was, kind = act.role, self._poses[act.role], act.type or ""
        others = self._others(role)
        if kind == "kiss" and others and role not in self._facing_on_purpose:
            facing = toward(was, min(others, key=lambda other: abs(other.x - was.x)).x)
            if facing != was.facing:
                self._perform(role, "turn", was := replace(was, facing=facing))
        timing = _TIMINGS["die again" if kind == "die" and was.dead else kind]
        t = self._perform(role, kind, replace(was, dead=kind == "die"), timing)
        self._deaths[role] += kind == "die"
        self._props(change, t + timing.dur * 0.3, 0.5)

    def _walk(self, act: Act) -> None:
        was = self._poses[act.role]
        x = WINGS[act.side or "L"] if act.x is None else free_spot(act.x, was.x, self._others(act.role))
        y = was.y if act.y is None else act.y
        dur = act.duration or max((abs(x - was.x) + abs(y - was.y) / 6) / _WALKING_SPEED, 0.45)
        arrived = Pose(was.puppet, act.tool != "exit", x, y, toward(was, x), False)
        self._facing_on_purpose.discard(act.role)
        self._perform(act.role, "walk", arrived, _Timing(dur, min(dur, _STAGGER * 1.5), max(dur - 0.35, 0)))

    def _others(self, role: str) -> list[Pose]:
        return [pose for other, pose in self._poses.items() if other != role and pose.on]

    def _start_for(self, role: str) -> float:
        return max(self._firm, self._business_at, self._busy.get(role, 0))

    def _perform(self, role: str, kind: str, pose: Pose, timing: _Timing | None = None) -> float:
        timing, t = timing or _TIMINGS[kind], self._start_for(role)
        self._move(role, kind, pose, t, timing.dur)
        self._business_at = t + timing.business
        self._speech_at = max(self._speech_at, t + timing.speech)
        return t

    def _move(self, role: str, kind: str, pose: Pose, t: float, dur: float) -> None:
        self._put(BodyClip(f"body/{role}", t, dur, kind, self._poses[role], pose, self._deaths[role]))
        self._poses[role], self._busy[role] = pose, t + dur
