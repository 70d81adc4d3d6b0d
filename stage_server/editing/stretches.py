"""Look up a cut's excerpts in their takes, and check that they can be joined."""

from collections.abc import Sequence
from dataclasses import dataclass

from stage_server.editing.pieces import Card, Credits, Excerpt, Pause, Piece, Shot, Title, View
from stage_server.editing.sources import Source, Sources
from stage_server.errors import InputError, unknown
from stage_server.log import events
from stage_server.play.model import Play
from stage_server.text import identifier


@dataclass(frozen=True, eq=False)
class Stretch:
    """An excerpt that has been looked up: a run of events in a take that has been read."""

    source: Source
    places: range
    """The events' positions in the log, from 0."""


FoundPiece = Stretch | events.Notice | Credits
"""A piece of a cut that has been looked up: a take's events to copy, an event of the cut's own, or the credits."""
LeftOut = frozenset[tuple[Stretch, int]]
"""Events that a cut leaves out, each as the excerpt that it is in and its position in the source take's log."""


def find_stretch(excerpt: Excerpt, sources: Sources) -> Stretch:
    """Read an excerpt's take and find the run of events that it means. Raises InputError if either does not exist."""
    source = sources.get(excerpt.take)
    return Stretch(source, source.select(excerpt))


def find_pieces(pieces: Sequence[Piece], sources: Sources) -> list[FoundPiece]:
    """Turn each of a cut's excerpts into a run of its take's events, and each other piece into an event.

    Raises InputError unless there is at least one excerpt, and all are of the same play.
    """
    found = [_find_piece(piece, sources) for piece in pieces]
    used = [piece.source for piece in found if isinstance(piece, Stretch)]
    if not used:
        raise InputError("A cut needs a piece of a take, such as latest@wall.")
    first, *others = used
    for other in others:
        if not other.take.play.same_as(first.take.play):
            ours, theirs = first.take.play.title, other.take.play.title
            what = f"'{theirs}'" if ours != theirs else "a version with other roles or scenes"
            raise InputError(
                f"Different plays cannot be mixed: {first.name} is a take of '{ours}', and {other.name} of {what}."
            )
    return [_with_puppet_s_id(each, first.take.play) if isinstance(each, events.Shot) else each for each in found]


def find_drops(drops: Sequence[Excerpt], sources: Sources, pieces: list[FoundPiece]) -> LeftOut:
    """Find the events to leave out of a cut: those in its `pieces` that the excerpts in `drops` cover.

    Raises InputError for a drop that covers none of them, or that is a whole take.
    """
    left_out: set[tuple[Stretch, int]] = set()
    for excerpt in drops:
        if excerpt.is_whole_take:
            raise InputError(f"say which events of {excerpt}, as in TAKE@219 or TAKE@219-224.", field="drop")
        dropped = find_stretch(excerpt, sources)
        path = dropped.source.take.path
        stretches = [piece for piece in pieces if isinstance(piece, Stretch) and piece.source.take.path == path]
        covered = {(stretch, place) for stretch in stretches for place in dropped.places if place in stretch.places}
        if not covered:
            raise InputError(f"{excerpt} is in none of the pieces.", field="drop")
        left_out |= covered
    return frozenset(left_out)


def _find_piece(piece: Piece, sources: Sources) -> FoundPiece:
    match piece:
        case Excerpt():
            return find_stretch(piece, sources)
        case Card():
            return events.Card(text=piece.text, seconds=piece.seconds)
        case Pause():
            return events.Pause(seconds=piece.seconds)
        case View():
            return events.View(name=piece.name)
        case Shot():
            return events.Shot(name=piece.name, puppet=piece.puppet)
        case Title():
            return events.Title(text=piece.text, seconds=piece.seconds)
    return piece


def _with_puppet_s_id(shot: events.Shot, play: Play) -> events.Shot:
    """Replace the name by which a close shot's puppet was asked for with its id. Raises InputError if there is none."""
    if shot.puppet is None:
        return shot
    return events.Shot(name=shot.name, puppet=puppet_called(shot.puppet, play, f"shot:close:{shot.puppet:.60}"))


def puppet_called(name: str, play: Play, place: str) -> str:
    """The id of the puppet with this name or id. Raises InputError, which begins with `place`, if there is none."""
    ids = {identifier(puppet.name): key for key, puppet in play.puppets.items()} | {key: key for key in play.puppets}
    if not (found := ids.get(name) or ids.get(identifier(name))):
        raise InputError(f"{place}: {unknown('puppet', name, play.puppets)}")
    return found
