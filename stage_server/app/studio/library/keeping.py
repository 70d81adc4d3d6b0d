"""Name, favourite, delete and put back a library's takes, and tell the lobby how they stand."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import Field

from stage_server.app.library import Library, file_version, sample_note
from stage_server.app.library_marks import FORMAT, LibraryMarks
from stage_server.app.studio.library.bin import Bin
from stage_server.app.studio.wording import for_the_page
from stage_server.editing.cut_file import looks_like_a_cut
from stage_server.errors import ConflictError, InputError
from stage_server.limits import NAME_CHARACTERS
from stage_server.log.finding import id_of
from stage_server.log.writer import is_being_written
from stage_server.play.model import Frozen
from stage_server.text import one_line

_READING_SECONDS = 0.2
_RECORDING_SECONDS = 10
"""How often the playbill of a take that is being recorded is made again."""


class Naming(Frozen):
    """The JSON that a page posts to name a take. An empty name takes its name away."""

    take: str
    name: str
    was: str = ""
    """The name that the page shows."""


class Favouring(Frozen):
    """The JSON that a page posts to make a take a favourite, or not."""

    take: str
    favourite: bool


class Deleting(Frozen):
    """The JSON that a page posts to delete a take."""

    take: str
    version: str
    """The version that the page shows."""


class Wanted(Frozen):
    """The JSON that a page posts to ask for takes' playbills."""

    takes: list[str] = Field(max_length=100)


class Keeper:
    """Makes the lobby's changes to a library. It blocks, so call it off the event loop."""

    def __init__(self, library: Library) -> None:
        self._library, self._bin = library, Bin(library.logs)

    def index(self) -> dict[str, Any]:
        """List the takes, newest first, and the bin, without reading any log. `trouble` says why there are no marks."""
        try:
            marks, trouble = self._library.marks.read(), ""
        except InputError as error:
            marks, trouble = LibraryMarks(format=FORMAT), for_the_page(error)
        takes = []
        for take, path in self._library.paths().items():
            own, is_recording = marks.of(take), is_being_written(path)
            takes.append(
                {"take": take, "name": own.name, "favourite": own.favourite, "stars": len(own.stars)}
                | {"recording": is_recording, "bundled": bool(sample_note(path))}
                | {"version": str(time.time() // _RECORDING_SECONDS) if is_recording else file_version(path)}
            )
        deleted = [self._deleted(entry, log) for entry, log in self._bin.logs().items()]
        return {"takes": takes, "bin": deleted, "trouble": trouble}

    def cards(self, wanted: Wanted) -> dict[str, Any]:
        """The lobby's entries for as many of these takes as can be read quickly."""
        paths, deadline, cards = self._library.paths(), time.monotonic() + _READING_SECONDS, []
        for take in wanted.takes:
            if take in paths:
                cards.append(self._library.card(take, paths[take]))
                if time.monotonic() > deadline:
                    break
        return {"cards": cards}

    def name(self, wanted: Naming) -> dict[str, Any]:
        """Name a take. Raises ConflictError, with the present name, if that is not the one that the page shows."""
        name = one_line(wanted.name)
        if len(name) > NAME_CHARACTERS:
            raise InputError(f"This name has {len(name)} characters, and the limit is {NAME_CHARACTERS}.")
        with self._library.marks.changing() as marks:
            self._library.path(wanted.take)
            own = marks.of(wanted.take)
            if own.name not in (wanted.was, name):
                change = f"named this “{own.name}”" if own.name else "taken this one's name away"
                raise ConflictError(f"Another tab has {change}. Save again to use yours instead.", own.name)
            own.name = name
        return {"name": name}

    def favour(self, wanted: Favouring) -> dict[str, Any]:
        """Make a take a favourite, or not. Raises InputError."""
        with self._library.marks.changing() as marks:
            self._library.path(wanted.take)
            marks.of(wanted.take).favourite = wanted.favourite
        return {"favourite": wanted.favourite}

    def delete(self, wanted: Deleting) -> dict[str, Any]:
        """Move a take to the bin, with its marks. Returns its `entry` there, and the `cuts` that were made from it.

        Raises ConflictError if it has changed since the page saw it, and InputError if it may not be deleted.
        """
        with self._library.marks.changing() as marks:
            path = self._library.path(wanted.take)
            if sample_note(path):
                raise InputError("The samples come with the theater, and cannot be deleted.")
            if is_being_written(path):
                raise InputError("This take is still being recorded. Stop it first.")
            if (version := file_version(path)) != wanted.version:
                raise ConflictError("This has just been saved again, so it is not deleted. Look at it first.", version)
            title = self._library.card(wanted.take, path).get("title", "")
            entry = self._bin.add(path, title, marks.of(wanted.take))
            del marks.takes[wanted.take]  # or the next cut of this name would have them
        return {"entry": entry, "cuts": [marks.of(cut).name or cut for cut in self._cuts_from(wanted.take)]}

    def put_back(self, entry: str) -> dict[str, Any]:
        """Bring a take back from the bin, with its marks. Returns its id, which is new if another has taken its own."""
        with self._library.marks.changing() as marks:
            record = self._bin.record(entry)
            take = id_of(self._bin.put_back(entry))
            marks.takes[take] = record.marks
        return {"take": take}

    def destroy(self, entries: list[str]) -> dict[str, Any]:
        """Delete these entries of the bin for good."""
        with self._library.marks.locked():
            self._bin.destroy(entries)
        return {}

    def _deleted(self, entry: str, log: Path) -> dict[str, Any]:
        record = self._bin.record(entry)
        shown = record.model_dump(mode="json", include={"title", "when", "bytes"})
        return shown | {"entry": entry, "take": id_of(log), "name": record.marks.name}

    def _cuts_from(self, take: str) -> list[str]:
        """The ids of the saved cuts that were made from this take. Only a log that looks like a cut is summed up."""
        cuts = []
        for name, path in self._library.paths().items():
            with suppress(InputError):
                if looks_like_a_cut(path) and take in self._library.summary(path).contents.cut_from:
                    cuts.append(name)
        return cuts
