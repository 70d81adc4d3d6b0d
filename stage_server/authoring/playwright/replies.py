"""The shapes of a playwright's replies. Any other key is ignored, so a reply cannot set anything else in a play."""

import re
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from stage_server.limits import SOUL_CHARACTERS
from stage_server.play.directions.props import MOST_FOUND
from stage_server.text import one_line, printable

_MOST_SCRIPT_CHARACTERS = 40_000
_Text = Annotated[str, AfterValidator(printable)]
_Name = Annotated[
    str, StringConstraints(max_length=56, pattern=r"\w"), AfterValidator(printable), AfterValidator(one_line)
]
_CALL = r" *(?:enter|exit|move|face|gesture|prop|pause|lights)(?: +\w+=[\w.-]+)* *"


def _only_business(calls: str) -> str:
    """Refuse a note that is anything but names and calls without words, so that it cannot change what is spoken."""
    if not re.fullmatch(rf"[\w ,.'-]+:{_CALL}(?:;{_CALL})*;? *", calls):
        raise ValueError(
            'write it as "Ann: gesture type=wave to=bob; exit", with no other call and no spaces in a value'
        )
    return re.sub(r"\bpause(?! +\w+=)", "pause duration=1", calls.strip())  # a bare one would be taken for a comment


class _Reply(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Voice(_Reply):
    """A puppet's name, and how it looks if that is given."""

    name: _Name
    look: list[_Name] | None = Field(default=None, max_length=12)
    size: float | None = None


class Part(Voice):
    """A character in the script, and the soul of its actor."""

    soul: _Text = Field(default="", max_length=SOUL_CHARACTERS)


class Court(_Reply):
    """The spectators who heckle, and the soul of the actor that plays them all."""

    voices: list[Voice] = Field(min_length=1, max_length=3)
    soul: _Text = Field(max_length=SOUL_CHARACTERS)


class Place(_Reply):
    """One scene's stock backdrop, and its weather."""

    backdrop: _Name
    night: bool = False
    rain: bool = False


class Business(_Reply):
    """The calls that act the stage direction on one line of a script."""

    line: int
    calls: Annotated[str, StringConstraints(max_length=400), AfterValidator(_only_business)]
    """What goes in a `[[note]]`."""


class WrittenPlay(_Reply):
    """A whole play, written from an idea."""

    title: Annotated[str, StringConstraints(max_length=120), AfterValidator(printable), AfterValidator(one_line)]
    script: _Text = Field(max_length=_MOST_SCRIPT_CHARACTERS)
    parts: list[Part] = Field(min_length=1, max_length=24)
    court: Court | None = None
    scenes: list[Place] = []


class Staging(_Reply):
    """All that is added to a script that is already written."""

    parts: list[Part] = Field(min_length=1)
    scenes: list[Place] = []
    props: list[_Name] = Field(default=[], max_length=MOST_FOUND)
    business: list[Business] = []
