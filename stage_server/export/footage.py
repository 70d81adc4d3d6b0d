"""What an export is made from: a take's timeline, its pictures, and the stretch of it that is wanted."""

from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from stage_server.errors import InputError
from stage_server.export.art_set import ArtSet
from stage_server.log.events import ViewName
from stage_server.log.take import Take
from stage_server.text import clock
from stage_server.timeline.clips import Clip, WordsClip
from stage_server.timeline.schedule import Entry
from stage_server.timeline.viewer_messages import ViewerMessages

C = TypeVar("C", bound=Clip)
_TITLE_ALONE = 3.0
"""Seconds of placard, for a take in which the curtain never rose."""


@dataclass(frozen=True)
class Footage:
    art_set: ArtSet
    messages: list[str]
    entries: list[Entry]
    start: float
    end: float
    view: ViewName | Literal["cast"] | None
    """None follows the take. `cast` is no view of the stage, but all its puppets in rows."""

    @classmethod
    def of(cls, take: Take, art_set: ArtSet, view: ViewName | None = None) -> "Footage":
        if not take.events:
            raise InputError(f"{take.path}: this take has no events.")
        viewer_messages = ViewerMessages(take.opening, art_set.play)
        entries = [viewer_messages.add(folded) for folded in take.with_play(art_set.play).folded]
        return cls(art_set, viewer_messages.messages, entries, 0, entries[-1].end or _TITLE_ALONE, view)

    def between(self, start: float, end: float | None) -> "Footage":
        """An end beyond the take's is the take's."""
        if start >= self.end:
            raise InputError(f"--start: the take ends at {clock(self.end)}, before {clock(start)}.")
        if end is not None and end <= start:
            raise InputError(f"--end ({end:g} s) must come after --start ({start:g} s).")
        return replace(self, start=start, end=self.end if end is None else min(end, self.end))

    def at(self, t: float) -> "Footage":
        if t > self.end:
            raise InputError(f"--at: the take ends at {clock(self.end)}, before {clock(t)}.")
        return replace(self, start=t, end=t)

    @property
    def length(self) -> float:
        return self.end - self.start

    def clips(self, kind: type[C]) -> list[C]:
        return [clip for entry in self.entries for clip in entry.clips if isinstance(clip, kind)]

    def words(self) -> list[WordsClip]:
        """The pages of speech that show, wholly or in part."""
        return [clip for clip in self.clips(WordsClip) if clip.t < self.end and clip.t + clip.dur > self.start]

    def times(self, rate: int) -> list[float]:
        """Of every frame. The last frame ends within half a frame of the end."""
        return [self.start + frame / rate for frame in range(max(round(self.length * rate), 1))]
