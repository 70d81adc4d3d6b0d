"""Decide when the audience reacts. A reaction fills the pauses that are there, and never moves another clip."""

from stage_server.log.fold import FoldedEvent
from stage_server.timeline.clips import Clip, ReactionClip, WordsClip

_TITTER_SECONDS = 1.4


class Audience:
    """Follows a take's events, and gives the clips in which the audience reacts to them."""

    def add(self, folded: FoldedEvent, shown: list[Clip], firm: float) -> list[ReactionClip]:
        """Return the reactions to one event, given the clips that show it. None may start before the time `firm`."""
        heckles = [clip for clip in shown if isinstance(clip, WordsClip) and clip.kind == "heckle"]
        if folded.event.tool != "heckle" or not heckles:
            return []
        typed = round(heckles[-1].t + heckles[-1].times[-1], 3)
        return [ReactionClip("reaction", max(typed, firm), _TITTER_SECONDS, "titter")]
