"""Write down what a cut is made from, and work that out for a cut that does not say."""

from collections.abc import Callable, Iterator, Sequence

from stage_server.editing.notation import EDIT_FLAGS, write_piece
from stage_server.editing.pieces import Card, Credits, Edit, Excerpt, Insert, Pause, Piece, Shot, Title, View
from stage_server.editing.sources import Source, Sources
from stage_server.log import events
from stage_server.log.fold import FoldedEvent
from stage_server.log.recipe import LineChange, Part, Recipe
from stage_server.log.take import Take

_Locate = Callable[[int], tuple[Part, int]]
"""Gives, for the event at a position in a cut, the take from which to take it and its id there."""


def write_recipe(
    pieces: Sequence[Piece], drops: Sequence[Excerpt], edits: Sequence[Edit], fit: float | None, sources: Sources
) -> Recipe:
    """Write down what a cut was asked to be. A name such as `latest` is replaced by the id that it found."""
    names = {each.take for each in (*pieces, *drops, *edits) if isinstance(each, Excerpt | Edit)}
    takes = {name: sources.get(name).reference for name in names}

    def part(piece: Piece) -> Part:
        if isinstance(piece, Excerpt):
            return takes[piece.take].model_copy(update={"text": piece.part})
        return Part(text=write_piece(piece))

    changes: dict[tuple[Part, int], dict[str, object]] = {}
    for edit in edits:
        made = edit.model_dump(include=set(EDIT_FLAGS.values()), exclude_none=True)
        changes.setdefault((takes[edit.take], edit.event), {}).update(made)
    return Recipe(
        pieces=[part(piece) for piece in pieces],
        drops=[part(drop) for drop in drops],
        edits=[
            LineChange.model_validate({"take": take.take, "digest": take.digest, "event": event, **made})
            for (take, event), made in sorted(changes.items(), key=lambda each: (each[0][0].take, each[0][1]))
        ],
        fit=fit,
    )


def likely_recipes(cut: Take) -> Iterator[Recipe]:
    """Yield the recipes that may make a saved cut again from its takes: its own, and then one read from its events."""
    if cut.opening.recipe:
        yield cut.opening.recipe
    source = Source("", cut)
    yield _read_from_events(cut, lambda place: (Part(take=source.origin(place).take), source.origin(place).event_id))


def recipe_from_itself(cut: Take) -> Recipe:
    """A recipe whose excerpts are of the cut itself, for when its takes are gone or have changed."""
    own, ids = Source("", cut).reference, [event.event_id for event in cut.events]
    if len(set(ids)) < len(ids):  # it was edited by hand, and no range of ids would mean one thing
        return Recipe(pieces=[own])
    return _read_from_events(cut, lambda place: (own, ids[place]))


def _read_from_events(cut: Take, locate: _Locate) -> Recipe:
    """Work out pieces from a cut's events. Each run from one take is an excerpt, with drops for its gaps."""
    pieces: list[Part] = []
    drops: list[Part] = []
    run: tuple[Part, int, int] | None = None  # the take of the last piece, and its first and last ids, while it grows
    for place, folded in enumerate(cut.folded):
        if insert := _as_insert(folded):
            pieces.append(Part(text=write_piece(insert)))
        if insert or _is_written_by_splicing(cut, place):
            run = None
            continue
        take, event_id = locate(place)
        first = event_id
        if run and run[0] == take and run[2] < event_id:
            first = run[1]
            pieces.pop()
            if run[2] + 1 < event_id:
                drops.append(_span(take, run[2] + 1, event_id - 1))
        run = take, first, event_id
        pieces.append(_span(*run))
    return Recipe(pieces=pieces, drops=drops)


def _span(take: Part, first: int, last: int) -> Part:
    """The events of a take from one id to another."""
    return take.model_copy(update={"text": Excerpt("", events=(first, last)).part})


def _is_written_by_splicing(cut: Take, place: int) -> bool:
    """Whether an event is one that joining pieces adds: the opening, a `restore`, or a curtain before the end."""
    folded = cut.folded[place]
    if isinstance(folded.happening, events.Curtain) and folded.event.origin is None:
        return place == len(cut.folded) - 1 or _as_insert(cut.folded[place + 1]) == Credits()
    return folded.event.origin is None and isinstance(folded.happening, events.Open | events.Restore)


def _as_insert(folded: FoldedEvent) -> Insert | None:
    """The piece that an event is, if it is one that comes from no take."""
    match folded.happening:
        case events.Card(credits=True):
            return Credits()
        case events.Card(text=text, seconds=seconds):
            return Card.model_construct(text=text, seconds=seconds)
        case events.Title(text=text, seconds=seconds):
            return Title.model_construct(text=text, seconds=seconds)
        case events.Pause(seconds=seconds):
            return Pause(seconds=seconds)
        case events.View(name=name):
            return View(name=name)
        case events.Shot(name=name, puppet=puppet):
            return Shot.model_construct(name=name, puppet=puppet)
    return None
