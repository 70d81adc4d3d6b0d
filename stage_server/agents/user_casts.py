"""Read the user's config file of casts: named sets of models for roles, which any play can use.

Unlike a play, this file may name endpoints, and the variables that hold their keys.
"""

import os
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints, ValidationError
from rapidfuzz import fuzz

from stage_server.agents.models import OPENROUTER, Model, where_served
from stage_server.errors import InputError, plain_fault, suggest_key
from stage_server.play.faults import Fault, line_of_key
from stage_server.play.folder import UNDERSTUDIES
from stage_server.play.manifest import Slugs
from stage_server.play.model import Id
from stage_server.play.structure import parse_toml
from stage_server.text_files import read_text

CONFIG_VARIABLE = "THEATER_CONFIG"
"""The environment variable that names another config file than the default one."""
_BELONGS_IN_A_SEAT = (
    'this belongs inside a seat, as in: default = { model = "qwen3", base_url = "http://localhost:11434/v1" }'
)


class SeatTable(BaseModel):
    """One role's entry in a cast in the user's config file: its model, and where that is served.

    With neither `base_url` nor `provider` it is at OpenRouter.
    """

    model_config = ConfigDict(extra="forbid", frozen=True)

    model: Slugs
    base_url: str | None = None
    provider: str | None = None
    key_variable: Annotated[str, StringConstraints(pattern=r"^[A-Z][A-Z0-9_]*$")] | None = None
    reasoning: Literal["none", "minimal", "low", "medium", "high"] | None = None


def _as_table(seat: Any) -> Any:
    """Expand a config entry that is only a model's name, or a list of names, into `{"model": ...}`."""
    return seat if isinstance(seat, dict) else {"model": seat}


class _Config(BaseModel):
    """The whole config file: casts by name, each with its seats by role."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    casts: dict[Id, dict[Id, Annotated[SeatTable, BeforeValidator(_as_table)]]] = {}


class UserCasts:
    """The casts (named sets of models for roles) in the user's config file. There are none if it does not exist."""

    def __init__(self) -> None:
        """Read the user's config file. Raises InputError, with the line's number, if it is faulty."""
        self.path = config_path()
        self._text = read_text(self.path) if self.path.exists() or os.environ.get(CONFIG_VARIABLE) else ""
        try:
            self.casts = _Config.model_validate(parse_toml(self._text, self.path)).casts
        except ValidationError as error:
            fault = error.errors()[0]
            key = tuple(map(str, fault["loc"]))
            message = f"{plain_fault(fault)}."
            if key[3:] == ("key_variable",):  # it may be the key itself, which must not be shown
                message = "this is the name of a variable, such as GROQ_API_KEY. Put the key itself in .env."
            elif fault["type"] == "extra_forbidden":
                known = list(SeatTable.model_fields) if len(key) > 1 else ["casts"]
                message += suggest_key(key[-1], known)
            raise self.error(key, message) from None
        if UNDERSTUDIES in self.casts:
            raise self.error(("casts", UNDERSTUDIES), "that cast always exists. Give this one another name.")
        for name, cast in self.casts.items():
            if stray := next((key for key in cast if key in SeatTable.model_fields), None):
                raise self.error(("casts", name, stray), _BELONGS_IN_A_SEAT)

    def models_for(self, name: str, roles: list[str]) -> dict[str, Model]:
        """The model that the user's cast `name` gives each of these roles, by the role's entry or else by `default`.

        Raises InputError, with the config file's line, for a faulty cast. A cast serves many plays, so it may name
        roles that this play lacks, unless they look like misspellings.
        """
        models = {}
        for role, table in self.casts[name].items():
            likely = next((each for each in (*roles, "default") if _is_slip_for(each, role.lower())), role)
            if likely not in self.casts[name] and role not in roles:
                raise self.error(("casts", name, role), f"this play has no role '{role}'. Did you mean '{likely}'?")
            try:
                models[role] = _model_in(table)
            except InputError as error:  # the file's keys have the same names as the options
                raise self.error(("casts", name, role), str(error)) from error
        cast = {role: model for role in roles if (model := models.get(role) or models.get("default"))}
        if not cast:
            raise self.error(("casts", name), "it has none of this play's roles. Give it a default.")
        return cast

    def error(self, key: tuple[str, ...], message: str) -> InputError:
        """Make an error that names a key of the config file, and its line."""
        return InputError(str(Fault(self.path, line_of_key(self._text, key), f"{'.'.join(key)}: {message}")))


def _is_slip_for(role: str, written: str) -> bool:
    """Whether what was written is nearly the role's name, or is one word of it."""
    return fuzz.ratio(role, written) >= 85 or written in role.split("-")


def _model_in(table: SeatTable) -> Model:
    """The model that a seat's entry describes. Raises InputError if its keys do not go together."""
    provider, url = where_served(table.provider, table.base_url)
    slug, *fallbacks = table.model
    if fallbacks and provider != OPENROUTER:
        raise InputError("only a model at OpenRouter can have fallbacks. Name one model.")
    if table.key_variable and url is None:
        raise InputError("key_variable goes with base_url. A provider's key is read from its own usual variable.")
    return Model(slug, provider, url, tuple(fallbacks), table.key_variable, table.reasoning)


def config_path() -> Path:
    """Where the user's config file is. It is the same on macOS as on Linux, so that one recipe serves both."""
    if chosen := os.environ.get(CONFIG_VARIABLE):
        return Path(chosen).expanduser()
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "hermes-puppet-theater", "config.toml")
