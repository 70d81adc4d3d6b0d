"""List the takes on this machine that have seats open to guests, so that `theater mcp` can find a take by itself.

Each take is listed in a small file that only its user can read. The files' folder depends on nothing but the user's
home directory, because a desktop client starts its programs with few other environment variables.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import BaseModel

from stage_server import posix


class OpenStage(BaseModel):
    """A running take that has seats open to guests: its process id, its MCP URL and those seats' tokens."""

    pid: int
    mcp: str
    seats: dict[str, str]
    """Each open seat's token, by role."""


@contextmanager
def listed(mcp: str, seats: dict[str, str]) -> Iterator[None]:
    """Keep a file that lists a take's MCP URL and its guests' tokens, by role, for as long as the block runs.

    Nothing is listed if `seats` is empty, or if the user's home directory cannot be written in.
    """
    file = _folder() / f"{os.getpid()}.json"
    if seats:
        with suppress(OSError):
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            open_stages()  # called only to delete the files of takes that were killed
            file.touch(mode=0o600)
            file.write_text(OpenStage(pid=os.getpid(), mcp=mcp, seats=seats).model_dump_json(), "utf-8")
    try:
        yield
    finally:
        with suppress(OSError):
            file.unlink()


def open_stages() -> list[OpenStage]:
    """The running takes that have seats open to guests, newest first. A file left by a dead process is deleted."""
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
