"""Read a play."""

from os import PathLike, fspath

from stage_server.bundled import DEFAULT_PLAY
from stage_server.log.walkthrough import walk_through
from stage_server.play.folder import SCRIPT, PlayFolder, find_play, read_play_folder


def load_play(play: str | PathLike[str] = DEFAULT_PLAY) -> PlayFolder:
    """Read a play."""
    play_folder = read_play_folder(find_play(fspath(play)))
    walk_through(play_folder.play, play_folder.folder / SCRIPT)
    return play_folder
