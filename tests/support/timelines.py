"""Build the timeline of a rehearsal or of a take, and pick clips out of it."""

from stage_server.log.fold import fold_events
from stage_server.timeline.clips import Clip
from stage_server.timeline.schedule import Timeline


def entries(take, events=None):
    """The entry for each of a take's or a rehearsal's events, or for these events of its play."""
    timeline = Timeline(take.play)
    return [timeline.add(folded) for folded in fold_events(take.play, events or take.events)]


def clips(take, kind=Clip, events=None):
    """The clips of one kind in those entries, in order."""
    return [clip for entry in entries(take, events) for clip in entry.clips if isinstance(clip, kind)]
