"""Report what is wrong with a play's folder.

A take stops at the first fault, and `theater check` goes on to find the rest.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

from stage_server.errors import InputError


@dataclass(frozen=True)
class Fault:
    """One thing that is wrong in a play's folder, with its file and, if known, its line number."""

    file: Path
    line: int | None
    message: str
    """What is wrong, and then what to do about it."""

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.message}"


class PlayError(InputError):
    """Raised for a fault in a play's folder that stops the play from being read or performed."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(str(fault))
        self.fault = fault


@dataclass
class Faults:
    """Collects the errors and warnings that are found while a play's folder is read, or raises at the first error."""

    collect_all: bool = False
    """Whether to collect every fault, instead of raising at the first that prevents a performance."""
    found: list[Fault] = field(default_factory=list)

    def error(self, file: Path, line: int | None, message: str) -> None:
        """Report a fault that prevents a performance.

        Raises PlayError unless every fault is being collected. If it returns, the caller goes on without the faulty
        thing.
        """
        if not self.collect_all:
            raise PlayError(Fault(file, line, message))
        self.warn(file, line, message)

    def warn(self, file: Path, line: int | None, message: str) -> None:
        """Record a fault with which the play can be performed, though not as was meant."""
        fault = Fault(file, line, message)
        if fault not in self.found:
            self.found.append(fault)


def line_of_key(toml: str, path: tuple[str, ...]) -> int | None:
    """Find the line number of a nested key, such as `("roles", "ann", "puppets")`, in TOML text.

    TOML parsers keep no line numbers, so this picks the line that matches most of `path`. None if no line matches.
    """
    table: list[str] = []
    best_depth = 0
    best_line = None
    for number, line in enumerate(toml.split("\n"), 1):
        words = re.findall(r"[\w-]+", re.sub(r"=\s*(\"[^\"]*\"|'[^']*')|#.*", "", line))
        if line.lstrip().startswith("["):
            table = words
            unread = iter(words)
        else:
            unread = iter([*table, *words])
        # Each `in` uses up the iterator as far as its match, so the keys must come in order.
        depth = next((at for at, key in enumerate(path) if key not in unread), len(path))
        if words and depth > best_depth:
            best_depth, best_line = depth, number
    return best_line
