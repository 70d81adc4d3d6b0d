"""Check whether an OpenRouter key can pay for the work that has been estimated."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from stage_server.agents.connection import ModelConnection
from stage_server.agents.estimates import Estimate
from stage_server.agents.keys import OPENROUTER_KEY, key_in_words
from stage_server.agents.openrouter import CREDITS_PAGE, KEYS_PAGE

_FREE_TIER_CALLS = 50
"""How many calls a day to free models an account that has never bought credit may make.

It is used when OpenRouter does not say how many are left.
"""


@dataclass(frozen=True)
class Shortfall:
    """One way in which the key cannot cover the work: too little credit, or too few free calls."""

    message: str
    certain: bool
    """Whether the key is sure to run out. False means that it has enough for the low end of the estimate."""


def shortfalls(estimate: Estimate, connections: Iterable[ModelConnection]) -> list[Shortfall]:
    """List the ways in which the OpenRouter key has too little credit, or too few free calls, for the estimated work.

    The list is empty if the key has enough, or if none of the models is at OpenRouter.
    """
    account = next((connection.account for connection in connections if connection.account), None)
    if account is None:
        return []
    found = []
    key = f"The {key_in_words(OPENROUTER_KEY)}"
    if account.dollars_left is not None and account.dollars_left < estimate.high:
        left = f"${account.dollars_left:.2f}"
        reads_as_enough = left == f"${estimate.high:.2f}"
        needs = "a little more than that" if reads_as_enough and left != "$0.00" else estimate
        problem = f"{key} has {left} left under its own limit, and this needs {needs}."
        found.append(
            Shortfall(f"{problem} Raise the limit at {KEYS_PAGE}.", certain=account.dollars_left < estimate.low)
        )
    if account.is_free_tier and estimate.high > 0:
        problem = f"{key} is on the free tier: its account has never bought credit, and this needs {estimate}."
        found.append(Shortfall(f"{problem} Buy some at {CREDITS_PAGE}.", certain=True))
    calls_left = account.free_calls_left
    if calls_left is None and account.is_free_tier:
        calls_left = _FREE_TIER_CALLS
    if calls_left is not None and calls_left < estimate.free_calls:
        needed = math.ceil(estimate.free_calls)
        problem = f"{key} has {calls_left} calls to free models left today, and this needs {needed} or more."
        found.append(Shortfall(f"{problem} Play one scene, or use paid models.", certain=True))
    return found
