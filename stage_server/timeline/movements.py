"""Schedule what puppets do besides speaking: their walks, turns and gestures, and the props that they handle."""

from collections import Counter
from dataclasses import replace

from stage_server.log.fold import Change
from stage_server.log.state import Act, State
from stage_server.play.model import Play
from stage_server.play.postures import posture_after
from stage_server.timeline.clips import BodyClip, Pose, PropClip
from stage_server.timeline.positions import WINGS, free_spot, pose_of, squeezed_spot, toward, turns_toward_speaker
from stage_server.timeline.scheduled import Scheduled
from stage_server.timeline.timings import CONTACT, LAST_STEPS, STAGGER, TIMINGS, TURN, Timing

_WALKING_SPEED = 34.0
"""How fast a puppet walks, in hundredths of the stage's width a second."""


class Movements:
    """Follows where each puppet is, and adds the clips that move puppets and props."""

    def __init__(self, play: Play, scheduled: Scheduled) -> None:
        self._play = play
        self._scheduled = scheduled
        self.poses = {role: pose_of(body) for role, body in State.before(play).bodies.items()}
        """Each role's pose, once its clips so far are over."""
        self._find_spot = squeezed_spot if play.squeezes_in else free_spot
        self._busy_until: dict[str, float] = {}
        self._deaths: Counter[str] = Counter()
        self._facing_on_purpose: set[str] = set()

    def add(self, act: Act, change: Change) -> None:
        """Schedule an entrance, exit, move, turn, gesture or use of a prop. A puppet first gets up if it must."""
        role = act.role
        was = self.poses[role]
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
                self.poses[role] = Pose(act.puppet_id, True, WINGS[act.side or "L"], act.y or 0, was.facing, False)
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

    def jump(self, change: Change, t: float) -> None:
        """Put the puppets and the props in their new places at `t`, with no movement."""
        placed: list[Pose] = []
        for role, body in change.after.bodies.items():
            if body != change.before.bodies[role]:
                pose = pose_of(body)
                self.poses[role] = replace(pose, x=self._find_spot(pose.x, pose.x, placed)) if pose.on else pose
                self._scheduled.add(BodyClip(f"body/{role}", t, 0, "cut", self.poses[role], self.poses[role]))
            if body.on:
                placed.append(self.poses[role])
        self._move_props(change, t, 0)

    def turn_to_speaker(self, speaker: str, t: float) -> None:
        """Turn a speaker and the listeners toward each other at `t`, but for any that is busy or chose how to face."""
        for role, turned in turns_toward_speaker(self.poses, speaker).items():
            if role not in self._facing_on_purpose and self._busy_until.get(role, 0) <= t:
                self._add_body_clip(role, "turn", turned, t, TURN)

    def begin_beat(self) -> None:
        """Let those who chose how to face in the last beat be turned toward a speaker again."""
        self._facing_on_purpose.clear()

    def _handle_prop(self, act: Act, change: Change) -> None:
        """Turn a puppet toward where a prop is, or is going, and move the prop as the puppet reaches out."""
        role = act.role
        was = self.poses[role]
        place = change.before.props[act.prop_id or ""]
        other = self.poses.get(self._play.role_of.get(act.to or "") or place.holder or "")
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
        t = self._perform(role, "handle", self.poses[role])
        self._move_props(change, t + 0.2, 0.45)

    def _gesture(self, act: Act, change: Change) -> None:
        """Schedule a gesture. The puppet first turns to whoever it is aimed at, or for a kiss to the nearest.

        One that reaches its target waits until the target is still, and has it to itself. A hug turns it round too.
        """
        role = act.role
        was = self.poses[role]
        kind = act.type or ""
        others = self._others(role)
        target = self._play.role_of.get(act.to or "", "")
        facing = was.facing
        if target:
            facing = toward(was, self.poses[target].x)
        elif kind == "kiss" and others and role not in self._facing_on_purpose:
            facing = toward(was, min(others, key=lambda other: abs(other.x - was.x)).x)
        if facing != was.facing and not was.dead:
            was = replace(was, facing=facing)
            self._perform(role, "turn", was)
        touched = self.poses[target] if target and kind in CONTACT else None
        if touched:
            self._scheduled.business_at = self._earliest_start(target)
            turned = replace(touched, facing=toward(touched, was.x))
            if kind == "hug" and turned != touched and touched.is_awake:
                self._perform(target, "turn", turned)
        timing = TIMINGS["die again" if kind == "die" and was.dead else kind]
        pose = replace(was, dead=kind == "die", posture=posture_after(was.posture, kind))
        t = self._perform(role, kind, pose, timing)
        assert isinstance(self._scheduled.clips[-1], BodyClip)
        self._scheduled.clips[-1] = replace(self._scheduled.clips[-1], target=target, prop=act.prop_id or "")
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
        was = self.poses[act.role]
        x = WINGS[act.side or "L"] if act.x is None else self._find_spot(act.x, was.x, self._others(act.role))
        y = was.y if act.y is None else act.y
        dur = act.duration or max((abs(x - was.x) + abs(y - was.y) / 6) / _WALKING_SPEED, 0.45)
        arrived = Pose(was.puppet, act.tool != "exit", x, y, toward(was, x), False)
        self._facing_on_purpose.discard(act.role)
        self._perform(act.role, "walk", arrived, Timing(dur, min(dur, STAGGER * 1.5), max(dur - LAST_STEPS, 0)))

    def _move_props(self, change: Change, t: float, dur: float, *, thrown: bool = False) -> None:
        """Add a clip at time `t` for each prop whose place or state `change` alters."""
        for name, place in change.after.props.items():
            if place != change.before.props[name]:
                self._scheduled.add(PropClip(f"prop/{name}", t, dur, change.before.props[name], place, thrown))

    def _others(self, role: str) -> list[Pose]:
        """List the poses (position, facing and so on) of every role on stage except this one."""
        return [pose for other, pose in self.poses.items() if other != role and pose.on]

    def _earliest_start(self, role: str) -> float:
        """Return the earliest playback time at which this role's next movement or gesture may start."""
        return max(self._scheduled.firm, self._scheduled.business_at, self._busy_until.get(role, 0))

    def _perform(self, role: str, kind: str, pose: Pose, timing: Timing | None = None) -> float:
        """Schedule a role's movement or gesture as early as possible, ending in `pose`, and return its start time."""
        timing = timing or TIMINGS[kind]
        t = self._earliest_start(role)
        self._add_body_clip(role, kind, pose, t, timing.dur)
        self._scheduled.business_at = t + timing.business
        self._scheduled.speech_at = max(self._scheduled.speech_at, t + timing.speech)
        return t

    def _add_body_clip(self, role: str, kind: str, pose: Pose, t: float, dur: float) -> None:
        """Add the clip that takes a role's puppet to `pose`, and mark the role as busy until that ends."""
        self._scheduled.add(BodyClip(f"body/{role}", t, dur, kind, self.poses[role], pose, self._deaths[role]))
        self.poses[role] = pose
        self._busy_until[role] = t + dur
