"""Choose a take's poster: the one still frame that is shown as its thumbnail."""

from collections.abc import Sequence
from zlib import crc32

from stage_server.play.model import Play
from stage_server.timeline.clips import BodyClip, LightsClip, WordsClip
from stage_server.timeline.schedule import Entry


def poster_time(entries: Sequence[Entry], end: float = float("inf")) -> float:
    """Choose the time of a take's poster, which is its thumbnail, in seconds of playback before `end`.

    It is a moment when a speech bubble is fully typed. A lit stage ranks first, then more puppets on it (up to three),
    a speaker who is seen to speak, a speech that fits one bubble, and a heckle. A checksum of the words settles a tie.
    With no speech, the time is 0.
    """
    on_stage: dict[str, bool] = {}
    best: tuple[int, ...] = ()
    time, is_lit = 0.0, True
    for clip in (clip for entry in entries for clip in entry.clips):
        if isinstance(clip, BodyClip):
            on_stage[clip.track] = clip.end.on
        elif isinstance(clip, LightsClip):
            is_lit = not clip.dark
        elif isinstance(clip, WordsClip) and (typed := clip.t + clip.dur - 0.4) < end:
            crowd = min(sum(on_stage.values()), 3)
            checksum = crc32(ascii(clip.rows).encode())
            rank = is_lit, crowd, not clip.off, clip.pages == 1, clip.kind == "heckle", checksum
            if rank > best:
                best, time = rank, typed
    return round(time, 3)


def poster_of(play: Play, entries: Sequence[Entry]) -> dict[str, object]:
    """Return what the browser needs to draw a take's thumbnail.

    That is the play without its beats, the chosen time `t`, and the latest clip on each track at that time.
    """
    t = poster_time(entries)
    clips = list({clip.track: clip for entry in entries for clip in entry.clips if clip.t <= t}.values())
    return {"play": play.model_dump(mode="json", exclude={"beats"}), "t": t, "clips": clips}
