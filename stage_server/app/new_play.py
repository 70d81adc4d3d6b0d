"""Create a new play's folder from the user's script, in Fountain or plain text, or from a small bundled example."""

import os
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from stage_server.authoring.draft import draft_from
from stage_server.authoring.new_folder import STARTER_SCRIPT, write_folder
from stage_server.errors import InputError
from stage_server.files import name_as_text
from stage_server.limits import TEXT_FILE_BYTES
from stage_server.messages import Message
from stage_server.play.model import Play
from stage_server.text import read_bytes
from stage_server.timeline.running_time import running_time


@dataclass(frozen=True)
class NewPlay:
    """A play that has just been written to its folder, and how its script was understood."""

    folder: Path
    play: Play = field(repr=False)
    speakers: Counter[str]
    """The number of speeches for each speaker, keyed by the name as the script spells it."""
    seconds: float
    """How many seconds the play lasts when it is performed exactly as written."""
    encoding: str
    """The encoding that the script was read in."""
    layout: str
    """How the script marks its speakers, in words: "Fountain" or "NAME: line", for example."""
    doubts: list[str]
    """The lines of the script that may have been misunderstood, each with its place and the reason."""
    warnings: list[Message]
    """Things for the user to check that are not about one line, such as an encoding that was a guess."""


def new_play(
    folder: str | os.PathLike[str], script: str | os.PathLike[str] | None = None, *, encoding: str | None = None
) -> NewPlay:
    """Write script.fountain, play.toml and a soul for each role into a folder. Nothing there is written over.

    `script` is a Fountain or plain text file, and without one a small starter is used. Its encoding is detected unless
    `encoding` names it. Raises InputError, and leaves no file, if the script or the folder cannot be used.
    """
    if script is None and encoding is not None:
        raise InputError("there is no script to read in it.", field="encoding", advice="Give {script:FILE} too.")
    source = STARTER_SCRIPT if script is None else Path(script)
    draft = draft_from(read_bytes(source, TEXT_FILE_BYTES), Path(name_as_text(str(source))), encoding)
    play_folder = write_folder(Path(folder), draft.fountain, source)
    return NewPlay(
        folder=Path(folder),
        play=play_folder.play,
        speakers=play_folder.speakers,
        seconds=running_time(play_folder.play, []),
        encoding=draft.encoding,
        layout=draft.layout,
        doubts=draft.doubts,
        warnings=draft.warnings,
    )
