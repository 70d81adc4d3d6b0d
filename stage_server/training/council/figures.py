"""The council's arithmetic, which is never left to a model."""

from dataclasses import dataclass
from statistics import fmean, median
from typing import Literal

Flag = Literal["groupthink", "healthy-doubt"]
"""A change in the critics' confidence that is worth pointing out."""
FLAG_MEANINGS: dict[Flag, str] = {
    "groupthink": "Groupthink? They ended surer, and closer together. See whether it was evidence that moved them.",
    "healthy-doubt": "Healthy doubt: they ended less sure, and further apart.",
}
"""What the user is told about each flag."""


@dataclass(frozen=True)
class Shift:
    """A figure as it was when the critics took their positions, and as it was after the debate."""

    before: float
    after: float


@dataclass(frozen=True)
class ConfidenceTable:
    """How the critics' confidence, from 0 to 100, moved in the debate: each one's by name, and all together."""

    critics: dict[str, Shift]
    mean: Shift
    spread: Shift
    """The highest confidence less the lowest."""
    flag: Flag | None


def confidence_table(critics: dict[str, Shift]) -> ConfidenceTable:
    """Work out the mean, the spread and any flag from each critic's confidence. It needs at least one critic."""
    before = [shift.before for shift in critics.values()]
    after = [shift.after for shift in critics.values()]
    mean = Shift(round(fmean(before), 1), round(fmean(after), 1))
    # Rounding to nine places keeps floating-point error from passing for a change.
    mean_change = round(fmean(after) - fmean(before), 9)
    spread = Shift(round(max(before) - min(before), 9), round(max(after) - min(after), 9))
    return ConfidenceTable(critics, mean, spread, _flag(mean_change, spread.after - spread.before))


def summarise_estimates(values: dict[str, float]) -> dict[str, object]:
    """Sum up the estimates of one quantity, which are given by critic, with their median and their range."""
    return {
        "median": median(values.values()),
        "low": min(values.values()),
        "high": max(values.values()),
        "values": values,
    }


def _flag(mean_change: float, spread_change: float) -> Flag | None:
    if mean_change > 0 and spread_change < 0:
        return "groupthink"
    if mean_change < 0 and spread_change > 0:
        return "healthy-doubt"
    return None
