"""An actor's own transcript: what it thought, called and was told. No other actor sees it, so it is not in the log."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

from stage_server.play.model import Frozen

SKILL_VIEW = "skill_view"
"""Hermes's tool for reading a skill. The text of its result is the skill's name."""


class Trace(Frozen):
    kind: Literal["thought", "call", "result", "error"]
    text: str
    tool: str = ""
    call: str = ""
    """Joins a result or an error to its call."""
    after: int = 0
    """The id of the last event in the log at that moment."""


def transcript_path(log: Path, role: str) -> Path:
    return log.parent / "transcripts" / log.stem / f"{role}.jsonl"


def append_trace(path: Path, trace: Trace) -> None:
    with suppress(OSError):  # a take is worth more than its transcript, and its own next write will report a full disk
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8") as file:
            file.write(f"{trace.model_dump_json()}\n")


def read_traces(path: Path) -> Iterator[Trace]:
    """Nothing, for a seat that had no model. A line that is still being written is left out."""
    with suppress(FileNotFoundError), path.open("rb") as file:
        for line in file:
            with suppress(ValueError):
                yield Trace.model_validate_json(line)
