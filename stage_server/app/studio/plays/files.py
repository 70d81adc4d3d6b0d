"""Read and save the text files of a play for an editor, without reaching outside its folder or losing what is there."""

import codecs
import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from stage_server.app.studio.plays.shelf import is_bundled
from stage_server.authoring.decoding import decode_script
from stage_server.errors import ConflictError, InputError
from stage_server.files import digest_of, write_file
from stage_server.limits import TEXT_FILE_BYTES
from stage_server.text import numbered
from stage_server.text_files import decode, read_bytes, size_past_limit

SETTINGS = "play.toml"
REPLACED = "replaced"
"""The folder in a play that keeps whatever the studio has replaced. Nothing reads it."""
EDITABLE = re.compile(
    r"script\.fountain|play\.toml|prompt\.mustache|souls/\w[\w-]{0,63}\.md|skills(/\w[\w .-]{0,99}){1,2}/SKILL\.md"
)
"""Matches the name, within a play, of each file that a page may edit."""
_BIG_ENDIAN_MARKS = {codecs.BOM_UTF32_BE: "utf-32-be", codecs.BOM_UTF16_BE: "utf-16-be"}


@dataclass(frozen=True)
class PlayFile:
    """One of a play's text files, as an editor shows it."""

    text: str
    """With line feeds, whatever the file has."""
    digest: str
    """A hash of the file's bytes. Empty if there is no such file yet."""
    caution: str = ""
    """What saving will change besides the words, if anything."""


def inside(play: Path, name: str) -> Path:
    """The path that a name within a play leads to. Raises InputError if a link takes it outside the play's folder."""
    path = Path(os.path.realpath(play / name))
    if not path.is_relative_to(os.path.realpath(play)):
        raise InputError(f"{name} links to something outside the play's folder, so the studio leaves it alone.")
    return path


def check_is_own(play: Path) -> None:
    """Raise InputError if a play ships with the theater."""
    if is_bundled(play):
        raise InputError("This play comes with the theater, and cannot be changed. Make your own copy of it first.")


def read_file(play: Path, name: str) -> PlayFile:
    """Read a file that may be edited. One that the theater could not read is decoded by a guess. Raises InputError."""
    data = _bytes_of(play, name)
    if data is None:
        return PlayFile("", "")
    try:
        text = decode(data, Path(name))
    except InputError:
        text, encoding = _guessed(data, name)
        caution = (
            f"This file is not UTF-8, and is shown as {encoding}, which is a guess. Check its accents. "
            f"Saving makes it UTF-8, and keeps the original in the play's folder, under {REPLACED}/."
        )
        return PlayFile(text, digest_of(data), caution)
    is_exact = _encoded_like(text, data) == data
    return PlayFile(text, digest_of(data), "" if is_exact else "This file mixes line endings. Saving makes them alike.")


def save_file(play: Path, name: str, text: str, digest: str, *, keep_old: bool = False) -> PlayFile:
    """Save a file in the encoding and with the line endings that it has, and return it as it now is.

    `digest` is that of the file which the text was made from. Raises ConflictError if the file is no longer that one.
    With `keep_old`, or if its encoding must change, the old file is kept in `REPLACED`.
    """
    check_is_own(play)
    old = _bytes_of(play, name)
    if old is not None and digest_of(old) != digest:
        raise ConflictError(f"{name} has been changed, in another tab or program, since it was opened.", digest_of(old))
    try:
        decode(old or b"", Path(name))
    except InputError:
        data, keep_old = text.encode(), True
    else:
        data = _encoded_like(text, old or b"")
    if len(data) > TEXT_FILE_BYTES:
        raise InputError(f"This is {size_past_limit(len(data), TEXT_FILE_BYTES)}.")
    if data != old:
        if old and keep_old:
            write_file(_place_to_keep(play, Path(name).name), old)
        write_file(inside(play, name), data)
    return read_file(play, name)


def put_aside(play: Path, file: Path) -> str:
    """Move a file of a play into `REPLACED`, and return its new name within the play."""
    kept = _place_to_keep(play, file.name)
    file.rename(kept)
    return f"{REPLACED}/{kept.name}"


def free_path(wanted: Path) -> Path:
    """This path if nothing is there, or else the first free one with a number after its stem."""
    return next(path for path in map(wanted.with_stem, numbered(wanted.stem)) if not os.path.lexists(path))


def _place_to_keep(play: Path, file_name: str) -> Path:
    folder = inside(play, REPLACED)
    folder.mkdir(exist_ok=True)
    return free_path(folder / file_name)


def _bytes_of(play: Path, name: str) -> bytes | None:
    """The content of a file that may be edited, or None if it does not exist. Raises InputError for any other name."""
    if not EDITABLE.fullmatch(name):
        raise InputError("That is not one of the files of a play that can be edited here.")
    path = inside(play, name)
    return read_bytes(path, TEXT_FILE_BYTES) if os.path.lexists(path) else None


def _guessed(data: bytes, name: str) -> tuple[str, str]:
    """Decode a file that is not Unicode, and say as what."""
    try:
        decoded = decode_script(data, Path(name))
    except InputError:
        return "\n".join(data.decode("cp1252", "replace").splitlines()), "cp1252"
    return f"{decoded.text}\n", decoded.encoding


def _encoded_like(text: str, old: bytes) -> bytes:
    """Encode text as a Unicode file is encoded: with its byte order mark, and its commonest line ending."""
    encoding = json.detect_encoding(old)
    endings = re.findall(r"\r\n?|\n", old.decode(encoding))
    text = re.sub(r"\r\n?|\n", max(("\n", "\r\n", "\r"), key=endings.count), text)
    for mark, big_endian in _BIG_ENDIAN_MARKS.items():  # Python would write this machine's byte order
        if old.startswith(mark):
            return mark + text.encode(big_endian)
    return text.encode(encoding)
