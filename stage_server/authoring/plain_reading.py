"""Read a document that is only lines of text, by working out from the lines how it marks its speakers."""

from dataclasses import replace

from stage_server.authoring.boilerplate import without_boilerplate
from stage_server.authoring.document import Document, Paragraph
from stage_server.authoring.extent import LICENCE, between_licences
from stage_server.authoring.items import Reading
from stage_server.authoring.layout import Layout, find_layout
from stage_server.authoring.speeches import PlainScriptReader
from stage_server.authoring.title_page import title_and_author

_STAND_INS = {"plain": "", "heading": "Scene:", "direction": "[ ]", "parenthetical": "[ ]"}
"""What the search for speakers is shown in place of a paragraph whose kind the file has given."""


def read_plain(document: Document) -> Reading | None:
    """Gather a document's lines into scenes, directions and speeches. Returns None if it is not a script."""
    sources = [each for each in document.paragraphs if each.kind in _STAND_INS]
    lines = without_boilerplate([_STAND_INS[each.kind] or each.text.replace("\n", " ") for each in sources])
    layout = find_layout(lines)
    if not layout:
        return None
    reader = PlainScriptReader(lines, layout, sources)
    title, author, used = title_and_author(lines, layout.start)
    given = {each.kind: each.text for each in reversed(document.paragraphs) if each.kind in ("title", "author")}
    if "title" in given:
        used = set()
    reading = Reading(layout.style, reader.items, given.get("title", title), given.get("author", author))
    reading.left_out = [each for each in document.paragraphs if each.kind == "left out"]
    reading.left_out += _left_out(sources, lines, layout, set(reader.closings), used)
    unlabelled = [index for index in layout.passed_over if not lines[index - 1].strip()]
    reading.doubts = [replace(sources[index], note="not taken for a speaker") for index in unlabelled]
    reading.doubts += reader.doubts + [each for each in sources if each.note]
    return reading if reading.speeches else None


def _left_out(
    sources: list[Paragraph], lines: list[str], layout: Layout, closings: set[int], used: set[int]
) -> list[Paragraph]:
    """List the lines that are no part of the play, each with what it is. `used` are those of its title and author."""
    licensed = between_licences(lines)

    def what(index: int) -> str:
        if index not in licensed:
            return LICENCE
        if index < layout.start:
            return "before the play"
        if index >= layout.end:
            return "after the play"
        if not lines[index].strip():
            return "page number or rule"
        return "closing words or ornament" if index in closings else ""

    filled = (index for index, source in enumerate(sources) if source.text.strip() and index not in used)
    return [replace(sources[index], note=note) for index in filled if (note := what(index))]
