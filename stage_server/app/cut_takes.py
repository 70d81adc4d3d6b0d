"""Make a new log from pieces of takes."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from stage_server.defaults import DEFAULT_LOGS
from stage_server.editing.cut import Dropped, make_cut
from stage_server.editing.notation import read_excerpts, read_pieces
from stage_server.editing.pieces import Edit, Excerpt, Piece
from stage_server.editing.sources import Sources
from stage_server.errors import InputError
from stage_server.export.exporters import EXPORTERS
from stage_server.log.finding import WORDS, id_of
from stage_server.progress import OnProgress, Reporter


@dataclass(frozen=True)
class CutResult:
    """The result of `cut_takes`: the new log's path, its running time in seconds, and what was dropped from it."""

    log: Path
    running_time_s: float
    dropped: list[Dropped]
    """What was left out to meet the `fit` length. Each is a run of speeches and business."""
    earlier: Path | None = None
    """Where the cut that this one replaced is kept. None if it replaced none."""


def cut_takes(
    pieces: Iterable[Piece | str | PathLike[str]],
    to: str | PathLike[str],
    *,
    logs: str | PathLike[str] = DEFAULT_LOGS,
    drop: Iterable[Excerpt | str] = (),
    edit: Iterable[Edit] = (),
    fit: float | None = None,
    on_progress: OnProgress | None = None,
) -> CutResult:
    """Join excerpts of takes, title cards and pauses into a new log, and save it as the file `to`.

    A piece that is a string is in the notation of `theater cut`, and one that is a path is that whole take. `drop`
    names events to leave out, and `edit` changes speeches. `fit` is a length in seconds to shorten the cut to, keeping
    its opening, turning points and ending, and each joke with its set-up. An earlier cut at `to` is replaced, and kept
    in `earlier-cuts/` beside it. A take is never written over. Raises InputError.
    """
    log = Path(to)
    if log.suffix.lower() in EXPORTERS:
        raise InputError(f"{log}: a cut is a log. Cut to {log.with_suffix('.jsonl')}, and export that.")
    if fit is not None and not (isinstance(fit, int | float) and 0 <= fit < math.inf):
        raise InputError(f"it should be a number of seconds, and {fit!r:.60} is not.", field="fit")
    edits = list(edit)
    if not all(isinstance(each, Edit) for each in edits):
        raise InputError("it should be a list of `Edit`s.", field="edit")
    cut = make_cut(id_of(log), _as_pieces(pieces), Sources(Path(logs)), _as_excerpts(drop), fit, edits)
    Reporter(on_progress).warn(cut.take.warnings)
    earlier = cut.save(log)
    if log.stem in WORDS:
        Reporter(on_progress).warn([f"'{log.stem}' still means {WORDS[log.stem]}, so call this cut by its path."])
    return CutResult(log.absolute(), cut.running_time, cut.dropped, earlier and earlier.absolute())


def _as_pieces(given: Iterable[Piece | str | PathLike[str]]) -> list[Piece]:
    """Turn the caller's list into pieces: a string is parsed as for `theater cut`, and a path is a whole take."""
    if isinstance(given, str | PathLike | Piece):
        raise InputError("it should be a list, even of one piece.", field="pieces")
    pieces: list[Piece] = []
    for each in given:
        if isinstance(each, str):
            pieces += read_pieces(each)
        elif isinstance(each, PathLike):
            pieces.append(Excerpt(each))
        elif isinstance(each, Piece):
            pieces.append(each)
        else:
            raise InputError(f"{each!r:.60} is not a piece. For a take that was read, give its path.", field="pieces")
    return pieces


def _as_excerpts(given: Iterable[Excerpt | str]) -> list[Excerpt]:
    """Turn the caller's `drop` list into excerpts, parsing strings such as `TAKE@FIRST-LAST`."""
    if isinstance(given, str | Excerpt):
        raise InputError("it should be a list, even of one excerpt.", field="drop")
    excerpts: list[Excerpt] = []
    for each in given:
        if not isinstance(each, str | Excerpt):
            raise InputError(f"{each!r:.60} is not an excerpt.", field="drop")
        excerpts += read_excerpts(each) if isinstance(each, str) else [each]
    return excerpts
