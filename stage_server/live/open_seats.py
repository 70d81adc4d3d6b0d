"""The takes on this machine that have open seats, so that `theater mcp` can find one without being told where.

Each is a small file that only its user can read. The folder depends on nothing but the home folder, because a desktop
client starts its programs with few other variables.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import BaseModel

from stage_server import posix


class OpenStage(BaseModel):
    """A running take that has open seats, as its file describes it."""

    pid: int
    mcp: str
    seats: dict[str, str]
    """Each open seat's token, by role."""


@contextmanager
def listed(mcp: str, seats: dict[str, str]) -> Iterator[None]:
    """List a take's open seats for as long as the block runs. With no home to write in, it is left unlisted."""
    file = _folder() / f"{os.getpid()}.json"
    if seats:
        with suppress(OSError):
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            open_stages()  # which clears away those that were killed
            file.touch(mode=0o600)
            file.write_text(OpenStage(pid=os.getpid(), mcp=mcp, seats=seats).model_dump_json(), "utf-8")
    try:
        yield
    finally:
        with suppress(OSError):
            file.unlink()


def open_stages() -> list[OpenStage]:
    """The takes that are running, newest first. The file of one whose process has gone is removed."""
    found = []
    for file in _folder().glob("*.json"):
        with suppress(OSError, ValueError):  # it is being written, or its take has just ended
            stage = OpenStage.model_validate_json(file.read_bytes())
            if posix.is_running(stage.pid):
                found.append((file.stat().st_mtime, stage))
            else:
                file.unlink()
    return [stage for _, stage in sorted(found, key=lambda pair: -pair[0])]


def _folder() -> Path:
    return Path.home() / ".local" / "state" / "hermes-puppet-theater" / "stages"
