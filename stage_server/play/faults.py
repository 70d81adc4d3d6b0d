"""What is wrong with a play's folder. A take stops at the first fault, and `theater check` goes on to find the rest."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from stage_server.errors import InputError


@dataclass(frozen=True)
class Fault:
    file: Path
    line: int | None
    message: str
    """What is wrong, and then what to do about it."""

    def __str__(self) -> str:
        return f"{self.file}{f':{self.line}' if self.line else ''}: {self.message}"


class PlayError(InputError):
    def __init__(self, fault: Fault) -> None:
        super().__init__(str(fault))
        self.fault = fault


@dataclass
class Faults:
    go_on: bool = False
    found: list[Fault] = field(default_factory=list)

    def stop(self, file: Path, line: int | None, message: str) -> None:
        """The play cannot be performed so. If this returns, carry on without the faulty thing."""
        if not self.go_on:
            raise PlayError(Fault(file, line, message))
        self.warn(file, line, message)

    def warn(self, file: Path, line: int | None, message: str) -> None:
        """The play can be performed, though not as was meant."""
        if (fault := Fault(file, line, message)) not in self.found:
            self.found.append(fault)


def line_of(toml: str, path: tuple[str, ...]) -> int | None:
    """The line that spells the most of a key's path. TOML readers keep no lines."""
    table: list[str] = []
    best, found = 0, None
    for number, line in enumerate(toml.split("\n"), 1):
        words = re.findall(r"[\w-]+", re.sub(r"=\s*(\"[^\"]*\"|'[^']*')|#.*", "", line))
        table = words if line.lstrip().startswith("[") else table
        rest = iter(words if words is table else [*table, *words])
        depth = next((at for at, key in enumerate(path) if key not in rest), len(path))
        if words and depth > best:
            best, found = depth, number
    return found
