"""Divide a take into moments: the smallest parts that an edit keeps or drops whole."""

from dataclasses import dataclass, field
from typing import Literal

from stage_server.analysis.script_match import Said, ScriptMatch
from stage_server.log.events import Card, Curtain, Missed, Open, Pause, Shot, Silence, Title, View
from stage_server.log.state import Act
from stage_server.play.model import COURT, Play
from stage_server.timeline.played import PlayedEvent

Kind = Literal["speech", "business", "lapse", "curtain", "edit"]
"""What a moment shows. A `lapse` is a silence or a missed cue, and an `edit` is a cut's own card, pause or the like."""


@dataclass(eq=False)
class Moment:
    """One speech, one run of business, or the like, with the cue before it and the audience's reactions to it."""

    kind: Kind
    number: int
    """The moment's position among the take's moments, from 0."""
    first_place: int
    """The position in the log of its first event that is seen on stage."""
    last_place: int
    shown: list[PlayedEvent] = field(default_factory=list)
    """The events that are seen on stage."""
    places: list[int] = field(default_factory=list)
    """The positions in the log of all its events but the reactions. Some, such as a cue, show nothing."""
    reactions: dict[int, str] = field(default_factory=dict)
    """The type of each reaction to the moment, such as `laugh`, by the reaction's position in the log."""
    said: Said | None = None
    needs: list["Moment"] = field(default_factory=list)
    """The moments without which this one makes no sense, such as the line that it answers."""
    leans_on: dict["Moment", float] = field(default_factory=dict)
    """The moments without which this one is weaker, each with how much of its worth is then lost."""
    answers: "Moment | None" = None
    """The speech that this one is a heckle at, or a reply to."""
    worth: float = 0
    """How much the moment adds to a film. An ordinary line of the script is worth about 1."""

    @property
    def acts(self) -> list[Act]:
        """What the actors do in the moment, including an entrance that a speech implies."""
        changes = (change for played in self.shown for change in played.changes)
        return [change.happening for change in changes if isinstance(change.happening, Act)]

    @property
    def role(self) -> str:
        """The role that speaks, or that acts first. It is `stage` for the stage's own events."""
        return self.shown[0].event.agent_id

    @property
    def text(self) -> str:
        """The words that are spoken. Empty unless the moment is a speech."""
        return self.said.text if self.said else ""

    @property
    def scene(self) -> str | None:
        """The scene that the moment ends in."""
        return self.shown[-1].after.scene

    @property
    def is_heckle(self) -> bool:
        """Whether the moment is a speech by the court."""
        return self.kind == "speech" and self.role == COURT

    @property
    def is_line(self) -> bool:
        """Whether the moment is a speech by a player."""
        return self.kind == "speech" and self.role != COURT

    def has_seen(self, other: "Moment") -> bool:
        """Whether the actor had been told of an earlier moment. True if the log does not say."""
        return _has_seen(self.shown[0], other)


def moments_of(play: Play, whole: list[PlayedEvent]) -> list[Moment]:
    """Divide a take's events among moments, in order. Only the log's opening event is in none."""
    speeches = {said.place: said for said in ScriptMatch(play, whole).speeches}
    moments: list[Moment] = []
    unshown: list[int] = []
    for place, played in enumerate(whole):
        kind = _kind(played)
        if played.reaction and (target := _reacted_to(played, moments)):
            target.reactions[place] = played.reaction
        elif kind:
            if not (moments and _continues(play, moments[-1], kind, played)):
                moments.append(Moment(kind, len(moments), place, place, said=speeches.get(place)))
            moments[-1].shown.append(played)
            moments[-1].last_place = place
            moments[-1].places += [*unshown, place]
            unshown = []
        elif not isinstance(played.happening, Open):
            unshown.append(place)
    if moments:
        moments[-1].places += unshown
    return moments


def seconds_added(whole: list[PlayedEvent]) -> list[float]:
    """How many seconds each event adds to a take's running time, by its position in the log."""
    ends = [played.entry.end for played in whole]
    return [end - before for before, end in zip([0.0, *ends], ends, strict=False)]


def _kind(played: PlayedEvent) -> Kind | None:
    """The kind of moment that an event is shown in. None if it shows nothing, or is the curtain that every cut has."""
    match played.happening:
        case Act(is_reaction=True):
            return None
        case Act(text=text):
            return "speech" if text else "business"
        case Silence() | Missed():
            return "lapse"
        case Curtain(cause=None):
            return "curtain"
        case Card() | Pause() | Shot() | Title() | View():
            return "edit"
    return None


def _continues(play: Play, last: Moment, kind: Kind, played: PlayedEvent) -> bool:
    """Whether an event belongs to the moment before it, as the rest of a change of scene or of a run of business."""
    if kind != last.kind or kind in ("speech", "edit"):
        return False
    if kind == "curtain":
        return not played.before.curtain_up
    if (played.beat, played.after.scene) != (last.shown[-1].beat, last.scene):
        return False
    beat = play.beat_numbered.get(played.beat or 0)
    together = beat is not None and beat.kind == "business" and {last.role, played.event.agent_id} <= set(beat.roles)
    return together or played.event.agent_id == last.role


def _reacted_to(played: PlayedEvent, moments: list[Moment]) -> Moment | None:
    """Find what a reaction answers: the last speech or business by a player that the court had seen."""
    by_players = (each for each in reversed(moments) if each.is_line or each.kind == "business")
    return next((each for each in by_players if _has_seen(played, each)), None)


def _has_seen(played: PlayedEvent, moment: Moment) -> bool:
    return played.event.seen is None or moment.shown[0].event.event_id <= played.event.seen
