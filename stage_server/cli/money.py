"""Put money into words and JSON: estimates before the work, and what was spent after it."""

from collections.abc import Collection

from stage_server.agents.budget import TOKENS_PER_DOLLAR
from stage_server.agents.estimates import Estimate
from stage_server.app.costs import CostEstimated
from stage_server.cli.output import Output
from stage_server.log.events import Spending


def print_estimate(event: CostEstimated, output: Output) -> None:
    """Print what the work is likely to cost, and where it will stop."""
    what = ""
    if event.unit == "run":
        what = f" for {event.count} runs"
    elif event.unit == "take" and event.count > 1:
        what = f" for {event.count} takes, at {event.estimate * (1 / event.count)} a take"
    elif event.unit == "take":
        what = " a take"
    amount = f"{event.estimate}{what}. It stops at ${event.max_cost:.2f}." if event.priced else "unknown."
    output.tell(f"Estimated cost: {amount}", "bold")
    print_unpriced(event.unpriced, event.max_cost, output)


def print_unpriced(models: list[str], max_cost: float, output: Output) -> None:
    """Name the models that an estimate leaves out, if there are any, and say what limits them."""
    if models:
        output.tell(
            f"The price of {', '.join(models)} is unknown, which is not the same as free. Unless its cost is reported, "
            f"it stops at {max_cost * TOKENS_PER_DOLLAR:,.0f} tokens: a million for each dollar of --max-cost.",
            "bold",
        )


def estimate_fields(key: str, estimate: Estimate | None) -> dict[str, object]:
    """An estimate for JSON: its high end under `key`, and both ends. None is for one that lacks a model's price."""
    if estimate is None:
        return {key: None, f"{key}_range": None}
    return {key: estimate.high, f"{key}_range": [estimate.low, estimate.high]}


def calls_and_cost(spending: Spending) -> str:
    """Words such as "12 model calls, $0.04"."""
    cost = "cost unknown" if spending.cost is None else f"${spending.cost:.2f}"
    return f"{spending.calls} model calls, {cost}"


def spent_by_seats(seats: Collection[Spending]) -> str:
    """Words such as "$0.04 spent, and 2 of unknown price", for what each seat of a take has spent."""
    unpriced = sum(seat.cost is None for seat in seats)
    if unpriced and unpriced == len(seats):
        return "cost unknown"
    dollars = f"${sum(seat.cost or 0 for seat in seats):.2f} spent"
    return f"{dollars}, and {unpriced} of unknown price" if unpriced else dollars
