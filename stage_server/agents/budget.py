"""The one budget that all of a command's model calls draw on."""

from collections.abc import Callable

from stage_server.agents.connection import ModelConnection
from stage_server.agents.pacing import Pace
from stage_server.log.events import Spending

TOKENS_PER_DOLLAR = 1_000_000
"""How a call of unknown cost counts against the cap."""


class Budget:
    """The money for one command, and each model's calls a minute. No call is permitted once the money is gone."""

    def __init__(self, cap: float, warn: Callable[[str], None]) -> None:
        """`warn` tells the user who is waiting for a provider and why, or which model has taken another's place."""
        self.cap = cap
        self.warn = warn
        self.spent = Spending()
        self._charged = 0.0
        self._paces: dict[tuple[str, str | None, str], Pace] = {}

    @property
    def left(self) -> float:
        """Dollars. Calls that were under way at the cap can take it below zero."""
        return self.cap - self._charged

    def spend(self, call: Spending) -> None:
        """Count one attempt."""
        self.spent += call
        self._charged += (
            (call.input_tokens + call.output_tokens) / TOKENS_PER_DOLLAR if call.cost is None else call.cost
        )

    def pace_of(self, connection: ModelConnection) -> Pace:
        """The pace that every agent on this model shares."""
        model = connection.model
        return self._paces.setdefault((model.provider, model.base_url, model.slug), Pace(connection.calls_per_minute))
