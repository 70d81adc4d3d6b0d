"""Find the speeches in a script that are typed as "ANN: Hello", which Fountain does not take for speeches."""

import re
from collections.abc import Iterator

from stage_server.play.faults import Faults
from stage_server.play.script import SceneHeading, Script, SpokenLine, StageDirection
from stage_server.text import identifier

_NAME_AND_WORDS = re.compile(r"^([^:\uff1a(\n]{1,60}?) ?(?:\([^()\n]*\))? ?[:\uff1a](?=\s*\S)", re.MULTILINE)


def warn_of_inline_speeches(script: Script, faults: Faults) -> set[int]:
    """Warn of each of the script's `inline_speeches`, and return the numbers of their lines."""
    found = dict(inline_speeches(script))
    for line, name in found.items():
        advice = f"To make it one, leave a blank line, and put {name.upper()} on a line of its own above the words."
        faults.warn(script.path, line, f"this is not read as a speech by {name}. {advice}")
    return set(found)


def inline_speeches(script: Script) -> Iterator[tuple[int, str]]:
    """Yield the number of each line that has a speaker's name, a colon and some words, and that speaker.

    Within another's speech, only a name in capitals counts.
    """
    speakers = {identifier(each.speaker): each.speaker for each in script.passages if isinstance(each, SpokenLine)}
    for passage in script.passages:
        if isinstance(passage, SceneHeading):
            continue
        for match in _NAME_AND_WORDS.finditer(passage.text):
            typed = match[1]
            speaker = speakers.get(identifier(typed))
            if speaker and (typed == typed.upper() or isinstance(passage, StageDirection)):
                yield passage.line + passage.text.count("\n", 0, match.start()), speaker
