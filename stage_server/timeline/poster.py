"""The moment that best stands for a take."""

from collections.abc import Sequence
from zlib import crc32

from stage_server.play.model import Play
from stage_server.timeline.clips import BodyClip, WordsClip
from stage_server.timeline.schedule import Entry


def poster_time(entries: Sequence[Entry], end: float = float("inf")) -> float:
    """A short line, typed out, with several on stage: a heckle if there is one. Among equals its words decide."""
    on: dict[str, bool] = {}
    best: tuple[int, ...] = ()
    time = 0.0
    for clip in (clip for entry in entries for clip in entry.clips):
        if isinstance(clip, BodyClip):
            on[clip.track] = clip.end.on
        elif isinstance(clip, WordsClip) and (typed := clip.t + clip.dur - 0.4) < end:
            merit = min(sum(on.values()), 3), clip.pages == 1, clip.kind == "heckle", crc32(ascii(clip.rows).encode())
            if merit > best:
                best, time = merit, typed
    return round(time, 3)


def poster_of(play: Play, entries: Sequence[Entry]) -> dict[str, object]:
    """That moment, and all of the play and the timeline that is needed to draw it."""
    t = poster_time(entries)
    clips = list({clip.track: clip for entry in entries for clip in entry.clips if clip.t <= t}.values())
    return {"play": play.model_dump(mode="json", exclude={"beats"}), "t": t, "clips": clips}
