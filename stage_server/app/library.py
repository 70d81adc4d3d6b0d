"""List and read the takes in a folder, for the browser's lobby and its editor of cuts (the cutting room)."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from stage_server.analysis.summaries import SummaryCache, TakeSummary
from stage_server.app.library_marks import FORMAT, LibraryMarks, MarksFile
from stage_server.app.read_take import read_take
from stage_server.bundled import SAMPLE, SECOND_SAMPLE
from stage_server.errors import InputError
from stage_server.log.finding import id_of, is_sample, takes_in
from stage_server.log.reader import read_log
from stage_server.log.take import Take
from stage_server.play.art import lost_pictures
from stage_server.progress import OnProgress, Reporter

_SAMPLE_NOTE = "Performed by language models through open seats, and not edited."
_SECOND_SAMPLE_NOTE = "Written and performed by language models through a local endpoint, and not edited."


class Library:
    """Lists and reads the takes that `theater replay` serves. It blocks, so call it off the event loop."""

    def __init__(self, logs: Path, featured: Take | None, *, public: bool) -> None:
        """`featured` is a take to show first, if any. `public` means that the library is served to a network.

        A public library shows the featured take alone, if there is one, and never reveals a file's path.
        """
        self.logs, self.featured, self.public = logs, featured, public
        self.marks = MarksFile(logs)
        self._summaries = SummaryCache(logs)
        self._summing_up = threading.Lock()

    def paths(self) -> dict[str, Path]:
        """The paths of the logs that can be shown, by take id: the featured take, and then the rest, newest first."""
        own = {self.featured.opening.take: self.featured.path} if self.featured else {}
        if own and self.public:
            return own
        found = [path for path in reversed(takes_in(self.logs)) if not (self.public and path.is_symlink())]
        if not (self.public and found):
            found += [SAMPLE, SECOND_SAMPLE]
        for path in found:
            name = id_of(path)
            if name in own and (is_sample(path) or path == SECOND_SAMPLE):
                continue
            if not (self.featured and path.resolve() == self.featured.path.resolve()):
                while name in own:  # as when the featured take is from another folder, and has the same name
                    name += path.suffix
                own[name] = path
        return own

    def version(self, name: str) -> object:
        """A value that changes whenever the take's log does. Raises InputError if there is no such take."""
        return file_version(self.path(name))

    def take(self, name: str) -> Take:
        """Read the take with this id. Raises InputError."""
        return read_log(self.path(name)).renamed(name)

    def listing(self, after: str = "") -> Iterator[dict[str, Any]]:
        """Yield the lobby's entry for each take, newest first, as soon as that take has been read.

        An entry has the take's headline figures and its poster, or else a `fault` that says why it cannot be read.
        If `after` is the id of a take, the entries start with the next.
        """
        paths = self.paths()
        first = list(paths).index(after) + 1 if after in paths else 0
        marks = self.shown_marks()
        for name, path in list(paths.items())[first:]:
            card = self.card(name, path)
            if not self.public:
                yield card | {"name": marks.of(name).name}
            elif "fault" not in card:
                yield card

    def card(self, name: str, path: Path) -> dict[str, Any]:
        """The lobby's entry for one of `paths`. A cut's date is when it was saved."""
        try:
            summary = self.summary(path)
            card = summary.figures | {"take": name, "note": sample_note(path), "poster": summary.poster}
            if card["kind"] == "cut":
                card["when"] = datetime.fromtimestamp(path.stat().st_mtime, UTC).isoformat(timespec="seconds")
        except (InputError, OSError) as error:
            return {"take": name, "fault": str(error)}
        return card | summary.contents.model_dump(include={"scenes", "is_whole"})

    def summary(self, path: Path) -> TakeSummary:
        """The summary of one of `paths`. Raises InputError if the log cannot be read."""
        with self._summing_up:  # so that a crowd of visitors has each take read only once
            return self._summaries.summary(path)

    def shown_marks(self) -> LibraryMarks:
        """The names, favourites and stars that may be shown: none if the library is public or their file is damaged."""
        if not self.public:
            with suppress(InputError):
                return self.marks.read()
        return LibraryMarks(format=FORMAT)

    def names(self) -> dict[str, str]:
        """The names that the user has given to takes, by the takes' ids."""
        return {take: marks.name for take, marks in self.shown_marks().takes.items() if marks.name}

    def path(self, name: str) -> Path:
        """The path of the log of the take with this id. Raises InputError if there is no such take."""
        if path := self.paths().get(name):
            return path
        raise InputError(f"There is no take '{name[:80]}' here.")


def sample_note(path: Path) -> str:
    """What the lobby says of a bundled sample. Empty for any other log."""
    return _SAMPLE_NOTE if is_sample(path) else _SECOND_SAMPLE_NOTE if path == SECOND_SAMPLE else ""


def file_version(path: Path) -> str:
    """A text that changes whenever the file does. Empty if it has gone."""
    try:
        found = path.stat()
    except OSError:
        return ""
    return f"{found.st_ino}-{found.st_mtime_ns}-{found.st_size}"


def open_library(logs: Path, take: str | None, *, public: bool, on_progress: OnProgress | None = None) -> Library:
    """Make the `Library` that serves the takes in `logs`. `public` means that it will be served to a network.

    If `take` names a take, that one is read now and shown first. Raises InputError.
    """
    if take is None:
        return Library(logs, None, public=public)
    featured = read_take(take, logs=logs)
    Reporter(on_progress).warn(featured.warnings + lost_pictures(featured.play.pictures(), featured.path.parent))
    return Library(logs, featured.renamed(id_of(featured.path)), public=public)
