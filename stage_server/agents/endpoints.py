"""Ask a model's provider, at no cost, whether a take could start: is the key good, and does the model exist?"""

import math
import os
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import httpx2

from stage_server.agents.keys import ENDPOINT_KEY, OPENROUTER_KEY
from stage_server.agents.prices import Price
from stage_server.errors import InputError, TheaterError, nearest
from stage_server.server.guards import is_loopback

OPENROUTER_URL_VARIABLE = "OPENROUTER_BASE_URL"
KEYS_PAGE = "https://openrouter.ai/keys"


@dataclass(frozen=True)
class Listing:
    price: Price | None
    takes_tools: bool
    expires: str | None


def check_openrouter(key: str) -> dict[str, Listing]:
    """OpenRouter's models by slug, or none if it will not list them. Raises if the key cannot pay."""
    url = (os.environ.get(OPENROUTER_URL_VARIABLE) or "https://openrouter.ai/api/v1").rstrip("/")
    status, data = _get(f"{url}/key", key, "OpenRouter", "Check the network, or rehearse with --cast understudies.")
    if status in (401, 403):
        raise InputError(f"OpenRouter refused the key in {OPENROUTER_KEY} ({status}). Make a new one at {KEYS_PAGE}.")
    remaining = data.get("limit_remaining") if isinstance(data, dict) else None
    if status == 402 or (isinstance(remaining, int | float) and remaining <= 0):
        raise InputError(f"The key in {OPENROUTER_KEY} has no credit left. Raise its limit at {KEYS_PAGE}.")
    return _listings(_get(f"{url}/models", key, "OpenRouter", "Try again in a moment.")[1])


def check_endpoint(url: str, key: str | None) -> dict[str, Listing]:
    """An OpenAI-compatible endpoint's models, if it lists them. Raises if it is down or refuses the key."""
    status, data = _get(f"{url}/models", key, url, "Check that it is running, and --base-url.")
    if status == 401:
        fault = f"refused the key in {ENDPOINT_KEY}" if key else f"wants a key, and {ENDPOINT_KEY} is not set"
        raise InputError(f"{url} {fault} (401). Put its key in {ENDPOINT_KEY}, in the environment or in .env.")
    return _listings(data)


def require_listed(role: str, slug: str, listings: dict[str, Listing]) -> Listing | None:
    """Slugs get retired. A suffix such as `:nitro` chooses a route, and a preset is the user's own.

    With no role it is for a council, which uses no tools.
    """
    listing = listings.get(slug) or listings.get(slug.partition(":")[0])
    advice = f"Recast with --model {role and f'{role}='}NAME."
    if listing is None and listings and "@" not in slug:
        raise InputError(f"OpenRouter has no model {slug}.{nearest(slug, listings)} {advice}")
    if role and listing and not listing.takes_tools:
        raise InputError(f"{slug} cannot call tools, so it cannot act. {advice}")
    return listing


def _get(url: str, key: str | None, name: str, advice: str) -> tuple[int, object]:
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    try:
        response = httpx2.get(url, headers=headers, timeout=15, trust_env=not is_loopback(urlsplit(url).hostname or ""))
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise TheaterError(f"{name} cannot be reached ({error or type(error).__name__}). {advice}") from error
    if response.status_code == 429 or response.is_server_error:
        raise TheaterError(f"{name} is not answering properly ({response.status_code}). Try again in a moment.")
    try:
        body = response.json()
    except ValueError:
        body = None
    return response.status_code, body.get("data") if response.is_success and isinstance(body, dict) else None


def _listings(data: object) -> dict[str, Listing]:
    models = [model for model in data if isinstance(model, dict)] if isinstance(data, list) else []
    return {
        str(model.get("id")): Listing(
            _price(model.get("pricing")),
            "tools" in (model.get("supported_parameters") or ["tools"]),
            model.get("expiration_date"),
        )
        for model in models
    }


def _price(pricing: Any) -> Price | None:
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
