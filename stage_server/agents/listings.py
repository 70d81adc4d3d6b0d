"""Read a provider's list of models: each model's price and limits, and the setting that makes it think least."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from stage_server.agents.prices import Price

_EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh", "max")
"""The efforts of reasoning that a model may be asked for, from the least to the most."""


@dataclass(frozen=True)
class Reasoning:
    """How to ask a model to think as little as it can."""

    setting: dict[str, object] | None = None
    """The value to send as OpenRouter's `reasoning` parameter, or None to send none."""
    thinks: bool = False
    """Whether the model thinks even when asked to think least. Thinking counts against a reply's length."""


@dataclass(frozen=True)
class Listing:
    """What a provider's list says of one model: its price, whether it calls tools or thinks, and its limits."""

    price: Price | None = None
    takes_tools: bool = True
    expires: str | None = None
    """The day on which the model is retired, as YYYY-MM-DD, if one is set."""
    reasoning: Reasoning = Reasoning()
    longest_reply: int | None = None
    """The most tokens that one reply may have, if the provider says."""

    @property
    def has_expired(self) -> bool:
        """Whether the day of the model's retirement has passed."""
        return self.expires is not None and self.expires < f"{datetime.now(UTC):%Y-%m-%d}"


def read_listings(data: object) -> dict[str, Listing]:
    """Read the `data` of a provider's answer to `/models`, and return each model's price and limits by its name.

    A field that makes no sense is taken as not given.
    """
    models = [model for model in data if isinstance(model, dict)] if isinstance(data, list) else []
    return {str(model.get("id")): _listing(model) for model in models}


def _listing(model: dict[str, Any]) -> Listing:
    """Read one model's entry in a provider's answer to `/models`."""
    parameters = model.get("supported_parameters")
    provider = model.get("top_provider")
    longest = provider.get("max_completion_tokens") if isinstance(provider, dict) else None
    expires = model.get("expiration_date")
    reasoning = model.get("reasoning")
    return Listing(
        price=_price(model.get("pricing")),
        takes_tools=not (isinstance(parameters, list) and parameters) or "tools" in parameters,
        expires=expires if isinstance(expires, str) else None,
        reasoning=_least_reasoning(reasoning) if isinstance(reasoning, dict) else Reasoning(),
        longest_reply=longest if isinstance(longest, int) and longest > 0 else None,
    )


def _least_reasoning(options: dict[str, Any]) -> Reasoning:
    """Choose the setting that makes a model think least, from the `reasoning` options in its listing.

    If `supported_efforts` is null, the model takes every effort. If that key is missing, it has none to choose from.
    """
    listed = options.get("supported_efforts", [])
    efforts = [effort for effort in _EFFORTS if not isinstance(listed, list) or effort in listed]
    if options.get("mandatory"):  # it refuses a request to stop thinking
        lowest = next((effort for effort in efforts if effort != "none"), None)
        return Reasoning({"effort": lowest} if lowest else None, thinks=True)
    if "none" in efforts:
        return Reasoning({"effort": "none"})
    if "minimal" in efforts and options.get("default_enabled") is not False:  # as Gemini, which has no "off"
        return Reasoning({"effort": "minimal"}, thinks=True)
    return Reasoning({"enabled": False})


def _price(pricing: Any) -> Price | None:
    """Read a listing's `pricing`. None unless it has a usable rate for both the prompt and the completion."""

    def rate(name: str) -> float | None:
        try:
            value = float(pricing[name])
        except (KeyError, TypeError, ValueError):
            return None
        return value if 0 <= value < math.inf else None  # a router, whose price varies, lists -1

    prompt, completion = rate("prompt"), rate("completion")
    if prompt is None or completion is None:
        return None
    return Price(prompt, completion, rate("input_cache_read"), rate("input_cache_write"))
