"""Give each event of a log its clips, in theatre time: the seconds of playback at which a viewer sees them.

An actor's thinking shrinks to a short pause, and a burst of lines stretches to reading speed.

A timeline only grows. Each event is scheduled from what came before it alone, and never earlier than a live viewer
could already have watched, so every prefix of a log gives a prefix of its timeline.
"""

from collections import Counter
from dataclasses import dataclass, replace

from stage_server.log.events import (
    Card,
    Cue,
    Curtain,
    Event,
    Missed,
    Pause,
    Restore,
    SceneChange,
    Shot,
    Silence,
    Title,
    View,
)
from stage_server.log.fold import Change, FoldedEvent
from stage_server.log.player_names import tag
from stage_server.log.state import Act, State
from stage_server.play.model import Play
from stage_server.play.postures import posture_after
from stage_server.timeline.audience import Audience
from stage_server.timeline.backstage import Backstage
from stage_server.timeline.blocking import LAST_STEPS, Blocking, Horizon
from stage_server.timeline.clips import (
    BodyClip,
    CardClip,
    Clip,
    CurtainClip,
    LightsClip,
    Pose,
    PropClip,
    SceneClip,
    SilenceClip,
    ViewClip,
    WordsClip,
)
from stage_server.timeline.listeners import Listeners
from stage_server.timeline.positions import WINGS, free_spot, pose_of, squeezed_spot, toward, turns_toward_speaker
from stage_server.timeline.shots import Camera
from stage_server.timeline.speakers import chorus_of, speakers_name
from stage_server.timeline.speech_layout import Page, card_rows, paginate
from stage_server.timeline.timings import CONTACT, STAGGER, TIMINGS, TURN, Timing
from stage_server.timeline.titles import Titles

BURST = 1.0
"""How close together two events must be, in seconds by the log's clock, to overlap on stage.

A live viewer lags by more than this.
"""

# Lengths, in seconds.
_TITLE = 2.6
"""The fewest seconds for which the play's title shows before the curtain first rises."""
_CURTAIN = 1.9
_APPLAUSE = 3.2
_SILENCE = 3.4
_BREATH = 0.38
"""The seconds of pause between one speaker and the next."""
_SPLICE = 0.44
"""The seconds for which the lights dim to hide a join in a cut. They are darkest half way through."""
_LIGHTS = 0.25
_IN_THE_DARK = 1.4
"""The seconds for which nothing happens once the lights have gone out."""

_WALKING_SPEED = 34.0
"""How fast a puppet walks, in hundredths of the stage's width a second."""
_EDITS = {kind.tool for kind in (Card, View, Restore, Shot, Title)}
"""The `tool` names of the events that cutting adds to a log. Their timestamps say nothing of when they are shown."""
_BUBBLES = {"heckle": (56, 2), "whisper": (48, 2)}
_BUBBLE = (56, 4)
"""The most columns and rows of text in a speech bubble, unless `_BUBBLES` has a size for that kind of speech."""


@dataclass(frozen=True)
class Entry:
    """What one event adds to the timeline: its clips, its time, and a line that describes it."""

    t: float
    """When the event is shown, in seconds of playback."""
    clips: list[Clip]
    shown: bool
    """Whether the event shows anything on the stage. False if it appears only in the backstage view."""
    line: str
    """A one-line description of the event, for the backstage view's list of events. It may be empty."""
    firm: float
    """The playback time, in seconds, up to which the timeline is settled: no later event can start before it."""
    end: float
    """The playback time, in seconds, at which all clips so far are over, but for those that take no time of their own.

    A later event can start before it only if it was logged within `BURST` seconds of the last event that was shown.
    """


class Timeline:
    """Turns a take's events into timed clips, one event at a time, in the order of its log."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._backstage = Backstage(play)
        self._audience = Audience()
        self._camera = Camera(play)
        self._titles = Titles()
        self._poses = {role: pose_of(body) for role, body in State.before(play).bodies.items()}
        self._find_spot = squeezed_spot if play.squeezes_in else free_spot
        self._blocking = Blocking(self._poses, {name: puppet.width for name, puppet in play.puppets.items()})
        self._listeners = Listeners(play)
        self._clips: list[Clip] = []
        self._firm = self._end = 0.0  # as in `Entry`
        self._business_at = self._speech_at = 0.0  # the earliest that the next business, or speech, may start
        self._busy_until: dict[str, float] = {}
        self._deaths: Counter[str] = Counter()
        self._facing_on_purpose: set[str] = set()
        self._curtain_up = self._card_up = False
        self._last_shown = 0.0  # the timestamp, in Unix seconds, of the last event that showed anything on stage
        self._darkest_at = 0.0  # the middle of the last dip of the lights
        self._last_speech: Event | None = None
        self._read_at = 0.0  # when the last speech has been read

    def add(self, folded: FoldedEvent) -> Entry:
        """Schedule the log's next event, and return its clips and its playback time."""
        event, changes = folded.event, folded.changes
        self._clips = []
        clock = event.timestamp.timestamp()
        if abs(clock - self._last_shown) > BURST and event.tool not in _EDITS:
            self._firm = self._end
        t = earliest = self._firm
        for change in changes:
            self._show(change, event)
        shown = bool(self._clips)
        bubbles = [clip for clip in self._clips if isinstance(clip, WordsClip)]
        if shown:
            self._last_shown = clock
            t = bubbles[0].t if bubbles else self._clips[0].t
        if event.tool in _EDITS:
            if not shown:
                self._firm = self._end
            t = self._firm
        backstage_clips = [clip for change in changes for clip in self._backstage.add(change, t, event, bubbles)]
        line = self._backstage.line(changes[-1]) if changes else ""
        self._clips = self._blocking.add(self._clips, Horizon(self._firm, self._speech_at, self._end), folded.after)
        self._clips = self._listeners.add(folded, self._clips, self._blocking.poses, self._end)
        reactions = self._audience.add(folded, self._clips, self._firm)
        shots = self._camera.add(folded.happening, self._clips, earliest, event.edited.shot if event.edited else None)
        titles = self._titles.add(folded.happening, self._clips)
        return Entry(
            t, [*self._clips, *reactions, *shots, *titles, *backstage_clips], shown, line, self._firm, self._end
        )

    def _add_clip(self, clip: Clip) -> None:
        """Add a clip to the current event, rounded to milliseconds, and move `_firm` and `_end` on to cover it."""
        self._clips.append(replace(clip, t=round(clip.t, 3), dur=round(clip.dur, 3)))
        self._firm = max(self._firm, round(clip.t, 3))
        self._end = max(self._end, round(clip.t + clip.dur, 3))

    def _hold_until(self, until: float) -> None:
        """Let no further speech or movement start until the time `until` has come and every clip so far is over."""
        self._business_at = self._speech_at = self._end = round(max(self._end, until), 3)

    def _show(self, change: Change, event: Event) -> None:
        """Add the clips that show one thing that an event did, such as an act, a curtain or a change of scene."""
        match change.happening:
            case Act(tool="react"):
                pass  # it takes no time, and `Audience` shows it
            case Act() as act:
                self._remove_card()
                self._curtain(up=True)
                if act.text:
                    self._speak(act, change, event)
                elif act.tool == "pause":
                    self._pause(act.duration or 0)
                elif act.tool == "lights":
                    self._lights(change, self._end, _LIGHTS)
                else:
                    self._business(act, change)
            case Curtain(state=state, cause=cause):
                if cause is None:
                    self._remove_card()
                if not self._card_up:  # a film that ends on a card has ended
                    self._curtain(up=state == "up", final=cause is not None)
            case SceneChange():
                appears = change.after.on_stage().keys() - change.before.on_stage().keys()
                self._set_stage(change, self._dip() if appears and self._curtain_up else self._end)
            case Restore():
                self._splice(change)
            case Card(text=text, seconds=seconds, credits=credits):
                self._add_clip(CardClip("card", self._dip(), seconds, card_rows(text), credits))
                self._card_up = True
                self._hold_until(self._end)
            case Pause(seconds=seconds):
                self._pause(seconds)
            case View(name=name):
                self._add_clip(ViewClip("view", self._dip(), 0, name))
            case Silence(roles=roles, whisper=whisper):
                self._remove_card()
                self._silence(roles, whisper)
            case Missed():
                self._silence([], None, _SILENCE / 2)
            case Cue():
                self._facing_on_purpose.clear()

    def _pause(self, seconds: float) -> None:
        """Let nothing happen for so many seconds, once all so far is over."""
        self._add_clip(Clip("pause", self._end, seconds))
        self._hold_until(self._end)

    def _lights(self, change: Change, t: float, dur: float) -> None:
        """Put the lights out or on at `t`, if `change` does so. If it is done in sight, the dark is given a moment."""
        if change.after.dark != change.before.dark:
            self._add_clip(LightsClip("lights", t, dur, change.after.dark))
            if dur:
                self._hold_until(self._end + (_IN_THE_DARK if change.after.dark else 0))

    def _curtain(self, *, up: bool, final: bool = False) -> None:
        """Raise or lower the curtain, if it is not so already. A final curtain always gets a clip, and applause."""
        if up == self._curtain_up and not final:
            return
        t = max(self._end + _BREATH, _TITLE) if up else self._end + _BREATH
        dur = _CURTAIN if up != self._curtain_up else 0.0
        self._add_clip(CurtainClip("curtain", t, dur, up, final))
        self._curtain_up = up
        self._hold_until(t + _CURTAIN + (_APPLAUSE if final else 0))

    def _dip(self) -> float:
        """Dim the lights briefly to hide a jump in the picture, and return the time at which to make the jump.

        Jumps with nothing shown between them share one dimming.
        """
        last_dip_over = self._darkest_at + _SPLICE / 2 + 0.002 if self._darkest_at else 0
        if self._end > last_dip_over:
            self._add_clip(Clip("splice", self._end + _BREATH / 2, _SPLICE))
            self._darkest_at = round(self._end - _SPLICE / 2, 3)
        self._hold_until(self._end)
        return max(self._darkest_at, self._firm)

    def _remove_card(self) -> None:
        """Take away the title card, if one is showing, while the lights dim."""
        if self._card_up:
            self._add_clip(CardClip("card", self._dip(), 0, []))
            self._card_up = False

    def _splice(self, change: Change) -> None:
        """Show a `restore` event, such as starts a piece of a cut, by jumping the stage to the state that it gives.

        The lights dim over the jump, unless the stage already looks the same or the curtain hides it.
        """
        before, after = change.before, change.after
        self._last_speech = None
        self._hold_until(self._end)
        self._remove_card()
        same = after.curtain_up == self._curtain_up and after.look() == before.look()
        t = self._end if same or not (after.curtain_up or self._curtain_up) else self._dip()
        if after.curtain_up != self._curtain_up:
            self._add_clip(CurtainClip("curtain", t, 0, after.curtain_up))
            self._curtain_up = after.curtain_up
        self._set_stage(change, t)

    def _set_stage(self, change: Change, t: float) -> None:
        """Put the backdrop, the puppets and the props in their new places at `t`, with no movement."""
        before, after = change.before, change.after
        if after.scene is not None and (after.scene, after.backdrop) != (before.scene, before.backdrop):
            self._add_clip(SceneClip("scene", t, 0, after.scene, after.backdrop))
        self._lights(change, t, 0)
        placed: list[Pose] = []
        for role, body in after.bodies.items():
            if body != before.bodies[role]:
                pose = pose_of(body)
                self._poses[role] = replace(pose, x=self._find_spot(pose.x, pose.x, placed)) if pose.on else pose
                self._add_clip(BodyClip(f"body/{role}", t, 0, "cut", self._poses[role], self._poses[role]))
            if body.on:
                placed.append(self._poses[role])
        self._move_props(change, t, 0)

    def _move_props(self, change: Change, t: float, dur: float, *, thrown: bool = False) -> None:
        """Add a clip at time `t` for each prop whose place or state `change` alters."""
        for name, place in change.after.props.items():
            if place != change.before.props[name]:
                self._add_clip(PropClip(f"prop/{name}", t, dur, change.before.props[name], place, thrown))

    def _silence(self, roles: list[str], whisper: str | None, dur: float = _SILENCE) -> None:
        """Show `dur` seconds of waiting for roles that have not answered a cue, and any line whispered to them."""
        self._add_clip(SilenceClip("silence", self._end, dur, roles))
        if whisper:
            page = paginate(whisper, *_BUBBLES["whisper"], pace=1.3)[0]
            prompter = WordsClip(
                track="words",
                t=self._end,
                dur=0,
                kind="whisper",
                role="",
                puppet="",
                name="Prompter",
                tag="",
                emotion="neutral",
                x=50,
                rows=[],
                times=[],
                page=0,
                pages=1,
            )
            self._add_pages(prompter, [page])
        self._hold_until(self._end)

    def _speak(self, act: Act, change: Change, event: Event) -> None:
        """Schedule a speech's bubbles for when the previous speech has been read, and turn listeners to the speaker."""
        last = self._last_speech
        if last and last.agent_id == act.role:
            pause = _BREATH / 3
        elif last and event.seen is not None and event.seen < last.event_id:
            pause = 0.0  # the speaker had not heard the last line, so does not pause after it
        else:
            pause = _BREATH
        t = max(self._firm, self._speech_at, self._read_at + pause)
        self._last_speech = event
        puppet = self._play.puppets[act.puppet_id]
        pose = self._poses.get(act.role)
        if pose and act.tool == "say" and not act.where:
            for role, turned in turns_toward_speaker(self._poses, act.role).items():
                if role not in self._facing_on_purpose and self._busy_until.get(role, 0) <= t:
                    self._add_body_clip(role, "turn", turned, t, TURN)
        bubble = WordsClip(
            track="words",
            t=t,
            dur=0,
            kind=act.tool,
            role=act.role,
            puppet=act.puppet_id,
            name=speakers_name(self._play, act),
            tag=tag(change.after.seats.get(act.role)),
            emotion=act.emotion or "neutral",
            x=pose.x if pose else 50,
            rows=[],
            times=[],
            page=0,
            pages=0,
            off=bool(act.where),
            chorus=chorus_of(act, self._poses),
        )
        pages = paginate(act.text or "", *_BUBBLES.get(act.tool, _BUBBLE), pace=puppet.pace)
        if pages and event.edited:
            pages[-1] = replace(pages[-1], read=pages[-1].read + event.edited.hold)
        self._add_pages(bubble, pages)

    def _add_pages(self, bubble: WordsClip, pages: list[Page]) -> None:
        """Add a copy of `bubble` for each page (bubbleful) of a speech, each starting when the last has been read."""
        t = bubble.t
        for number, page in enumerate(pages):
            self._add_clip(
                replace(bubble, t=t, dur=page.read, rows=page.rows, times=page.times, page=number, pages=len(pages))
            )
            self._firm = round(t + page.typed, 3)
            t += page.read
        self._read_at = t
        self._business_at = max(self._firm, t - 0.7)

    def _business(self, act: Act, change: Change) -> None:
        """Schedule an entrance, exit, move, turn, gesture or use of a prop. A puppet first gets up if it must."""
        role = act.role
        was = self._poses[role]
        travels = act.tool in ("enter", "exit", "move")
        if (was.dead and act.type not in (None, "die", "rise")) or (travels and (was.dead or was.posture)):
            was = replace(was, dead=False, posture=None)
            self._perform(role, "rise", was)
        match act.tool:
            case "enter" if was.on and act.puppet_id != was.puppet:
                t = self._perform(role, "change", replace(was, puppet=act.puppet_id))
                self._move_props(change, t + TIMINGS["change"].dur / 2, 0)
                if act.x != change.before.bodies[role].x:
                    self._walk(act)
            case "enter" if not was.on:
                self._poses[role] = Pose(act.puppet_id, True, WINGS[act.side or "L"], act.y or 0, was.facing, False)
                self._move_props(change, self._earliest_start(role), 0)
                self._walk(act)
            case "enter" | "move" | "exit":
                self._walk(act)
            case "face":
                self._perform(role, "turn", replace(was, facing=act.direction or was.facing))
                self._facing_on_purpose.add(role)
            case "gesture":
                self._gesture(act, change)
            case "prop":
                self._handle_prop(act, change)

    def _handle_prop(self, act: Act, change: Change) -> None:
        """Turn a puppet toward where a prop is, or is going, and move the prop as the puppet reaches out."""
        role = act.role
        was = self._poses[role]
        place = change.before.props[act.prop_id or ""]
        other = self._poses.get(self._play.role_of.get(act.to or "") or place.holder or "")
        if act.x is not None:
            x = act.x
        elif other and other.on:
            x = other.x
        elif place.on_boards:
            x = place.x
        else:
            x = was.x
        if not was.dead and toward(was, x) != was.facing:
            self._perform(role, "turn", replace(was, facing=toward(was, x)))
        t = self._perform(role, "handle", self._poses[role])
        self._move_props(change, t + 0.2, 0.45)

    def _gesture(self, act: Act, change: Change) -> None:
        """Schedule a gesture. The puppet first turns to whoever it is aimed at, or for a kiss to the nearest.

        One that reaches its target waits until the target is still, and has it to itself. A hug turns it round too.
        """
        role = act.role
        was = self._poses[role]
        kind = act.type or ""
        others = self._others(role)
        target = self._play.role_of.get(act.to or "", "")
        facing = was.facing
        if target:
            facing = toward(was, self._poses[target].x)
        elif kind == "kiss" and others and role not in self._facing_on_purpose:
            facing = toward(was, min(others, key=lambda other: abs(other.x - was.x)).x)
        if facing != was.facing and not was.dead:
            was = replace(was, facing=facing)
            self._perform(role, "turn", was)
        touched = self._poses[target] if target and kind in CONTACT else None
        if touched:
            self._business_at = self._earliest_start(target)
            turned = replace(touched, facing=toward(touched, was.x))
            if kind == "hug" and turned != touched and not touched.dead and touched.posture != "sleep":
                self._perform(target, "turn", turned)
        timing = TIMINGS["die again" if kind == "die" and was.dead else kind]
        pose = replace(was, dead=kind == "die", posture=posture_after(was.posture, kind))
        t = self._perform(role, kind, pose, timing)
        assert isinstance(self._clips[-1], BodyClip)
        self._clips[-1] = replace(self._clips[-1], target=target, prop=act.prop_id or "")
        if kind == "die":
            self._deaths[role] += 1
        if touched:
            self._busy_until[target] = t + timing.dur
        if kind == "throw":  # the browser times the release and the flight by the thrower's own clip
            self._move_props(change, t, timing.dur, thrown=True)
        else:
            self._move_props(change, t + timing.dur * 0.3, 0.5)

    def _walk(self, act: Act) -> None:
        """Schedule a walk to the free spot nearest the act's `x`, or off the side of the stage if it has no `x`."""
        was = self._poses[act.role]
        x = WINGS[act.side or "L"] if act.x is None else self._find_spot(act.x, was.x, self._others(act.role))
        y = was.y if act.y is None else act.y
        dur = act.duration or max((abs(x - was.x) + abs(y - was.y) / 6) / _WALKING_SPEED, 0.45)
        arrived = Pose(was.puppet, act.tool != "exit", x, y, toward(was, x), False)
        self._facing_on_purpose.discard(act.role)
        self._perform(act.role, "walk", arrived, Timing(dur, min(dur, STAGGER * 1.5), max(dur - LAST_STEPS, 0)))

    def _others(self, role: str) -> list[Pose]:
        """List the poses (position, facing and so on) of every role on stage except this one."""
        return [pose for other, pose in self._poses.items() if other != role and pose.on]

    def _earliest_start(self, role: str) -> float:
        """Return the earliest playback time at which this role's next movement or gesture may start."""
        return max(self._firm, self._business_at, self._busy_until.get(role, 0))

    def _perform(self, role: str, kind: str, pose: Pose, timing: Timing | None = None) -> float:
        """Schedule a role's movement or gesture as early as possible, ending in `pose`, and return its start time."""
        timing = timing or TIMINGS[kind]
        t = self._earliest_start(role)
        self._add_body_clip(role, kind, pose, t, timing.dur)
        self._business_at = t + timing.business
        self._speech_at = max(self._speech_at, t + timing.speech)
        return t

    def _add_body_clip(self, role: str, kind: str, pose: Pose, t: float, dur: float) -> None:
        """Add the clip that takes a role's puppet to `pose`, and mark the role as busy until that ends."""
        self._add_clip(BodyClip(f"body/{role}", t, dur, kind, self._poses[role], pose, self._deaths[role]))
        self._poses[role] = pose
        self._busy_until[role] = t + dur
