"""Read a take's log. People edit logs by hand, so events are taken in line order, and little else is assumed."""

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from pydantic import ValidationError

from stage_server.bundled import CAST, DEFAULT_PLAY
from stage_server.errors import InputError, first_fault
from stage_server.files import name_as_text
from stage_server.limits import LOG_BYTES, NUMBER_DIGITS
from stage_server.log.events import FORMAT, STAGE, Event, Notice, Open, Restore, Usage
from stage_server.log.fold import fold_events
from stage_server.log.take import Take
from stage_server.play.model import Play
from stage_server.play.structure import HUGE_NUMBER, json_excess
from stage_server.text_files import decode, read_bytes

_FILLED_LINE = re.compile(r"^[^\S\n]*+\S.*", re.MULTILINE)
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_log(path: Path) -> Take:
    """Read and fold the log in this file.

    Raises InputError, with the line number, for a line that is damaged or past a limit. An incomplete last line, or an
    act that cannot be played, is only skipped with a warning.
    """
    by_line, warnings = _read_events(path)
    events = list(by_line.values())
    notices = (event.notice() for event in events)
    opening = next((notice for notice in notices if isinstance(notice, Open)), Open(take=name_as_text(path.stem)))
    play = opening.play or _default_play()
    folded = fold_events(play, events)
    for number, each in zip(by_line, folded, strict=True):
        if each.refusal:
            warnings.append(f"{path}:{number}: this {each.event.tool} is skipped: {each.refusal}")
    return Take(path, opening, play, folded, warnings)


@cache
def _default_play() -> Play:
    """The bundled default play, which is assumed for a log that does not include its play."""
    from stage_server.play.folder import read_play_folder  # slow to import, and few logs need it

    return read_play_folder(CAST / DEFAULT_PLAY).play


def _read_events(path: Path) -> tuple[dict[int, Event], list[str]]:
    """Parse each line that is not blank as an event. Returns the events by their line numbers, and any warnings."""
    text = decode(read_bytes(path, LOG_BYTES), path, may_be_torn=True)
    if excess := json_excess(text):
        raise InputError(f"{path}:{excess[0]}: {excess[1]} Mend the line or delete it.")
    events: dict[int, Event] = {}
    for number, line in _filled_lines(text):
        try:
            row = _parse_line(line[0])
        except ValueError as error:
            if line[0].lstrip().startswith("{") and not _FILLED_LINE.search(text, line.end()):
                return events, [f"{path}:{number}: the last line is incomplete, and is left out."]
            detail = f" ({error.msg}, at column {error.colno})" if isinstance(error, json.JSONDecodeError) else ""
            raise InputError(f"{path}:{number}: this line is not JSON{detail}. Mend it or delete it.") from error
        events[number] = _to_event(row, f"{path}:{number}")
    return events, []


def _filled_lines(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Yield each line that is not blank, with its number. Splitting could take many times the text's memory."""
    number, counted = 1, 0
    for line in _FILLED_LINE.finditer(text):
        number += text.count("\n", counted, line.start())
        counted = line.end()
        yield number, line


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
        notice = event.notice()  # validates the arguments of the stage's own events
    except ValidationError as error:
        raise InputError(f"{place}: {first_fault(error)}. Mend the line or delete it.") from error
    if _spends_too_much(notice):
        raise InputError(f"{place}: {HUGE_NUMBER} Mend the line or delete it.")
    return event


def _spends_too_much(notice: Notice | None) -> bool:
    """Whether a notice has a count or a cost too large to add up, such as 1e308, which takes few digits to write."""
    if isinstance(notice, Restore):
        totals = list(notice.spending.values())
    else:
        totals = [notice] if isinstance(notice, Usage) else []
    amounts = (amount for total in totals for _, amount in total if isinstance(amount, int | float))
    return any(abs(amount) >= 10**NUMBER_DIGITS for amount in amounts)
