"""play.toml, as its author writes it. Every key is optional, and a key that means nothing is an error."""

import tomllib
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

from stage_server.errors import InputError, first_fault
from stage_server.play.model import Factor, Id, Percent, Wake
from stage_server.text import read_text

# Hermes expands ${VAR} in its config, so a slug from a stranger's play must not be able to spell one.
SLUG = r"^[A-Za-z0-9~@][\w.:/@+-]{0,199}$"


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class RoleTable(_Table):
    puppets: list[Id] = []
    wakes_on: list[Wake] | None = None


class PuppetTable(_Table):
    name: str | None = None
    art: str | None = None
    poses: dict[Id, str] = {}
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


class Manifest(_Table):
    title: str | None = None
    roles: dict[Id, RoleTable] = {}
    puppets: dict[Id, PuppetTable] = {}
    props: dict[Id, PropTable] = {}
    scenes: dict[Id, SceneTable] = {}
    casts: dict[Id, dict[Id, Annotated[str, StringConstraints(pattern=SLUG)]]] = {}


def read_manifest(path: Path) -> Manifest:
    if not path.exists():
        return Manifest()
    try:
        return Manifest.model_validate(tomllib.loads(read_text(path)))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: this is not valid TOML: {error}.") from error
    except ValidationError as error:
        raise InputError(f"{path}: {first_fault(error)}.") from error
