"""Collect the clips of the event that is being scheduled, and keep track of how far the schedule has got."""

from dataclasses import dataclass, field, replace

from stage_server.timeline.clips import Clip


@dataclass
class Scheduled:
    """What has been scheduled so far. All times are in seconds of playback."""

    clips: list[Clip] = field(default_factory=list)
    """The clips of the present event."""
    firm: float = 0.0
    """No later clip can start before this."""
    end: float = 0.0
    """Every clip so far is over by this."""
    business_at: float = 0.0
    """The earliest that the next movement or gesture may start."""
    speech_at: float = 0.0
    """The earliest that the next speech may start."""

    def add(self, clip: Clip) -> None:
        """Add a clip to the present event, rounded to milliseconds, and move `firm` and `end` on to cover it."""
        self.clips.append(replace(clip, t=round(clip.t, 3), dur=round(clip.dur, 3)))
        self.firm = max(self.firm, round(clip.t, 3))
        self.end = max(self.end, round(clip.t + clip.dur, 3))

    def hold(self, until: float = 0) -> None:
        """Let no further speech or movement start until every clip so far is over, and the time `until` has come."""
        self.business_at = self.speech_at = self.end = round(max(self.end, until), 3)

    def pause(self, seconds: float) -> None:
        """Let nothing happen for so many seconds, once every clip so far is over."""
        self.add(Clip("pause", self.end, seconds))
        self.hold()
