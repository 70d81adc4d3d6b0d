"""Read back the notes that an import left in a play, and find the line of the script that each doubt is about."""

import re
from dataclasses import dataclass
from pathlib import Path

from stage_server.app.studio.plays.files import check_is_own, inside, put_aside, read_file
from stage_server.authoring.import_notes import NOTES_FILE
from stage_server.errors import InputError
from stage_server.play.folder import SCRIPT
from stage_server.text import identifier, shorten
from stage_server.text_files import read_text

_SECTION = re.compile(r"(?m)^(In doubt|Left out): (.*) \((\d+)\)\n((?:  .*\n?)*)")
_MOST_OF_A_KIND = 50
_COMPARED_CHARACTERS = 40


@dataclass(frozen=True)
class NotedLines:
    """The lines of an imported file that were doubted, or left out, for one reason."""

    is_doubt: bool
    reason: str
    count: int
    lines: list[dict[str, object]]
    """The first of them: each one's `text`, and its `line` in the script, which is None if it is not found there."""


def noted_lines(play: Path) -> list[NotedLines]:
    """List what a play's import doubted and left out. Empty if it has no notes that can be read."""
    try:
        notes, script = read_text(inside(play, NOTES_FILE)), read_file(play, SCRIPT).text
    except InputError:
        return []
    words = [f"-{identifier(line)}-" for line in script.split("\n")]
    noted = []
    for kind, reason, count, rows in _SECTION.findall(notes):
        is_doubt, line = kind == "In doubt", None
        lines: list[dict[str, object]] = []
        for row in rows.splitlines()[:_MOST_OF_A_KIND]:
            text = row.partition(": ")[2]
            line = _line_of(text, words, line or 0) if is_doubt else None
            lines.append({"text": shorten(text, 200), "line": line})
        noted.append(NotedLines(is_doubt, reason, int(count), lines))
    return noted


def settle_doubts(play: Path) -> None:
    """Put a play's import notes aside."""
    check_is_own(play)
    if (play / NOTES_FILE).is_file():
        put_aside(play, play / NOTES_FILE)


def _line_of(text: str, script: list[str], after: int) -> int | None:
    """Find some text by its words, since the script is laid out afresh and may have been edited since.

    `script` has each line's words between hyphens. A line past `after` is preferred, as doubts are listed in order.
    """
    first = text.partition(" / ")[0]
    speaker, _, speech = first.partition(":")
    order: list[int] = [*range(after, len(script)), *range(after)]
    for words in filter(None, map(identifier, (first, speech, speaker))):
        start = f"-{words}-"[:_COMPARED_CHARACTERS]
        found = [index for index in order if start in script[index]]
        if found:
            return next((index for index in found if script[index].startswith(start)), found[0]) + 1
    return None
