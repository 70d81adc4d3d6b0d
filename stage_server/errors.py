"""Errors meant for the user. Each says what happened, where, and what to do next."""

from collections.abc import Iterable

from pydantic import ValidationError
from pydantic_core import ErrorDetails
from rapidfuzz import process

from stage_server.messages import Message


class TheaterError(Exception):
    """The work failed. `Message` explains `field` and `advice`, which are how an error mentions an option."""

    def __init__(self, text: str, *, field: str | None = None, advice: str = "") -> None:
        self.message = Message(text, field, advice)
        super().__init__(self.message.spelt())

    @property
    def field(self) -> str | None:
        """The name of the option that is at fault, if one is."""
        return self.message.field


class InputError(TheaterError):
    """Something that the user gave cannot be used: an option, a file or a key."""


def nearest(word: str, choices: Iterable[str]) -> str:
    """A sentence that suggests the likeliest choice, with a leading space, or nothing if none is close."""
    match = process.extractOne(word, list(choices), processor=str.lower, score_cutoff=70)
    return f" Did you mean '{match[0]}'?" if match else ""


def unknown(kind: str, word: str, choices: Iterable[str]) -> str:
    """The message for a name that is not among the choices."""
    names = list(choices)
    listing = f"Choose from: {', '.join(names)}." if names else "There are none."
    return f"there is no {kind} {word[:60]!r}.{nearest(word, names)} {listing}"


def plain_fault(fault: ErrorDetails) -> str:
    plainer = {
        "extra_forbidden": "unknown key",
        "string_pattern_mismatch": f"{str(fault['input'])[:60]!r} has a character that such a name cannot have",
    }
    if fault["type"] == "string_pattern_mismatch" and fault["input"] == "":
        return "this is empty"
    return plainer.get(fault["type"], fault["msg"].removeprefix("Value error, "))


def suggest_key(key: str, known: list[str]) -> str:
    """What to add to the message for an unknown key: the nearest that is known, or else all of them."""
    return nearest(key, known) or f" Choose from: {', '.join(known)}."


def first_fault(error: ValidationError) -> str:
    """Pydantic's first complaint, on one line."""
    fault = error.errors()[0]
    place = ".".join(str(part) for part in fault["loc"])
    return f"{place}: {plain_fault(fault)}" if place else plain_fault(fault)
