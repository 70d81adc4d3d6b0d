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
    """A progress event with a command's estimated cost and its cap in dollars. Sent once, before any model call."""

    estimate: Estimate
    """The range in dollars for the whole command, leaving out the models of unknown price."""
    max_cost: float
    priced: list[str]
    unpriced: list[str]
    """The names of the models whose prices are unknown. `priced` names the rest."""
    count: int = 1
    unit: Literal["take", "run"] | None = None
    """What `count` counts: takes, or an audition's runs (one trial played once). None for any other work."""


def report_cost(
    estimate: Estimate,
    connections: Collection[ModelConnection],
    max_cost: float,
    reporter: Reporter,
    count: int = 1,
    unit: Literal["take", "run"] | None = None,
) -> None:
    """Send a `CostEstimated` progress event, and warn if the user's account may be unable to pay for the work."""
    priced = sorted({each.model.slug for each in connections if each.price})
    reporter(CostEstimated(estimate, max_cost, priced, unpriced_models(connections), count, unit))
    reporter.warn(shortfall.message for shortfall in shortfalls(estimate, connections))


def unpriced_models(connections: Collection[ModelConnection]) -> list[str]:
    """The names of the models whose prices are unknown, which an estimate leaves out."""
    return sorted({each.model.slug for each in connections if not each.price})
