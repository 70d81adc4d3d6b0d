"""Read and write a cut's pieces as text, such as `latest@wall` or `card:4:The end`.

The command line, the browser's page for making cuts, and a council's critics all use this notation.
"""

import re
import shlex
from pathlib import Path
from typing import get_args

from stage_server.defaults import DEFAULT_LOGS
from stage_server.editing.pieces import Card, Credits, Excerpt, Pause, Piece, View
from stage_server.errors import InputError, unknown
from stage_server.limits import CARD_CHARACTERS, HELD_SECONDS
from stage_server.log.events import ViewName
from stage_server.log.finding import is_file
from stage_server.text import parse_seconds, shorten

_BEATS = re.compile(r"beat:([0-9]{1,9})(?:-([0-9]{1,9}))?")
_EVENTS = re.compile(r"([0-9]{1,18})?(-)?([0-9]{1,18})?")


def read_pieces(text: str) -> list[Piece]:
    """Parse one piece of a cut, such as `latest@wall`, `pause:2` or `credits`. Raises InputError if it is malformed.

    The list has one piece, unless the text names several takes, when it has an excerpt of each.
    """
    kind, colon, rest = text.partition(":")
    shown = shorten(text, 60)
    if text == "credits":
        return [Credits()]
    if colon and kind == "pause":
        return [Pause(seconds=_seconds(rest, shown))]
    if colon and kind == "view":
        if rest not in get_args(ViewName):
            raise InputError(f"{shown}: {unknown('view', rest, get_args(ViewName))}")
        return [View.model_validate({"name": rest})]
    if colon and kind == "card":
        seconds, _, words = rest.partition(":")
        words = words.replace("\\n", "\n").encode(errors="replace").decode().strip()
        if not 0 < len(words) <= CARD_CHARACTERS:
            raise InputError(f"{shown}: a card is card:SECONDS:TEXT, with up to {CARD_CHARACTERS} characters of text.")
        return [Card(text=words, seconds=_seconds(seconds, shown))]
    return [*read_excerpts(text)]


def read_excerpts(text: str) -> list[Excerpt]:
    """Parse `TAKE` or `TAKE@PART` as a list of one excerpt. `A,B,C@beat:31` gives the same part of three takes."""
    takes, part = split_at_sign(text)
    return [_excerpt(take, part) for take in ([takes] if is_file(Path(takes)) else takes.split(","))]


def split_at_sign(text: str) -> tuple[str, str | None]:
    """Split `TAKE@PART` into the take and the part, if there is one. A file's own name may have an `@` in it."""
    take, at_sign, part = text.rpartition("@")
    return (take, part) if at_sign and not is_file(Path(text)) else (text, None)


def cut_command(pieces: list[str], logs: Path, file: Path, drops: list[str] | None = None, fit: str = "") -> str:
    """The `theater cut` command for these pieces, quoted so that it can be pasted into a shell."""
    words = ["theater", "cut", *pieces]
    for drop in drops or []:
        words += ["--drop", drop]
    if fit:
        words += ["--fit", fit]
    if logs != DEFAULT_LOGS:
        words += ["--logs", str(logs)]
    return shlex.join([*words, "-o", str(file)])


def _excerpt(take: str, part: str | None) -> Excerpt:
    """Make the excerpt for the `part` after an `@`: `beat:3-5`, event ids such as `12-40`, or else a scene's name."""
    if part is None:
        return Excerpt(take)
    if beats := _BEATS.fullmatch(part):
        return Excerpt(take, beats=(int(beats[1]), int(beats[2] or beats[1])))
    events = _EVENTS.fullmatch(part)
    if not events or not (events[1] or events[3]):
        return Excerpt(take, scene=part)
    first, last = (int(number) if number else None for number in (events[1], events[3]))
    return Excerpt(take, events=(first, last if events[2] or last is not None else first))


def _seconds(text: str, piece: str) -> float:
    """Parse how long a card or a pause lasts. Raises InputError, naming the `piece`, if that is out of range."""
    seconds = parse_seconds(text, piece)
    if not 0 < seconds <= HELD_SECONDS:
        raise InputError(f"{piece}: it may last more than 0 seconds, and up to {HELD_SECONDS}.")
    return seconds
