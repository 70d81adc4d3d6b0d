"""Read a take's log. People edit logs by hand, so the order of the file is the truth and little else is assumed."""

import codecs
import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pydantic import ValidationError

from stage_server.bundled import CAST, DEFAULT_PLAY, SAMPLE
from stage_server.errors import InputError, first_fault, nearest
from stage_server.limits import LOG_BYTES
from stage_server.play.model import Play
from stage_server.play.production import load_production
from stage_server.stage.events import FORMAT, STAGE, Event, Open
from stage_server.stage.fold import Fold
from stage_server.stage.verbs import Refusal
from stage_server.text import decode, read_bytes, shorten

_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Take:
    path: Path
    opening: Open
    play: Play
    events: list[Event]
    warnings: list[str]


def takes_in(logs: Path) -> list[Path]:
    """Oldest first, by when they were last written. The sample is older than any."""
    takes = [path for path in logs.glob("*.jsonl") if path.is_file()]
    return sorted(takes, key=lambda path: (path.name != SAMPLE.name, path.stat().st_mtime_ns, path.name))


def find_take(name: str, logs: Path) -> Path:
    """The log that a path, `latest`, `sample`, or a take's id or either end of one stands for."""
    for path in (Path(name), logs / name, logs / f"{name}.jsonl", *[SAMPLE] * (name == SAMPLE.stem)):
        if is_file(path):
            return path
    takes = takes_in(logs)
    if not takes:
        advice = "Record one with 'theater take', or try 'sample'."
        raise InputError(f"There is no take '{name}', and none at all in {logs}. {advice}")
    if name == "latest":
        return takes[-1]
    alike = [path for path in takes if len(name) > 3 and (path.stem.startswith(name) or path.stem.endswith(name))]
    if len(alike) > 1:
        raise InputError(f"'{name}' is ambiguous. It could be {shorten(', '.join(path.stem for path in alike), 300)}.")
    if not alike:
        hint = nearest(name, (path.stem for path in takes))
        raise InputError(f"There is no take '{name}' in {logs}.{hint} Give a path, a take's id, 'latest' or 'sample'.")
    return alike[0]


def name_of(path: Path, logs: Path) -> str:
    """The shortest way to write a take in a command that will always mean this one."""
    short = re.fullmatch(r"\w[\w.-]*", path.stem) and path.stem not in ("latest", "credits")
    with suppress(InputError):
        if short and find_take(path.stem, logs).samefile(path):
            return path.stem
    return str(path.absolute())


def is_file(path: Path) -> bool:
    """False, too, for a name that no file could have."""
    return os.path.isfile(path)  # noqa: PTH113


def read_take(path: Path) -> Take:
    """Raises InputError, with the line, for damage anywhere but in a torn last line."""
    rows, warnings = _rows(path)
    numbered = [(number, _event(row, f"{path}:{number}")) for number, row in rows]
    events = [event for _, event in numbered]
    opening = next((notice for event in events if isinstance(notice := event.notice(), Open)), Open(take=path.stem))
    play = opening.play or _default_play()
    fold = Fold(play)
    for number, event in numbered:
        try:
            fold.advance(event)
        except Refusal as refusal:
            warnings.append(f"{path}:{number}: this {event.tool} is skipped: {refusal}")
    return Take(path, opening, play, events, warnings)


@cache
def _default_play() -> Play:
    return load_production(CAST / DEFAULT_PLAY).play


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
