"""Give each event of a log its clips, in theatre time: the seconds of playback at which a viewer sees them.

An actor's thinking shrinks to a short pause, and a burst of lines stretches to reading speed.

A timeline only grows. Each event is scheduled from what came before it alone, and never earlier than a live viewer
could already have watched, so every prefix of a log gives a prefix of its timeline.
"""

from dataclasses import dataclass

from stage_server.log.events import (
    Card,
    Cue,
    Curtain,
    Event,
    Missed,
    Pause,
    Restore,
    SceneChange,
    Shot,
    Silence,
    Title,
    View,
)
from stage_server.log.fold import Change, FoldedEvent
from stage_server.log.state import Act
from stage_server.play.model import Play
from stage_server.timeline.audience import Audience
from stage_server.timeline.backstage import Backstage
from stage_server.timeline.blocking import Blocking
from stage_server.timeline.clips import Clip, WordsClip
from stage_server.timeline.listeners import Listeners
from stage_server.timeline.movements import Movements
from stage_server.timeline.scheduled import Scheduled
from stage_server.timeline.shots import Camera
from stage_server.timeline.speeches import Speeches
from stage_server.timeline.titles import Titles
from stage_server.timeline.transitions import Transitions

BURST = 1.0
"""How close together two events must be, in seconds by the log's clock, to overlap on stage.

A live viewer lags by more than this.
"""

_SILENCE = 3.4
"""The seconds for which the stage is seen to wait for an answer to a cue. A missed cue is given half as long."""
_EDITS = {kind.tool for kind in (Card, View, Restore, Shot, Title)}
"""The `tool` names of the events that cutting adds to a log. Their timestamps say nothing of when they are shown."""


@dataclass(frozen=True)
class Entry:
    """What one event adds to the timeline: its clips, its time, and a line that describes it."""

    t: float
    """When the event is shown, in seconds of playback."""
    clips: list[Clip]
    shown: bool
    """Whether the event shows anything on the stage. False if it appears only in the backstage view."""
    line: str
    """A one-line description of the event, for the backstage view's list of events. It may be empty."""
    firm: float
    """The playback time, in seconds, up to which the timeline is settled: no later event can start before it."""
    end: float
    """The playback time, in seconds, at which all clips so far are over, but for those that take no time of their own.

    A later event can start before it only if it was logged within `BURST` seconds of the last event that was shown.
    """


class Timeline:
    """Turns a take's events into timed clips, one event at a time, in the order of its log.

    Movements, speeches and transitions take time, and are scheduled first. All else is then fitted to their clips,
    and delays nothing.
    """

    def __init__(self, play: Play) -> None:
        self._scheduled = Scheduled()
        self._movements = Movements(play, self._scheduled)
        self._speeches = Speeches(play, self._scheduled, self._movements)
        self._transitions = Transitions(self._scheduled, self._movements)
        self._blocking = Blocking(self._movements.poses, {name: puppet.width for name, puppet in play.puppets.items()})
        self._listeners = Listeners(play)
        self._audience = Audience()
        self._camera = Camera(play)
        self._titles = Titles()
        self._backstage = Backstage(play)
        self._last_shown = 0.0  # the timestamp, in Unix seconds, of the last event that showed anything on stage

    def add(self, folded: FoldedEvent) -> Entry:
        """Schedule the log's next event, and return its clips and its playback time."""
        event, changes, scheduled = folded.event, folded.changes, self._scheduled
        scheduled.clips = []
        clock = event.timestamp.timestamp()
        if abs(clock - self._last_shown) > BURST and event.tool not in _EDITS:
            scheduled.firm = scheduled.end
        t = earliest = scheduled.firm
        for change in changes:
            self._schedule(change, event)
        shown = bool(scheduled.clips)
        bubbles = [clip for clip in scheduled.clips if isinstance(clip, WordsClip)]
        if shown:
            self._last_shown = clock
            t = bubbles[0].t if bubbles else scheduled.clips[0].t
        if event.tool in _EDITS:
            if not shown:
                scheduled.firm = scheduled.end
            t = scheduled.firm
        backstage_clips = [clip for change in changes for clip in self._backstage.add(change, t, event, bubbles)]
        line = self._backstage.line(changes[-1]) if changes else ""
        clips = [*self._as_shown(folded, earliest), *backstage_clips]
        return Entry(t, clips, shown, line, scheduled.firm, scheduled.end)

    def _schedule(self, change: Change, event: Event) -> None:
        """Add the clips that show one thing that an event did, such as an act, a curtain or a change of scene."""
        match change.happening:
            case Act(tool="react"):
                pass  # it takes no time, and `Audience` shows it
            case Act() as act:
                self._transitions.reveal_stage()
                if act.text:
                    self._speeches.add(act, change, event)
                elif act.tool == "pause":
                    self._scheduled.pause(act.duration or 0)
                elif act.tool == "lights":
                    self._transitions.switch_lights(change)
                else:
                    self._movements.add(act, change)
            case Curtain() as curtain:
                self._transitions.move_curtain(curtain)
            case SceneChange():
                self._transitions.begin_scene(change)
            case Restore():
                self._speeches.forget_last()
                self._transitions.splice(change)
            case Card() as card:
                self._transitions.show_card(card)
            case Pause(seconds=seconds):
                self._scheduled.pause(seconds)
            case View() as view:
                self._transitions.change_view(view)
            case Silence(roles=roles, whisper=whisper):
                self._transitions.remove_card()
                self._speeches.add_silence(_SILENCE, roles, whisper)
            case Missed():
                self._speeches.add_silence(_SILENCE / 2, [])
            case Cue():
                self._movements.begin_beat()

    def _as_shown(self, folded: FoldedEvent, earliest: float) -> list[Clip]:
        """Return an event's scheduled clips as they are shown, and the faces, reactions, shots and titles for them.

        No shot starts before the time `earliest`.
        """
        scheduled, edited = self._scheduled, folded.event.edited
        clips = self._blocking.add(scheduled, folded.after)
        clips = self._listeners.add(folded, clips, self._blocking.poses, scheduled.end)
        reactions = self._audience.add(folded, clips, scheduled.firm)
        shots = self._camera.add(folded.happening, clips, earliest, edited.shot if edited else None)
        return [*clips, *reactions, *shots, *self._titles.add(folded.happening, clips)]
