"""What auditions, contests, councils and playwrights share: naming a model, stopping tidily, and the HTML report."""

import secrets
from collections.abc import Coroutine, Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from stage_server.agents.models import OPENROUTER, Model, model_named
from stage_server.errors import InputError, TheaterError
from stage_server.export.file_kinds import REPORT
from stage_server.files import check_replaceable
from stage_server.log.events import Spending
from stage_server.log.reader import read_log
from stage_server.log.take import Take
from stage_server.stopping import StopRequest


@dataclass(frozen=True)
class RunEnding:
    """Why an audition, a contest or a council ended: it finished, hit the cap on money, was interrupted, or failed."""

    cause: Literal["finished", "cost", "interrupted", "failed"]
    error: TheaterError | None = None
    """The error that ended the work. None unless `cause` is `failed`."""


@dataclass(frozen=True)
class PaidRunResult:
    """The result of an audition, a contest or a council. It has whatever was done, even if the run ended early."""

    ending: RunEnding
    usage: Spending
    report: Path | None
    """The path of the HTML report. None if too little was done for a report to be written."""
    figures: dict[str, Any]
    """The scores, standings or critics' conclusions, as the JSON that `docs/reference/json.md` describes."""


def model_asked_for(name: str | None, provider: str | None, base_url: str | None) -> Model | None:
    """The model that the options name, if they name one. Raises InputError if they say only where it is served."""
    if name is not None:
        return model_named(name, provider, base_url)
    if base_url or (provider or OPENROUTER).lower() != OPENROUTER:
        raise InputError("it needs a model.", field="base_url" if base_url else "provider", advice="Add {model:NAME}.")
    return None


async def run_until_stopped(work: Coroutine[Any, Any, Literal["finished", "cost"]], stop: StopRequest) -> RunEnding:
    """Await some paid work, cancelling it if a stop is requested, and return why it ended.

    A TheaterError is returned as a `failed` ending, so that what was paid for can be reported. An InputError is raised.
    """
    try:
        cause = await stop.unless_stopped(work)
    except InputError:
        raise
    except TheaterError as error:
        return RunEnding("failed", error)
    return RunEnding(cause or "interrupted")


def dated_report(folder: Path, name: str) -> Path:
    """A path for a new HTML report in the folder, made of `name`, the local date and time, and a random suffix."""
    return folder / f"{name}-{datetime.now().astimezone():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}.html"


def check_report_file(file: Path) -> None:
    """Raise InputError unless `file` is named as HTML, can be written, and is new or an earlier report.

    Call this before any money is spent.
    """
    if file.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{file}: the report is a web page, so name it {file.stem or 'report'}.html.")
    check_replaceable(file, REPORT)


def read_surviving_takes(logs: Iterable[Path]) -> dict[str, Take]:
    """Read these logs, and return the takes by id. A deleted log is skipped, so a report merely cannot replay it."""
    return {log.stem: read_log(log) for log in logs if log.exists()}
