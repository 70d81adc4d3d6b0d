"""Join pieces into the events of a new log."""

from bisect import bisect_right
from datetime import datetime
from functools import cached_property

from stage_server.editing.credits import credits_for, is_credits
from stage_server.editing.pieces import Credits
from stage_server.editing.sources import Source
from stage_server.editing.stretches import FoundPiece, LeftOut, Stretch
from stage_server.log.events import Card, Curtain, Event, Notice, Open, Restore, SceneChange, Spending, Usage
from stage_server.log.fold import Fold, FoldedEvent
from stage_server.log.recipe import Recipe
from stage_server.log.state import Act, PropPlace, State


class Splice:
    """The events of a cut, made by joining its pieces and adding an opening event and a final curtain.

    Wherever the stage's state would differ from what it was in an event's source take, a `restore` event is written
    first, to set it. Credits that come with a piece of an earlier cut are written afresh for this one, or left out if
    this one has credits of its own.
    """

    def __init__(
        self, name: str, pieces: list[FoundPiece], left_out: LeftOut = frozenset(), recipe: Recipe | None = None
    ) -> None:
        stretches = [piece for piece in pieces if isinstance(piece, Stretch)]
        first = stretches[0].source.take
        later_props = {name: prop for each in reversed(stretches) for name, prop in each.source.take.play.props.items()}
        self.play = first.play.model_copy(update={"props": first.play.props | later_props})
        self._unused_props = dict.fromkeys(self.play.props, PropPlace())
        self.folded: list[FoldedEvent] = []
        self.came_from: dict[int, tuple[Stretch, int]] = {}
        """For each copied event, by its position in `folded`: its excerpt, and its position in the source take."""
        self._fold, self._at = Fold(self.play), first.events[stretches[0].places.start].timestamp
        self._beat: int | None = None
        kept = {each: [place for place in each.places if (each, place) not in left_out] for each in stretches}
        if any(isinstance(piece, Credits) for piece in pieces):
            for each, places in kept.items():
                places[:] = [place for place in places if not is_credits(each.source.played[place].happening)]
        self._kept = kept
        takes = dict.fromkeys(each.source.origin(place).take for each in stretches for place in kept[each])
        self.opening = Open(
            take=name, settings=first.opening.settings, play=self.play, cut_from=list(takes), recipe=recipe
        )
        self._write(self.opening)
        for piece in pieces:
            if isinstance(piece, Stretch):
                self._stretch(piece, kept[piece])
            elif isinstance(piece, Credits):
                if self._fold.state.curtain_up and self.folded[-1].event.tool != Card.tool:
                    self._write(Curtain(state="down"))
                self._write(self._credits)
            else:
                self._write(piece)
        final = Curtain(state="down", cause="finished")
        if self.folded[-1].event.notice() == Curtain(state="down"):
            last = self.folded.pop()
            self._fold.state = last.before
            self._add(last.event.model_copy(update={"args": final.args()}))
        else:
            self._write(final)

    @cached_property
    def _credits(self) -> Card:
        """The card that says who played in the events that this cut keeps."""
        return credits_for(self.play, [(each.source, places) for each, places in self._kept.items()])

    def _write(self, notice: Notice, at: datetime | None = None) -> None:
        """Append an event of the cut's own, such as a card or a `restore`. Its time is `at`, or the last event's."""
        self._add(Event.of(notice, 0, at or self._at))

    def _add(self, event: Event) -> None:
        """Append an event to the cut with the next id, and work out what it does to the stage."""
        self.folded.append(self._fold.advance(event.model_copy(update={"event_id": len(self.folded) + 1})))
        self._at = event.timestamp

    def _stretch(self, stretch: Stretch, places: list[int]) -> None:
        """Copy the events at these positions of an excerpt's take into the cut.

        A `restore` event is written at the start, and wherever the stage's state or the beat differs from the source's.
        """
        source, numbering = stretch.source, Numbering(len(self.folded) + 1)
        opened, kept = False, set(places)
        for place in places:
            played = source.played[place]
            if isinstance(played.happening, Open):
                continue
            if opened and played.reaction and _act_before(source, place) not in kept:
                continue
            before = self._as_the_cut_has_it(played.before)
            beat = source.played[place - 1].beat if place else None
            lost_its_cue = isinstance(played.happening, Act) and beat != self._beat
            if not opened or before != self._fold.state or lost_its_cue:
                if opened and played.reaction:  # a jump for its sake would take time
                    continue
                snapshot = Restore(**dict(before), beat=beat, spending=_spending(source, place))
                self._write(snapshot, played.event.timestamp)
            opened, self._beat = True, played.beat
            self.came_from[len(self.folded)] = stretch, place
            self._add(numbering.copy(source, place, len(self.folded) + 1, self._args(played.event)))

    def _args(self, event: Event) -> dict[str, object]:
        """An event's arguments, adjusted for copying into the cut.

        A curtain loses its `cause`, which only the cut's final curtain has. A backdrop that the cut's first take lacks
        is replaced by that take's backdrop for the scene. An earlier cut's credits become this cut's.
        """
        match event.notice():
            case Card(credits=True):
                return self._credits.args()
            case Curtain():
                return {key: value for key, value in event.args.items() if key != "cause"}
            case SceneChange(name=scene, backdrop=backdrop) | Restore(scene=str(scene), backdrop=backdrop) if backdrop:
                return event.args | {"backdrop": self._backdrop(scene, backdrop)}
        return event.args

    def _as_the_cut_has_it(self, state: State) -> State:
        """Return a source take's state of the stage, with a backdrop that the cut can show, and all the cut's props.

        A cut has only its first take's pictures. So another take's backdrop is replaced by the first take's for that
        scene. Any prop that the source lacks is put away.
        """
        backdrop = state.backdrop and self._backdrop(state.scene or "", state.backdrop)
        return state.model_copy(update={"backdrop": backdrop, "props": self._unused_props | state.props})

    def _backdrop(self, scene: str, backdrop: str) -> str | None:
        """The backdrop for a scene: `backdrop` if the cut's play has it or lacks the scene, or else the scene's own."""
        scenes = self._fold.play.scene_named
        known = scene not in scenes or any(each.backdrop == backdrop for each in scenes.values())
        return backdrop if known else scenes[scene].backdrop


class Numbering:
    """Gives new ids to the events that are copied from one take, and renumbers each act's `seen` to match.

    `seen` is the id of the last event that the actor had been told of.
    """

    def __init__(self, before: int) -> None:
        self._old: list[int] = []
        self._new = [before]

    def copy(self, source: Source, place: int, event_id: int, args: dict[str, object] | None = None) -> Event:
        """Copy the event at this position of the source take, with a new id and a note of where it was first played.

        `args`, if given, replace its arguments.
        """
        event = source.take.events[place]
        seen = None if event.seen is None else self._new[bisect_right(self._old, event.seen)]
        self._old.append(event.event_id)
        self._new.append(event_id)
        changes = {"event_id": event_id, "seen": seen, "origin": source.origin(place), "args": args or event.args}
        return event.model_copy(update=changes)


def _act_before(source: Source, place: int) -> int | None:
    """The position of the last act before this position in a take, which is what a reaction there answers."""
    return next((at for at in reversed(range(place)) if isinstance(source.played[at].happening, Act)), None)


def _spending(source: Source, place: int) -> dict[str, Spending]:
    """What each seat had spent before the event at this position."""
    spent: dict[str, Spending] = {}
    for played in source.played[:place]:
        if isinstance(notice := played.happening, Usage):
            spent[notice.role] = Spending() + notice
        elif isinstance(notice, Restore) and notice.beat is not None:
            spent = dict(notice.spending)
    return spent
