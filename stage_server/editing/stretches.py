"""Look up a cut's excerpts in their takes, and check that they can be joined."""

from collections.abc import Sequence
from dataclasses import dataclass

from stage_server.editing.pieces import Card, Credits, Excerpt, Pause, Piece, View
from stage_server.editing.sources import Source, Sources
from stage_server.errors import InputError
from stage_server.log import events


@dataclass(frozen=True, eq=False)
class Stretch:
    """An excerpt that has been looked up: a run of events in a take that has been read."""

    source: Source
    places: range
    """The events' positions in the log, from 0."""


FoundPiece = Stretch | events.Notice | Credits
"""A piece that is ready to be spliced: events to copy, a notice to write, or the credits."""
LeftOut = frozenset[tuple[Stretch, int]]
"""Events that a cut leaves out, each by its stretch and its position in that stretch's log."""


def find_stretch(excerpt: Excerpt, sources: Sources) -> Stretch:
    """Look up one excerpt. Raises InputError if there is no such take, or no such part of it."""
    source = sources.get(excerpt.take)
    return Stretch(source, source.select(excerpt))


def find_pieces(pieces: Sequence[Piece], sources: Sources) -> list[FoundPiece]:
    """Look up every excerpt among the pieces. Raises InputError unless there is one, and all are of one play."""
    found = [_find_piece(piece, sources) for piece in pieces]
    used = [piece.source for piece in found if isinstance(piece, Stretch)]
    if not used:
        raise InputError("A cut needs a piece of a take, such as latest@wall.")
    first, *others = used
    for other in others:
        if not other.take.play.same_as(first.take.play):
            ours, theirs = first.take.play.title, other.take.play.title
            what = f"'{theirs}'" if ours != theirs else "a version with other roles, props or scenes"
            raise InputError(
                f"Different plays cannot be mixed: {first.name} is a take of '{ours}', and {other.name} of {what}."
            )
    return found


def find_drops(drops: Sequence[Excerpt], sources: Sources, pieces: list[FoundPiece]) -> LeftOut:
    """The events of the pieces that these excerpts cover. Raises InputError for an excerpt that covers none."""
    left_out: set[tuple[Stretch, int]] = set()
    for excerpt in drops:
        if excerpt.is_whole_take:
            raise InputError(f"say which events of {excerpt}, as in TAKE@219 or TAKE@219-224.", field="drop")
        dropped = find_stretch(excerpt, sources)
        stretches = [piece for piece in pieces if isinstance(piece, Stretch) and piece.source is dropped.source]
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
    return piece
