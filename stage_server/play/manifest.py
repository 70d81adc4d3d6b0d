"""Read and validate play.toml, the play's manifest. Every key is optional, and an unknown key is an error."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, ValidationError

from stage_server.errors import plain_fault, suggest_key
from stage_server.play.faults import Faults
from stage_server.play.look_words import Look
from stage_server.play.model import Factor, Id, Percent, Size, Wake
from stage_server.play.structure import parse_toml

# Hermes expands ${VAR} in its config, so a model's name in a stranger's play must not be able to contain that.
SLUG = r"^[A-Za-z0-9~@][\w.:/@+-]{0,199}$"
Slug = Annotated[str, StringConstraints(pattern=SLUG)]
"""A model's name, such as `moonshotai/kimi-k2.5`."""


def _as_list(models: object) -> object:
    return models if isinstance(models, list) else [models]


Slugs = Annotated[list[Slug], BeforeValidator(_as_list), Field(min_length=1)]
"""A seat's model and then its fallbacks. In play.toml, a single model may be a string instead of a list."""


class _Table(BaseModel):
    """The base of play.toml's tables, which cannot be changed and refuse unknown keys."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class RoleTable(_Table):
    """A `[roles.ID]` table: the puppets that a role plays, and what gives it a chance to interrupt."""

    puppets: list[Id] = []
    wakes_on: list[Wake] | None = None


class PuppetTable(_Table):
    """A `[puppets.ID]` table: a puppet's name, pictures and voice."""

    name: str | None = None
    art: str | None = None
    poses: dict[Id, str] = {}
    look: list[Look] | None = None
    pitch: Factor | None = None
    pace: Factor = 1
    size: Size | None = None


class PropTable(_Table):
    """A `[props.ID]` table: a prop's name, its pictures, and the puppet that starts with it."""

    name: str | None = None
    art: str | None = None
    states: dict[Id, str] = {}
    held_by: Id | None = None


class SceneTable(_Table):
    """A `[scenes.ID]` table: a scene's backdrop and weather, and where its props stand."""

    backdrop: str | None = None
    props: dict[Id, Percent] = {}
    night: bool | None = None
    rain: bool | None = None


class RunnerLimits(_Table):
    """A `[runner.ROLE]` table: limits on one role's agent, which can only narrow what the command allows.

    They cap its minutes and its model calls (`max_turns`), and say whether it may have memory and skills.
    """

    max_minutes: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    max_turns: Annotated[int, Field(gt=0)] | None = None
    grace: Annotated[float, Field(ge=0, le=60)] = 10
    """Seconds between the agent's process being asked to stop and being killed."""
    memory: bool = True
    skills: bool = True


class Manifest(_Table):
    """The whole of play.toml, as its author wrote it."""

    title: str | None = None
    souls: str | None = None
    """The name of a bundled play, whose souls are borrowed for roles that have none here."""
    roles: dict[Id, RoleTable] = {}
    puppets: dict[Id, PuppetTable] = {}
    props: dict[Id, PropTable] = {}
    scenes: dict[Id, SceneTable] = {}
    casts: dict[Id, dict[Id, Slugs]] = {}
    council: Slug | None = None
    """The model that plays the council's critics."""
    runner: dict[Id, RunnerLimits] = {}

    def limits_for(self, role: str) -> RunnerLimits:
        """Return the limits on a role's agent: `[runner.ROLE]`, with `[runner.default]` for keys that it omits."""
        tables = [self.runner[name].model_dump(exclude_unset=True) for name in ("default", role) if name in self.runner]
        return RunnerLimits(**{key: value for table in tables for key, value in table.items()})


_TABLES: dict[str, type[_Table]] = {
    "roles": RoleTable,
    "puppets": PuppetTable,
    "props": PropTable,
    "scenes": SceneTable,
    "runner": RunnerLimits,
}


def read_manifest(text: str, path: Path, faults: Faults) -> Manifest:
    """Parse and validate play.toml, reporting each bad key to `faults` and then leaving it out.

    Raises PlayError if the text is not TOML at all, or is past a limit.
    """
    data = parse_toml(text, path)
    while True:
        try:
            return Manifest.model_validate(data)
        except ValidationError as error:
            complaints = error.errors(include_url=False)
        removed: set[tuple[str, ...]] = set()
        for fault in complaints:
            place = tuple(map(str, fault["loc"]))
            if any(place[:length] in removed for length in range(1, len(place) + 1)):
                continue
            key = _remove_key(data, place)
            removed.add(key)
            message = f"{plain_fault(fault)}."
            if fault["type"] == "extra_forbidden":
                table = _TABLES[key[0]] if len(key) > 1 else Manifest
                message += suggest_key(key[-1], list(table.model_fields))
            faults.error_at_key(path, text, key, f"{'.'.join(place)}: {message}")


def _remove_key(table: dict[str, Any], place: tuple[str, ...]) -> tuple[str, ...]:
    """Delete the invalid key at `place` from parsed TOML, so that validation can go on, and return the key's path."""
    first, *rest = place
    if rest and isinstance(table[first], dict) and rest[0] in table[first]:
        return first, *_remove_key(table[first], tuple(rest))
    del table[first]
    return (first,)
