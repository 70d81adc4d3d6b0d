"""The one budget that all of a command's model calls draw on."""

from collections.abc import Callable

from stage_server.agents.connection import ModelConnection
from stage_server.agents.pacing import RateLimiter
from stage_server.log.events import Spending

TOKENS_PER_DOLLAR = 1_000_000
"""How many tokens count as one dollar against the spending cap, when a call's cost is unknown."""


class Budget:
    """The money for one command, and each model's rate limiter. No call is permitted once the money is gone."""

    def __init__(self, cap: float, warn: Callable[[str], None]) -> None:
        """Start with nothing spent, and a `cap` in dollars.

        `warn` tells the user who is waiting for a provider and why, or which model has taken another's place.
        """
        self.cap = cap
        self.warn = warn
        self.spent = Spending()
        self._charged = 0.0
        """The dollars counted against the cap, which include an allowance for calls of unknown cost."""
        self._rate_limiters: dict[tuple[str, str | None, str], RateLimiter] = {}

    @property
    def left(self) -> float:
        """The dollars left under the cap. Calls that were under way at the cap can take this below zero."""
        return self.cap - self._charged

    def spend(self, call: Spending) -> None:
        """Count one attempt at a model call against the cap."""
        self.spent += call
        if call.cost is None:
            self._charged += (call.input_tokens + call.output_tokens) / TOKENS_PER_DOLLAR
        else:
            self._charged += call.cost

    def rate_limiter_for(self, connection: ModelConnection) -> RateLimiter:
        """The rate limiter that every agent on this model shares."""
        model = connection.model
        served_at = (model.provider, model.base_url, model.slug)
        return self._rate_limiters.setdefault(served_at, RateLimiter(connection.calls_per_minute))
