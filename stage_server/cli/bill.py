"""What is said about money, before and after."""

from collections.abc import Collection

from stage_server.agents.affordability import shortfalls
from stage_server.agents.budget import TOKENS_PER_DOLLAR
from stage_server.agents.connection import ModelConnection
from stage_server.agents.estimates import Estimate
from stage_server.cli.output import Output
from stage_server.log.events import Spending


def tell_cost(
    estimate: Estimate, what: str, connections: Collection[ModelConnection], cap: float, output: Output
) -> None:
    """Give the estimate for `what`, and warn of a key that cannot cover it."""
    known = f"{estimate}{what}. It stops at ${cap:.2f}." if any(each.price for each in connections) else "unknown."
    output.tell(f"Estimated cost: {known}", "bold")
    tell_unpriced(connections, cap, output)
    output.warn([shortfall.message for shortfall in shortfalls(estimate, connections)])


def tell_unpriced(connections: Collection[ModelConnection], cap: float, output: Output) -> None:
    """Name the models that an estimate leaves out."""
    if slugs := sorted({each.model.slug for each in connections if not each.price}):
        output.tell(
            f"The price of {', '.join(slugs)} is unknown, which is not the same as free. Unless its cost is reported, "
            f"it stops at {cap * TOKENS_PER_DOLLAR:,.0f} tokens: a million for each dollar of --max-cost.",
            "bold",
        )


def estimate_fields(key: str, estimate: Estimate, connections: Collection[ModelConnection | None]) -> dict[str, object]:
    """The estimate for JSON: its high end under `key`, and both ends. They are null unless every price is known."""
    if not (connections and all(each and each.price for each in connections)):
        return {key: None, f"{key}_range": None}
    return {key: estimate.high, f"{key}_range": [estimate.low, estimate.high]}


def spent(spending: Spending) -> str:
    """The calls and their cost, in words."""
    return f"{spending.calls} model calls, {'cost unknown' if spending.cost is None else f'${spending.cost:.2f}'}"
