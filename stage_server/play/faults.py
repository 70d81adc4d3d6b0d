"""Report what is wrong with a play's folder.

A take stops at the first fault, and `theater check` goes on to find the rest.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from stage_server.errors import InputError
from stage_server.limits import NESTING, TOML_FAULTS
from stage_server.messages import NO_HINT, Hint, Message


@dataclass(frozen=True)
class Fault:
    """One thing that is wrong in a play's folder, with its file and, if known, its line number."""

    file: Path
    line: int | None
    message: str
    """What is wrong, and then what to do about it."""
    hint: Hint = NO_HINT
    unseated: str | None = None
    """The id of the speaker, if the fault is that no role plays it."""

    def __str__(self) -> str:
        return str(self.as_message())

    def as_message(self) -> Message:
        """The fault, after its file and line."""
        place = f"{self.file}:{self.line}" if self.line else self.file
        return Message(f"{place}: {self.message}", hint=self.hint)


class PlayError(InputError):
    """Raised for a fault in a play's folder that stops the play from being read or performed."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.as_message().text, hint=fault.hint)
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

    def error_at_key(self, file: Path, toml: str, key: tuple[str, ...], message: str) -> None:
        """Report an `error` at the line of a key in the TOML text of `file`.

        Raises PlayError once the file has `TOML_FAULTS` faults, because finding each one's line is slow.
        """
        line = line_of_key(toml, key)
        if self.collect_all and sum(fault.file == file for fault in self.found) >= TOML_FAULTS:
            advice = "Mend those, and check it again."
            raise PlayError(Fault(file, line, f"this has more than the {TOML_FAULTS} faults that are listed. {advice}"))
        self.error(file, line, message)

    def warn(self, file: Path, line: int | None, message: str) -> None:
        """Record a fault with which the play can be performed, though not as was meant."""
        self.add(Fault(file, line, message))

    def add(self, fault: Fault) -> None:
        """Record a fault, unless it has been found already."""
        if fault not in self.found:
            self.found.append(fault)


def line_of_key(toml: str, path: tuple[str, ...]) -> int | None:
    """Find the line number of a nested key, such as `("roles", "ann", "puppets")`, in TOML text.

    TOML parsers keep no line numbers, so this picks the line that matches most of `path`. None if no line matches.
    """
    best_depth = 0
    best_line = None
    for number, words in _keys_by_line(toml):
        unread = iter(words)
        depth = 0
        # Each `in` uses up the iterator as far as its match, so the keys must come in order.
        while depth < len(path) and path[depth] in unread:
            depth += 1
        if depth > best_depth:
            best_depth, best_line = depth, number
        if depth == len(path):
            break
    return best_line


@lru_cache(maxsize=1)
def _keys_by_line(toml: str) -> list[tuple[int, list[str]]]:
    """List the lines of TOML that may hold a key: each one's number, and its table's words followed by its own."""
    table: list[str] = []
    found = []
    for number, line in enumerate(toml.split("\n"), 1):
        is_heading = line.lstrip().startswith("[")
        if is_heading or "=" in line:
            words = re.findall(r"[\w-]+", re.sub(r"=\s*(\"[^\"]*\"|'[^']*')|#.*", "", line))
            if is_heading:
                table = words[:NESTING]
            if words:
                found.append((number, words if is_heading else [*table, *words]))
    return found
