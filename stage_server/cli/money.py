"""Format costs for the terminal and for JSON: estimates before the work, and what was spent after it."""

from collections.abc import Collection

from stage_server.agents.budget import TOKENS_PER_DOLLAR
from stage_server.agents.estimates import Estimate
from stage_server.app.costs import CostEstimated
from stage_server.cli.output import Output
from stage_server.log.events import Spending
from stage_server.text import counted


def print_estimate(event: CostEstimated, output: Output) -> None:
    """Print the estimated cost, and the cap in dollars at which the command will stop."""
    what = ""
    if event.unit == "run":
        what = f" for {counted(event.count, 'run')}"
    elif event.unit == "take" and event.count > 1:
        what = f" for {event.count} takes, at {event.estimate * (1 / event.count)} a take"
    elif event.unit == "take":
        what = " a take"
    amount = f"{event.estimate}{what}. It stops at ${event.max_cost:.2f}." if event.priced else "unknown."
    output.tell(f"Estimated cost: {amount}", "bold")
    print_unpriced(event.unpriced, event.max_cost, output)


def print_unpriced(models: list[str], max_cost: float, output: Output) -> None:
    """Print which models have no known price, if any, and the cap in tokens that limits them in place of dollars."""
    if models:
        output.tell(
            f"The price of {', '.join(models)} is unknown, which is not the same as free. Unless its cost is reported, "
            f"it stops at {max_cost * TOKENS_PER_DOLLAR:,.0f} tokens: a million for each dollar of --max-cost.",
            "bold",
        )


def estimate_fields(key: str, estimate: Estimate | None) -> dict[str, object]:
    """JSON fields for an estimate in dollars: its high end under `key`, and `[low, high]` under `KEY_range`.

    Pass None if a model's price is unknown, and both fields are then null.
    """
    if estimate is None:
        return {key: None, f"{key}_range": None}
    return {key: estimate.high, f"{key}_range": [estimate.low, estimate.high]}


def calls_and_cost(spending: Spending) -> str:
    """Describe spending in words, such as "12 model calls, $0.04"."""
    cost = "cost unknown" if spending.cost is None else f"${spending.cost:.2f}"
    return f"{counted(spending.calls, 'model call')}, {cost}"


def spent_by_seats(seats: Collection[Spending]) -> str:
    """Total the seats' spending in words, such as "$0.04 spent, and 2 of unknown price", where 2 counts seats."""
    unpriced = sum(seat.cost is None for seat in seats)
    if unpriced and unpriced == len(seats):
        return "cost unknown"
    dollars = f"${sum(seat.cost or 0 for seat in seats):.2f} spent"
    return f"{dollars}, and {unpriced} of unknown price" if unpriced else dollars
