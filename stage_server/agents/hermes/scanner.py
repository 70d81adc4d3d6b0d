"""Hermes scans a soul for prompt injection, and one hit drops the whole file without a word. Ask it beforehand."""

from collections.abc import Callable
from pathlib import Path

from stage_server.agents.hermes.install import hermes_python
from stage_server.agents.hermes.process import look_up
from stage_server.play.faults import Fault
from stage_server.text import read_text, shorten


def scan_souls(souls: list[Path], tell: Callable[[str], None]) -> list[Fault]:
    found = scan_texts([read_text(path) for path in souls], tell)
    return [Fault(path, line, message) for path, hits in zip(souls, found, strict=True) for line, message in hits]


def scan_texts(texts: list[str], tell: Callable[[str], None]) -> list[list[tuple[int, str]]]:
    """For each text, the lines that would lose a soul that had it, and why."""
    found = look_up(hermes_python(tell), {"scan": texts})["hits"] if texts else []
    message = "Hermes would drop this whole soul, taking {} for prompt injection. Reword that."
    return [[(line, message.format(_shown(words))) for line, words in hits] for hits in found]


def _shown(words: str) -> str:
    return (
        f"the invisible character U+{ord(words):04X}" if len(words) == 1 else repr(shorten(" ".join(words.split()), 60))
    )
