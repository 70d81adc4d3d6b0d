"""Work out a council's statistics, on its critics' confidence and estimates. They are never left to a model."""

from dataclasses import dataclass
from statistics import fmean, median
from typing import Literal

Flag = Literal["groupthink", "healthy-doubt"]
"""A change in the critics' confidence that is worth pointing out."""
FLAG_MEANINGS: dict[Flag, str] = {
    "groupthink": "Groupthink? They ended surer, and closer together. See whether it was evidence that moved them.",
    "healthy-doubt": "Healthy doubt: they ended less sure, and further apart.",
}
"""The sentence that explains to the user each notable change in the critics' confidence."""


@dataclass(frozen=True)
class Shift:
    """A confidence, or a statistic of confidences, when the critics first gave their views and after the debate."""

    before: float
    after: float


@dataclass(frozen=True)
class ConfidenceTable:
    """The critics' confidence, from 0 to 100, before and after the debate: by critic, and its mean and spread."""

    critics: dict[str, Shift]
    mean: Shift
    spread: Shift
    """The highest confidence less the lowest."""
    flag: Flag | None


def confidence_table(critics: dict[str, Shift]) -> ConfidenceTable:
    """Work out the mean and spread of the critics' confidence, and flag groupthink or healthy doubt.

    `critics` has each critic's confidence before and after the debate, by name. It must not be empty.
    """
    before = [shift.before for shift in critics.values()]
    after = [shift.after for shift in critics.values()]
    mean = Shift(round(fmean(before), 1), round(fmean(after), 1))
    # Rounding to nine places keeps floating-point error from passing for a change.
    mean_change = round(fmean(after) - fmean(before), 9)
    spread = Shift(round(max(before) - min(before), 9), round(max(after) - min(after), 9))
    return ConfidenceTable(critics, mean, spread, _flag(mean_change, spread.after - spread.before))


def summarise_estimates(values: dict[str, float]) -> dict[str, object]:
    """The median, lowest and highest of the critics' estimates of one quantity. `values` is keyed by critic's name."""
    return {
        "median": median(values.values()),
        "low": min(values.values()),
        "high": max(values.values()),
        "values": values,
    }


def _flag(mean_change: float, spread_change: float) -> Flag | None:
    """`groupthink` if the critics grew surer and closer together, `healthy-doubt` if the opposite, or else None."""
    if mean_change > 0 and spread_change < 0:
        return "groupthink"
    if mean_change < 0 and spread_change > 0:
        return "healthy-doubt"
    return None
