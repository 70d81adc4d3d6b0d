"""The moment that best stands for a take."""

from collections.abc import Sequence
from zlib import crc32

from stage_server.play.model import Play
from stage_server.timeline.clips import BodyClip, WordsClip
from stage_server.timeline.schedule import Entry


def poster_time(entries: Sequence[Entry], end: float = float("inf")) -> float:
    """Choose the time, before `end`, whose picture best stands for a take.

    The best has a short line typed out and several puppets on stage, and is a heckle if there is one. A checksum of
    the words settles a tie.
    """
    on_stage: dict[str, bool] = {}
    best: tuple[int, ...] = ()
    time = 0.0
    for clip in (clip for entry in entries for clip in entry.clips):
        if isinstance(clip, BodyClip):
            on_stage[clip.track] = clip.end.on
        elif isinstance(clip, WordsClip) and (typed := clip.t + clip.dur - 0.4) < end:
            crowd = min(sum(on_stage.values()), 3)
            rank = crowd, clip.pages == 1, clip.kind == "heckle", crc32(ascii(clip.rows).encode())
            if rank > best:
                best, time = rank, typed
    return round(time, 3)


def poster_of(play: Play, entries: Sequence[Entry]) -> dict[str, object]:
    """Gather a take's poster: its time, and as much of the play and the timeline as is needed to draw it."""
    t = poster_time(entries)
    clips = list({clip.track: clip for entry in entries for clip in entry.clips if clip.t <= t}.values())
    return {"play": play.model_dump(mode="json", exclude={"beats"}), "t": t, "clips": clips}
