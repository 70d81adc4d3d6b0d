"""Everything that can be known to fail is tried here, before a log is opened or a cent is spent."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from stage_server.agents.casting import CUSTOM, OPENROUTER, Model
from stage_server.agents.endpoints import (
    KEYS_PAGE,
    OPENROUTER_URL_VARIABLE,
    check_endpoint,
    check_openrouter,
    require_listed,
)
from stage_server.agents.hermes.install import hermes_python
from stage_server.agents.hermes.process import provider_variables
from stage_server.agents.hermes.runner import ModelConnection
from stage_server.agents.keys import ENDPOINT_KEY, OPENROUTER_KEY, find_key
from stage_server.agents.prices import Price
from stage_server.errors import InputError, TheaterError, nearest

T = TypeVar("T")


@dataclass(frozen=True)
class Finding:
    model: Model
    credentials: dict[str, str] = field(default_factory=dict, repr=False)
    price: Price | None = None
    fault: TheaterError | None = None
    warning: str = ""


def examine(models: dict[str, Model], tell: Callable[[str], None]) -> dict[str, Finding]:
    """What each role's provider has to say. Each provider is asked once, however many roles it has."""
    answers: dict[object, Any] = {}

    def once(ask: Callable[..., T], *args: object) -> T:
        if (ask, args) not in answers:
            try:
                answers[ask, args] = ask(*args)
            except TheaterError as error:
                answers[ask, args] = error
        answer: T | TheaterError = answers[ask, args]
        if isinstance(answer, TheaterError):
            raise answer
        return answer

    def finding(role: str, model: Model) -> Finding:
        if model.provider == CUSTOM:
            key = find_key(ENDPOINT_KEY)
            listings = once(check_endpoint, model.base_url, key)
            listing = listings.get(model.slug) or listings.get(f"{model.slug}:latest")
            # Only a warning: some endpoints serve their one model under any name.
            warning = "" if listing else f"The endpoint does not list {model.slug}.{nearest(model.slug, listings)}"
            return Finding(
                model, {ENDPOINT_KEY: key} if key else {}, listing.price if listing else None, warning=warning
            )
        if model.provider != OPENROUTER:
            warning = f"There is a key for {model.provider}, but it and {model.slug} cannot be tested without a call."
            return Finding(model, once(_credentials, model.provider, tell), warning=warning)
        key = find_key(OPENROUTER_KEY)
        if key is None:
            raise InputError(
                f"{model.slug} needs an OpenRouter key. Get one at {KEYS_PAGE} and set {OPENROUTER_KEY}, in the "
                "environment or in .env. For another endpoint, add --base-url URL."
            )
        listing = require_listed(role, model.slug, once(check_openrouter, key))
        warning = f"OpenRouter retires {model.slug} on {listing.expires}." if listing and listing.expires else ""
        credentials = {OPENROUTER_KEY: key} | _if_set(OPENROUTER_URL_VARIABLE)
        return Finding(model, credentials, listing.price if listing else None, warning=warning)

    findings = {}
    for role, model in models.items():
        try:
            findings[role] = finding(role, model)
        except TheaterError as error:
            findings[role] = Finding(model, fault=error)
    return findings


def connect(models: dict[str, Model], tell: Callable[[str], None]) -> dict[str, ModelConnection]:
    """What each role needs to run, or the first fault. Installs Hermes if need be, and `tell`s the user of that."""
    findings = examine(models, tell)
    for finding in findings.values():
        if finding.fault:
            raise finding.fault
    if not findings:
        return {}
    python = hermes_python(tell)
    return {role: ModelConnection(python, f.model, f.credentials, f.price) for role, f in findings.items()}


def no_models(what: str) -> InputError:
    """For work that understudies cannot do."""
    return InputError(
        f"{what} needs a model. For OpenRouter, get a key at {KEYS_PAGE} and set {OPENROUTER_KEY}, in the environment "
        "or in .env. If the play has no cast, add --model NAME. For another endpoint, add that and --base-url URL."
    )


def _if_set(name: str) -> dict[str, str]:
    return {name: value} if (value := os.environ.get(name)) else {}


def _credentials(provider: str, tell: Callable[[str], None]) -> dict[str, str]:
    key_names, url_name = provider_variables(hermes_python(tell), provider)
    keys = {name: key for name in key_names if name != OPENROUTER_KEY and (key := find_key(name))}
    if not keys:
        raise InputError(f"--provider {provider} needs a key. Set {key_names[0]}, in the environment or in .env.")
    return keys | _if_set(url_name)
