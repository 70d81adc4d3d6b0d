"""Read and write a cut's pieces as text, such as `latest@wall` or `card:4:The end`.

The command line, the browser's page for making cuts, and a council's critics all use this notation.
"""

import re
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import get_args

from stage_server.defaults import DEFAULT_LOGS
from stage_server.durations import format_duration, parse_seconds
from stage_server.editing.pieces import Card, Credits, Edit, Excerpt, Insert, Pause, Piece, Shot, Title, View
from stage_server.errors import InputError, unknown
from stage_server.limits import CARD_CHARACTERS, HELD_SECONDS, TITLE_CHARACTERS
from stage_server.log.events import ShotName, ViewName
from stage_server.log.finding import is_file
from stage_server.text import shorten

_BEATS = re.compile(r"beat:([0-9]{1,9})(?:-([0-9]{1,9}))?")
_EVENTS = re.compile(r"([0-9]{1,18})?(-)?([0-9]{1,18})?")
_EDIT = re.compile(r"(.+?)@([0-9]{1,18})=(.*)", re.DOTALL)
EDIT_FLAGS = {"say": "text", "emotion": "emotion", "hold": "hold", "shot": "shot"}
"""The options of `theater cut` that edit a line, each with the field of `Edit` that it sets."""


def read_pieces(text: str) -> list[Piece]:
    """Parse one piece of a cut, such as `latest@wall`, `pause:2` or `credits`. Raises InputError if it is malformed.

    The list has one piece, unless the text names several takes, when it has an excerpt of each.
    """
    insert = read_insert(text)
    return [insert] if insert else [*read_excerpts(text)]


def read_insert(text: str) -> Insert | None:
    """Parse a piece that comes from no take. None if the text is of another kind. Raises InputError if it is wrong."""
    kind, colon, rest = text.partition(":")
    shown = shorten(text, 60)
    if not colon:
        return Credits() if text == "credits" else None
    if kind == "pause":
        return Pause(seconds=_seconds(rest, shown))
    if kind == "view":
        if rest not in get_args(ViewName):
            raise InputError(f"{shown}: {unknown('view', rest, get_args(ViewName))}")
        return View.model_validate({"name": rest})
    if kind == "shot":
        return _shot(rest, shown)
    if kind in ("card", "title"):
        seconds, _, words = rest.partition(":")
        words = words.replace("\\n", "\n").encode(errors="replace").decode().strip()
        most = CARD_CHARACTERS if kind == "card" else TITLE_CHARACTERS
        if not 0 < len(words) <= most:
            raise InputError(f"{shown}: a {kind} is {kind}:SECONDS:TEXT, with up to {most} characters of text.")
        return (Card if kind == "card" else Title)(text=words, seconds=_seconds(seconds, shown))
    return None


def read_excerpts(text: str) -> list[Excerpt]:
    """Parse `TAKE` or `TAKE@PART` as a list of one excerpt. `A,B,C@beat:31` gives the same part of three takes."""
    takes, part = split_at_sign(text)
    return [_excerpt(take, part) for take in ([takes] if is_file(Path(takes)) else takes.split(","))]


def split_at_sign(text: str) -> tuple[str, str | None]:
    """Split `TAKE@PART` into the take and the part, if there is one. A file's own name may have an `@` in it."""
    take, at_sign, part = text.rpartition("@")
    return (take, part) if at_sign and not is_file(Path(text)) else (text, None)


def read_edit(flag: str, text: str) -> Edit:
    """Parse the `TAKE@EVENT=VALUE` that follows one of the `EDIT_FLAGS`. Raises InputError if it is malformed."""
    if not (found := _EDIT.fullmatch(text)):
        example = {"say": "Not I.", "emotion": "sad", "hold": "1.5", "shot": "close"}[flag]
        raise InputError(f"{shorten(text, 60)} names no line. It should be like latest@212={example}", field=flag)
    take, event, value = found.groups()
    change = parse_seconds(value, f"{take}@{event}") if flag == "hold" else value
    return Edit.model_validate({"take": take, "event": event, EDIT_FLAGS[flag]: change})


def write_piece(piece: Piece) -> str:
    """Write a piece as `read_pieces` reads it."""
    return str(piece) if isinstance(piece, Excerpt) else ":".join(insert_fields(piece).values())


def insert_fields(insert: Insert) -> dict[str, str]:
    """Write the texts that colons divide in a piece such as `card:3:The end`, in order and by their names."""
    match insert:
        case Card() | Title():
            kind = "card" if isinstance(insert, Card) else "title"
            return {"kind": kind, "seconds": _write_seconds(insert.seconds), "words": insert.text.replace("\n", "\\n")}
        case Pause():
            return {"kind": "pause", "seconds": _write_seconds(insert.seconds)}
        case View():
            return {"kind": "view", "view": insert.name}
        case Shot():
            return {"kind": "shot", "shot": ":".join(filter(None, [insert.name, insert.puppet]))}
        case Credits():
            return {"kind": "credits"}


def write_length(seconds: float | None) -> str:
    """Write the length that a cut is fitted to as a user would type it, such as `3:00`. Empty if there is none."""
    if seconds is None:
        return ""
    return format_duration(seconds) if seconds % 1 == 0 else _write_seconds(seconds)


def cut_arguments(
    pieces: list[str], logs: Path, file: Path, drops: Sequence[str] = (), edits: Sequence[Edit] = (), fit: str = ""
) -> list[str]:
    """The words that follow `theater` in the command that makes this cut."""
    words = ["cut", *pieces]
    for drop in drops:
        words += ["--drop", drop]
    for edit in edits:
        changes = {flag: getattr(edit, name) for flag, name in EDIT_FLAGS.items()}
        words += [word for flag, value in changes.items() if value for word in (f"--{flag}", f"{edit}={value}")]
    if fit:
        words += ["--fit", fit]
    if logs != DEFAULT_LOGS:
        words += ["--logs", str(logs)]
    return [*words, "-o", str(file)]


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


def _shot(text: str, piece: str) -> Shot:
    """Parse what follows `shot:`. Raises InputError, naming the `piece`, if it is not one of the three forms."""
    name, _, puppet = text.partition(":")
    if name not in get_args(ShotName) or (name == "close") != bool(puppet):
        raise InputError(f"{piece}: a shot is shot:wide, shot:close:PUPPET or shot:auto.")
    return Shot.model_validate({"name": name, "puppet": puppet or None})


def _seconds(text: str, piece: str) -> float:
    """Parse how long a card, a title or a pause lasts. Raises InputError, naming the `piece`, if out of range."""
    seconds = parse_seconds(text, piece)
    if not 0 < seconds <= HELD_SECONDS:
        raise InputError(f"{piece}: it may last more than 0 seconds, and up to {HELD_SECONDS}.")
    return seconds


def _write_seconds(seconds: float) -> str:
    """Write a number with all its digits and no exponent, so that it is read back as the same number."""
    return f"{Decimal(str(seconds)).normalize():f}"
