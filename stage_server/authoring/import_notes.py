"""Word what an import left out and what it was unsure of: briefly for the terminal, and in full for a file."""

from collections import defaultdict
from pathlib import Path

from stage_server.authoring.document import Paragraph
from stage_server.text import one_line, shorten

NOTES_FILE = "import-notes.txt"
"""The file in a new play's folder that lists every such line."""
_SHOWN = 4
"""How many lines are quoted in the terminal for each kind of doubt."""


def _by_note(paragraphs: list[Paragraph]) -> dict[str, list[Paragraph]]:
    groups = defaultdict(list)
    for paragraph in paragraphs:
        groups[paragraph.note].append(paragraph)
    return groups


def some_doubts(doubts: list[Paragraph], source: Path) -> list[str]:
    """Word the first few doubts of each kind, each with its place in the file `source`, and count the rest."""
    lines = []
    for note, group in _by_note(doubts).items():
        lines += [f"{source}:{each.place}: {note}: {shorten(one_line(each.text), 60)}" for each in group[:_SHOWN]]
        if len(group) > _SHOWN:
            lines.append(f"... and {len(group) - _SHOWN} more like that.")
    return lines


def full_notes(doubts: list[Paragraph], left_out: list[Paragraph], source: Path) -> str:
    """Write out every doubt and all that was left out, each whole and with its place. Empty if there is neither."""
    sections = [
        "\n".join([f"{kind}: {note} ({len(group)})", *(f"  {each.place}: {one_line(each.text)}" for each in group)])
        for kind, paragraphs in (("In doubt", doubts), ("Left out", left_out))
        for note, group in _by_note(paragraphs).items()
    ]
    opening = (
        f"These are the lines of {one_line(source.name)} that may have been misread, or are not performed, each\n"
        "after its place in that file. Mend any that are wrong in script.fountain. You may delete these notes."
    )
    return "\n\n".join([opening, *sections]) + "\n" if sections else ""
