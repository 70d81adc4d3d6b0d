"""The report of an audition, a contest or a council as one file: its figures, and a player for its takes."""

import base64
import gzip
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from stage_server.export.art_set import ArtSet
from stage_server.export.footage import Footage
from stage_server.export.one_file import self_contained_page
from stage_server.export.page import pictures_in, shrink_to_fit
from stage_server.files import name_as_text, replacing
from stage_server.log.take import Take
from stage_server.timeline.poster import poster_of

_TAKE_PLACEHOLDER = "TAKE-GOES-HERE"
"""Marks the place in the player's page where the report puts whichever take is to be played."""


def write_report(file: Path, kind: str, title: str, figures: dict[str, Any], takes: dict[str, Take]) -> None:
    """Write the report of an audition, a contest or a council as one web page, whole or not at all.

    `kind` is `audition`, `contest` or `council`, and `figures` is the data that `web/js/reports/` draws. Any of `takes`
    can be played from the page, and those that are named in `figures["posters"]` get a still picture.
    """
    footages = {name: Footage.of(take, ArtSet.of(take)) for name, take in takes.items()}
    with replacing(file) as scratch:
        scratch.write_text(_report_page(kind, title, figures, footages), "utf-8")


def _report_page(kind: str, title: str, figures: dict[str, Any], footages: dict[str, Footage]) -> str:
    """The report's HTML, with the figures, each take's compressed events and a page to play them embedded in it."""
    takes = {
        name: {"end": footage.end, "messages": _gzip_base64(f"[{','.join(footage.messages)}]")}
        for name, footage in footages.items()
    }
    posters = {
        name: poster_of(footages[name].art_set.play, footages[name].entries)
        for name in figures.get("posters", [])
        if name in footages
    }
    player = self_contained_page("index.html", "theater/packed.js", "Replay", _TAKE_PLACEHOLDER) if footages else ""
    player_halves = player.split(_TAKE_PLACEHOLDER)
    packed = {"kind": kind, "figures": figures, "takes": takes, "posters": posters, "player": player_halves}

    def make_page(art: dict[str, str]) -> str:
        data = to_json(_with_names_as_text(packed) | {"art": art}).decode()
        return self_contained_page("report.html", "theater/reports/main.js", name_as_text(title), data)

    return shrink_to_fit(pictures_in(footages.values()), make_page)


def _with_names_as_text(data: Any) -> Any:
    """A copy of the data that JSON can hold, even if a take's id or a path in it is a file's name that is not UTF-8."""
    match data:
        case str():
            return name_as_text(data)
        case dict():
            return {_with_names_as_text(key): _with_names_as_text(value) for key, value in data.items()}
        case list() | tuple():
            return [_with_names_as_text(each) for each in data]
        case _:
            return data


def _gzip_base64(text: str) -> str:
    return base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()
