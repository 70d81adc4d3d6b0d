"""Write a new play's folder: its script, a play.toml and a soul for each role."""

import errno
import os
import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import tomlkit

from stage_server.authoring.import_notes import NOTES_FILE
from stage_server.authoring.starter_soul import starter_souls
from stage_server.bundled import CAST
from stage_server.errors import InputError
from stage_server.files import making_folder, name_as_text
from stage_server.log.walkthrough import walk_through
from stage_server.play.folder import SCRIPT, PlayFolder, read_play_folder
from stage_server.play.model import Play
from stage_server.scratch import scratch_folder, temporary_folder
from stage_server.template import render
from stage_server.text import read_text

_TEMPLATES = CAST / "starter"
STARTER_SCRIPT = _TEMPLATES / "starter.fountain"
"""The small script that a new play is given if the user brings none."""


def write_folder(folder: Path, fountain: str, source: Path, notes: str = "") -> PlayFolder:
    """Write a new play's script, play.toml, souls and any `notes` on its import into `folder`: all, or none.

    Returns the play as read from the script `fountain` alone, without the other files. `source` is where the script
    came from, for messages. Raises InputError if the script is at fault, or if a file would be written over.
    """
    play_folder = _read_in_scratch(folder, fountain, source)
    play = play_folder.play
    files = {SCRIPT: fountain, "play.toml": _manifest(play)}
    files |= {f"souls/{role}.md": soul for role, soul in starter_souls(play).items()}
    files |= {NOTES_FILE: notes} if notes else {}
    if source.resolve() == (folder / SCRIPT).resolve() and read_text(source).strip() == fountain.strip():
        del files[SCRIPT]
    try:
        _create_files(folder, _still_to_write(folder, files))
    except OSError as error:
        raise InputError(f"{folder}: the play cannot be written here: {error.strerror}.") from error
    return play_folder


def _read_in_scratch(folder: Path, fountain: str, source: Path) -> PlayFolder:
    """Read the script as a play in a temporary folder named like `folder`, so that a fault leaves `folder` as it is."""
    with temporary_folder() as scratch:
        trial = Path(scratch, name_as_text(folder.resolve().name) or "play")
        trial.mkdir()
        (trial / SCRIPT).write_text(fountain, "utf-8")
        try:
            play_folder = read_play_folder(trial)
            walk_through(play_folder.play, trial / SCRIPT)
            return play_folder
        except InputError as error:
            raise InputError(str(error).replace(str(trial / SCRIPT), str(source))) from error


def _still_to_write(folder: Path, files: dict[str, str]) -> dict[str, str]:
    """Those of a play's files that are not in the folder yet. Raises InputError if there is none, or if one differs.

    Some are there already, each with its right text, if the same command was killed as it moved them in.
    """
    present = [name for name in files if os.path.lexists(folder / name)]
    different = [name for name in present if not _holds(folder / name, files[name])]
    if different or len(present) == len(files):
        taken = folder / (different or present)[0]
        raise InputError(f"{taken} exists, and nothing is written over. Choose another folder.")
    return {name: text for name, text in files.items() if name not in present}


def _holds(path: Path, text: str) -> bool:
    """Whether there is an ordinary file at `path` that has exactly this text."""
    data = text.encode()
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def _create_files(folder: Path, files: dict[str, str]) -> None:
    """Create all of these files and their folders or, after an error or Ctrl-C, none. Each file appears whole."""
    with making_folder(folder), scratch_folder(folder) as scratch:
        drafts = {folder / name: scratch / str(number) for number, name in enumerate(files)}
        for draft, text in zip(drafts.values(), files.values(), strict=True):
            draft.write_text(text, "utf-8")
        with making_folder(folder / "souls"), making_folder(folder / "art"), ExitStack() as undo:
            for path, draft in drafts.items():
                if os.path.lexists(path):  # another command has got there since the check
                    raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
                undo.callback(path.unlink, missing_ok=True)
                shutil.move(draft, path)
            undo.pop_all()


def _render(name: str, values: dict[str, object]) -> str:
    """Fill in the template of this name in `cast/starter/`."""
    return render(read_text(_TEMPLATES / name), values)


def _toml_value(value: str | Sequence[str]) -> str:
    return tomlkit.item(value).as_string()


def _toml_key(name: str) -> str:
    return tomlkit.key(name).as_string()


def _manifest(play: Play) -> str:
    """Return the text of a play.toml that lists the guessed roles, looks and backdrops, with comments on editing it."""
    roles = [
        {"key": _toml_key(name), "puppets": _toml_value(role.puppets), "wakes": _toml_value(role.wakes_on or ["named"])}
        for name, role in play.roles.items()
    ]
    puppets = [
        {"key": _toml_key(name), "name": _toml_value(puppet.name), "look": _toml_value(puppet.look)}
        for name, puppet in play.puppets.items()
    ]
    scenes = [{"key": _toml_key(scene.name), "backdrop": scene.backdrop} for scene in play.scenes]
    first = next(iter(play.puppets))
    values = {"title": _toml_value(play.title), "roles": roles, "puppets": puppets, "scenes": scenes, "first": first}
    return _render("play.toml.mustache", {**values, "scene": play.scenes[0].name})
