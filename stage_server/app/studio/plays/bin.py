"""Keep deleted plays in `deleted-plays/` beside the others, so that each can be put back.

Each play's folder is moved there whole, into a folder that is named after the time. The studio never empties the bin.
"""

import os
import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from stage_server.app.studio.plays.files import SETTINGS, check_is_own, read_file
from stage_server.app.studio.plays.settings import SettingsText
from stage_server.app.studio.plays.shelf import BIN
from stage_server.errors import InputError
from stage_server.files import making_folder, name_as_text
from stage_server.play.folder import SCRIPT
from stage_server.text import numbered, one_line

_ENTRY = re.compile(r"[0-9]{8}-[0-9]{12}")
"""The name of the folder that holds a deleted play. They sort by age. Anything else in the bin is the user's own."""


class PlayBin:
    """The deleted plays of one folder of plays. It blocks, so call it off the event loop."""

    def __init__(self, plays: Path, logs: Path) -> None:
        self._plays, self._logs = plays, logs
        self.folder = plays / BIN

    def listing(self) -> list[dict[str, str]]:
        """The `entry`, the `name` and the `title` of each deleted play, the last deleted first."""
        return [
            {"entry": entry, "name": name_as_text(play.name), "title": _title_of(play)}
            for entry, play in self._deleted().items()
        ]

    def add(self, play: Path) -> str:
        """Move a play's folder into the bin, and return its entry. Raises InputError."""
        check_is_own(play)
        if self._logs.resolve().is_relative_to(play.resolve()):
            raise InputError("The studio keeps its takes inside this play's folder, so it cannot delete the play.")
        if self.folder.is_symlink() or (self.folder / SCRIPT).exists():
            raise InputError(f"{self.folder} is a link or a play, so nothing is put there. Rename it, and try again.")
        entry = self.folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S%f}"
        with making_folder(entry):
            play.rename(entry / play.name)
        return entry.name

    def put_back(self, entry: str) -> str:
        """Move a deleted play back, and return its name, which has a number if another has taken it."""
        play = self._deleted().get(entry)
        if play is None:
            raise InputError("That play is no longer among the deleted ones. It may have been put back.")
        name = next(name for name in numbered(play.name) if not os.path.lexists(self._plays / name))
        play.rename(self._plays / name)
        with suppress(OSError):  # each goes only if it is empty
            play.parent.rmdir()
            self.folder.rmdir()
        return name_as_text(name)

    def _deleted(self) -> dict[str, Path]:
        """Each deleted play's folder, by its entry. One that is a link may lead nowhere until it is put back."""
        found = [] if self.folder.is_symlink() else sorted(self.folder.glob("*/[!.]*"), reverse=True)
        return {
            play.parent.name: play
            for play in found
            if _ENTRY.fullmatch(play.parent.name) and not play.parent.is_symlink() and not play.is_file()
        }


def _title_of(play: Path) -> str:
    """The title in a play's play.toml, which is quicker to read than the whole play, or else its folder's name."""
    title = None
    with suppress(InputError):
        title = SettingsText(read_file(play, SETTINGS).text).manifest.title
    return one_line(title or name_as_text(play.name))
