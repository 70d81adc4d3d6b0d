"""Read a document whose own structure says which paragraphs are speakers, speeches, directions and headings."""

from collections.abc import Iterator
from dataclasses import replace

import regex

from stage_server.authoring.document import Document, Paragraph
from stage_server.authoring.extent import end_of_play
from stage_server.authoring.headings import heading_in
from stage_server.authoring.item_list import ItemList
from stage_server.authoring.items import DraftDirection, DraftSpeech, Reading
from stage_server.authoring.line_kinds import BLACKOUT, CAST_LIST, CLOSING, split_label
from stage_server.authoring.markup import SPOKEN_BRACKET, without_brackets
from stage_server.authoring.speaking_order import first_return
from stage_server.play.directions.manner import is_blackout
from stage_server.text import identifier

_INLINE_DIRECTION = regex.compile(rf"(\[[^\[\]]*\]|（[^（）]*）|^(?!{SPOKEN_BRACKET})\([^()]*\))")
"""A direction among the words of a speech: in square or full-width brackets, or in round ones at its start."""


def read_typed(document: Document) -> Reading:
    """Gather a document's paragraphs into scenes, directions and speeches."""
    items = ItemList()
    reader = _TypedReader(Reading(document.format, items.items), items)
    paragraphs = [_with_blackout_kept(each) for each in document.paragraphs if each.text.strip()]
    for paragraph in _without_cast_list_or_notes(paragraphs):
        reader.add(paragraph)
    items.end_speech()
    reader.reading.doubts += items.doubts
    return reader.reading


def _with_blackout_kept(paragraph: Paragraph) -> Paragraph:
    """Make a direction of a transition that puts the lights out. Any other paragraph is returned as it is."""
    is_transition = (paragraph.kind, paragraph.note) == ("left out", "transition")
    return replace(paragraph, kind="direction", note="") if is_transition and is_blackout(paragraph.text) else paragraph


def _without_cast_list_or_notes(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Mark as left out a cast list before the play, and notes after it, though the file sets them like speeches."""
    speakers = {
        at: identifier(split_label(each.text)[0]) for at, each in enumerate(paragraphs) if each.kind == "speaker"
    }
    unspoken = ["" if each.kind in ("speech", "left out") else each.text for each in paragraphs]
    end = end_of_play(
        unspoken, {at: key for at, key in speakers.items() if not CLOSING.match(unspoken[at])}, len(paragraphs)
    )
    again = first_return(speakers, end)
    listed = next((at for at in range(min(again, end)) if CAST_LIST.match(unspoken[at])), end)
    headings = (at for at in range(listed + 1, again) if paragraphs[at].kind == "heading" or heading_in(unspoken[at]))
    cast_list = range(listed, next(headings, listed + 1))

    def marked(at: int, paragraph: Paragraph) -> Paragraph:
        if paragraph.kind in ("left out", "title", "author") or (at < end and at not in cast_list):
            return paragraph
        return replace(paragraph, kind="left out", note="after the play" if at >= end else "cast list")

    return [marked(at, paragraph) for at, paragraph in enumerate(paragraphs)]


class _TypedReader:
    """Puts each paragraph among the items, or among what the reading leaves out or doubts."""

    def __init__(self, reading: Reading, items: ItemList) -> None:
        self.reading = reading
        self._items = items

    def add(self, paragraph: Paragraph) -> None:
        """Put the next paragraph in its place."""
        reading, text = self.reading, " ".join(paragraph.text.split())
        if paragraph.note and paragraph.kind != "left out":
            reading.doubts.append(paragraph)
        match paragraph.kind:
            case "left out":
                reading.left_out.append(paragraph)
            case "title" if not reading.title:
                reading.title = text
            case "author" if not reading.author:
                reading.author = text
            case "title" | "author":
                reading.left_out.append(replace(paragraph, note="title page"))
            case "heading":
                self._items.start_scene(text)
            case "speaker":
                self._start_speech(paragraph, text)
            case "speech" if self._items.speech:
                self._items.add_to_speech(_parts_of(paragraph.text))
            case "parenthetical" if self._items.speech and not self._items.waiting:
                self._items.add_to_speech([DraftDirection(without_brackets(text))])
            case _:
                self._add_direction(paragraph, text)

    def _start_speech(self, paragraph: Paragraph, text: str) -> None:
        self._items.end_speech()
        name, extension, direction = split_label(text)
        if not regex.search(r"\w", name):
            self.reading.doubts.append(replace(paragraph, note="no name, so what follows is taken for a direction"))
            return
        self._items.start_speech(
            DraftSpeech(name, paragraph, [DraftDirection(direction)] if direction else [], extension)
        )

    def _add_direction(self, paragraph: Paragraph, text: str) -> None:
        """Add a direction, or a paragraph that can be nothing else."""
        if CLOSING.match(text) and not BLACKOUT.match(text):
            self.reading.left_out.append(replace(paragraph, note="closing words"))
            return
        if paragraph.kind in ("speech", "plain") and not paragraph.note:
            self.reading.doubts.append(replace(paragraph, note="has no speaker, and is taken for a direction"))
        self._items.add_direction(text)


def _parts_of(speech: str) -> Iterator[str | DraftDirection]:
    """Split a paragraph of speech into its spoken lines and the directions among them."""
    for index, piece in enumerate(_INLINE_DIRECTION.split(speech.strip())):
        if index % 2:  # the split puts the directions at the odd places
            yield DraftDirection(without_brackets(piece))
        else:
            lines = (" ".join(line.split()) for line in piece.split("\n"))
            yield from (line for line in lines if line.strip(",;:") and (line != "." or not index))
