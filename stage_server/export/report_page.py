"""The report of an audition, a contest or a council as one file: its figures, and a player for its takes."""

import base64
import gzip
from typing import Any

from pydantic_core import to_json

from stage_server.export.footage import Footage
from stage_server.export.page import one_file, pictures_in, within_size
from stage_server.timeline.poster import poster_of

_SLOT = "TAKE-GOES-HERE"


def report_page(kind: str, title: str, figures: dict[str, Any], footages: dict[str, Footage]) -> str:
    """`web/js/reports/` draws it. `figures` may name takes for `posters`, and any of `footages` can be played."""
    takes = {
        name: {"end": footage.end, "messages": _squeezed(f"[{','.join(footage.messages)}]")}
        for name, footage in footages.items()
    }
    posters = {
        name: poster_of(footages[name].art_set.play, footages[name].entries)
        for name in figures.get("posters", [])
        if name in footages
    }
    player = one_file("index.html", "theater/packed.js", "Replay", _SLOT) if footages else ""
    packed = {"kind": kind, "figures": figures, "takes": takes, "posters": posters, "player": player.split(_SLOT)}
    return within_size(
        pictures_in(footages.values()),
        lambda art: one_file("report.html", "theater/reports/main.js", title, to_json(packed | {"art": art}).decode()),
    )


def _squeezed(text: str) -> str:
    return base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()
