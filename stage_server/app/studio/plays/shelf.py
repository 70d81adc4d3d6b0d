"""Find the plays that the studio offers, by the names that its pages know them by."""

import os
from pathlib import Path

from stage_server.bundled import CAST, DEFAULT_PLAY
from stage_server.errors import InputError
from stage_server.files import name_as_text
from stage_server.play.folder import SCRIPT, bundled_plays
from stage_server.text import shorten

BIN = "deleted-plays"
"""The folder, beside the user's plays, that holds the deleted ones."""


class PlayShelf:
    """The user's plays, which are the folders with a script that are directly in one folder, and the bundled ones."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def paths(self) -> dict[str, Path]:
        """Each play's folder by its name: the user's, and then the bundled ones.

        A user's play hides a bundled one of the same name, as it does on the command line.
        """
        scripts = sorted(self.folder.glob(f"[!.]*/{SCRIPT}"), key=lambda script: script.parent.name.casefold())
        own = {name_as_text(each.parent.name): each.parent for each in scripts if not is_bundled(each.parent)}
        bundled = sorted(bundled_plays(), key=lambda name: name != DEFAULT_PLAY)
        return own | {name: CAST / name for name in bundled if name not in own}

    def path(self, name: str) -> Path:
        """Find a play's folder. Raises InputError if no play has this name."""
        if found := self.paths().get(name):
            return found
        raise InputError(f"There is no play called “{shorten(name, 60)}”. It may have been deleted or moved.")


def is_bundled(play: Path) -> bool:
    """Whether a play's folder ships with the theater, and so must not be changed."""
    return Path(os.path.realpath(play)).is_relative_to(CAST)
