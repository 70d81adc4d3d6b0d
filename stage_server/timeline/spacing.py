"""Space out the puppets as they are shown, across the stage and up it, so that no face is hidden.

Distances across are in hundredths of the stage's width, of which a puppet is 20 to 27.
"""

from dataclasses import dataclass, replace
from itertools import accumulate, pairwise, product

from stage_server.timeline.clips import Pose

_GAP = 21.0
"""How far apart two people stand, where there is room."""
_MOST_IN_ONE_ROW = 6
"""More than so many stand in two rows, so that each face at the back shows between two at the front."""
_ROWS = (0.0, 100.0)
_CLEAR_OF_A_BODY = 31.0
"""How far from the middle of a dead puppet another must stand to be clear of both its ends."""
_SIDESTEP = 6.0
"""The furthest that a puppet goes aside to be clear of a dead one. Any nearer, and it stands behind it."""
_BEHIND = 55.0
"""How much further back than a dead puppet another must be for both to be seen."""
_BODY_LENGTH = 47.0
_BODY_ROWS = (15.0, 15.0 + _BEHIND)
"""The depths at which the dead lie. The second is for when the first is full."""
_BODY_MARGIN = 12
"""How far from the side of the stage a puppet must fall for all of it to be in sight."""
_STANDING_FIRM = 1000.0
"""How many times more readily a puppet that is on the move gives way than one that stands."""


@dataclass
class _Huddle:
    """Neighbours who are as close as they may be, and so shift as one. Its pull is toward where its first would be."""

    count: int
    weight: float
    pull: float

    @property
    def x(self) -> float:
        """Where the first of them must stand for all to be as near as they can to where they wish to be."""
        return self.pull / self.weight


def standing_places(
    line: dict[str, Pose], moving: set[str], dead: list[Pose], widths: dict[str, float]
) -> dict[str, Pose]:
    """Give each living puppet a place near the one it has in `line`, which lists them from left to right.

    Their order is kept. Those who are `moving` give way first, and the others only if there is still no room.
    `widths` has each puppet's, where a person's is 1.
    """
    gaps = [_GAP * (widths[left.puppet] + widths[right.puppet]) / 2 for left, right in pairwise(line.values())]
    squeeze = 100 / max(sum(gaps), 100)
    offsets = [0.0, *accumulate(gap * squeeze for gap in gaps)]
    wishes = [(_beside(pose.x, dead), 1.0 if role in moving else _STANDING_FIRM) for role, pose in line.items()]
    depths = [pose.y for pose in line.values()]
    if len(line) > _MOST_IN_ONE_ROW:
        zigzags = [[_ROWS[(first + index) % 2] for index in range(len(line))] for first in (0, 1)]
        depths = min(zigzags, key=lambda rows: sum(abs(row - y) for row, y in zip(rows, depths, strict=True)))
    return {
        role: replace(pose, x=round(x, 2), y=_behind(x, y, dead))
        for (role, pose), x, y in zip(line.items(), _spread(wishes, offsets), depths, strict=True)
    }


def resting_place(pose: Pose, others: list[Pose]) -> Pose:
    """Find where a puppet falls: near where it stands, in full sight, and clear of the others, above all the dead."""

    def cost(place: tuple[float, float]) -> float:
        x, y = place
        total = abs(x - pose.x) + (y - _BODY_ROWS[0]) / 2
        for other in others:
            apart = abs(x - other.x)
            if not other.dead:
                total += 1.2 * max(_CLEAR_OF_A_BODY - apart, 0)
            elif abs(y - other.y) < _BEHIND:
                total += 20 * max(_BODY_LENGTH - apart, 0)
            else:
                total += 1.5 * max(_BODY_LENGTH / 2 - apart, 0)
        return total

    x, y = min(product(map(float, range(_BODY_MARGIN, 101 - _BODY_MARGIN)), _BODY_ROWS), key=cost)
    return replace(pose, x=x, y=y)


def _spread(wishes: list[tuple[float, float]], offsets: list[float]) -> list[float]:
    """Place points in order from 0 to 100, given each one's wished place and its weight.

    `offsets` says how far each would be from the first, if all were as close as they may be.
    Pooling the neighbours who are too close gives the least weighted sum of squared shifts.
    """
    huddles: list[_Huddle] = []
    for index, (x, weight) in enumerate(wishes):
        huddle = _Huddle(1, weight, (x - offsets[index]) * weight)
        while huddles and huddles[-1].x > huddle.x:
            left = huddles.pop()
            huddle = _Huddle(left.count + huddle.count, left.weight + huddle.weight, left.pull + huddle.pull)
        huddles.append(huddle)
    slack = 100 - offsets[-1]
    starts = [max(min(huddle.x, slack), 0) for huddle in huddles for _ in range(huddle.count)]
    return [start + offsets[index] for index, start in enumerate(starts)]


def _beside(x: float, dead: list[Pose]) -> float:
    """Return a place within a sidestep of `x` that is clear of all the dead, or else `x`."""
    ends = [body.x + side * _CLEAR_OF_A_BODY for body in dead for side in (-1, 1)]
    near = [spot for spot in (x, *ends) if 0 <= spot <= 100 and abs(spot - x) <= _SIDESTEP]
    return next((spot for spot in near if all(abs(spot - body.x) >= _CLEAR_OF_A_BODY for body in dead)), x)


def _behind(x: float, y: float, dead: list[Pose]) -> float:
    """Return the depth, `y` or further back, at which a puppet at `x` neither stands on the dead nor hides them."""
    return min(max([y, *(body.y + _BEHIND for body in dead if abs(x - body.x) < _CLEAR_OF_A_BODY - 1)]), 100)
