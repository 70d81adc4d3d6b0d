"""Read a document whose own structure says which paragraphs are speakers, speeches, directions and headings."""

from dataclasses import replace

import regex

from stage_server.authoring.document import Document, Paragraph
from stage_server.authoring.extent import end_of_play
from stage_server.authoring.headings import heading_in
from stage_server.authoring.items import DraftDirection, DraftSpeech, Reading
from stage_server.authoring.line_kinds import BLACKOUT, CAST_LIST, CLOSING, split_label
from stage_server.authoring.markup import without_brackets
from stage_server.authoring.scenes import SceneStarter
from stage_server.text import identifier

_INLINE_DIRECTION = regex.compile(r"(\[[^\[\]]*\]|（[^（）]*）|^\([^()]*\))")
"""A direction among the words of a speech: in square or full-width brackets, or in round ones at its start."""


def read_typed(document: Document) -> Reading:
    """Gather a document's paragraphs into scenes, directions and speeches."""
    reader = _TypedReader(Reading(document.format))
    for paragraph in _without_cast_list_or_notes([each for each in document.paragraphs if each.text.strip()]):
        reader.add(paragraph)
    reader.end_speech()
    return reader.reading


def _without_cast_list_or_notes(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Mark as left out a cast list before the play, and notes after it, though the file sets them like speeches."""
    speakers = {
        at: identifier(split_label(each.text)[0]) for at, each in enumerate(paragraphs) if each.kind == "speaker"
    }
    unspoken = ["" if each.kind in ("speech", "left out") else each.text for each in paragraphs]
    end = end_of_play(
        unspoken, {at: key for at, key in speakers.items() if not CLOSING.match(unspoken[at])}, len(paragraphs)
    )
    seen: dict[str, int] = {}
    again = next((at for at, key in speakers.items() if seen.setdefault(key, at) != at), end)
    listed = next((at for at in range(min(again, end)) if CAST_LIST.match(unspoken[at])), end)
    headings = (at for at in range(listed + 1, again) if paragraphs[at].kind == "heading" or heading_in(unspoken[at]))
    cast_list = range(listed, next(headings, listed + 1))

    def marked(at: int, paragraph: Paragraph) -> Paragraph:
        if paragraph.kind in ("left out", "title", "author") or (at < end and at not in cast_list):
            return paragraph
        return replace(paragraph, kind="left out", note="after the play" if at >= end else "cast list")

    return [marked(at, paragraph) for at, paragraph in enumerate(paragraphs)]


class _TypedReader:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self._scenes = SceneStarter(reading.items)
        self._speech: DraftSpeech | None = None
        self._waiting: list[DraftDirection] = []
        """Directions that go inside the current speech if more of its words follow, and after it if not."""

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
                self.end_speech()
                self._scenes.start(heading_in(text) or text)
            case "speaker":
                self._start_speech(paragraph, text)
            case "speech" if self._speech:
                self._add_words(self._speech, paragraph.text)
            case "parenthetical" if self._speech and not self._waiting:
                self._speech.parts.append(DraftDirection(without_brackets(text)))
            case _:
                self._add_direction(paragraph, text)

    def _start_speech(self, paragraph: Paragraph, text: str) -> None:
        self.end_speech()
        name, extension, direction = split_label(text)
        if not regex.search(r"\w", name):
            self.reading.doubts.append(replace(paragraph, note="no name, so what follows is taken for a direction"))
            return
        self._speech = DraftSpeech(name, paragraph, [DraftDirection(direction)] if direction else [], extension)
        self.reading.items.append(self._speech)

    def _add_words(self, speech: DraftSpeech, text: str) -> None:
        speech.parts += self._waiting
        self._waiting = []
        for index, piece in enumerate(_INLINE_DIRECTION.split(text.strip())):
            if index % 2:  # the split puts the directions at the odd places
                speech.parts.append(DraftDirection(without_brackets(piece)))
            else:
                lines = (" ".join(line.split()) for line in piece.split("\n"))
                speech.parts += [line for line in lines if line.strip(",;:") and (line != "." or not index)]

    def _add_direction(self, paragraph: Paragraph, text: str) -> None:
        """Add a direction, or a paragraph that can be nothing else."""
        if CLOSING.match(text) and not BLACKOUT.match(text):
            self.reading.left_out.append(replace(paragraph, note="closing words"))
            return
        if paragraph.kind in ("speech", "plain") and not paragraph.note:
            self.reading.doubts.append(replace(paragraph, note="has no speaker, and is taken for a direction"))
        (self._waiting if self._speech else self.reading.items).append(DraftDirection(without_brackets(text)))

    def end_speech(self) -> None:
        """Finish the speech that is being read. If it has no words, it becomes a direction."""
        if self._speech:
            self.reading.items[-1:] = self._speech.as_items()
        self.reading.items += self._waiting
        self._speech, self._waiting = None, []
