"""List the takes in a folder, each with its headline figures."""

from collections.abc import Iterator
from pathlib import Path

from stage_server.analysis.summaries import SummaryCache, TakeSummary
from stage_server.bundled import SAMPLE, SECOND_SAMPLE
from stage_server.errors import InputError
from stage_server.log.finding import takes_in
from stage_server.progress import OnProgress, Reporter

_WORTH_A_WORD = 10
"""How many takes must be read, at about a quarter of a second each, before the user is told why there is a wait."""


def list_takes(logs: Path, on_progress: OnProgress | None = None) -> Iterator[tuple[Path, TakeSummary]]:
    """Yield each take's log and summary, oldest first. A log that cannot be read is left out, with a warning."""
    reporter, cache = Reporter(on_progress), SummaryCache(logs)
    cached = {log: cache.cached(log) for log in takes_in(logs)}
    unread = sum(summary is None for summary in cached.values())
    if unread >= _WORTH_A_WORD:
        reporter.info(f"Reading {unread} takes that are new or have changed ...")
    for log, summary in cached.items():
        try:
            yield log, summary or cache.summary(log)
        except InputError as error:
            reporter.warn([error.message])
    cache.forget_all_but([*cached, SAMPLE, SECOND_SAMPLE])
