"""Load a play from its folder, or a bundled play by its name."""

import os

from stage_server.bundled import DEFAULT_PLAY
from stage_server.log.walkthrough import walk_through
from stage_server.play.folder import SCRIPT, PlayFolder, find_play, read_play_folder


def load_play(play: str | os.PathLike[str] = DEFAULT_PLAY) -> PlayFolder:
    """Read a play, given its folder or a bundled play's name, and check that its script can be performed.

    Raises InputError, with the file and line, at the first fault that would stop a take. Lesser faults are in the
    result's `warnings`.
    """
    play_folder = read_play_folder(find_play(os.fspath(play)))
    walk_through(play_folder.play, play_folder.folder / SCRIPT)
    return play_folder
