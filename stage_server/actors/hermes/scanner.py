"""Hermes scans a soul for prompt injection, and one hit drops the whole file without a word. Ask it beforehand."""

from collections.abc import Callable
from pathlib import Path

from stage_server.actors.hermes.install import hermes_python
from stage_server.actors.hermes.process import look_up
from stage_server.play.faults import Fault
from stage_server.text import read_text, shorten


def scan_souls(souls: list[Path], tell: Callable[[str], None]) -> list[Fault]:
    found = look_up(hermes_python(tell), {"scan": [read_text(path) for path in souls]})["hits"] if souls else []
    return [
        Fault(
            path, line, f"Hermes would drop this whole soul, taking {_shown(words)} for prompt injection. Reword that."
        )
        for path, hits in zip(souls, found, strict=True)
        for line, words in hits
    ]


def _shown(words: str) -> str:
    return (
        f"the invisible character U+{ord(words):04X}" if len(words) == 1 else repr(shorten(" ".join(words.split()), 60))
    )
