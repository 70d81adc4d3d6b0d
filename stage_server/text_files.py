"""Read a file within a limit on its size, and decode its text however it was saved."""

import codecs
import json
import re
import stat
from pathlib import Path

from stage_server.errors import InputError
from stage_server.limits import MB, TEXT_FILE_BYTES

COLOUR_CODE = r"\x1b\[[0-9;]*m"
"""The pattern of an ANSI colour code, as left in text that was saved from a terminal."""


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
    """Read a text file that a person may have edited.

    No-break spaces, as pasted from the web, become spaces, and a terminal's colour codes are left out.
    """
    text = decode(read_bytes(path, TEXT_FILE_BYTES), path)
    return re.sub(COLOUR_CODE, "", text).replace("\u00a0", " ")
