"""Create a new play's folder from the user's script, in any format, or from a small bundled example."""

import os
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from stage_server.authoring.draft import draft_from
from stage_server.authoring.import_notes import NOTES_FILE, full_notes, some_doubts
from stage_server.authoring.new_folder import STARTER_SCRIPT, write_folder
from stage_server.errors import InputError
from stage_server.files import name_as_text
from stage_server.limits import DOCUMENT_BYTES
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
    format: str
    """The format of the script's file, in words: "text" or "Final Draft", for example."""
    encoding: str
    """The encoding that the script was read in. Empty for a format that has no choice of one."""
    layout: str
    """How the script marks its speakers, in words: "Fountain" or "NAME: line", for example."""
    doubts: list[str]
    """The first few lines of each kind that may have been misunderstood, each with its place and the reason."""
    in_doubt: int
    """How many such lines there are in all."""
    left_out: Counter[str]
    """How many lines of the script are not performed, by what they are, such as "page number"."""
    notes: Path | None
    """The file that lists every line that is in doubt or left out, or None if there is no such line."""
    warnings: list[Message]
    """Things for the user to check that are not about one line, such as an encoding that was a guess."""


def new_play(
    folder: str | os.PathLike[str], script: str | os.PathLike[str] | None = None, *, encoding: str | None = None
) -> NewPlay:
    """Write script.fountain, play.toml and a soul for each role into a folder. Nothing there is written over.

    `script` is a file in any supported format, and without one a small starter is used. Its encoding is detected
    unless `encoding` names it. Raises InputError, and leaves no file, if the script or the folder cannot be used.
    """
    if script is None and encoding is not None:
        raise InputError("there is no script to read in it.", field="encoding", advice="Give {script:FILE} too.")
    source = STARTER_SCRIPT if script is None else Path(script)
    name = Path(name_as_text(str(source)))
    draft = draft_from(read_bytes(source, DOCUMENT_BYTES), name, encoding)
    notes = full_notes(draft.doubts, draft.left_out, name) if script else ""
    play_folder = write_folder(Path(folder), draft.fountain, source, notes)
    return NewPlay(
        folder=Path(folder),
        play=play_folder.play,
        speakers=play_folder.speakers,
        seconds=running_time(play_folder.play, []),
        encoding=draft.encoding,
        layout=draft.layout,
        format=draft.format,
        doubts=some_doubts(draft.doubts, name),
        in_doubt=len(draft.doubts),
        left_out=Counter(paragraph.note for paragraph in draft.left_out) if script else Counter(),
        notes=Path(folder, NOTES_FILE) if notes else None,
        warnings=draft.warnings,
    )
