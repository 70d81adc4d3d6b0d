"""Whether two variants can be told apart: a permutation test within each trial, turned into an interval."""

import math
import random
from dataclasses import dataclass
from statistics import fmean

_SHUFFLES = 4000
_TAIL = 0.025

Scores = dict[str, list[int]]
"""By trial."""


@dataclass(frozen=True)
class Difference:
    """Of the first variant's mean score over the second's. An end of the 95% interval is None if there is no saying."""

    mean: float | None
    low: float | None
    high: float | None

    @property
    def distinguishable(self) -> bool:
        return self.low is not None and self.high is not None and not self.low <= 0 <= self.high


def compare(first: Scores, second: Scores) -> Difference:
    """It uses as many runs of each trial as both have.

    A shuffle deals a trial's runs to the two variants afresh. Were the first's true lead some amount, the shuffle would
    tie with what was seen when that amount is the mean of the runs that left the first, less that of those that came.
    """
    trials = [pairs for name in first if (pairs := list(zip(first[name], second.get(name, []), strict=False)))]
    if not trials:
        return Difference(None, None, None)
    chance, ties, idle = random.Random(0), [], 0
    for _ in range(_SHUFFLES):
        gaps = []
        for pairs in trials:
            size = len(pairs)
            dealt = set(chance.sample(range(2 * size), size))
            left = (pairs[place][0] for place in range(size) if place not in dealt)
            came = (pairs[place][1] for place in range(size) if size + place in dealt)
            gaps += [one - other for one, other in zip(left, came, strict=True)]
        ties += [fmean(gaps)] if gaps else []
        idle += not gaps
    mean = round(fmean(one - other for pairs in trials for one, other in pairs), 1)
    ordered, beyond = sorted(ties), math.floor(_SHUFFLES * _TAIL) - idle
    if beyond < 0:
        return Difference(mean, None, None)
    return Difference(mean, math.floor(ordered[beyond] * 10) / 10, math.ceil(ordered[-1 - beyond] * 10) / 10)
