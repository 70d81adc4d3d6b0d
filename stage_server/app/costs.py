"""Tell the user what work is likely to cost, before any of it is paid for."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from stage_server.agents.affordability import shortfalls
from stage_server.agents.connection import ModelConnection
from stage_server.agents.estimates import Estimate
from stage_server.progress import Progress, Reporter


@dataclass(frozen=True)
class CostEstimated(Progress):
    """What the work is likely to cost. It is reported once, before the first model call."""

    estimate: Estimate
    """For all of the work, leaving out the models of unknown price."""
    max_cost: float
    priced: list[str]
    unpriced: list[str]
    """The models whose prices are known, and those whose prices are not."""
    count: int = 1
    unit: Literal["take", "run"] | None = None
    """With `count`, what the estimate is for, if the work comes in takes or in an audition's runs."""


def report_cost(
    estimate: Estimate,
    connections: Collection[ModelConnection],
    max_cost: float,
    reporter: Reporter,
    count: int = 1,
    unit: Literal["take", "run"] | None = None,
) -> None:
    """Report the estimate, and warn if the user's key cannot cover it."""
    priced = sorted({each.model.slug for each in connections if each.price})
    reporter(CostEstimated(estimate, max_cost, priced, unpriced_models(connections), count, unit))
    reporter.warn(shortfall.message for shortfall in shortfalls(estimate, connections))


def unpriced_models(connections: Collection[ModelConnection]) -> list[str]:
    """The names of the models whose prices are unknown, which an estimate leaves out."""
    return sorted({each.model.slug for each in connections if not each.price})
