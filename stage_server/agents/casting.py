"""Decide who fills each seat, from the user's options and the casts, which are named sets of models for the roles."""

from dataclasses import dataclass, replace

from stage_server.agents.models import Model, model_named, where_served
from stage_server.agents.user_casts import UserCasts
from stage_server.errors import InputError, unknown
from stage_server.limits import MAX_MODELS
from stage_server.log.events import Seat
from stage_server.options import Options
from stage_server.play.folder import UNDERSTUDIES, PlayFolder
from stage_server.text import one_line

DEFAULT_CAST = "production"
EVERY_ROLE = "*"

ByRole = str | dict[str, str] | None
"""The type of an option that is one value for every role, a dictionary of values by role, or None if not given.

In the dictionary, the key `EVERY_ROLE` stands for all the roles that are not named.
"""


class CastOptions(Options):
    """The user's options for filling the seats: a named cast, models and their providers, understudies and guests."""

    cast: str | None = None
    """The name of a cast (a set of models for the roles) in the user's config or play.toml, or `understudies`."""
    model: ByRole = None
    base_url: ByRole = None
    provider: ByRole = None
    understudies: list[str] = []
    open_seats: dict[str, str] = {}
    """The roles that are left for a person or an MCP client, each with the label to show for it, or ""."""


@dataclass(frozen=True)
class Casting:
    """The result of casting: whether a Hermes agent, an understudy or a guest has each seat, and each agent's model."""

    seats: list[Seat]
    models: dict[str, Model]
    """The model of each seat that a Hermes agent fills, by role."""


def cast_play(play_folder: PlayFolder, options: CastOptions, *, has_key: bool) -> Casting:
    """Decide who fills every seat. A role that has no model, and is not left open for a guest, gets an understudy.

    If the user `has_key` for OpenRouter and names no cast, the models come from the play's cast named `production`.
    """
    fixed = _seats_without_models(play_folder, options)
    models = choose_models(play_folder, options, use_default_cast=has_key)
    for role in _by_role("model", options.model, play_folder).keys() & fixed.keys():
        if fixed[role].player == "understudy":  # an open seat may have a model, which is for its home
            raise InputError(f"{role} cannot have both a model and an understudy. Drop one.", field="understudies")
    models = {role: model for role, model in models.items() if role not in fixed}
    if len(models) > MAX_MODELS:
        raise InputError(
            f"This would start {len(models)} agents, and the limit is {MAX_MODELS}. Give roles more puppets."
        )
    filled = {role: model.seat(role) for role, model in models.items()} | fixed
    seats = [filled.get(role) or Seat(role=role, player="understudy") for role in play_folder.play.roles]
    return Casting(seats, models)


def cast_guests(play_folder: PlayFolder, options: CastOptions) -> Casting:
    """Leave every seat open for a guest, except those that the options give to understudies."""
    fixed = _seats_without_models(play_folder, options)
    seats = [
        fixed.get(role) or Seat(role=role, player="understudy" if options.cast == UNDERSTUDIES else "guest")
        for role in play_folder.play.roles
    ]
    return Casting(seats, {})


def choose_models(play_folder: PlayFolder, options: CastOptions, *, use_default_cast: bool) -> dict[str, Model]:
    """Choose each role's model, and leave out the roles that have none.

    An option for one role wins over an option for all roles, and both win over the named cast. If the options name no
    cast, `use_default_cast` says whether to use the play's cast named `production`.
    """
    if options.cast is not None:
        cast = _cast_named(options.cast, play_folder)
    else:
        cast = _plays_own_cast(play_folder, DEFAULT_CAST) if use_default_cast else {}
    slugs = _by_role("model", options.model, play_folder)
    urls = _by_role("base_url", options.base_url, play_folder)
    providers = _by_role("provider", options.provider, play_folder)
    models: dict[str, Model] = {}
    for role in play_folder.play.roles:
        model = cast.get(role)
        scope = role if role in urls or role in providers else EVERY_ROLE
        provider, url = where_served(providers.get(scope), urls.get(scope))
        if model and (scope in urls or scope in providers) and (provider, url) != (model.provider, model.base_url):
            # The default cast's slugs are OpenRouter's, and mean nothing anywhere else.
            model = Model(model.slug, provider, url) if options.cast else None
        if slug := slugs.get(role) or slugs.get(EVERY_ROLE):
            named = model_named(slug, provider, url)
            model = replace(model, slug=named.slug, fallbacks=()) if model else named
        if model:
            models[role] = model
    _require_models("base_url", urls, models)
    _require_models("provider", providers, models)
    return models


def role_named(name: str, play_folder: PlayFolder, field: str) -> str:
    """The role that a name means, in capitals or not. Raises InputError for the option `field` if there is none."""
    play, lowered = play_folder.play, name.strip().lower()
    for spelling in (name, lowered):
        if spelling in play.roles:
            return spelling
    if lowered in play.role_of:
        raise InputError(f"{name} is a puppet. Name the role that plays it: {play.role_of[lowered]}.", field=field)
    raise InputError(unknown("role", name, play.roles), field=field)


def with_model(options: CastOptions, role: str, slug: str) -> CastOptions:
    """The same options, but with this model for one role."""
    others = {name: each for name, each in as_dict(options.model).items() if name != role}
    return options.model_copy(update={"model": others | {role: slug}})


def _require_models(field: str, values: dict[str, str], models: dict[str, Model]) -> None:
    """Raise InputError if an address or a provider is given to a role that has no model to use it."""
    for role in values:
        if (role == EVERY_ROLE and not models) or (role != EVERY_ROLE and role not in models):
            whose = "" if role == EVERY_ROLE else f" for {role}"
            raise InputError(f"it needs a model{whose}.", field=field, advice="Add {model:NAME} or {cast:NAME}.")


def _cast_named(name: str, play_folder: PlayFolder) -> dict[str, Model]:
    """The models, by role, of the cast with this name. Raises InputError if there is no such cast.

    The user's config is looked in before the play, so that a stranger's play cannot take over a name.
    """
    if name == UNDERSTUDIES:
        return {}
    own = UserCasts()
    if name in own.casts:
        return own.models_for(name, list(play_folder.play.roles))
    if name not in play_folder.casts:
        choices = dict.fromkeys([*play_folder.casts, *own.casts, UNDERSTUDIES])
        raise InputError(f"{unknown('cast', name, choices)} Your own casts go in {own.path}", field="cast")
    return _plays_own_cast(play_folder, name)


def _plays_own_cast(play_folder: PlayFolder, name: str) -> dict[str, Model]:
    """The models, by role, of the cast with this name in play.toml. Empty if the play has no such cast."""
    cast = play_folder.casts.get(name, {})
    return {role: Model(slugs[0], fallbacks=tuple(slugs[1:])) for role, slugs in cast.items()}


def as_dict(given: ByRole) -> dict[str, str]:
    """An option's values by role, with a lone value put under `EVERY_ROLE`."""
    return {EVERY_ROLE: given} if isinstance(given, str) else given or {}


def _by_role(field: str, given: ByRole, play_folder: PlayFolder) -> dict[str, str]:
    """Turn the option called `field` into a dictionary of values by role, with each role spelt as the play has it.

    Raises InputError for an unknown role or a blank value.
    """
    values = {}
    for name, value in as_dict(given).items():
        role = name if name == EVERY_ROLE else role_named(name, play_folder, field)
        if not value.strip():
            raise InputError("it has no value." if name == EVERY_ROLE else f"{name} has no value.", field=field)
        values[role] = value.strip()
    return values


def _seats_without_models(play_folder: PlayFolder, options: CastOptions) -> dict[str, Seat]:
    """The seats that the options give to understudies or leave open, by role."""
    by_rote = [role_named(name, play_folder, "understudies") for name in options.understudies]
    seats = {role: Seat(role=role, player="understudy") for role in by_rote}
    for name, label in options.open_seats.items():
        role = role_named(name, play_folder, "open_seats")
        if role in by_rote:
            raise InputError(f"{role} cannot be both open and played by an understudy. Drop one.", field="open_seats")
        seats[role] = Seat(role=role, player="guest", model=one_line(label) or None)
    return seats
