"""Find the speeches in a script that are typed as "ANN: Hello", which Fountain does not take for speeches."""

import re
from collections.abc import Iterator

from stage_server.play.faults import Faults
from stage_server.play.script import SceneHeading, Script, SpokenLine, StageDirection
from stage_server.text import identifier

_NAME_AND_WORDS = re.compile(r"([^:(\n]+?) *(?:\([^()\n]*\))? *: +\S")


def warn_of_inline_speeches(script: Script, faults: Faults) -> set[int]:
    """Warn of each of the script's `inline_speeches`, and return the numbers of their lines."""
    found = dict(inline_speeches(script))
    for line, name in found.items():
        advice = f"To make it one, leave a blank line, and put {name.upper()} on a line of its own above the words."
        faults.warn(script.path, line, f"this is not read as a speech by {name}. {advice}")
    return set(found)


def inline_speeches(script: Script) -> Iterator[tuple[int, str]]:
    """Yield the number of each line that has a speaker's name, a colon and some words, and that name.

    Within another's speech, only a name in capitals counts.
    """
    speakers = {identifier(passage.speaker) for passage in script.passages if isinstance(passage, SpokenLine)}
    for passage in script.passages:
        match = None if isinstance(passage, SceneHeading) else _NAME_AND_WORDS.match(passage.text)
        if match and identifier(match[1]) in speakers and (match[1].isupper() or isinstance(passage, StageDirection)):
            yield passage.line, match[1]
