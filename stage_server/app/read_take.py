"""Read recorded takes, and report on them."""

from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path

from stage_server.analysis.report import Report
from stage_server.defaults import DEFAULT_LOGS
from stage_server.log.finding import find_take, passed_over
from stage_server.log.reader import read_log
from stage_server.log.take import Take


def read_take(take: str | PathLike[str] = "latest", *, logs: str | PathLike[str] = DEFAULT_LOGS) -> Take:
    """Read a take or a cut, given its path, its id in the folder `logs`, `latest` or `sample`.

    Raises InputError if there is no such take, or if a line of it is damaged. Lesser faults are in its `warnings`.
    """
    found = read_log(find_take(fspath(take), Path(logs)))
    return replace(found, warnings=found.warnings + passed_over(fspath(take), Path(logs)))


def report_take(take: str | PathLike[str] | Take = "latest", *, logs: str | PathLike[str] = DEFAULT_LOGS) -> Report:
    """Compare what was said in a take with its script, and count the lines delivered, dropped and made up.

    The take is one that has been read, or is named as for `read_take`.
    """
    return Report(take if isinstance(take, Take) else read_take(take, logs=logs))
