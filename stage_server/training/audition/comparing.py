"""Work out whether one version of an actor really scores higher than another in an audition.

A permutation test within each trial gives a 95% interval for the difference between their mean scores.
"""

import math
import random
from dataclasses import dataclass
from statistics import fmean

_SHUFFLES = 4000
_TAIL = 0.025
"""The share of the shuffles that lies beyond each end of a 95% interval."""

Scores = dict[str, list[int]]
"""The scores of one variant (a version of the actor): for each trial's name, a score for each time it was played."""


@dataclass(frozen=True)
class Difference:
    """How many points one version of an actor averages above another, with the ends of a 95% interval."""

    mean: float | None
    """The first variant's mean score less the second's. None if there is no trial that both have played."""
    low: float | None
    high: float | None
    """The top of the 95% interval. None, like `low`, if there are too few runs to give an interval."""

    @property
    def distinguishable(self) -> bool:
        """Whether the two variants' scores really differ: there is a 95% interval, and it does not include 0."""
        return self.low is not None and self.high is not None and not self.low <= 0 <= self.high


def compare(first: Scores, second: Scores) -> Difference:
    """Estimate how far the `first` scores are above the `second` on average, with a 95% interval.

    Only as many runs of each trial are used as both variants of the actor have. A shuffle deals each trial's runs to
    the two variants afresh. Its tying lead is the true lead at which it would tie with what was seen: the mean of the
    runs that left the first variant, less the mean of those that came to it. The interval is the middle 95% of the
    tying leads.
    """
    paired = (list(zip(scores, second.get(trial, []), strict=False)) for trial, scores in first.items())
    trials = [pairs for pairs in paired if pairs]
    if not trials:
        return Difference(None, None, None)
    chance = random.Random(0)
    tying_leads = []
    for _ in range(_SHUFFLES):
        gaps = [gap for pairs in trials for gap in _shuffle_trial(pairs, chance)]
        if gaps:
            tying_leads.append(fmean(gaps))
    tying_leads.sort()
    mean = round(fmean(one - other for pairs in trials for one, other in pairs), 1)
    # A shuffle that moves no run ties at any lead, so it takes up a place in both tails.
    unmoved = _SHUFFLES - len(tying_leads)
    in_each_tail = math.floor(_SHUFFLES * _TAIL) - unmoved
    if in_each_tail < 0:
        return Difference(mean, None, None)
    low = math.floor(tying_leads[in_each_tail] * 10) / 10
    high = math.ceil(tying_leads[-1 - in_each_tail] * 10) / 10
    return Difference(mean, low, high)


def _shuffle_trial(pairs: list[tuple[int, int]], chance: random.Random) -> list[int]:
    """Deal one trial's scores to the two variants at random, and return the difference made by each swap.

    `pairs` has the first variant's scores beside the second's. A difference is a score that left the first variant,
    less one that came to it.
    """
    size = len(pairs)
    dealt_to_first = set(chance.sample(range(2 * size), size))
    left = (pairs[place][0] for place in range(size) if place not in dealt_to_first)
    came = (pairs[place][1] for place in range(size) if size + place in dealt_to_first)
    return [one - other for one, other in zip(left, came, strict=True)]
