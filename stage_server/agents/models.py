"""Check the model's name, provider and address that a user gives, and make a `Model` of them."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from stage_server.errors import InputError
from stage_server.log.events import Seat
from stage_server.play.manifest import SLUG

OPENROUTER = "openrouter"
CUSTOM = "custom"
"""The provider of any model that has a `base_url`."""


@dataclass(frozen=True)
class Model:
    """A model, and where it is served."""

    slug: str
    """The provider's name for the model, such as `moonshotai/kimi-k2.5`."""
    provider: str = OPENROUTER
    base_url: str | None = None
    fallbacks: tuple[str, ...] = ()
    """The names of other models at OpenRouter, to use in order if this model is retired."""
    key_variable: str | None = None
    """The environment variable that has the key for `base_url`. None means the default, `THEATER_API_KEY`."""
    reasoning: str | None = None
    """How hard the model should think, if the user has chosen."""

    def seat(self, role: str) -> Seat:
        """The `seat` event that gives a role to a Hermes agent on this model."""
        return Seat(role=role, player="hermes", model=self.slug, provider=self.provider)


def model_named(slug: str, provider: str | None = None, base_url: str | None = None) -> Model:
    """The model with this name, at OpenRouter unless a provider or an address is given. Raises InputError."""
    if not re.fullmatch(SLUG, slug):
        raise InputError(f"{slug[:60]!r} is not a model's name. One looks like moonshotai/kimi-k2.5.", field="model")
    return Model(slug, *where_served(provider, base_url))


def where_served(provider: str | None, base_url: str | None) -> tuple[str, str | None]:
    """Check a provider's name and an endpoint's address, and return the pair in standard form. Raises InputError.

    With neither, the provider is `openrouter`. With an address, it is `custom`, and no other provider may be named.
    """
    provider = provider and provider.lower()
    if base_url is None:
        if provider == CUSTOM:
            raise InputError("custom needs an address.", field="provider", advice="Add {base_url:URL}.")
        if provider and not re.fullmatch(r"[a-z0-9][a-z0-9._-]*", provider):
            raise InputError(f"{provider[:60]!r} is not a provider's name. One looks like anthropic.", field="provider")
        return provider or OPENROUTER, None
    if provider not in (None, CUSTOM):
        raise InputError(
            "", advice="{base_url} and {provider} are two ways to say where a model is. Give each role only one."
        )
    if not _is_web_address(base_url):
        raise InputError("it must be a web address, such as http://localhost:11434/v1.", field="base_url")
    parts = urlsplit(base_url)
    if parts.username or parts.password or parts.query:
        raise InputError("it must hold no login or query. Put the key in THEATER_API_KEY.", field="base_url")
    return CUSTOM, base_url.rstrip("/")


def _is_web_address(url: str) -> bool:
    """Whether the text is an HTTP address with no `$`, which Hermes would expand as a variable."""
    try:
        parts = urlsplit(url)
        has_host = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and has_host and not re.search(r"[\s$]", url)
