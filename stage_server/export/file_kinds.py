"""Recognise each kind of exported file, so that an export replaces only a file of its own kind."""

import filecmp
import re
from collections.abc import Iterable
from pathlib import Path

from stage_server.errors import InputError
from stage_server.files import FileKind
from stage_server.limits import MB


def _starting_with(name: str, pattern: bytes) -> FileKind:
    """The kind of file whose first bytes match a regular expression."""
    return FileKind(name, lambda file: re.match(pattern, file.read(4 * MB), re.DOTALL))


def _named(name: str, suffix: str) -> FileKind:
    """The kind of file that has this suffix, once links are followed, and is not a log that has been misnamed.

    Users keep nothing else under such a suffix, so a damaged or unfinished one is replaced too.
    """
    return FileKind(name, lambda file: file.name.lower().endswith(suffix) and b'"event_id"' not in file.readline(MB))


_PACKED_PAGE = rb'<!doctype html>.*?<script type="application/json" id="packed">'
_TEXT_START = rb"(\xef\xbb\xbf)?\s*"
_TRANSCRIPT_HEAD = rb"# [^\n]*\n\s*[^\n]*Running time [\d:]+\s+\| Role \| Plays \| Played by \|"

KINDS = {
    ".mp4": _named("an MP4 video", ".mp4"),
    ".gif": _named("a GIF", ".gif"),
    ".png": _starting_with("an opaque, full-colour PNG", rb"\x89PNG\r\n\x1a\n....IHDR.{8}\x08\x02"),
    ".html": _starting_with("the page of an exported take", _PACKED_PAGE + rb'\{"start":'),
    ".srt": _named("SubRip subtitles", ".srt"),
    ".vtt": _named("WebVTT subtitles", ".vtt"),
    ".md": _starting_with("an exported transcript", _TEXT_START + _TRANSCRIPT_HEAD),
}
"""The kind of file that each suffix in `EXPORTERS` makes."""
REPORT = _starting_with("the report of an audition, a contest or a council", _PACKED_PAGE + rb'\{"kind":')


def check_is_not_art(file: Path, pictures: Iterable[Path]) -> None:
    """Raise InputError if `file` is one of the play's `pictures`, or the original that one was copied from."""
    if file.is_file() and any(filecmp.cmp(file, picture, shallow=False) for picture in pictures):
        raise InputError(f"{file}: this is one of the play's pictures, so it is left alone. Name another file.")
