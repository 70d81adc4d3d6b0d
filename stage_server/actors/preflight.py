"""Everything that can be known to fail is tried here, before a log is opened or a cent is spent."""

import os
from collections.abc import Callable
from functools import cache

from stage_server.actors.casting import CUSTOM, OPENROUTER, Model
from stage_server.actors.endpoints import (
    KEYS_PAGE,
    OPENROUTER_URL_VARIABLE,
    check_endpoint,
    check_openrouter,
    require_listed,
)
from stage_server.actors.hermes.install import hermes_python
from stage_server.actors.hermes.runner import Engagement, provider_variables
from stage_server.actors.keys import ENDPOINT_KEY, OPENROUTER_KEY, find_key
from stage_server.actors.prices import Price
from stage_server.errors import InputError


def engage(models: dict[str, Model], tell: Callable[[str], None]) -> dict[str, Engagement]:
    """What each role needs to run. Installs Hermes if need be, and `tell`s the user of that."""
    openrouter, endpoint = cache(check_openrouter), cache(check_endpoint)
    python = cache(lambda: hermes_python(tell))
    other_provider = cache(lambda provider: _credentials(provider, *provider_variables(python(), provider)))

    def terms(role: str, model: Model) -> tuple[dict[str, str], Price | None]:
        if model.provider == OPENROUTER:
            key = find_key(OPENROUTER_KEY)
            if key is None:
                raise InputError(
                    f"{model.slug} needs an OpenRouter key. Get one at {KEYS_PAGE} and set {OPENROUTER_KEY}, in the "
                    "environment or in .env. Or rehearse for free with --cast understudies."
                )
            listing = require_listed(role, model.slug, openrouter(key))
            return {OPENROUTER_KEY: key} | _if_set(OPENROUTER_URL_VARIABLE), listing.price if listing else None
        if model.provider == CUSTOM:
            key = find_key(ENDPOINT_KEY)
            listing = endpoint(model.base_url or "", key).get(model.slug)
            return {ENDPOINT_KEY: key} if key else {}, listing.price if listing else None
        return other_provider(model.provider), None

    checked = {role: terms(role, model) for role, model in models.items()}
    return {role: Engagement(python(), models[role], *found) for role, found in checked.items()}


def _if_set(name: str) -> dict[str, str]:
    return {name: value} if (value := os.environ.get(name)) else {}


def _credentials(provider: str, key_names: list[str], url_name: str) -> dict[str, str]:
    keys = {name: key for name in key_names if name != OPENROUTER_KEY and (key := find_key(name))}
    if not keys:
        raise InputError(f"--provider {provider} needs a key. Set {key_names[0]}, in the environment or in .env.")
    return keys | _if_set(url_name)
