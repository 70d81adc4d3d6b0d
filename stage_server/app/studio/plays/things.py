"""Name a play's parts, props and places, and tell whether one has changed since a page saw it."""

from pathlib import Path
from typing import Literal

from stage_server.app.studio.plays.files import check_is_own
from stage_server.errors import ConflictError
from stage_server.files import digest_of
from stage_server.play.faults import Faults
from stage_server.play.folder import PlayFolder, read_play_folder
from stage_server.play.model import Frozen, Id, Play

Section = Literal["puppets", "props", "scenes"]
"""The table of play.toml that a part, a prop or a place is in."""


class Thing(Frozen):
    """A part, a prop or a place, as a page names it."""

    section: Section
    id: Id
    digest: str
    """Its `design_digests` entry when the page last saw it."""


def design_digests(play: Play) -> dict[Section, dict[str, str]]:
    """A hash of how each part, prop and place looks, by its section and its id."""

    def digest(*looks: object) -> str:
        return digest_of(ascii(looks).encode())

    return {
        "puppets": {name: digest(each.art, each.look, each.size) for name, each in play.puppets.items()},
        "props": {name: digest(each.art) for name, each in play.props.items()},
        "scenes": {each.name: digest(each.backdrop) for each in play.scenes},
    }


def read_to_change(folder: Path, thing: Thing, section: Section | None = None) -> PlayFolder:
    """Read a play of the user's. Raises ConflictError if the thing is not as the page last saw it."""
    check_is_own(folder)
    play_folder = read_play_folder(folder, Faults(collect_all=True))
    digest = design_digests(play_folder.play)[section or thing.section].get(thing.id, "")
    if not digest or digest != thing.digest:
        raise ConflictError("This had been changed in another tab or program. Here it is as it is now.", digest)
    return play_folder
