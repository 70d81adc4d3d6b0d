"""What is said about money, before and after."""

from collections.abc import Iterable

from stage_server.agents.hermes.runner import ModelConnection
from stage_server.agents.prices import unpriced_note
from stage_server.cli.output import Output
from stage_server.stage.events import Spending


def tell_cost(
    dollars: float, what: str, connections: Iterable[ModelConnection], cap: float, output: Output
) -> float | None:
    """Gives the estimate, or None if it leaves out a model of unknown price."""
    prices = {connection.model.slug: connection.price for connection in connections}
    unpriced = sorted(slug for slug, price in prices.items() if not price)
    known = f"about ${dollars:.2f}{what}. It stops at ${cap:.2f}." if len(unpriced) < len(prices) else "unknown."
    output.tell(f"Estimated cost: {known}", "bold")
    if unpriced:
        output.tell(unpriced_note(unpriced, cap), "bold")
    return None if unpriced else round(dollars, 4)


def spent(spending: Spending) -> str:
    return f"{spending.calls} model calls, {'cost unknown' if spending.cost is None else f'${spending.cost:.2f}'}"
