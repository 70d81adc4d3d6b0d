"""Ask an OpenAI-compatible endpoint, at no cost, whether it is there, takes the key, and has the model."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import httpx2

from stage_server.agents.listings import Listing, read_listings
from stage_server.errors import InputError, TheaterError
from stage_server.live.guards import is_loopback


@dataclass(frozen=True)
class FetchResult:
    """The status of a GET, and the `data` in its JSON if it succeeded."""

    status: int
    data: object


def fetch_page(url: str, key: str | None, name: str, advice: str) -> FetchResult:
    """GET a URL of a provider's API that costs nothing, such as `/models`, and return the status and the JSON data.

    Raises TheaterError if the provider is down or busy. `name` is what the error calls the provider, and `advice` is
    what the user is told to do if it cannot be reached.
    """
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    try:
        may_use_proxy = not is_loopback(urlsplit(url).hostname or "")
        response = httpx2.get(url, headers=headers, timeout=15, trust_env=may_use_proxy)
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise TheaterError(f"{name} cannot be reached ({error or type(error).__name__}).", advice=advice) from error
    if response.status_code == 429 or response.is_server_error:
        raise TheaterError(f"{name} is not answering properly ({response.status_code}). Try again in a moment.")
    try:
        body = response.json()
    except ValueError:
        body = None
    if not response.is_success:
        return FetchResult(response.status_code, None)
    return FetchResult(response.status_code, body.get("data") if isinstance(body, dict) else body)


def list_models(url: str, key: str | None, key_variable: str) -> dict[str, Listing] | None:
    """Fetch the models that an endpoint lists, by name, or return None if it keeps no list.

    Raises TheaterError if it is down, refuses the key, or has a mistyped address. `key_variable` names the key's
    environment variable, for the error.
    """
    advice = "Check that it is running, and its address."
    answer = fetch_page(f"{url}/models", key, url, advice)
    if isinstance(answer.data, list):
        return read_listings(answer.data)
    for likelier in _likelier_addresses(url):
        other = fetch_page(f"{likelier}/models", key, url, advice)
        if isinstance(other.data, list) or (other.status == 401 and answer.status != 401):
            raise InputError(f"{url} is not where that server's API is. Write the address as {likelier}")
    if answer.status == 401:
        fault = f"refused the key in {key_variable}" if key else f"wants a key, and {key_variable} is not set"
        raise InputError(f"{url} {fault} (401). Put its key in {key_variable}, in the environment or in .env.")
    return None


def find_listing(slug: str, listings: dict[str, Listing]) -> Listing | None:
    """Find a model in an endpoint's list under any spelling of its name, or return None.

    Case is ignored. Ollama adds `:latest` to a name, and Google `models/`.
    """
    spellings = [spelling.lower() for spelling in (slug, f"{slug}:latest", f"models/{slug}")]
    return next((listing for name, listing in listings.items() if name.lower() in spellings), None)


def _likelier_addresses(url: str) -> list[str]:
    """Where on the same server the API may be, if the address has too much on its end or too little."""
    parts = urlsplit(url)
    origin, path = f"{parts.scheme}://{parts.netloc}", parts.path
    for route in ("/completions", "/chat", "/models", "/responses"):
        path = path.removesuffix(route)
    guesses = [origin + path, f"{origin}{path}/v1", f"{origin}/v1", f"{origin}/api/v1"]
    return [guess for guess in dict.fromkeys(guesses) if guess != url]
