"""What an audition, a contest and a council share: an orderly stop, a report in HTML, and the shape of a result."""

import secrets
from collections.abc import Coroutine, Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from stage_server.errors import InputError, TheaterError
from stage_server.files import check_replaceable
from stage_server.log.events import Spending
from stage_server.log.reader import read_log
from stage_server.log.take import Take
from stage_server.stopping import StopRequest


@dataclass(frozen=True)
class RunEnding:
    """How a paid run ended."""

    cause: Literal["finished", "cost", "interrupted", "failed"]
    error: TheaterError | None = None
    """What went wrong, if it failed."""


@dataclass(frozen=True)
class PaidRunResult:
    """The result of an audition, a contest or a council. It has whatever was done, even if the run ended early."""

    ending: RunEnding
    usage: Spending
    report: Path | None
    """The page that was written, if there was anything to put in one."""
    figures: dict[str, Any]
    """The findings, as `docs/reference/json.md` describes them."""


async def run_until_stopped(work: Coroutine[Any, Any, Literal["finished", "cost"]], stop: StopRequest) -> RunEnding:
    """Run the work, and say how it ended. A failure is an ending too, so that what was paid for can be reported."""
    try:
        cause = await stop.unless_stopped(work)
    except InputError:
        raise
    except TheaterError as error:
        return RunEnding("failed", error)
    return RunEnding(cause or "interrupted")


def dated_report(folder: Path, name: str) -> Path:
    """A path for a new report in the folder, named for the local time."""
    return folder / f"{name}-{datetime.now().astimezone():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}.html"


def check_report_file(file: Path) -> None:
    """Raise InputError unless a report can be written as this file. Call it before anything is spent."""
    if file.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{file}: the report is a web page, so name it {file.stem or 'report'}.html.")
    check_replaceable(file)


def read_surviving_takes(logs: Iterable[Path]) -> dict[str, Take]:
    """Read these takes, by id. One that has been deleted is left out, which loses only its replay in a report."""
    return {log.stem: read_log(log) for log in logs if log.exists()}
