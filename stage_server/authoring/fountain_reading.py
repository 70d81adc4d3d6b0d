"""Decide whether a script is Fountain already, and list what a performance of it leaves out or may get wrong."""

import re
from dataclasses import replace
from pathlib import Path

from stage_server.authoring.document import Document, Paragraph
from stage_server.authoring.extent import may_be_a_title
from stage_server.authoring.headings import is_slug_line
from stage_server.authoring.items import Reading
from stage_server.authoring.layout import find_layout
from stage_server.authoring.line_kinds import CONTINUED, split_label
from stage_server.authoring.title_page import capitalised
from stage_server.play.faults import Faults
from stage_server.play.inline_speeches import inline_speeches
from stage_server.play.script import LOST_STARS, Script, StageDirection, parse_script
from stage_server.text import identifier

_SYNTAX = re.compile(r"(?:\A|^[^\S\n]*\n)(?:\.[A-Z]|@\w)|^FADE IN:|\[\[.*\]\]", re.MULTILINE)
_MOST_LINES_TO_A_SPEECH = 100
_PRINTED = re.compile(rf"^\s*(?:{CONTINUED}|\d{{1,3}}\.)\s*$", re.MULTILINE)
"""A line that only a screenplay's printed pages have."""
_INTRODUCTION = re.compile(r"[^@\n,(]*(?:\([^()\n]*\),? |, (?:an?|the|\d+s?)\b).*\w+\.")
"""Matches a sentence such as "ANN (30s) sits down.", which is plainly action though it starts as a speech does."""


def read_fountain(document: Document, path: Path) -> tuple[str, Reading] | None:
    """If a text is Fountain, by its suffix or its syntax, return it ready to be saved, and what was noticed in it.

    The reading has no items, since the text is kept as it is. It only gains a title page if its first line is a title.
    """
    lines = [paragraph.text if paragraph.kind == "plain" else "" for paragraph in document.paragraphs]
    text, suffix = "\n".join(lines), path.suffix.lower()
    is_named = suffix in (".fountain", ".spmd")
    has_syntax = _SYNTAX.search(text) or any(map(is_slug_line, lines))
    if not is_named and (not has_syntax or _PRINTED.search(text)):
        return None
    script = parse_script(text, path, Faults(collect_all=True))
    speeches = script.speakers().total()
    # One stray line can make plain text look like Fountain.
    layout = None if suffix == ".fountain" or not speeches else find_layout(lines)
    is_mostly_prose = not is_named and speeches * _MOST_LINES_TO_A_SPEECH < len(lines)
    if not speeches or is_mostly_prose or (layout and speeches < 0.8 * len(layout.labels)):
        return None
    reading = Reading("Fountain", doubts=_lost_speeches(script, document.paragraphs))
    inline = "not read as a speech, since its words are not under its name"
    reading.doubts += [replace(document.paragraphs[line - 1], note=inline) for line, _ in inline_speeches(script)]
    reading.doubts += [replace(document.paragraphs[line - 1], note=LOST_STARS) for line in script.lost_stars]
    reading.left_out = [paragraph for paragraph in document.paragraphs if paragraph.kind == "left out"]
    reading.left_out += [replace(document.paragraphs[line - 1], note=what) for line, what in script.unperformed.items()]
    performed = sum(map(len, script.scenes().values()))
    silent = "a last scene in which nobody speaks"
    reading.left_out += [
        replace(document.paragraphs[each.line - 1], note=silent) for each in script.passages[performed:]
    ]
    first = script.passages[0]
    stands_alone = not "".join(lines[: first.line - 1] + lines[first.line : first.line + 1]).strip()
    if isinstance(first, StageDirection) and stands_alone and not first.calls and may_be_a_title(first.text):
        lines[first.line - 1] = f"Title: {capitalised(first.text)}"
    return "\n".join(lines).strip("\n") + "\n", reading


def _lost_speeches(script: Script, paragraphs: list[Paragraph]) -> list[Paragraph]:
    """List the lines that are only a speaker's name and that Fountain takes for action, with whatever follows them."""
    speakers = {identifier(name) for name in script.speakers()}
    return [
        replace(
            paragraphs[passage.line - 1],
            note="taken for a direction. A speaker needs @ before it, a letter in it, and words under it",
        )
        for passage in script.passages
        if isinstance(passage, StageDirection)
        and not passage.speaker
        and not _INTRODUCTION.match(passage.text)
        and (passage.text.startswith("@") or identifier(split_label(passage.text.partition("\n")[0])[0]) in speakers)
    ]
