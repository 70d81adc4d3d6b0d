"""Free disk space by deleting the agents' homes and transcripts of old takes and councils."""

import re
import shutil
import time
from dataclasses import dataclass
from pathlib import Path

from stage_server.analysis.summaries import SummaryCache
from stage_server.errors import InputError

_MADE_BY_A_RUN = re.compile(r"(council-)?[0-9]{8}-[0-9]{6}-[0-9a-f]{4}")
"""The names that takes and councils give their folders. They sort by age. Any other folder is the user's own."""
_IDLE_SECONDS = 3600
"""How long a run that has not ended must have written nothing, before it is taken to have been killed."""


@dataclass(frozen=True)
class PruneResult:
    """The folders that were deleted, or that would have been in a dry run."""

    folders: list[Path]
    bytes: int
    """The size of all the files in them."""


def prune(logs: Path, keep: int, *, dry_run: bool = False) -> PruneResult:
    """Delete the homes and transcripts of all but the newest `keep` takes that have any, and likewise of councils.

    Logs, pictures, reports, companies, auditions, contests' evidence and the studio's bin are never touched, nor is a
    run that may still be going on. Raises OSError if a folder cannot be deleted.
    """
    summaries = SummaryCache(logs)
    doomed: list[Path] = []
    for take_id, folders in _old_runs([logs / "homes", logs / "transcripts"], keep).items():
        log = logs / f"{take_id}.jsonl"
        if _is_idle([log, *folders]) or _has_final_curtain(log, summaries):
            doomed += folders
    for name, folders in _old_runs([logs / "councils"], keep).items():
        if _is_idle(folders) or (logs / "councils" / f"{name}.html").exists():
            doomed += folders
    size = sum(file.lstat().st_size for folder in doomed for file in folder.rglob("*") if not file.is_dir())
    if not dry_run:
        for folder in doomed:
            shutil.rmtree(folder)
    return PruneResult(doomed, size)


def _old_runs(parents: list[Path], keep: int) -> dict[str, list[Path]]:
    """The folders that runs have made in these parents, by the run's name, leaving out the newest `keep` runs."""
    runs: dict[str, list[Path]] = {}
    for folder in (child for parent in parents for child in parent.glob("*")):
        if _MADE_BY_A_RUN.fullmatch(folder.name) and folder.is_dir() and not folder.is_symlink():
            runs.setdefault(folder.name, []).append(folder)
    return {name: runs[name] for name in sorted(runs)[: max(len(runs) - keep, 0)]}


def _is_idle(paths: list[Path]) -> bool:
    """Whether nothing has lately been written to these files, or to anything in these folders."""
    existing = [path for path in paths if path.exists()]
    written = [each.lstat().st_mtime for path in existing for each in (path, *path.rglob("*"))]
    return time.time() - max(written) > _IDLE_SECONDS


def _has_final_curtain(log: Path, summaries: SummaryCache) -> bool:
    """Whether the take is certainly over: its log says why it ended, or has been deleted."""
    try:
        return not log.exists() or summaries.summary(log).figures["cause"] is not None
    except InputError:
        return False
