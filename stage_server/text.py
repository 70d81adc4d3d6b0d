"""Read text files, make untrusted text safe to print, turn names into ids, and write commands and lengths of time."""

import codecs
import json
import os
import re
import shlex
import shutil
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, count
from pathlib import Path
from typing import Any

from stage_server.errors import InputError
from stage_server.limits import MB, TEXT_FILE_BYTES

# Controls, lone surrogates, and the bidirectional overrides that would reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def read_bytes(path: Path, limit: int) -> bytes:
    """Read an ordinary file of at most `limit` bytes. Raises InputError for any other, or if reading fails."""
    try:
        found = path.stat()
        if not stat.S_ISREG(found.st_mode):  # a pipe or a device might never end
            raise InputError(f"{path}: this is not an ordinary file.")
        if found.st_size > limit:
            raise InputError(f"{path}: this is {size_past_limit(found.st_size, limit)}.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from error


def size_past_limit(size: int, limit: int) -> str:
    """Word a size in bytes that is over a limit, as in "2.5 MB, and the limit is 2 MB".

    A size that would round to the limit is given to the byte.
    """
    if round(size / MB, 1) > limit / MB:
        return f"{size / MB:,.1f} MB, and the limit is {limit // MB} MB"
    return f"{size:,} bytes, and the limit is {limit // MB} MB ({limit:,} bytes)"


def decode(data: bytes, path: Path, *, may_be_torn: bool = False) -> str:
    """Decode one of the theater's own files from UTF-8, -16 or -32, and make every kind of line ending a line feed.

    Any other encoding raises InputError with the line, and is never guessed at. `may_be_torn` is for a file whose
    writing may have been cut off: half a character at its end is left out.
    """
    if may_be_torn and data in (codecs.BOM_UTF16_LE[:1], codecs.BOM_UTF16_BE[:1]):
        return ""
    encoding = json.detect_encoding(data)
    try:
        text = codecs.getincrementaldecoder(encoding)().decode(data, final=not may_be_torn)
    except UnicodeDecodeError as error:
        line = line_of_bad_byte(error, encoding)
        raise InputError(f"{path}:{line}: this is not UTF-8 text. Save the file as UTF-8.") from error
    return _with_line_feeds(text)


def line_of_bad_byte(error: UnicodeDecodeError, encoding: str) -> int:
    """The number of the line at which decoding in this encoding failed."""
    return _with_line_feeds(error.object[: error.start].decode(encoding, "replace")).count("\n") + 1


def _with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    """Read a text file that a person may have edited. No-break spaces, as pasted from the web, become spaces."""
    return decode(read_bytes(path, TEXT_FILE_BYTES), path).replace("\u00a0", " ")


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


def pasteable_command(words: list[str]) -> str:
    """Write a `theater` command so that it can be pasted into a shell, in this folder, however it was installed."""
    return shlex.join([_program(), *words])


def _program() -> str:
    """What to type to run this theater: its name if that finds it, or else the path of a clone's script or its own."""
    own, found = Path(sys.executable).with_name("theater"), shutil.which("theater")
    if not own.exists() or (found and own.samefile(found)):
        return "theater"
    script = Path(__file__).resolve().parents[1] / "scripts" / "theater"
    if not script.is_file():
        return str(own)
    return "scripts/theater" if os.path.realpath("scripts/theater") == str(script) else str(script)


def format_duration(seconds: float) -> str:
    """Format a length of time as m:ss, or as h:mm:ss from an hour up."""
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def format_durations_apart(first: float, second: float) -> tuple[str, str]:
    """Format two lengths of time for a message that compares them, with as many decimals as tell them apart."""
    for decimals in range(7):
        scale = 10**decimals
        parts = [divmod(int(round(seconds * scale, 6 - decimals)), scale) for seconds in (first, second)]
        one, other = (format_duration(whole) + (f".{rest:0{decimals}}" if decimals else "") for whole, rest in parts)
        if one != other:
            return one, other
    return format_duration(first), format_duration(second)


def parse_seconds(text: str, place: str) -> float:
    """Parse a time written as seconds, m:ss or h:mm:ss, with or without a fraction, and return it in seconds.

    For any other text, raise InputError. Its message starts with `place`, which says where the text came from.
    """
    if not re.fullmatch(r"([0-9]{1,6}(:[0-5]?[0-9]){0,2}(\.[0-9]*)?|\.[0-9]+)s?", text.strip()):
        raise InputError(
            f"{place}: {text[:60]!r} is not a time. Give seconds, such as 90 or 2.5, or m:ss, such as 1:30."
        )
    parts = text.strip().rstrip("s").split(":")
    return sum(float(part) * 60.0**power for power, part in enumerate(reversed(parts)))
