"""Create a new play's folder from the user's script, in any format, or from a small bundled example."""

import os
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from stage_server.authoring.draft import draft_from
from stage_server.authoring.import_notes import NOTES_FILE, full_notes, some_doubts
from stage_server.authoring.new_folder import STARTER_SCRIPT, read_script_alone, write_files
from stage_server.authoring.settings import PlaySettings
from stage_server.authoring.starter_soul import starter_souls
from stage_server.errors import InputError
from stage_server.files import name_as_text
from stage_server.limits import DOCUMENT_BYTES
from stage_server.messages import Message
from stage_server.play.folder import SCRIPT, PlayFolder
from stage_server.play.looks import guess_looks
from stage_server.play.model import Play
from stage_server.play.script import parse_script
from stage_server.text_files import read_bytes, read_text
from stage_server.timeline.running_time import running_time

_WORDS_IN_A_SENTENCE = 5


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


@dataclass(frozen=True)
class ImportedScript:
    """A script that has been made into a play's files, which are yet to be written."""

    files: dict[str, str]
    """The text of each file, by its name in the play's folder."""
    settings: PlaySettings
    """What its play.toml says."""
    play_folder: PlayFolder
    """The play as it is read from the script alone."""
    summary: NewPlay


def new_play(
    folder: str | os.PathLike[str], script: str | os.PathLike[str] | None = None, *, encoding: str | None = None
) -> NewPlay:
    """Write script.fountain, play.toml and a soul for each role into a folder. Nothing there is written over.

    `script` is a file in any supported format, and without one a small starter is used. Its encoding is detected
    unless `encoding` names it. Raises InputError, and leaves no file, if the script or the folder cannot be used.
    """
    folder = Path(folder)
    if script is None and encoding is not None:
        raise InputError("there is no script to read in it.", field="encoding", advice="Give {script:FILE} too.")
    if script is None and _is_a_sentence(folder):
        raise InputError(
            "That looks like an idea for a play, and not the name of a folder.",
            advice="To have it written, name a folder and add {idea:TEXT}. To use it as a name, make the folder first.",
        )
    imported = import_script(folder, None if script is None else Path(script), encoding)
    files = dict(imported.files)
    if (
        script
        and Path(script).resolve() == (folder / SCRIPT).resolve()
        and read_text(Path(script)).strip() == files[SCRIPT].strip()
    ):
        del files[SCRIPT]
    write_files(folder, files)
    return imported.summary


def import_script(folder: Path, script: Path | None, encoding: str | None, data: bytes | None = None) -> ImportedScript:
    """Make the files of a play that is to go in `folder`, from a script or else the starter. Raises InputError.

    If the script's `data` is given, its file is not read, and `script` is only its name.
    """
    source = script or STARTER_SCRIPT
    name = Path(name_as_text(str(source)))
    draft = draft_from(read_bytes(source, DOCUMENT_BYTES) if data is None else data, name, encoding)
    notes = full_notes(draft.doubts, draft.left_out, name) if script else ""
    play_folder = read_script_alone(folder, draft.fountain, source)
    play = play_folder.play
    names = {puppet: each.name for puppet, each in play.puppets.items()}
    cast_list = [paragraph.text for paragraph in draft.left_out]
    settings = PlaySettings.guessed(play, guess_looks(parse_script(draft.fountain, name), names, cast_list))
    files = {SCRIPT: draft.fountain, "play.toml": settings.as_toml()}
    files |= {f"souls/{role}.md": soul for role, soul in starter_souls(play).items()}
    files |= {NOTES_FILE: notes} if notes else {}
    summary = NewPlay(
        folder=folder,
        play=play,
        speakers=play_folder.speakers,
        seconds=running_time(play, []),
        encoding=draft.encoding,
        layout=draft.layout,
        format=draft.format,
        doubts=some_doubts(draft.doubts, name),
        in_doubt=len(draft.doubts),
        left_out=Counter(paragraph.note for paragraph in draft.left_out) if script else Counter(),
        notes=folder / NOTES_FILE if notes else None,
        warnings=draft.warnings,
    )
    return ImportedScript(files, settings, play_folder, summary)


def _is_a_sentence(folder: Path) -> bool:
    """Whether a folder that does not exist is named with so many words that they were probably meant as an idea."""
    words = folder.name.split()
    is_long = len(words) >= _WORDS_IN_A_SENTENCE or (len(words) > 2 and folder.name.endswith((".", "!", "?")))
    return is_long and not os.path.lexists(folder)
