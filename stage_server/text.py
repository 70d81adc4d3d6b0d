"""Work on strings: make untrusted text safe to print, shorten it, word counts and lists, and turn names into ids."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, count
from typing import Any

# Controls, lone surrogates, and the bidirectional overrides that would reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def without_controls(text: str) -> str:
    """Strip the characters that would command a terminal or reorder the text round them. Tabs and line ends stay."""
    return _UNPRINTABLE.sub("", text)


def printable(text: str) -> str:
    """Strip control characters, so that text is safe for a terminal. Tabs become spaces, and line ends line feeds."""
    return "\n".join(without_controls(line).replace("\t", " ") for line in text.splitlines())


def one_line(text: str) -> str:
    """Put text on one printable line, with slashes for its line breaks.

    Nobody's words can then pass for a line that the stage wrote.
    """
    return " / ".join(line.strip() for line in printable(text).split("\n") if line.strip())


def with_line_breaks(speech: str) -> str:
    """Replace each literal backslash followed by `n` in a speech with the real line break that the actor meant."""
    return speech.replace("\\n", "\n")


def speech_lines(speech: str) -> list[str]:
    """Split a speech into its non-blank lines, at each line break, " / ", or literal backslash followed by `n`."""
    return [line for line in re.split(r"\n| / ", with_line_breaks(speech)) if line.strip()]


def shorten(text: str, limit: int) -> str:
    """Cut text down to `limit` characters, ending in an ellipsis if any of it is lost."""
    return text if len(text) <= limit else text[: limit - 4].rstrip() + " ..."


def counted(count: float, noun: str, plural: str = "") -> str:
    """Write a number with its noun, as in "1 call" or "2 calls". `plural` is for a noun that does not just add an s."""
    return f"{count:.12g} {noun if count == 1 else plural or noun + 's'}"


def joined_with_and(names: Iterable[str]) -> str:
    """Join one or more names as a sentence does, as in "Ann, Bob and Cat"."""
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def map_text(value: Any, change: Callable[[str], str]) -> Any:
    """Copy a text, or nested lists and dicts, with `change` applied to each text that is a value."""
    if isinstance(value, dict):
        return {key: map_text(each, change) for key, each in value.items()}
    if isinstance(value, list):
        return [map_text(each, change) for each in value]
    return change(value) if isinstance(value, str) else value


@lru_cache(1024)  # every puppet's name is compared at most acts
def identifier(name: str) -> str:
    """Turn a name into its id: "Lady Bracknell" becomes `lady-bracknell`."""
    return re.sub(r"[\W_]+", "-", name.casefold().replace("'", "").replace("\u2019", "")).strip("-")


def numbered(name: str) -> Iterator[str]:
    """Yield `name`, `name-2`, `name-3` and so on, for choosing one that is free."""
    return chain([name], (f"{name}-{number}" for number in count(2)))


def word_set(words: str) -> frozenset[str]:
    """The words of a list that is written as running text."""
    return frozenset(words.split())
