"""What an export is made from: a take's timeline, its pictures, and the stretch of it that is wanted."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, TypeVar

from stage_server.durations import format_durations_apart
from stage_server.errors import InputError
from stage_server.export.art_set import ArtSet
from stage_server.export.presentation import Presentation
from stage_server.log.events import ViewName
from stage_server.log.take import Take
from stage_server.messages import Hint
from stage_server.timeline.clips import BodyClip, Clip, ShotClip, WordsClip
from stage_server.timeline.schedule import Entry
from stage_server.timeline.viewer_messages import ViewerMessages

C = TypeVar("C", bound=Clip)
_TITLE_SECONDS = 3.0
"""How long the title's placard is shown, for a take in which the curtain never rose."""
_TURN_SECONDS = 0.25
"""The longest that a puppet takes to turn round."""


@dataclass(frozen=True)
class Footage:
    """A take laid out in time, with the pictures to show it in and the stretch of it to export."""

    take: Take
    art_set: ArtSet
    messages: list[str]
    """What a viewer's page is sent for each event of the whole take, as JSON."""
    entries: list[Entry]
    """When each event of the whole take is shown, and its clips."""
    start: float
    """Where the stretch starts, in seconds from the start of the take."""
    end: float
    """Where the stretch to export ends, in seconds from the start of the take. For a still, this equals `start`."""
    view: ViewName | Literal["cast"] | None
    """The view to show, `stage` or `backstage`, or None to follow the take. `cast` shows all the puppets in rows."""
    presentation: Presentation = field(default_factory=Presentation)

    @classmethod
    def of(cls, take: Take, art_set: ArtSet, view: ViewName | None = None) -> "Footage":
        """Work out a take's timeline, and return footage of all of it. Raises InputError if the take has no events."""
        if not take.events:
            raise InputError(f"{take.path}: this take has no events.")
        viewer_messages = ViewerMessages(take.opening, art_set.play)
        entries = [viewer_messages.add(folded) for folded in take.with_play(art_set.play).folded]
        return cls(take, art_set, viewer_messages.messages, entries, 0, entries[-1].end or _TITLE_SECONDS, view)

    def between(self, start: float, end: float | None) -> "Footage":
        """A copy of this footage that runs from `start` to `end`, in seconds from the start of the take.

        An `end` that is None, or too late, becomes this footage's own end. Raises InputError if that leaves nothing.
        """
        if start >= self.end:
            raise self._too_late(start, "start")
        if end is not None and end <= start:
            raise InputError(f"{end:g} s", field="end", advice=f"must come after {{start}} ({start:g} s).")
        return replace(self, start=start, end=self.end if end is None else min(end, self.end))

    def at(self, t: float) -> "Footage":
        """A copy of this footage with only the moment at `t` seconds, for a still. Raises InputError past the end."""
        if t > self.end:
            raise self._too_late(t, "at")
        return replace(self, start=t, end=t)

    def time_of_event(self, name: str) -> float:
        """The time of a still of the event that is named as in `#192`. Raises InputError unless just one has that id.

        For a speech, its last bubble is whole then. Anything else that shows is half done.
        """
        ids = [f"#{event.event_id}" for event in self.take.events]
        if ids.count(name) != 1:
            span = f"Its ids run from {ids[0]} to {ids[-1]}."
            fault = (
                f"{ids.count(name)} events have the id {name}."
                if name in ids
                else f"the take has no event {name:.30}. {span}"
            )
            raise InputError(fault, field="at", hint=Hint("'theater report' shows the ids."))
        entry = self.entries[ids.index(name)]
        if pages := [clip for clip in entry.clips if isinstance(clip, WordsClip)]:
            return self.time_when_whole(pages[-1])
        lasting = [clip for clip in entry.clips if clip.dur and clip.takes_time] if entry.shown else []
        longest = max(lasting, key=lambda clip: clip.dur, default=None)
        return min(round(longest.t + longest.dur / 2, 3) if longest else entry.t, self.end)

    def time_when_whole(self, page: WordsClip) -> float:
        """A time at which a bubble has all its words, and if possible nobody is turning round, and so paper-thin."""
        typing = page.times[-1]
        times = [round(page.t + typing + (page.dur - typing) * share, 3) for share in (0.5, 0.25, 0.75, 0.05, 0.95)]
        return next((t for t in times if not any(0 <= t - turn <= _TURN_SECONDS for turn in self._turns)), times[0])

    @cached_property
    def _turns(self) -> list[float]:
        """The times at which a puppet starts to turn round."""
        return [clip.t for clip in self.clips(BodyClip) if clip.start.facing != clip.end.facing]

    def has_forced_shot(self) -> bool:
        """Whether a cut has chosen the shot in which this footage starts."""
        begun = [shot for shot in self.clips(ShotClip) if shot.t <= self.start]
        return bool(begun) and begun[-1].forced

    def _too_late(self, t: float, option: str) -> InputError:
        """Make the error for an option whose time, `t`, leaves nothing to export."""
        end, asked = format_durations_apart(self.end, t)
        before = "so nothing comes after it" if end == asked else f"before {asked}"
        return InputError(f"the take ends at {end}, {before}.", field=option)

    @property
    def length(self) -> float:
        """How long the stretch lasts, in seconds."""
        return self.end - self.start

    def clips(self, kind: type[C]) -> list[C]:
        """Every clip of one kind in the whole take, whether or not it is in the stretch."""
        return [clip for entry in self.entries for clip in entry.clips if isinstance(clip, kind)]

    def words(self) -> list[WordsClip]:
        """The clips of speech bubbles that show between `start` and `end`, wholly or in part."""
        return [clip for clip in self.clips(WordsClip) if clip.t < self.end and clip.t + clip.dur > self.start]

    def times(self, rate: int) -> list[float]:
        """The time of every frame, at `rate` to a second. The last frame ends within half a frame of the end."""
        return [self.start + frame / rate for frame in range(max(round(self.length * rate), 1))]
