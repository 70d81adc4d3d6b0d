"""The moment that best stands for a take."""

from collections.abc import Iterable

from stage_server.stage.clips import BodyClip, WordsClip
from stage_server.stage.timeline import Entry


def poster_time(entries: Iterable[Entry], start: float = 0, end: float = float("inf")) -> float:
    """A short line, typed out, with as many on stage as can be seen well. A heckle if there is one."""
    on: dict[str, bool] = {}
    best: tuple[int, ...] = ()
    time = start
    for clip in (clip for entry in entries for clip in entry.clips):
        if isinstance(clip, BodyClip):
            on[clip.track] = clip.end.on
        elif isinstance(clip, WordsClip) and start <= (typed := clip.t + clip.dur - 0.4) < end:
            merit = (min(sum(on.values()), 3), clip.pages == 1, clip.kind == "heckle", sum(on.values()))
            if merit > best:
                best, time = merit, typed
    return round(time, 3)
