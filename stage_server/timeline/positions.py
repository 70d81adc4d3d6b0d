"""Work out the positions from which the schedule times its walks, and which way puppets turn.

The log has only where they were sent. A change here changes the times of stored takes: to change only where puppets are
shown, see `spacing.py`.
"""

from dataclasses import replace
from itertools import pairwise

from stage_server.log.state import Body, Side
from stage_server.timeline.clips import Pose

WINGS: dict[Side, float] = {"L": -30.0, "R": 130.0}
"""The `x` at which a puppet is out of sight on each side. The stage runs from 0 to 100."""
_GAP = 17.0
"""How far a puppet keeps from another that is standing, in hundredths of the stage's width."""
_GAP_FROM_THE_DEAD = 27.0
"""How far a puppet keeps from another that is lying dead, in hundredths of the stage's width."""
_A_HAIR = 1.0
"""The least distance at which one puppet can tell which side of it another is."""


def pose_of(body: Body) -> Pose:
    """Convert a role's logged position and state to a `Pose` for display. Off stage, it is put out of sight at left."""
    x = body.x if body.on else WINGS["L"]
    return Pose(body.puppet, body.on, x, body.y, body.facing, body.dead, body.posture)


def toward(pose: Pose, x: float) -> Side:
    """Return the side that a puppet must face to look at `x`. If it stands at `x`, it keeps its present facing."""
    if abs(x - pose.x) < _A_HAIR:
        return pose.facing
    return "R" if x > pose.x else "L"


def free_spot(x: float, coming_from: float, others: list[Pose]) -> float:
    """Find the position nearest to `x` that is clear of the other puppets, or the roomiest on a crowded stage.

    A tie goes to the position nearer `coming_from`, where the puppet starts.
    """
    gaps = [(other.x, _GAP_FROM_THE_DEAD if other.dead else _GAP) for other in others]
    ordered = sorted(at for at, _ in gaps)
    spots = [x, 0.0, 100.0, *(at + side * gap for at, gap in gaps for side in (-1, 1))]
    spots += [(left + right) / 2 for left, right in pairwise(ordered)]

    def worth(spot: float) -> tuple[float, float, float]:
        room = min([1.0, *(abs(spot - at) / gap for at, gap in gaps)])
        return round(room, 2), -round(abs(spot - x), 2), -abs(spot - coming_from)

    return max((spot for spot in spots if 0 <= spot <= 100), key=worth)


def squeezed_spot(x: float, coming_from: float, others: list[Pose]) -> float:
    """Return `x` however crowded it is, or if someone stands just there, a hair short of it.

    This keeps puppets in the order that the log has them in. They are spaced out only as they are shown.
    """
    if all(abs(other.x - x) >= _A_HAIR for other in others):
        return x
    return x - _A_HAIR if coming_from < x else x + _A_HAIR


def turns_toward_speaker(poses: dict[str, Pose], speaker: str) -> dict[str, Pose]:
    """Find the new pose of each role that must turn when someone speaks.

    Listeners turn toward the speaker, and a speaker with their back to everyone turns toward them.
    """
    present = {role: pose for role, pose in poses.items() if pose.on}
    speaking = present.pop(speaker)
    wanted = {role: replace(pose, facing=toward(pose, speaking.x)) for role, pose in present.items()}
    sides = {toward(speaking, pose.x) for pose in present.values()}
    if len(sides) == 1:
        wanted[speaker] = replace(speaking, facing=sides.pop())
    return {role: pose for role, pose in wanted.items() if pose.is_awake and pose != poses[role]}
