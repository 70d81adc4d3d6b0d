"""Write a film's subtitles, as SRT or WebVTT, and its chapters, as ffmpeg's metadata."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from stage_server.export.footage import Footage
from stage_server.play.model import OFF
from stage_server.text import one_line, printable
from stage_server.timeline.clips import MANNERS, SceneClip

_ROWS = 2
"""The most rows in one subtitle."""
_JOINER = "\u2060"


@dataclass(frozen=True)
class _Subtitle:
    """Rows of text, and when they show, in seconds from the start of the footage."""

    start: float
    end: float
    rows: list[str]


def _subtitles(footage: Footage) -> Iterator[_Subtitle]:
    """Yield the footage's subtitles, made by splitting the text of each speech bubble into pairs of rows.

    Each pair gets a share of the bubble's time, in proportion to its number of letters.
    """
    for words in footage.words():
        rows = [printable("".join(row)) for row in words.rows]
        if not words.page or words.t < footage.start:
            rows[0] = f"{one_line(words.name).upper()}{MANNERS.get(OFF if words.off else words.kind, '')}: {rows[0]}"
        pairs = [rows[first : first + _ROWS] for first in range(0, len(rows), _ROWS)]
        letters = sum(map(len, rows))
        end = words.t
        for pair in pairs:
            start = end
            end = start + words.dur * sum(map(len, pair)) / max(letters, 1)
            subtitle = _Subtitle(max(start, footage.start) - footage.start, min(end, footage.end) - footage.start, pair)
            if subtitle.end - subtitle.start > 0.002:
                yield subtitle


def _timestamp(seconds: float, point: str) -> str:
    """A time as hh:mm:ss, then `point` and the milliseconds."""
    whole, thousandths = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{point}{thousandths:03}"


def _without_markup(row: str) -> str:
    """Break up anything in a row that a video player might read as markup, with an invisible character.

    SRT has no way to escape markup.
    """
    return re.sub(r"<(?!\s)|[{\\]|--(?=>)|&(?=#?\w+;)", lambda mark: mark[0] + _JOINER, row)


def srt(footage: Footage) -> str:
    """The footage's speech as a SubRip (.srt) file."""
    blocks = []
    for number, subtitle in enumerate(_subtitles(footage), 1):
        times = f"{_timestamp(subtitle.start, ',')} --> {_timestamp(subtitle.end, ',')}"
        text = "\n".join(map(_without_markup, subtitle.rows))
        blocks.append(f"{number}\n{times}\n{text}\n\n")
    return "".join(blocks)


def vtt(footage: Footage) -> str:
    """The footage's speech as a WebVTT (.vtt) file."""
    blocks = ["WEBVTT\n\n"]
    for subtitle in _subtitles(footage):
        times = f"{_timestamp(subtitle.start, '.')} --> {_timestamp(subtitle.end, '.')}"
        text = html.escape("\n".join(subtitle.rows), quote=False)
        blocks.append(f"{times}\n{text}\n\n")
    return "".join(blocks)


def chapters(footage: Footage) -> str:
    """The title and a chapter for each scene, as ffmpeg's metadata file."""

    def escaped(text: str) -> str:
        # ffmpeg joins a line that ends in a backslash to the next, even if it is escaped. A zero byte ends the text.
        ending = "\0" if one_line(text).endswith("\\") else ""
        return re.sub(r"[=;#\\]", r"\\\g<0>", one_line(text)) + ending

    scenes = footage.clips(SceneClip)
    changes_ms = [round((min(max(scene.t, footage.start), footage.end) - footage.start) * 1000) for scene in scenes[1:]]
    lines = [";FFMETADATA1", f"title={escaped(footage.art_set.play.title)}"]
    for scene, start, end in zip(scenes, [0, *changes_ms], [*changes_ms, round(footage.length * 1000)], strict=False):
        if end > start:
            lines += ["[CHAPTER]", "TIMEBASE=1/1000", f"START={start}", f"END={end}", f"title={escaped(scene.title)}"]
    return "\n".join(lines) + "\n"
