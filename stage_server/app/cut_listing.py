"""Describe a take's lines and a cut's pieces for the cutting room to list. `web/js/cutting/` has the same shapes."""

from collections import defaultdict, deque
from typing import Any

from stage_server.analysis.script_match import ScriptMatch
from stage_server.app.cut_documents import CutMaker
from stage_server.editing.cut import Cut
from stage_server.editing.notation import insert_fields, read_insert, write_length
from stage_server.editing.pieces import View
from stage_server.editing.sources import Source
from stage_server.log.describing import describe_act
from stage_server.log.events import Card, Origin
from stage_server.log.fold import FoldedEvent
from stage_server.log.recipe import Part, Recipe
from stage_server.log.state import Act
from stage_server.log.take import Take
from stage_server.play.model import Play
from stage_server.text import one_line
from stage_server.timeline.clips import MANNERS
from stage_server.timeline.played import play_through

_LABEL_CHARACTERS = 140


def list_lines(take: Take) -> list[dict[str, Any]]:
    """A row for each speech, action and title card in a take. Its `place` is its event's position in the log."""
    whole = play_through(take)
    invented = {said.place: said.invented for said in ScriptMatch(take.play, whole).speeches}
    return [
        {"place": place, "id": played.event.event_id, "scene": played.after.scene, **line}
        | ({"invented": invented[place]} if place in invented else {})
        for place, played in enumerate(whole)
        if (line := _describe(take.play, played))
    ]


def _describe(play: Play, folded: FoldedEvent) -> dict[str, Any] | None:
    """An event's kind and text, and for a speech who says it and how. None if it is not one that is listed."""
    if isinstance(act := folded.happening, Card):
        return {"kind": "business", "text": "The credits" if act.credits else f"Card: {one_line(act.text)}"}
    if not isinstance(act, Act):
        return None
    speaker = "The court" if act.is_reaction else play.puppets[act.puppet_id].name
    if not act.text:
        return {"kind": "business", "text": one_line(f"{speaker} {describe_act(play, act)}")}
    return {
        "kind": "heckle" if act.tool == "heckle" else "speech",
        "name": speaker + MANNERS.get(act.where or act.tool, ""),
        "text": act.text,
        "emotion": (act.emotion or "neutral") if act.tool == "say" else None,
        "edited": folded.event.edited is not None,
    }


def list_sources(shown: Take, remade: Cut, maker: CutMaker) -> dict[int, dict[str, Any]]:
    """For each copied event of a cut, by its position: the event that it is a copy of, as that was before any edit.

    `remade` is the same cut, or one that plays the same. Events in one unbroken `run` of a take have the same number.
    """
    copies: dict[Origin, deque[dict[str, Any]]] = defaultdict(deque)
    run, last = 0, None
    for stretch, place in remade.came_from.values():
        source = maker.source(stretch.source.name)
        run += last != (stretch, place - 1)
        last = stretch, place
        line = _describe(source.take.play, source.take.folded[place]) or {}
        played = {"text": line.get("text"), "emotion": line.get("emotion")}
        copies[source.origin(place)].append({"event": _event_reference(source, place), "run": run, "played": played})
    origins = map(Source("", shown).origin, range(len(shown.events)))
    return {place: copies[origin].popleft() for place, origin in enumerate(origins) if copies.get(origin)}


def list_recipe(recipe: Recipe, maker: CutMaker) -> dict[str, Any]:
    """A cut's recipe as the page's draft holds it, with each excerpt's place in its take and its first words."""
    dropped = (maker.stretch(part) for part in recipe.drops)
    edits = []
    for change in recipe.edits:
        stretch = maker.stretch(Part(take=change.take, digest=change.digest, text=str(change.event)))
        made = change.model_dump(exclude={"take", "digest", "event"}, exclude_none=True)
        edits.append(_labelled_event(stretch.source, stretch.places.start) | {"change": made})
    return {
        "pieces": [_list_excerpt(part, maker) if part.take else _list_insert(part.text) for part in recipe.pieces],
        "drops": [_labelled_event(each.source, place) for each in dropped for place in each.places],
        "edits": edits,
        "fit": write_length(recipe.fit),
    }


def _list_excerpt(part: Part, maker: CutMaker) -> dict[str, Any]:
    stretch = maker.stretch(part)
    label = (_label(stretch.source, stretch.places) or "No lines") if part.text else "The whole take"
    return part.model_dump() | {"from": stretch.places[0], "to": stretch.places[-1], "label": label}


def _list_insert(text: str) -> dict[str, str]:
    """Split a piece that comes from no take, such as `card:3:The end`, into the fields that the page edits."""
    insert = read_insert(text)
    assert insert  # the recipe has been made into a cut
    return {"kind": insert.name} if isinstance(insert, View) else insert_fields(insert)


def _event_reference(source: Source, place: int) -> dict[str, Any]:
    """An event as the page refers to it: its take, that take's digest if it is a cut, its id and its position."""
    take = source.reference
    return {"take": take.take, "digest": take.digest, "id": source.take.events[place].event_id, "place": place}


def _labelled_event(source: Source, place: int) -> dict[str, Any]:
    return _event_reference(source, place) | {"label": _label(source, range(place, place + 1))}


def _label(source: Source, places: range) -> str:
    """The first speech among some events, or else the first business. Empty if nothing of them is listed."""
    lines = [line for place in places if (line := _describe(source.take.play, source.take.folded[place]))]
    spoken = (f"{line['name']}: {line['text']}" for line in lines if "name" in line)
    return next(spoken, lines[0]["text"] if lines else "")[:_LABEL_CHARACTERS]
