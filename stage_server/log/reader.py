"""Read a take's log. People edit logs by hand, so events are taken in line order, and little else is assumed."""

import json
import re
from functools import cache
from pathlib import Path

from pydantic import ValidationError

from stage_server.bundled import CAST, DEFAULT_PLAY
from stage_server.errors import InputError, first_fault
from stage_server.files import name_as_text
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

    Raises InputError, with the line number, for a damaged line. An incomplete last line, or an act that cannot be
    played, is only skipped with a warning.
    """
    rows, warnings = _read_rows(path)
    events = [_to_event(row, f"{path}:{number}") for number, row in rows]
    notices = (event.notice() for event in events)
    opening = next((notice for notice in notices if isinstance(notice, Open)), Open(take=name_as_text(path.stem)))
    play = opening.play or _default_play()
    folded = fold_events(play, events)
    for (number, _), each in zip(rows, folded, strict=True):
        if each.refusal:
            warnings.append(f"{path}:{number}: this {each.event.tool} is skipped: {each.refusal}")
    return Take(path, opening, play, folded, warnings)


@cache
def _default_play() -> Play:
    """The bundled default play, which is assumed for a log that does not include its play."""
    return read_play_folder(CAST / DEFAULT_PLAY).play


def _read_rows(path: Path) -> tuple[list[tuple[int, object]], list[str]]:
    """Parse each line that is not blank. Returns the values with their line numbers, and any warnings."""
    lines = decode(read_bytes(path, LOG_BYTES), path, may_be_torn=True).split("\n")
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    rows: list[tuple[int, object]] = []
    for number, line in filled:
        try:
            rows.append((number, _parse_line(line)))
        except (ValueError, RecursionError) as error:
            if number == filled[-1][0] and line.lstrip().startswith("{"):
                return rows, [f"{path}:{number}: the last line is incomplete, and is left out."]
            detail = f" ({error.msg}, at column {error.colno})" if isinstance(error, json.JSONDecodeError) else ""
            raise InputError(f"{path}:{number}: this line is not JSON{detail}. Mend it or delete it.") from error
    return rows, []


def _parse_line(line: str) -> object:
    """Parse one line of JSON, reading NaN and Infinity as null."""
    # Logs that were joined end to end may have a byte order mark on any line.
    row = json.loads(line.lstrip("\ufeff"), parse_constant=lambda _: None)
    if "\\ud" in line.lower():  # half an emoji is valid JSON, and cannot be written out again
        return json.loads(_SURROGATE.sub("\ufffd", json.dumps(row, ensure_ascii=False)))
    return row


def _to_event(row: object, place: str) -> Event:
    """Validate one parsed line as an event. Raises InputError, which starts with `place`: the file and line number."""
    if not isinstance(row, dict):
        raise InputError(f"{place}: an event is a JSON object, and this line is not one. Mend it or delete it.")
    try:
        event = Event.model_validate(row | {"args": row.get("args") or {}})
        if (event.agent_id, event.tool) == (STAGE, Open.tool):
            version = event.args.get("format")
            if isinstance(version, int | float) and version > FORMAT:
                raise InputError(
                    f"{place}: this take is in format {version}, and this theater reads {FORMAT}. Upgrade it."
                )
        event.notice()  # validates the arguments of the stage's own events
    except ValidationError as error:
        raise InputError(f"{place}: {first_fault(error)}. Mend the line or delete it.") from error
    return event
