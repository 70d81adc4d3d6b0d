"""Find a take's log from what the user calls it: a path, an id, `latest` or `sample`."""

import os
import re
from contextlib import suppress
from pathlib import Path

from stage_server.bundled import SAMPLE
from stage_server.errors import InputError, nearest
from stage_server.text import shorten


def takes_in(logs: Path) -> list[Path]:
    """List the logs in a folder, oldest first by when they were last written. The sample counts as the oldest."""
    takes = [path for path in logs.glob("*.jsonl") if path.is_file()]
    return sorted(takes, key=lambda path: (path.name != SAMPLE.name, path.stat().st_mtime_ns, path.name))


def find_take(name: str, logs: Path) -> Path:
    """Find the log that a name stands for: a path, `latest`, `sample`, or a take's id or a prefix or suffix of an id.

    Raises InputError if no log matches, or more than one does.
    """
    for path in (Path(name), logs / name, logs / f"{name}.jsonl"):
        if is_file(path):
            return path
    if name == SAMPLE.stem:
        return SAMPLE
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
    """The shortest name for a log that will always mean that log in a command: its id, or else its whole path."""
    short = re.fullmatch(r"\w[\w.-]*", path.stem) and path.stem not in ("latest", "credits")
    with suppress(InputError):
        if short and find_take(path.stem, logs).samefile(path):
            return path.stem
    return str(path.absolute())


def is_file(path: Path) -> bool:
    """Whether the path is a file. Unlike `Path.is_file`, this does not raise for a name that is too long."""
    return os.path.isfile(path)  # noqa: PTH113
