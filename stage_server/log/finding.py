"""Find a take's log from what the user calls it: a path, an id, `latest` or `sample`."""

import filecmp
import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from stage_server.bundled import SAMPLE, SECOND_SAMPLE
from stage_server.errors import InputError, nearest
from stage_server.files import name_as_text
from stage_server.messages import Hint
from stage_server.text import shorten

_OPENING_BYTES = 512
"""How much of the start of a log is sure to have its take's id in it."""
_LATEST = "latest"
WORDS = {SAMPLE.stem: "the bundled sample", _LATEST: "the newest log", "credits": "the credits of a cut"}
"""The words that keep their meaning in a command whatever the user's logs are called, and what each means."""


def is_sample(path: Path) -> bool:
    """Whether a log is the bundled sample or a copy of it, and not some other log that has the same name."""
    try:
        return path.name == SAMPLE.name and filecmp.cmp(path, SAMPLE, shallow=False)
    except OSError:
        return False


def id_of(path: Path) -> str:
    """The id of the take in this log: the file's name, less its suffix unless that leaves a word such as `latest`."""
    return name_as_text(path.name if path.stem in WORDS and not is_sample(path) else path.stem)


def takes_in(logs: Path) -> list[Path]:
    """List the logs in a folder, oldest first by when they were last written. The sample counts as the oldest."""
    takes = [path for path in logs.glob("*.jsonl") if path.is_file()]
    return sorted(takes, key=lambda path: (not is_sample(path), path.stat().st_mtime_ns, path.name))


def find_take(name: str, logs: Path) -> Path:
    """Find the log that a name stands for: a path, `latest`, `sample`, or a take's id or a prefix or suffix of an id.

    A log that is itself called `latest` or `sample` is found only by its file's name, such as `latest.jsonl`. The
    second sample's name finds it only if it finds none of the user's. Raises InputError unless just one log matches.
    """
    if name == SAMPLE.stem:
        return SAMPLE
    if name != _LATEST and (path := _file_called(name, logs)):
        return path
    takes = takes_in(logs)
    alike = [path for path in takes if len(name) > 3 and (path.stem.startswith(name) or path.stem.endswith(name))]
    if name == SECOND_SAMPLE.stem and not alike:
        return SECOND_SAMPLE
    if not takes:
        hint = Hint("Record one with 'theater take', or try 'sample'.")
        raise InputError(f"There is no take '{name}', and none at all in {logs}.", hint=hint)
    if name == _LATEST:
        return takes[-1]
    if len(alike) > 1:
        raise InputError(f"'{name}' is ambiguous. It could be {shorten(', '.join(path.stem for path in alike), 300)}.")
    if not alike:
        meant = nearest(name, (path.stem for path in takes))
        hint = Hint("Give a path, a take's id, 'latest' or 'sample'.")
        raise InputError(f"There is no take '{name}' in {logs}.{meant}", hint=hint)
    return alike[0]


def recorded_as(take_id: str, logs: Iterable[Path]) -> Path | None:
    """Find the log that the stage began under this id, which a renamed log, such as the sample, no longer goes by."""
    mark = f'"take":{json.dumps(take_id, ensure_ascii=False)},"settings"'.encode()
    for path in logs:
        with suppress(OSError), path.open("rb") as log:
            if mark in log.readline(_OPENING_BYTES):
                return path
    return None


def passed_over(name: str, logs: Path) -> list[str]:
    """Return a warning if the name is `latest` or `sample`, and so does not find the user's own log of that name."""
    path = _file_called(name, logs) if name in (SAMPLE.stem, _LATEST) else None
    if path is None or is_sample(path) or path.samefile(find_take(name, logs)):
        return []
    return [f"'{name}' means {WORDS[name]}. For your own log of that name, say {path.absolute()}."]


def _file_called(name: str, logs: Path) -> Path | None:
    """Find the file that has this path, or this name in the folder `logs`, with or without `.jsonl`."""
    return next(filter(is_file, (Path(name), logs / name, logs / f"{name}.jsonl")), None)


def name_of(path: Path, logs: Path) -> str:
    """The shortest name for a log that will always mean that log in a command: its id, or else its whole path."""
    short = re.fullmatch(r"\w[\w.-]*", path.stem) and (path.stem not in WORDS or is_sample(path))
    with suppress(InputError):
        if short and find_take(path.stem, logs).samefile(path):
            return path.stem
    return str(path.absolute())


def is_file(path: Path) -> bool:
    """Whether the path is a file. Unlike `Path.is_file`, this does not raise for a name that is too long."""
    return os.path.isfile(path)  # noqa: PTH113
