"""Check each model, its key and Hermes for whatever can be known to fail, before a log is opened or a cent is spent."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from stage_server.agents import openrouter
from stage_server.agents.connection import ModelConnection
from stage_server.agents.endpoints import find_listing, list_models
from stage_server.agents.hermes.install import working_hermes
from stage_server.agents.hermes.process import provider_variables
from stage_server.agents.keys import ENDPOINT_KEY, OPENROUTER_KEY, find_key
from stage_server.agents.listings import Listing
from stage_server.agents.models import CUSTOM, OPENROUTER, Model
from stage_server.agents.openrouter import KEYS_PAGE
from stage_server.errors import InputError, TheaterError, nearest
from stage_server.messages import Message
from stage_server.progress import Reporter

T = TypeVar("T")
NO_ROLE = ""
"""The stand-in for a role's name, for a model that does not act, such as a critic's. Such a model needs no tools."""


@dataclass(frozen=True)
class ModelCheck:
    """The result of checking one role's model: how to reach it, or why it cannot be reached."""

    model: Model
    """The model that would be used: the one that was asked for, or its fallback if that one cannot be used."""
    connection: ModelConnection | None = None
    fault: TheaterError | None = None
    warning: str = ""


def check_models(models: dict[str, Model], tell: Callable[[Message], None]) -> dict[str, ModelCheck]:
    """Check each role's model with its provider. Installs Hermes if need be, and `tell`s the user of that."""
    return _check_each(models, _ModelChecker(partial(working_hermes, tell)))


def check_without_hermes(models: dict[str, Model]) -> dict[str, ModelCheck]:
    """Check the models at OpenRouter or at an endpoint, and leave out the rest, which only Hermes can look up.

    Nothing is installed, so the connections give prices but cannot be used for calls.
    """
    known = {role: model for role, model in models.items() if model.provider in (OPENROUTER, CUSTOM)}
    return _check_each(known, _ModelChecker(Path))


def _check_each(models: dict[str, Model], checker: "_ModelChecker") -> dict[str, ModelCheck]:
    findings = {}
    for role, model in models.items():
        try:
            findings[role] = checker.check(role, model)
        except TheaterError as error:
            findings[role] = ModelCheck(model, fault=error)
    return findings


def connect(models: dict[str, Model], reporter: Reporter) -> dict[str, ModelConnection]:
    """Check each role's model and return its connection. The `reporter` is warned if a fallback model is used.

    Raises the TheaterError of the first model that cannot be used.
    """
    findings = check_models(models, reporter.info)
    for finding in findings.values():
        if finding.fault:
            raise finding.fault
    for role, finding in findings.items():
        if finding.model.slug != models[role].slug:
            reporter.warn([finding.warning])
    return {role: finding.connection for role, finding in findings.items() if finding.connection}


def needs_model_error(what: str) -> InputError:
    """Make the error saying that `what`, some work that understudies cannot do, needs a model, and how to get one."""
    return InputError(
        f"{what} needs a model. For OpenRouter, get a key at {KEYS_PAGE} and set {OPENROUTER_KEY}, in the environment "
        "or in .env.",
        advice="If the play has no cast, add {model:NAME}. For another endpoint, add that and {base_url:URL}.",
    )


class _ModelChecker:
    """Checks models, and asks each provider only once, however many roles it serves."""

    def __init__(self, find_hermes: Callable[[], Path]) -> None:
        self._find_hermes = find_hermes
        self._cached_call = cache(_answer_or_error)

    def check(self, role: str, model: Model) -> ModelCheck:
        """Check one role's model. Raises TheaterError if it cannot be used."""
        if model.provider == OPENROUTER:
            return self._at_openrouter(role, model)
        return self._at_endpoint(model) if model.provider == CUSTOM else self._at_other_provider(model)

    def _at_openrouter(self, role: str, model: Model) -> ModelCheck:
        """Check a model and its fallbacks at OpenRouter, and choose the first that can be used."""
        key = find_key(OPENROUTER_KEY)
        if key is None:
            raise InputError(
                f"{model.slug} needs an OpenRouter key. Get one at {KEYS_PAGE} and set {OPENROUTER_KEY}, in the "
                "environment or in .env.",
                advice="For another endpoint, add {base_url:URL}.",
            )
        account = self._once(openrouter.look_up_account, key)
        problems = {
            slug: account.why_unusable(slug, needs_tools=role != NO_ROLE) for slug in (model.slug, *model.fallbacks)
        }
        usable = [slug for slug, problem in problems.items() if problem is None]
        if not usable:
            tried = f" Nor can its fallbacks be used: {', '.join(model.fallbacks)}." if model.fallbacks else ""
            hint = "" if account.listing(model.slug) else nearest(model.slug, account.listings)
            example = "NAME" if role == NO_ROLE else f"{role}=NAME"
            raise InputError(f"{problems[model.slug]}{hint}{tried}", advice=f"Recast with {{model:{example}}}.")
        credentials = {OPENROUTER_KEY: key} | _if_set(openrouter.URL_VARIABLE)
        first, *others = (
            ModelConnection(
                self._once(self._find_hermes),
                replace(model, slug=slug, fallbacks=tuple(usable[index + 1 :])),
                credentials,
                account.listing(slug) or Listing(),
                account,
            )
            for index, slug in enumerate(usable)
        )
        warning = f"OpenRouter retires {model.slug} on {first.listing.expires}." if first.listing.expires else ""
        if unusable := [slug for slug in model.fallbacks if slug not in usable]:
            warning = f"{warning} These fallbacks for {model.slug} are not to be had: {', '.join(unusable)}.".strip()
        if problem := problems[model.slug]:
            warning = f"{problem} Its fallback {first.model.slug} goes on instead."
        return ModelCheck(first.model, replace(first, fallbacks=tuple(others)), warning=warning)

    def _at_endpoint(self, model: Model) -> ModelCheck:
        """Check that the endpoint at a model's `base_url` answers and takes the key. Warn if the model is unlisted."""
        variable = model.key_variable or ENDPOINT_KEY
        key = find_key(variable)
        listings = self._once(list_models, model.base_url, key, variable)
        listing = find_listing(model.slug, listings or {})
        warning = ""
        if listings is None:
            warning = f"{model.base_url} lists no models, so it may be mistyped. Most such addresses end in /v1."
        elif listing is None:  # only a warning: some endpoints serve their one model under any name
            warning = f"The endpoint does not list {model.slug}.{nearest(model.slug, listings)}"
        credentials = {ENDPOINT_KEY: key} if key else {}
        connection = ModelConnection(self._once(self._find_hermes), model, credentials, listing or Listing())
        return ModelCheck(model, connection, warning=warning)

    def _at_other_provider(self, model: Model) -> ModelCheck:
        """Check that a key is set for a provider other than OpenRouter, such as Anthropic, without calling it."""
        python = self._once(self._find_hermes)
        key_names, url_name = self._once(provider_variables, python, model.provider)
        keys = {name: key for name in key_names if name != OPENROUTER_KEY and (key := find_key(name))}
        if not keys:
            raise InputError(
                f"The provider {model.provider} needs a key. Set {key_names[0]}, in the environment or in .env."
            )
        warning = f"There is a key for {model.provider}, but only a live check can test it and {model.slug}."
        return ModelCheck(model, ModelConnection(python, model, keys | _if_set(url_name)), warning=warning)

    def _once(self, ask: Callable[..., T], *args: object) -> T:
        """Call `ask` only the first time that it has these arguments. After that, repeat its answer or its error."""
        answer: T | TheaterError = self._cached_call(ask, *args)
        if isinstance(answer, TheaterError):
            raise answer
        return answer


def _answer_or_error(ask: Callable[..., Any], *args: object) -> Any:
    """Call `ask`, and return its error in place of raising it.

    A cache then keeps the error, so a provider that is down is asked once.
    """
    try:
        return ask(*args)
    except TheaterError as error:
        return error


def _if_set(name: str) -> dict[str, str]:
    """This environment variable as a dictionary of one entry, or of none if it is not set."""
    return {name: value} if (value := os.environ.get(name)) else {}
