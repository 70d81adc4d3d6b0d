"""The words and the scenes of a film, in the formats that video players read."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from stage_server.export.footage import Footage
from stage_server.text import one_line, printable
from stage_server.timeline.clips import MANNERS, SceneClip

_ROWS = 2
_JOINER = "\u2060"


@dataclass(frozen=True)
class _Cue:
    start: float
    end: float
    rows: list[str]


def _cues(footage: Footage) -> Iterator[_Cue]:
    """A bubble's page is shown two rows at a time, each pair for its share of the letters."""
    for words in footage.words():
        rows = [printable("".join(row)) for row in words.rows]
        if not words.page or words.t < footage.start:
            rows[0] = f"{one_line(words.name).upper()}{MANNERS.get(words.kind, '')}: {rows[0]}"
        pairs = [rows[first : first + _ROWS] for first in range(0, len(rows), _ROWS)]
        t, letters = words.t, sum(map(len, rows))
        for pair in pairs:
            start, t = t, t + words.dur * sum(map(len, pair)) / max(letters, 1)
            cue = _Cue(max(start, footage.start) - footage.start, min(t, footage.end) - footage.start, pair)
            if cue.end - cue.start > 0.002:
                yield cue


def _stamp(seconds: float, point: str) -> str:
    whole, thousandths = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{point}{thousandths:03}"


def _inert(row: str) -> str:
    """SRT has no escapes, so an invisible joiner breaks up whatever a player might obey."""
    return re.sub(r"<(?!\s)|[{\\]|--(?=>)|&(?=#?\w+;)", lambda mark: mark[0] + _JOINER, row)


def srt(footage: Footage) -> str:
    return "".join(
        "\n".join([str(number), f"{_stamp(cue.start, ',')} --> {_stamp(cue.end, ',')}", *map(_inert, cue.rows), "\n"])
        for number, cue in enumerate(_cues(footage), 1)
    )


def vtt(footage: Footage) -> str:
    return "WEBVTT\n\n" + "".join(
        f"{_stamp(cue.start, '.')} --> {_stamp(cue.end, '.')}\n{html.escape(chr(10).join(cue.rows), quote=False)}\n\n"
        for cue in _cues(footage)
    )


def chapters(footage: Footage) -> str:
    """The title and a chapter for each scene, as ffmpeg's metadata file."""

    def escaped(text: str) -> str:
        return re.sub(r"[=;#\\]", r"\\\g<0>", one_line(text))

    scenes = footage.clips(SceneClip)
    turns = [round((min(max(scene.t, footage.start), footage.end) - footage.start) * 1000) for scene in scenes[1:]]
    lines = [";FFMETADATA1", f"title={escaped(footage.art_set.play.title)}"]
    for scene, start, end in zip(scenes, [0, *turns], [*turns, round(footage.length * 1000)], strict=False):
        if end > start:
            lines += ["[CHAPTER]", "TIMEBASE=1/1000", f"START={start}", f"END={end}", f"title={escaped(scene.title)}"]
    return "\n".join(lines) + "\n"
