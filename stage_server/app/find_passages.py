"""Find the passages of a take that stand alone."""

from dataclasses import dataclass
from pathlib import Path

from stage_server.editing.passages import Passage, best_passages
from stage_server.editing.sources import Sources
from stage_server.errors import InputError
from stage_server.progress import OnProgress, Reporter


@dataclass(frozen=True)
class PassagesResult:
    """The result of `find_passages`: the path of the take's log, and its passages, the best first."""

    log: Path
    passages: list[Passage]


def find_passages(
    take: str, *, length: float, count: int, logs: Path, on_progress: OnProgress | None = None
) -> PassagesResult:
    """List up to `count` passages of a take, each of which makes a cut of at most `length` seconds.

    The list is empty if nothing that short makes sense alone. Raises InputError.
    """
    if length <= 0:
        raise InputError("it should be more than 0 seconds.", field="length")
    if count < 1:
        raise InputError(f"it should be 1 or more, and {count} is not.", field="count")
    source = Sources(logs).get(take)
    Reporter(on_progress).warn(source.take.warnings)
    return PassagesResult(source.take.path.absolute(), best_passages(source, length, count))
