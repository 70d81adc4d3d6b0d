"""Find the words that would make Hermes drop a soul.

Hermes scans a soul for prompt injection, and one hit drops the whole file without a word, so it is asked beforehand.
"""

from collections.abc import Callable
from pathlib import Path

from stage_server.agents.hermes.install import hermes_python
from stage_server.agents.hermes.process import ask_hermes
from stage_server.messages import Message
from stage_server.play.faults import Fault
from stage_server.text import shorten
from stage_server.text_files import read_text


def scan_souls(souls: list[Path], tell: Callable[[Message], None]) -> list[Fault]:
    """Find the lines of these soul files that Hermes would take for prompt injection.

    One such line makes Hermes ignore the whole file, without a word. `tell` is told if Hermes must first be installed.
    """
    found = scan_texts([read_text(path) for path in souls], tell)
    return [Fault(path, line, message) for path, hits in zip(souls, found, strict=True) for line, message in hits]


def scan_texts(texts: list[str], tell: Callable[[Message], None]) -> list[list[tuple[int, str]]]:
    """For each text, the number of each line that would make Hermes drop a soul, with a message that says why."""
    found = ask_hermes(hermes_python(tell), {"scan": texts})["hits"] if texts else []
    message = "Hermes would drop this whole soul, taking {} for prompt injection. Reword that."
    return [[(line, message.format(_quoted(words))) for line, words in hits] for hits in found]


def _quoted(words: str) -> str:
    """Quote words that Hermes takes for prompt injection, for an error's message.

    A single character is an invisible one, so its code point is given instead.
    """
    if len(words) == 1:
        return f"the invisible character U+{ord(words):04X}"
    return repr(shorten(" ".join(words.split()), 60))
