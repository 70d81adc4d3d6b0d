"""The council's arithmetic, which is never left to a model."""

from dataclasses import dataclass
from statistics import fmean, median
from typing import Literal

Flag = Literal["groupthink", "healthy-doubt"]
MEANINGS: dict[Flag, str] = {
    "groupthink": "Groupthink? They ended surer, and closer together. See whether it was evidence that moved them.",
    "healthy-doubt": "Healthy doubt: they ended less sure, and further apart.",
}


@dataclass(frozen=True)
class Shift:
    before: float
    after: float


@dataclass(frozen=True)
class Confidences:
    critics: dict[str, Shift]
    mean: Shift
    spread: Shift
    """The highest less the lowest."""
    flag: Flag | None


def confidences(critics: dict[str, Shift]) -> Confidences:
    before, after = [each.before for each in critics.values()], [each.after for each in critics.values()]
    surer = round(fmean(after) - fmean(before), 9)
    spread = Shift(round(max(before) - min(before), 9), round(max(after) - min(after), 9))
    wider = spread.after - spread.before
    flag: Flag | None = "groupthink" if surer > 0 > wider else "healthy-doubt" if surer < 0 < wider else None
    return Confidences(critics, Shift(round(fmean(before), 1), round(fmean(after), 1)), spread, flag)


def joined(values: dict[str, float]) -> dict[str, object]:
    """One quantity's estimates, by critic."""
    return {
        "median": median(values.values()),
        "low": min(values.values()),
        "high": max(values.values()),
        "values": values,
    }
