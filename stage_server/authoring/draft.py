"""Convert a script in any format and layout to Fountain, and say what was left out and what was uncertain."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from stage_server.authoring.document import Document, Paragraph
from stage_server.authoring.formats.opening import TEXT, open_document
from stage_server.authoring.formats.screenplay_text import as_screenplay
from stage_server.authoring.fountain_reading import read_fountain
from stage_server.authoring.fountain_writing import as_fountain
from stage_server.authoring.items import DraftDirection, Reading
from stage_server.authoring.markup import BRACKETS_IN_A_WORD, without_brackets, without_markup
from stage_server.authoring.plain_reading import read_plain
from stage_server.authoring.speakers import doubtful_speakers, unite_speakers
from stage_server.authoring.title_page import capitalised
from stage_server.authoring.typed_reading import read_typed
from stage_server.errors import InputError
from stage_server.messages import Message
from stage_server.text import speech_lines


@dataclass(frozen=True)
class Draft:
    """An imported script converted to Fountain, with how the original was understood."""

    fountain: str
    format: str
    """The original's format, in words for the user."""
    layout: str
    """How the original marks its speakers, in words for the user."""
    encoding: str
    """Empty for a format that has no choice of encoding."""
    doubts: list[Paragraph]
    """The paragraphs that may have been misread. The `note` of each says how."""
    left_out: list[Paragraph]
    """The paragraphs that will not be performed. The `note` of each says what it is."""
    warnings: list[Message]
    """What the user should know that is not about one paragraph, such as that the encoding was a guess."""


def draft_from(data: bytes, path: Path, encoding: str | None = None) -> Draft:
    """Convert the bytes of a script to Fountain. The encoding is detected unless it is named.

    `path` is for messages, and for its suffix and a last-resort title. Raises InputError if this is not a script.
    """
    document = open_document(data, path, encoding)
    found = read_fountain(document, path) if document.format == TEXT else None
    if found:
        fountain, reading = found
    else:
        reading = _read(document, path)
        unite_speakers(reading)
        reading.doubts[:0] = doubtful_speakers(reading)
        reading.doubts += _broken_lines(reading) + _broken_words(reading, document)
        reading.title = capitalised(reading.title) or without_markup(re.sub("[-_]", " ", path.stem)).title()
        fountain = as_fountain(reading)
    return Draft(
        fountain,
        document.format,
        reading.layout,
        document.encoding,
        reading.doubts,
        reading.left_out,
        document.warnings,
    )


def _broken_lines(reading: Reading) -> list[Paragraph]:
    """List the spoken lines that hold what the stage takes for a line break."""
    return [
        replace(speech.source, text=part, note="' / ' or '\\n' is not shown, and starts a new line")
        for speech in reading.speeches
        for part in speech.parts
        if isinstance(part, str) and speech_lines(part) != [part]
    ]


def _broken_words(reading: Reading, document: Document) -> list[Paragraph]:
    """List the paragraphs of speech in which brackets that touch a word were taken for a direction."""
    directions = {part.text for speech in reading.speeches for part in speech.parts if isinstance(part, DraftDirection)}
    left_out = {(each.place, each.text) for each in reading.left_out}
    return [
        replace(each, note="square brackets in a word are taken for a direction, and not spoken")
        for each in document.paragraphs
        if each.kind in ("plain", "speech")
        and (each.place, each.text) not in left_out
        and not directions.isdisjoint(map(without_brackets, BRACKETS_IN_A_WORD.findall(each.text)))
    ]


def _read(document: Document, path: Path) -> Reading:
    """Read a document by its structure, or failing that by its lines. Raises InputError if nobody speaks."""
    has_speakers = any(paragraph.kind == "speaker" for paragraph in document.paragraphs)
    typed = document if has_speakers else as_screenplay(document)
    reading = read_typed(typed) if typed else read_plain(document)
    if reading and reading.speeches:
        return reading
    complaint = (
        f"{path}: this does not look like a script: no speakers take turns in it. "
        "Start each speech with its speaker, as in 'ANN: Good morning.'"
    )
    if document.warnings:  # a wrong guess at the encoding may be the cause
        warning = document.warnings[0]
        raise InputError(f"{complaint} {warning.text}", advice=warning.advice, hint=warning.hint)
    raise InputError(complaint)
