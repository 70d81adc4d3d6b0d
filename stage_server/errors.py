"""Errors meant for the user. Each says what happened, where, and what to do next."""

import re
from collections.abc import Iterable

from pydantic import ValidationError
from pydantic_core import ErrorDetails
from rapidfuzz import process

from stage_server.messages import NO_HINT, Hint, Message


class TheaterError(Exception):
    """The base of every error that is shown to the user as a message, without a traceback.

    `field` names the option that is at fault, and `advice` and `hint` say what to do next. See `Message`.
    """

    def __init__(self, text: str, *, field: str | None = None, advice: str = "", hint: Hint = NO_HINT) -> None:
        self.message = Message(text, field, advice, hint)
        super().__init__(self.message.spelt())

    @property
    def field(self) -> str | None:
        """The name of the option that is at fault, such as `max_cost`. None if the error is not about one option."""
        return self.message.field


class InputError(TheaterError):
    """An option, a file or an API key that the user gave cannot be used."""


class ConflictError(InputError):
    """A file holds something that the caller has not seen, or has not agreed to replace."""

    def __init__(self, text: str, digest: str) -> None:
        super().__init__(text)
        self.digest = digest
        """A hash of what is there, by which the caller can agree to replace it."""


def nearest(word: str, choices: Iterable[str]) -> str:
    """Suggest the choice that is most like the word, as a sentence with a leading space. Empty if none is close."""
    meant = _most_like(word, choices)
    return f" Did you mean '{meant}'?" if meant else ""


def _most_like(word: str, choices: Iterable[str]) -> str | None:
    """The other choice that is most like the word, if any is close."""
    match = process.extractOne(word, [each for each in choices if each != word], processor=str.lower, score_cutoff=70)
    return match[0] if match else None


def unknown(kind: str, word: str, choices: Iterable[str]) -> str:
    """Word an error for a `word` that is not among the choices: suggest the nearest choice, and list them all.

    `kind` is the sort of thing that was looked for, such as "scene".
    """
    names = list(choices)
    listing = f"Choose from: {', '.join(names)}." if names else "There are none."
    return f"there is no {kind} {word[:60]!r}.{nearest(word, names)} {listing}"


def plain_fault(fault: ErrorDetails) -> str:
    """Put one of pydantic's complaints into plain words."""
    if fault["type"] == "extra_forbidden":
        return "unknown key"
    if fault["type"] == "string_pattern_mismatch":
        name = str(fault["input"])
        return f"{name[:60]!r} has a character that such a name cannot have" if name else "this is empty"
    if fault["type"] == "literal_error" and isinstance(fault["input"], str):
        choices = re.findall(r"'([^']*)'", fault["ctx"]["expected"])
        if meant := _most_like(fault["input"], choices):
            return f"there is no {fault['input'][:60]!r}, but there is '{meant}'"
    return fault["msg"].removeprefix("Value error, ")


def suggest_key(key: str, known: list[str]) -> str:
    """Return a sentence, with a leading space, that suggests the known key most like `key`, or else lists them all."""
    return nearest(key, known) or f" Choose from: {', '.join(known)}."


def first_fault(error: ValidationError) -> str:
    """Put pydantic's first complaint on one line, after the dotted path of the field that it is about."""
    fault = error.errors()[0]
    place = ".".join(str(part) for part in fault["loc"])
    return f"{place}: {plain_fault(fault)}" if place else plain_fault(fault)
