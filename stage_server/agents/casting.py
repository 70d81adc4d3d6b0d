"""Decide who fills each seat, from the play's casts and the user's options."""

import re
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from rapidfuzz import fuzz

from stage_server.agents.user_casts import SeatTable, UserCasts
from stage_server.errors import InputError, unknown
from stage_server.limits import MODELS
from stage_server.log.events import Seat
from stage_server.play.folder import UNDERSTUDIES, PlayFolder
from stage_server.play.manifest import SLUG
from stage_server.text import one_line

OPENROUTER = "openrouter"
CUSTOM = "custom"
DEFAULT_CAST = "production"
_EVERYONE = ""


@dataclass(frozen=True)
class Model:
    """A model, and where it is served."""

    slug: str
    provider: str = OPENROUTER
    base_url: str | None = None
    fallbacks: tuple[str, ...] = ()
    """Other slugs at OpenRouter, for when this one is retired."""
    key_variable: str | None = None
    """The environment variable that has the key for `base_url`, if it is not the usual one."""
    reasoning: str | None = None
    """An effort that the user has chosen."""


@dataclass(frozen=True)
class CastOptions:
    """The casting options, as typed."""

    cast: str | None = None
    models: list[str] = field(default_factory=list)
    base_urls: list[str] = field(default_factory=list)
    providers: list[str] = field(default_factory=list)
    understudies: list[str] = field(default_factory=list)
    open_seats: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Casting:
    seats: list[Seat]
    models: dict[str, Model]
    """For the Hermes seats."""


def cast_play(play_folder: PlayFolder, wishes: CastOptions, *, has_key: bool) -> Casting:
    """`has_key` makes the production cast the default."""
    fixed = _fixed_seats(play_folder, wishes)
    models = choose_models(play_folder, wishes, usual_cast=has_key)
    for role in _by_role("--model", wishes.models, play_folder).keys() & fixed.keys():
        if fixed[role].player == "understudy":  # an open seat's model is for its home
            raise InputError(f"--model gives {role} a model, and --understudy takes it away. Drop one.")
    models = {role: model for role, model in models.items() if role not in fixed}
    if len(models) > MODELS:
        raise InputError(f"This would start {len(models)} agents, and the limit is {MODELS}. Give roles more puppets.")
    hermes = {role: Seat(role=role, player="hermes", model=m.slug, provider=m.provider) for role, m in models.items()}
    seats = [
        fixed.get(role) or hermes.get(role) or Seat(role=role, player="understudy") for role in play_folder.play.roles
    ]
    return Casting(seats, models)


def open_house(play_folder: PlayFolder, wishes: CastOptions) -> Casting:
    """Every seat open, but for those given to understudies."""
    fixed = _fixed_seats(play_folder, wishes)
    rest = [
        Seat(role=role, player="understudy" if wishes.cast == UNDERSTUDIES else "guest")
        for role in play_folder.play.roles
    ]
    return Casting([fixed.get(seat.role, seat) for seat in rest], {})


def choose_models(play_folder: PlayFolder, wishes: CastOptions, *, usual_cast: bool) -> dict[str, Model]:
    """The model for each role that has one."""
    if wishes.cast is None:
        cast = _plays_cast(play_folder, DEFAULT_CAST) if usual_cast else {}
    else:
        cast = _cast_named(wishes.cast, play_folder)
    slugs = _by_role("--model", wishes.models, play_folder)
    urls = _by_role("--base-url", wishes.base_urls, play_folder)
    providers = _by_role("--provider", wishes.providers, play_folder)
    models: dict[str, Model] = {}
    for role in play_folder.play.roles:
        model = cast.get(role)
        scope = role if role in urls or role in providers else _EVERYONE
        provider, url = _route(providers.get(scope), urls.get(scope))
        if model and (scope in urls or scope in providers) and (provider, url) != (model.provider, model.base_url):
            # The usual cast's slugs are OpenRouter's, and mean nothing anywhere else.
            model = Model(model.slug, provider, url) if wishes.cast else None
        if slug := slugs.get(role) or slugs.get(_EVERYONE):
            named = model_named(slug, provider, url)
            model = replace(model, slug=named.slug, fallbacks=()) if model else named
        if model:
            models[role] = model
    for option, given in (("--base-url", urls), ("--provider", providers)):
        for role in given:
            if role not in models if role else not models:
                raise InputError(f"{option} needs a model{role and f' for {role}'}. Add --model NAME or --cast NAME.")
    return models


def _cast_named(name: str, play_folder: PlayFolder) -> dict[str, Model]:
    """The user's own cast of this name, or else the play's. A stranger's play cannot take over a name."""
    if name == UNDERSTUDIES:
        return {}
    own = UserCasts()
    if name in own.casts:
        return _users_cast(own, name, list(play_folder.play.roles))
    if name not in play_folder.casts:
        choices = dict.fromkeys([*play_folder.casts, *own.casts, UNDERSTUDIES])
        raise InputError(f"--cast: {unknown('cast', name, choices)} Your own casts go in {own.path}")
    return _plays_cast(play_folder, name)


def _plays_cast(play_folder: PlayFolder, name: str) -> dict[str, Model]:
    cast = play_folder.casts.get(name, {})
    return {role: Model(slugs[0], fallbacks=tuple(slugs[1:])) for role, slugs in cast.items()}


def _users_cast(own: UserCasts, name: str, roles: list[str]) -> dict[str, Model]:
    """A cast serves many plays, so it may name roles that this one lacks, unless they look like slips."""
    seats = {}
    for role, table in own.casts[name].items():
        spelling = next((each for each in (*roles, "default") if _is_slip_for(each, role.lower())), role)
        if spelling not in own.casts[name] and role not in roles:
            raise own.error(("casts", name, role), f"this play has no role '{role}'. Did you mean '{spelling}'?")
        try:
            seats[role] = _users_model(table)
        except InputError as error:
            message = str(error).replace("--base-url", "base_url").replace("--provider", "provider")
            raise own.error(("casts", name, role), message) from error
    cast = {role: model for role in roles if (model := seats.get(role) or seats.get("default"))}
    if not cast:
        raise own.error(("casts", name), "it has none of this play's roles. Give it a default.")
    return cast


def _is_slip_for(role: str, written: str) -> bool:
    """Whether the name is nearly the role's, or one word of it."""
    return fuzz.ratio(role, written) >= 85 or written in role.split("-")


def _users_model(table: SeatTable) -> Model:
    provider, url = _route(table.provider, table.base_url)
    slug, *fallbacks = table.model
    if fallbacks and provider != OPENROUTER:
        raise InputError("only a model at OpenRouter can have fallbacks. Name one model.")
    if table.key_variable and url is None:
        raise InputError("key_variable goes with base_url. A provider's key is read from its own usual variable.")
    return Model(slug, provider, url, tuple(fallbacks), table.key_variable, table.reasoning)


def model_named(slug: str, provider: str | None = None, url: str | None = None) -> Model:
    if not re.fullmatch(SLUG, slug):
        raise InputError(f"--model: {slug[:60]!r} is not a model's name. One looks like moonshotai/kimi-k2.5.")
    return Model(slug, *_route(provider, url))


def _route(provider: str | None, url: str | None) -> tuple[str, str | None]:
    provider = provider and provider.lower()
    if url is None:
        if provider == CUSTOM:
            raise InputError("--provider custom needs --base-url URL.")
        if provider and not re.fullmatch(r"[a-z0-9][a-z0-9._-]*", provider):
            raise InputError(f"--provider: {provider[:60]!r} is not a provider's name. One looks like anthropic.")
        return provider or OPENROUTER, None
    if provider not in (None, CUSTOM):
        raise InputError("--base-url and --provider are two ways to say where a model is. Give each role only one.")
    try:
        parts = urlsplit(url)
        sound = (
            parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not re.search(r"[\s$]", url)
        )
    except ValueError:
        sound = False
    if not sound:
        raise InputError("--base-url must be a web address, such as http://localhost:11434/v1.")
    if parts.username or parts.password or parts.query:
        raise InputError("--base-url must hold no login or query. Put the key in THEATER_API_KEY.")
    return CUSTOM, url.rstrip("/")


def role_named(option: str, name: str, play_folder: PlayFolder) -> str:
    role = name.strip().lower()
    if name in play_folder.play.roles or role in play_folder.play.roles:
        return name if name in play_folder.play.roles else role
    if role in play_folder.play.role_of:
        raise InputError(
            f"{option}: {name} is a puppet. Name the role that plays it: {play_folder.play.role_of[role]}."
        )
    raise InputError(f"{option}: {unknown('role', name, play_folder.play.roles)}")


def _by_role(option: str, given: list[str], play_folder: PlayFolder) -> dict[str, str]:
    """Values written `[ROLE=]VALUE`."""
    values = {}
    for entry in given:
        scoped = re.fullmatch(r"([\w-]+)=(.*)", entry)
        role, value = (role_named(option, scoped[1], play_folder), scoped[2]) if scoped else (_EVERYONE, entry)
        if not value.strip():
            raise InputError(f"{option} {entry!r} has no value.")
        values[role] = value.strip()
    return values


def _fixed_seats(play_folder: PlayFolder, wishes: CastOptions) -> dict[str, Seat]:
    roles = [role_named("--understudy", name, play_folder) for name in wishes.understudies]
    seats = {role: Seat(role=role, player="understudy") for role in roles}
    for entry in wishes.open_seats:
        name, _, label = entry.partition("=")
        role = role_named("--open-seat", name, play_folder)
        if role in roles:
            raise InputError(f"{role} cannot be both an --understudy and an --open-seat. Drop one.")
        seats[role] = Seat(role=role, player="guest", model=one_line(label) or None)
    return seats
