"""Suggest the passages of a take that would make the best upright clips and loops."""

from pathlib import Path
from typing import Any

from stage_server.app.find_passages import find_passages
from stage_server.editing.cut import make_cut
from stage_server.editing.passages import Passage
from stage_server.editing.sources import Sources
from stage_server.log.events import Curtain
from stage_server.timeline.played import play_through

_CLIP_SECONDS, _LOOP_SECONDS = 45, 15
_COUNT = 5


def suggest_passages(log: Path, *, for_loop: bool) -> list[dict[str, Any]]:
    """The best passages of the take in this log, as the export page lists them. Raises InputError."""
    length, sources = _LOOP_SECONDS if for_loop else _CLIP_SECONDS, Sources(log.parent)
    return [
        {
            "pieces": [excerpt.events for excerpt in passage.excerpts],
            "start_s": passage.start_s,
            "seconds": _seconds_before_curtain(passage, sources) if for_loop else passage.running_time_s,
            "lines": list(dict.fromkeys([passage.first_line, passage.last_line])),
        }
        for passage in find_passages(str(log.absolute()), length=length, count=_COUNT, logs=log.parent).passages
    ]


def _seconds_before_curtain(passage: Passage, sources: Sources) -> float:
    """How long a cut of a passage runs before its final curtain, which a loop is better without."""
    last = play_through(make_cut("loop", passage.excerpts, sources).take)[-1]
    return last.entry.t if isinstance(last.happening, Curtain) else passage.running_time_s
