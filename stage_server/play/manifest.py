"""play.toml, as its author writes it. Every key is optional, and a key that means nothing is an error."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, ValidationError

from stage_server.errors import plain_fault, suggest_key
from stage_server.play.faults import Fault, Faults, PlayError, line_of
from stage_server.play.model import Factor, Id, Look, Percent, Wake

# Hermes expands ${VAR} in its config, so a slug from a stranger's play must not be able to spell one.
SLUG = r"^[A-Za-z0-9~@][\w.:/@+-]{0,199}$"
Slug = Annotated[str, StringConstraints(pattern=SLUG)]


def _as_list(models: object) -> object:
    return models if isinstance(models, list) else [models]


Slugs = Annotated[list[Slug], BeforeValidator(_as_list), Field(min_length=1)]
"""A seat's model and then its fallbacks. A model alone needs no brackets."""


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class RoleTable(_Table):
    puppets: list[Id] = []
    wakes_on: list[Wake] | None = None


class PuppetTable(_Table):
    name: str | None = None
    art: str | None = None
    poses: dict[Id, str] = {}
    look: list[Look] | None = None
    pitch: Factor | None = None
    pace: Factor = 1


class PropTable(_Table):
    name: str | None = None
    art: str | None = None
    states: dict[Id, str] = {}
    held_by: Id | None = None


class SceneTable(_Table):
    backdrop: str | None = None
    props: dict[Id, Percent] = {}


class RunnerLimits(_Table):
    """How one role's agent is run. These can only narrow what the command allows."""

    max_minutes: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    max_turns: Annotated[int, Field(gt=0)] | None = None
    grace: Annotated[float, Field(ge=0, le=60)] = 10
    """Seconds between being asked to stop and being killed."""
    memory: bool = True
    skills: bool = True


class Manifest(_Table):
    title: str | None = None
    souls: str | None = None
    roles: dict[Id, RoleTable] = {}
    puppets: dict[Id, PuppetTable] = {}
    props: dict[Id, PropTable] = {}
    scenes: dict[Id, SceneTable] = {}
    casts: dict[Id, dict[Id, Slugs]] = {}
    council: Slug | None = None
    runner: dict[Id, RunnerLimits] = {}

    def running(self, role: str) -> RunnerLimits:
        tables = [self.runner[name].model_dump(exclude_unset=True) for name in ("default", role) if name in self.runner]
        return RunnerLimits(**{key: value for table in tables for key, value in table.items()})


_TABLES: dict[str, type[_Table]] = {
    "roles": RoleTable,
    "puppets": PuppetTable,
    "props": PropTable,
    "scenes": SceneTable,
    "runner": RunnerLimits,
}


def toml_fault(error: tomllib.TOMLDecodeError, text: str, path: Path) -> Fault:
    """The parser's complaint, with its line."""
    line = re.search(r"line (\d+)", str(error))  # at the very end it names none
    return Fault(path, int(line[1]) if line else text.rstrip().count("\n") + 1, f"this is not valid TOML: {error}.")


def read_manifest(text: str, path: Path, faults: Faults) -> Manifest:
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise PlayError(toml_fault(error, text, path)) from error
    while True:
        try:
            return Manifest.model_validate(data)
        except ValidationError as error:
            fault = error.errors()[0]
            key, message = _remove(data, fault["loc"]), f"{plain_fault(fault)}."
            if fault["type"] == "extra_forbidden":
                known = list((_TABLES[key[0]] if len(key) > 1 else Manifest).model_fields)
                message += suggest_key(key[-1], known)
            faults.stop(path, line_of(text, key), f"{'.'.join(map(str, fault['loc']))}: {message}")


def _remove(table: dict[str, Any], place: tuple[int | str, ...]) -> tuple[str, ...]:
    """Take out the key that holds a fault, so that the next can be found. Gives its path."""
    first, *rest = map(str, place)
    if rest and isinstance(table[first], dict) and rest[0] in table[first]:
        return first, *_remove(table[first], tuple(rest))
    del table[first]
    return (first,)
