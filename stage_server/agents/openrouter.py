"""Ask OpenRouter, at no cost, what a key may spend and which models there are."""

import os
from dataclasses import dataclass

from stage_server.agents.endpoints import fetch_page, list_models
from stage_server.agents.keys import OPENROUTER_KEY, key_in_words
from stage_server.agents.listings import Listing, read_listings
from stage_server.errors import InputError

URL_VARIABLE = "OPENROUTER_BASE_URL"
"""The environment variable that gives another address for OpenRouter's API."""
KEYS_PAGE = "https://openrouter.ai/keys"
CREDITS_PAGE = "https://openrouter.ai/credits"


@dataclass(frozen=True)
class Account:
    """What OpenRouter says an API key may still spend, and the models on offer. It gives no account balance."""

    dollars_left: float | None
    """What the key may still spend under its own limit. None if it has no limit."""
    is_free_tier: bool
    """Whether credit has never been bought."""
    free_calls_left: int | None
    """How many calls are left today for all `:free` models together, if OpenRouter says."""
    listings: dict[str, Listing]
    """The price and limits of each of OpenRouter's models, by name. Empty if OpenRouter would not list them."""

    def listing(self, slug: str) -> Listing | None:
        """The price and limits that OpenRouter lists for a model, or None if it is not listed.

        A suffix such as `:nitro` is ignored, since it only chooses a route. But `:free` makes a model of its own.
        """
        if slug in self.listings or is_free(slug):
            return self.listings.get(slug)
        return self.listings.get(slug.partition(":")[0])

    def why_unusable(self, slug: str, *, needs_tools: bool) -> str | None:
        """A message saying that the model is unknown, is retired or cannot call tools, or None if it can be used.

        A name with an `@` is one of the user's own presets at OpenRouter, which are never listed, so it passes.
        """
        listing = self.listing(slug)
        if listing is None:
            return f"OpenRouter has no model {slug}." if self.listings and "@" not in slug else None
        if listing.has_expired:
            return f"OpenRouter retired {slug} on {listing.expires}."
        return f"{slug} cannot call tools, so it cannot act." if needs_tools and not listing.takes_tools else None


def is_free(slug: str) -> bool:
    """Whether the model is one of those that cost nothing, and allow only so many calls a minute and a day."""
    return slug.endswith(":free") or slug == "openrouter/free"


def look_up_account(key: str) -> Account:
    """Fetch the key's limits and the list of models.

    Raises InputError if the key cannot pay, or the address is mistyped.
    """
    url = (os.environ.get(URL_VARIABLE) or "https://openrouter.ai/api/v1").rstrip("/")
    answer = fetch_page(f"{url}/key", key, "OpenRouter", "Check the network, or rehearse with {cast:understudies}.")
    named = key_in_words(OPENROUTER_KEY, key)
    if answer.status in (401, 403):
        raise InputError(f"OpenRouter refused the {named} ({answer.status}). Make a new one at {KEYS_PAGE}.")
    facts = answer.data if isinstance(answer.data, dict) else {}
    dollars = facts.get("limit_remaining")
    dollars = dollars if isinstance(dollars, int | float) else None
    if answer.status == 402 or (dollars is not None and dollars <= 0):
        raise InputError(f"The {named} has no credit left. Raise its limit at {KEYS_PAGE}.")
    if facts:
        listings = read_listings(fetch_page(f"{url}/models", key, "OpenRouter", "Try again in a moment.").data)
    else:  # this is not OpenRouter's own address, or not the whole of it
        listings = list_models(url, key, OPENROUTER_KEY) or {}
    daily = facts.get("free_model_daily_requests")
    calls = daily.get("remaining") if isinstance(daily, dict) else None
    return Account(dollars, facts.get("is_free_tier") is True, calls if isinstance(calls, int) else None, listings)
