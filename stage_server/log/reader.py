"""Read a take's log. People edit logs by hand, so the order of the file is the truth and little else is assumed."""

import codecs
import json
import re
from functools import cache
from pathlib import Path

from pydantic import ValidationError

from stage_server.bundled import CAST, DEFAULT_PLAY
from stage_server.errors import InputError, first_fault
from stage_server.limits import LOG_BYTES
from stage_server.log.events import FORMAT, STAGE, Event, Open
from stage_server.log.fold import fold_events
from stage_server.log.take import Take
from stage_server.play.folder import read_play_folder
from stage_server.play.model import Play
from stage_server.text import decode, read_bytes

_SURROGATE = re.compile("[\ud800-\udfff]")


def read_log(path: Path) -> Take:
    """Read and fold the log in this file.

    Raises InputError, with the line, for damage anywhere but in an incomplete last line.
    """
    rows, warnings = _rows(path)
    events = [_event(row, f"{path}:{number}") for number, row in rows]
    opening = next((notice for event in events if isinstance(notice := event.notice(), Open)), Open(take=path.stem))
    play = opening.play or _default_play()
    folded = fold_events(play, events)
    for (number, _), each in zip(rows, folded, strict=True):
        if each.refusal:
            warnings.append(f"{path}:{number}: this {each.event.tool} is skipped: {each.refusal}")
    return Take(path, opening, play, folded, warnings)


@cache
def _default_play() -> Play:
    return read_play_folder(CAST / DEFAULT_PLAY).play


def _rows(path: Path) -> tuple[list[tuple[int, object]], list[str]]:
    lines = decode(_whole_characters(read_bytes(path, LOG_BYTES)), path).split("\n")
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    rows: list[tuple[int, object]] = []
    for number, line in filled:
        try:
            rows.append((number, _parse(line)))
        except (ValueError, RecursionError) as error:
            if number == filled[-1][0] and line.lstrip().startswith("{"):
                return rows, [f"{path}:{number}: the last line is incomplete, and is left out."]
            detail = f" ({error.msg}, at column {error.colno})" if isinstance(error, json.JSONDecodeError) else ""
            raise InputError(f"{path}:{number}: this line is not JSON{detail}. Mend it or delete it.") from error
    return rows, []


def _parse(line: str) -> object:
    row = json.loads(line.lstrip("\ufeff"), parse_constant=lambda _: None)
    if "\\ud" in line.lower():  # half an emoji is valid JSON, and cannot be written out again
        return json.loads(_SURROGATE.sub("\ufffd", json.dumps(row, ensure_ascii=False)))
    return row


def _whole_characters(data: bytes) -> bytes:
    """The data less a character that was cut in two at its end."""
    wide = data.startswith((b"\xff", b"\xfe"))  # the first byte of a UTF-16 mark, which is all that may be left
    decoder = codecs.getincrementaldecoder("utf-8" if not wide else "utf-16-le" if data[0] == 0xFF else "utf-16-be")(
        "ignore"
    )
    decoder.decode(data)
    return data[: len(data) - len(decoder.getstate()[0])]


def _event(row: object, place: str) -> Event:
    if not isinstance(row, dict):
        raise InputError(f"{place}: an event is a JSON object, and this line is not one. Mend it or delete it.")
    try:
        event = Event.model_validate(row | {"args": row.get("args") or {}})
        written = event.args.get("format") if (event.agent_id, event.tool) == (STAGE, Open.tool) else None
        if isinstance(written, int | float) and written > FORMAT:
            raise InputError(f"{place}: this take is in format {written}, and this theater reads {FORMAT}. Upgrade it.")
        event.notice()
    except ValidationError as error:
        raise InputError(f"{place}: {first_fault(error)}. Mend the line or delete it.") from error
    return event
