"""Text from outside: reading it from files, and making it safe to show."""

import codecs
import re
import stat
from pathlib import Path

from stage_server.errors import InputError
from stage_server.limits import MB, TEXT_FILE_BYTES

# Controls, lone surrogates, and the bidirectional overrides that would reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        found = path.stat()
        if not stat.S_ISREG(found.st_mode):  # a pipe or a device might never end
            raise InputError(f"{path}: this is not an ordinary file.")
        if found.st_size > limit:
            raise InputError(f"{path}: this is {found.st_size / MB:.1f} MB, and the limit is {limit // MB} MB.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from error


def decode(data: bytes, path: Path) -> str:
    """UTF-8, or UTF-16 with its mark, with every kind of line ending made a line feed."""
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}:{line}: this is not UTF-8 text. Save the file as UTF-8.") from error


def read_text(path: Path) -> str:
    """A file that someone has typed, or pasted from a web page with its no-break spaces."""
    return decode(read_bytes(path, TEXT_FILE_BYTES), path).replace("\u00a0", " ")


def printable(text: str) -> str:
    """The text with plain line feeds, and nothing a terminal would obey."""
    return "\n".join(_UNPRINTABLE.sub("", line).replace("\t", " ") for line in text.splitlines())


def one_line(text: str) -> str:
    """Line breaks become slashes, so that nobody's words can pass for a line of the stage's."""
    return " / ".join(line.strip() for line in printable(text).split("\n") if line.strip())


def speech_lines(text: str) -> list[str]:
    """Split a speech into its lines. Actors end one with a line break, a spaced slash, or a backslash and an n."""
    return [line for line in re.split(r"\n| / |\\n", text) if line.strip()]


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 4].rstrip() + " ..."


def identifier(name: str) -> str:
    """The id that a name goes by: "Lady Bracknell" is `lady-bracknell`."""
    return re.sub(r"[\W_]+", "-", name.casefold().replace("'", "").replace("\u2019", "")).strip("-")


def clock(seconds: float) -> str:
    """As m:ss, or h:mm:ss."""
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def read_seconds(text: str, place: str) -> float:
    """Seconds, m:ss or h:mm:ss, with or without a fraction."""
    if not re.fullmatch(r"([0-9]{1,6}(:[0-5]?[0-9]){0,2}(\.[0-9]*)?|\.[0-9]+)s?", text.strip()):
        raise InputError(
            f"{place}: {text[:60]!r} is not a time. Give seconds, such as 90 or 2.5, or m:ss, such as 1:30."
        )
    return sum(float(part) * 60.0**power for power, part in enumerate(reversed(text.strip().rstrip("s").split(":"))))
