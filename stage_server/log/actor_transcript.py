"""Read and write an actor's transcript: what it thought, called and was told.

No other actor sees it, so it is kept beside the log and not in it.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

from stage_server.play.model import Frozen

SKILL_VIEW = "skill_view"
"""The name of Hermes's tool for reading a skill. In a transcript, the text of its result is the skill's name."""


class Trace(Frozen):
    """One entry in an actor's transcript: a thought, a tool call, a call's result or an error."""

    kind: Literal["thought", "call", "result", "error"]
    text: str
    tool: str = ""
    call: str = ""
    """The id that joins a result or an error to its call."""
    after: int = 0
    """The id of the last event in the log when this entry was made."""


def transcript_path(log: Path, role: str) -> Path:
    """The file that has one role's transcript for the take with this log."""
    return log.parent / "transcripts" / log.stem / f"{role}.jsonl"


def append_trace(path: Path, trace: Trace) -> None:
    """Add an entry to a transcript. A failure is ignored, since a take is worth more than its transcript."""
    with suppress(OSError):  # the log's own next write will report a full disk
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8") as file:
            file.write(f"{trace.model_dump_json()}\n")


def read_traces(path: Path) -> Iterator[Trace]:
    """Read a transcript's entries. A seat that had no model has none, and a half-written line is left out."""
    with suppress(FileNotFoundError), path.open("rb") as file:
        for line in file:
            with suppress(ValueError):
                yield Trace.model_validate_json(line)
