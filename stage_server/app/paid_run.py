"""What `audition`, `contest` and `council` share: an estimate first, an orderly stop, a report, and a last line."""

import secrets
from collections.abc import Collection, Coroutine, Iterable
from datetime import datetime
from pathlib import Path
from typing import Any

from stage_server.agents.budget import Budget
from stage_server.agents.connection import ModelConnection
from stage_server.agents.estimates import Estimate
from stage_server.cli.bill import estimate_fields, spent, tell_cost
from stage_server.cli.output import INTERRUPTED, Output, complain
from stage_server.cli.session import Interrupt
from stage_server.errors import InputError, TheaterError
from stage_server.export.art_set import ArtSet
from stage_server.export.footage import Footage
from stage_server.export.report_page import report_page
from stage_server.files import check_replaceable, replacing
from stage_server.log.reader import read_log
from stage_server.log.take import Take

_AGAIN = "Run the same command again to go on from here."
_ENDINGS = {"cost": "The cap on money is too low to finish. Raise --max-cost.", "interrupted": "It was interrupted."}


def dated(folder: Path, name: str) -> Path:
    return folder / f"{name}-{datetime.now().astimezone():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}.html"


def report_file(file: Path) -> Path:
    """Known to be writable before anything is spent."""
    if file.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{file}: the report is a web page, so name it {file.stem or 'report'}.html.")
    check_replaceable(file)
    return file


def open_budget(
    estimate: Estimate, what: str, connections: Collection[ModelConnection], cap: float, output: Output
) -> Budget:
    """Give the estimate, and return the command's budget."""
    tell_cost(estimate, what, connections, cap, output)
    output.record("estimate", **estimate_fields("cost", estimate, connections), max_cost=cap)
    return Budget(cap, output.notify)


async def see_through(work: Coroutine[Any, Any, str], interrupt: Interrupt | None = None) -> str:
    """The cause that the work gives, or `interrupted` or `failed`. What was done before then is still reported."""
    try:
        return await (interrupt or Interrupt()).unless(work) or "interrupted"
    except InputError:
        raise
    except TheaterError as error:
        complain(str(error))
        return "failed"


def takes_at(logs: Iterable[Path]) -> dict[str, Take]:
    """One that has since been deleted only loses its replay."""
    return {log.stem: read_log(log) for log in logs if log.exists()}


def write_report(file: Path, kind: str, title: str, figures: dict[str, Any], takes: dict[str, Take]) -> None:
    footages = {name: Footage.of(take, ArtSet.of(take)) for name, take in takes.items()}
    with replacing(file) as scratch:
        scratch.write_text(report_page(kind, title, figures, footages), "utf-8")


def conclude(
    kind: str,
    cause: str,
    budget: Budget,
    file: Path | None,
    record: dict[str, Any],
    output: Output,
    *,
    resumes: bool = True,
) -> int:
    """The exit status."""
    words = [_ENDINGS.get(cause, ""), _AGAIN * (resumes and cause != "finished"), f"{spent(budget.spent)}."]
    output.tell(" ".join(filter(None, [*words, f"The report is {file}" if file else ""])), "bold")
    output.record(kind, cause=cause, report=file and str(file.absolute()), usage=budget.spent.model_dump(), **record)
    return {"finished": 0, "interrupted": INTERRUPTED}.get(cause, 1)
