"""Read a Final Draft file (.fdx), whose paragraphs each have a type."""

import re
from collections.abc import Iterator
from dataclasses import replace

from stage_server.authoring.decoding import cleaned
from stage_server.authoring.document import Document, Kind, Paragraph
from stage_server.authoring.extent import may_be_a_title
from stage_server.authoring.formats.xml_tree import Element, line_of
from stage_server.authoring.title_page import capitalised, title_and_author

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(
        ("scene heading", "new act", "act break", "act", "act heading", "scene", "cold opening", "teaser"), "heading"
    ),
    **dict.fromkeys(("action", "shot", "stage direction", "stage directions", "sound", "music"), "direction"),
    **dict.fromkeys(("dialogue", "dialog", "lyrics", "singing", "song"), "speech"),
    "character": "speaker",
    "parenthetical": "parenthetical",
    "general": "plain",
}
_LEFT_OUT = re.compile(r"transition|cast list|end of act|outline|note|summary|sequence|more")
_NOTES = {
    "ScriptNote": "note",
    "SceneProperties": "scene summary",
    "OmittedScene": "omitted scene",
    "HeaderAndFooter": "header or footer",
}
"""What the paragraphs inside each of these elements are. They are no part of the play."""


def read_final_draft(root: Element) -> Document:
    """Read the parsed XML of a Final Draft file. Dual dialogue becomes one speech after the other."""
    behaviours = {
        settings.get("Type", "").lower(): behaviour.get("PaginateAs", "").lower()
        for settings in root.iter("ElementSettings")
        for behaviour in settings.iter("Behavior")
    }
    paragraphs: list[Paragraph] = []
    for section in root:
        if section.tag == "TitlePage":
            paragraphs += _title_page(section)
        else:
            note = "" if section.tag == "Content" else _NOTES.get(str(section.tag), "note")
            paragraphs += _paragraphs(section, behaviours, note)
    if not any(each.kind == "speaker" for each in paragraphs):  # it was typed or pasted with no types
        paragraphs = [replace(each, kind="plain") if each.kind == "direction" else each for each in paragraphs]
        return Document("Final Draft", paragraphs)
    return Document("Final Draft", list(_with_general_ones_placed(paragraphs)))


def _text(paragraph: Element) -> str:
    return cleaned("".join("".join(text.itertext()) for text in paragraph.findall("Text")))


def _paragraphs(parent: Element, behaviours: dict[str, str], note: str) -> Iterator[Paragraph]:
    """Yield the paragraphs inside an element. With a `note`, they are left out as that.

    `behaviours` has the standard type that each of a template's own types behaves as.
    """
    for element in parent:
        if element.tag == "Paragraph":
            name, text = element.get("Type", "general").lower(), _text(element)
            if note or _LEFT_OUT.match(name):
                if text.strip():
                    yield Paragraph("left out", text, line_of(element), note or name.rstrip(" 0123456789"))
            else:
                kind = _KINDS.get(name) or _KINDS.get(behaviours.get(name, ""), "direction")
                yield Paragraph(kind, text.upper() if kind in ("speaker", "heading") else text, line_of(element))
        yield from _paragraphs(element, behaviours, note or _NOTES.get(str(element.tag), ""))


def _with_general_ones_placed(paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    """Take a paragraph of no particular type for speech if it is straight under a name, and else for a direction."""
    awaits_words = False
    for paragraph in paragraphs:
        if not paragraph.text.strip():
            continue
        if paragraph.kind == "plain" and awaits_words:
            yield replace(paragraph, kind="speech", note="is not set as dialogue, and is taken for it")
        else:
            yield replace(paragraph, kind="direction") if paragraph.kind == "plain" else paragraph
        if paragraph.kind not in ("left out", "parenthetical"):
            awaits_words = paragraph.kind == "speaker"


def _title_page(page: Element) -> list[Paragraph]:
    """Find the title and the author on the title page, and leave out the rest of it."""
    sections = [(part, list(_paragraphs(part, {}, "title page"))) for part in page]
    lines = [each for part, found in sections if part.tag == "Content" for each in found]
    title, author, used = title_and_author([each.text.strip() for each in lines], len(lines))
    if lines and title and 0 not in used and may_be_a_title(lines[0].text):
        used = {index for index in used if capitalised(lines[index].text.strip()) != title} | {0}
        title = lines[0].text
    rest = [each for index, each in enumerate(lines) if index not in used]
    rest += [each for part, found in sections if part.tag != "Content" for each in found]
    return [Paragraph("title", title, line_of(page)), Paragraph("author", author, line_of(page)), *rest]
