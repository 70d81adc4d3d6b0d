"""Store the names, favourites and starred lines that a user gives to takes, in `library.json` beside them.

These classes are the stored format. Keys that this release does not know are kept.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from stage_server.errors import InputError, first_fault
from stage_server.files import write_file
from stage_server.limits import LOG_BYTES
from stage_server.play.model import Shown
from stage_server.text import numbered
from stage_server.text_files import read_bytes, size_past_limit

FORMAT = 1
_LOCK_SECONDS = 20


class Star(BaseModel, extra="allow"):
    """A starred event: its id, and its position in the log."""

    id: int
    place: int
    digest: str | None = None
    """If the log is a cut, the hash of the save that was starred."""

    def is_same(self, other: "Star") -> bool:
        """Whether two stars of one take are on the same event. One with no digest is on every save."""
        return self.place == other.place and (not self.digest or not other.digest or self.digest == other.digest)


class Marks(BaseModel, extra="allow"):
    """What a user has said about one take."""

    name: Shown = ""
    favourite: bool = False
    stars: list[Star] = []


class _Versioned(BaseModel, extra="allow"):
    format: int


class LibraryMarks(_Versioned):
    """The whole file."""

    takes: dict[str, Marks] = {}
    """By the take's id."""
    carried: list[str] = []
    """The stars that have been carried over from a browser, each as `TAKE@PLACE@DIGEST`. None is carried twice."""

    def of(self, take: str) -> Marks:
        """The marks of the take with this id, to be read or changed."""
        return self.takes.setdefault(take, Marks())

    def as_bytes(self) -> bytes:
        """The file's content, which leaves out takes that have no marks."""
        stored = self.model_dump(exclude_defaults=True)
        stored["takes"] = {take: marks for take, marks in stored.get("takes", {}).items() if marks}
        return f"{json.dumps(stored, indent=1, ensure_ascii=False)}\n".encode()


class MarksFile:
    """The file `library.json` in a folder of takes. It blocks, so call it off the event loop."""

    def __init__(self, logs: Path) -> None:
        self.path = logs / "library.json"

    def read(self) -> LibraryMarks:
        """Read the marks, of which there are none if there is no file. Raises InputError if it cannot be used."""
        if self.path.is_symlink():  # in a stranger's folder it could lead anywhere
            raise self._unusable("is a link", "Put the file itself there")
        if not self.path.exists():
            return LibraryMarks(format=FORMAT)
        content = read_bytes(self.path, LOG_BYTES)
        try:
            if _Versioned.model_validate_json(content).format > FORMAT:
                raise self._unusable("is from a later release", "Upgrade the theater")
            return LibraryMarks.model_validate_json(content)
        except ValidationError as error:
            raise self._unusable(f"is damaged ({first_fault(error)})", "Mend it, or move it away") from error

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep every other thread and studio from changing the library during the block."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(self.path.with_name(".library.lock"), timeout=_LOCK_SECONDS):
                yield
        except Timeout as error:
            raise InputError("Another studio is busy with these takes. Try again in a moment.") from error

    @contextmanager
    def changing(self) -> Iterator[LibraryMarks]:
        """Yield the marks under the lock, and then store them if they have changed. Raises as `read` does."""
        with self.locked():
            marks = self.read()
            before = marks.as_bytes()
            yield marks
            if (after := marks.as_bytes()) != before:
                if len(after) > LOG_BYTES:
                    raise InputError(f"{self.path} would be {size_past_limit(len(after), LOG_BYTES)}.")
                write_file(self.path, after)

    def set_aside(self) -> Path | None:
        """Rename a file that cannot be used, so that the marks begin afresh, and return its new path.

        A file that can be used, as it can if somebody has just mended it, is left alone, and None is returned.
        """
        with self.locked():
            try:
                self.read()
            except InputError:
                choices = (self.path.with_stem(stem) for stem in numbered("library-set-aside"))
                return self.path.rename(next(path for path in choices if not os.path.lexists(path)))
        return None

    def _unusable(self, fault: str, advice: str) -> InputError:
        return InputError(
            f"Names, favourites and stars cannot be used, since {self.path} {fault}. It is left as it is. {advice}."
        )
