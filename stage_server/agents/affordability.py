"""Whether an OpenRouter key can pay for an estimate."""

from collections.abc import Iterable
from dataclasses import dataclass

from stage_server.agents.connection import ModelConnection
from stage_server.agents.estimates import Estimate
from stage_server.agents.keys import OPENROUTER_KEY
from stage_server.agents.openrouter import CREDITS_PAGE, KEYS_PAGE

_FREE_TIER_CALLS = 50
"""A day, for when OpenRouter does not say how many are left."""


@dataclass(frozen=True)
class Shortfall:
    """Something that the key lacks."""

    message: str
    certain: bool
    """False if the work might yet fit."""


def shortfalls(estimate: Estimate, connections: Iterable[ModelConnection]) -> list[Shortfall]:
    """Each way in which the key falls short of the estimate."""
    account = next((connection.account for connection in connections if connection.account), None)
    if account is None:
        return []
    found, key = [], f"The key in {OPENROUTER_KEY}"
    if account.dollars_left is not None and account.dollars_left < estimate.high:
        left = f"{key} has ${account.dollars_left:.2f} left under its own limit, and this needs {estimate}."
        found.append(Shortfall(f"{left} Raise the limit at {KEYS_PAGE}.", account.dollars_left < estimate.low))
    if account.is_free_tier and estimate.high > 0:
        never = f"{key} is on the free tier: its account has never bought credit, and this needs {estimate}."
        found.append(Shortfall(f"{never} Buy some at {CREDITS_PAGE}.", certain=True))
    calls_left = (
        _FREE_TIER_CALLS if account.free_calls_left is None and account.is_free_tier else account.free_calls_left
    )
    if calls_left is not None and calls_left < estimate.free_calls:
        few = (
            f"{key} has {calls_left} calls to free models left today, and this needs {estimate.free_calls:.0f} or more."
        )
        found.append(Shortfall(f"{few} Play one scene, or use paid models.", certain=True))
    return found
