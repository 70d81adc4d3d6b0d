"""Adjust the puppets' scheduled movements for the sake of the picture: where they end, and when a walk sets off.

The schedule works out every time from its own positions, and never sees these. So nothing here can move a word, or
change how long a take runs.
"""

from dataclasses import replace

from stage_server.log.state import PropPlace, Side, State
from stage_server.timeline.clips import BodyClip, Clip, Pose, PropClip, WordsClip
from stage_server.timeline.positions import toward
from stage_server.timeline.scheduled import Scheduled
from stage_server.timeline.spacing import resting_place, standing_places
from stage_server.timeline.timings import BUBBLE_CLOSING, LAST_STEPS

MOST_OVERRUN = 0.4
"""The most seconds for which a movement may outlast all that is scheduled. The lights take longer to dim for a join."""
_QUICKEST_WALK = 0.28
_RUNNING_SPEED = 100.0
"""The fastest that a late walk goes if it can help it, in hundredths of the stage's width a second."""
_QUICKEST_GESTURE = 0.6
"""The least share of its usual length in which a late gesture is made."""
_EDGE = 5.0
"""A puppet that has walked this near the side of the stage has made way for others, and points at them."""
_SHUFFLE = 0.45
"""The seconds that a puppet takes to make room for another."""
_NEAR_ENOUGH = 1.5
"""How far from its place a puppet may be, in hundredths of the stage's width, without shuffling to it."""
_FAR_ASTRAY = 12.0
"""How far from its logged place a puppet may be shown before what it drops is moved along with it."""


class Blocking:
    """Follows a take's scheduled clips, and gives them as they are shown."""

    def __init__(self, poses: dict[str, Pose], widths: dict[str, float]) -> None:
        """Start from each role's pose. `widths` has each puppet's, where a person's is 1."""
        self._widths = widths
        self.poses = dict(poses)
        """How each role is shown, once its clips so far are over."""
        self._scheduled_poses = dict(poses)
        self._places = dict(poses)  # where each role belongs, which a busy one may not have reached
        self._free_at = dict.fromkeys(poses, 0.0)
        self._just_walked: set[str] = set()  # those who face as they do only because they walked that way
        self._bubble_down_at: dict[str, float] = {}
        self._props: dict[str, PropPlace] = {}  # by track, where each prop that has moved is shown

    def add(self, scheduled: Scheduled, state: State) -> list[Clip]:
        """Return one event's clips as they are shown, and after them those in which other puppets make room.

        `state` is the stage as the log has it after the event.
        """
        bodies = [clip for clip in scheduled.clips if isinstance(clip, BodyClip)]
        self._allot_places(bodies)
        shown: list[Clip] = []
        late = 0.0
        for clip in scheduled.clips:
            match clip:
                case BodyClip():
                    shown.append(self._move(clip, scheduled))
                    late = shown[-1].t - clip.t
                case PropClip():  # it keeps time with the hand that moves it
                    shown.append(replace(self._beside_handler(clip, bodies, state), t=self._prop_time(clip, late)))
                case WordsClip():
                    self._bubble_down_at[clip.role] = round(clip.t + clip.dur + BUBBLE_CLOSING, 3)
                    shown.append(replace(clip, x=self.poses[clip.role].x) if clip.role in self.poses else clip)
                case _:
                    shown.append(clip)
        if jumps := [clip.t for clip in bodies if clip.kind == "cut"]:
            return [*shown, *self._jump_to_places(jumps[0])]
        starts = [clip.t for clip in scheduled.clips if isinstance(clip, BodyClip | WordsClip)]
        return [*shown, *self._make_room(starts[0], scheduled)] if starts else shown

    def _beside_handler(self, clip: PropClip, bodies: list[BodyClip], state: State) -> PropClip:
        """Have a prop land by the puppet that drops it or is hit by it, if that is far from its logged place."""
        start, end = self._props.get(clip.track, clip.start), clip.end
        if end.on_boards and clip.start.on_boards and end.x == clip.start.x:
            end = end.model_copy(update={"x": start.x})
        elif end.on_boards and bodies and bodies[-1].kind != "cut":
            role = bodies[-1].target or bodies[-1].role
            astray = self.poses[role].x - state.bodies[role].x
            end = end.model_copy(update={"x": min(max(end.x + astray, 0), 100)}) if abs(astray) > _FAR_ASTRAY else end
        self._props[clip.track] = end
        return replace(clip, start=start, end=end)

    def _prop_time(self, clip: PropClip, late: float) -> float:
        """Return when a prop moves, if its handler is `late`. That is never before the prop's last move."""
        t = max(round(clip.t + late, 3), self._free_at.get(clip.track, 0))
        self._free_at[clip.track] = t
        return t

    def _allot_places(self, bodies: list[BodyClip]) -> None:
        """Decide where everyone belongs once these clips are over, if any of them takes up new room."""
        moving: dict[str, BodyClip] = {}
        for clip in bodies:
            self._scheduled_poses[clip.role] = clip.end
            place = self._places[clip.role]
            if clip.kind in ("walk", "cut"):
                place = clip.end
            self._places[clip.role] = replace(clip.end, x=place.x, y=place.y)
            if clip.end.on and (clip.kind in ("walk", "cut") or clip.start.dead != clip.end.dead):
                moving[clip.role] = clip
        if not moving:
            return
        present = {role: place for role, place in self._places.items() if place.on}
        falling = [role for role in moving if self._places[role].dead]
        present = {role: place for role, place in present.items() if role not in falling}
        for role in falling:
            present[role] = resting_place(self._places[role], list(present.values()))
        # The schedule turns puppets toward one another, so they must stand in the order that it has them in.
        living = [role for role in present if not present[role].dead]
        living.sort(key=lambda role: self._scheduled_poses[role].x)
        dead = [place for place in present.values() if place.dead]
        self._places |= present | standing_places(
            {role: present[role] for role in living}, set(moving), dead, self._widths
        )

    def _move(self, clip: BodyClip, scheduled: Scheduled) -> BodyClip:
        """Give a clip its shown poses and times. One that starts late is made brisker, so as to end when it was to."""
        role = clip.role
        start = self.poses[role]
        if not start.on:
            start = clip.start
        travels = clip.kind in ("walk", "cut") or clip.start.dead != clip.end.dead
        place = self._places[role] if travels else start
        end = replace(clip.end, x=place.x, y=place.y)
        if clip.kind == "rise" and not self._places[role].on:
            end = replace(end, x=start.x, y=start.y)
        if not clip.start.on and clip.kind == "walk":
            start = replace(start, y=end.y)
        if clip.kind == "point" and role in self._just_walked:
            end = replace(end, facing=_facing_inward(end))
        t = max(clip.t, self._free_at[role])
        until = clip.t + clip.dur
        least = clip.dur * _QUICKEST_GESTURE
        if clip.kind == "walk":
            t = max(t, self._bubble_down_at.get(role, 0) if end.on else max(self._bubble_down_at.values(), default=0))
            least = min(max(abs(end.x - start.x) / _RUNNING_SPEED, _QUICKEST_WALK), clip.dur)
            if end.on and not _in_sight_for_last_steps(start, end, until - t):
                until -= LAST_STEPS
        until = max(until, min(t + least, scheduled.end + MOST_OVERRUN), t)
        return self._show(replace(clip, t=t, dur=until - t, start=end if clip.kind == "cut" else start, end=end))

    def _show(self, clip: BodyClip) -> BodyClip:
        """Round a clip to milliseconds, and note where and when it leaves its role."""
        clip = replace(clip, t=round(clip.t, 3), dur=round(clip.dur, 3))
        self.poses[clip.role] = clip.end
        self._just_walked.discard(clip.role)
        if clip.kind == "walk":
            self._just_walked.add(clip.role)
        self._free_at[clip.role] = round(clip.t + clip.dur, 3)
        return clip

    def _out_of_place(self) -> dict[str, Pose]:
        """Find the roles on stage that are not where they belong, each with its pose once it is there."""
        return {
            role: replace(pose, x=place.x, y=place.y)
            for role, pose in self.poses.items()
            if pose.on and abs((place := self._places[role]).x - pose.x) + abs(place.y - pose.y) / 6 > _NEAR_ENOUGH
        }

    def _jump_to_places(self, t: float) -> list[BodyClip]:
        """Put in their places, along with a jump at `t`, the puppets that the jump itself does not move."""
        return [
            self._show(BodyClip(f"body/{role}", max(t, self._free_at[role]), 0, "cut", pose, pose))
            for role, pose in self._out_of_place().items()
        ]

    def _make_room(self, earliest: float, scheduled: Scheduled) -> list[BodyClip]:
        """Shuffle to its place each puppet that can set off before the next speech could start. The rest wait."""
        shuffles = []
        for role, pose in self._out_of_place().items():
            t = max(earliest, self._free_at[role], self._bubble_down_at.get(role, 0))
            if t <= max(scheduled.firm, scheduled.speech_at) and t + _SHUFFLE <= scheduled.end:
                shuffles.append(self._show(BodyClip(f"body/{role}", t, _SHUFFLE, "walk", self.poses[role], pose)))
        return shuffles


def _facing_inward(pose: Pose) -> Side:
    """Return the side to face: the stage, for a puppet at its very edge, and otherwise as it is."""
    return pose.facing if _EDGE < pose.x < 100 - _EDGE else toward(pose, 50)


def _in_sight_for_last_steps(start: Pose, end: Pose, dur: float) -> bool:
    """Whether a walk of `dur` seconds is clear of the wings by the time that a speech may start."""
    x = end.x + (start.x - end.x) * LAST_STEPS / max(dur, LAST_STEPS)
    return 0 <= x <= 100
