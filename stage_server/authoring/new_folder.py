"""Write a new play's folder: its script, a play.toml and a soul for each role."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from stage_server.bundled import CAST
from stage_server.errors import InputError
from stage_server.files import making_folder, name_as_text
from stage_server.log.walkthrough import walk_through
from stage_server.play.folder import SCRIPT, PlayFolder, read_play_folder
from stage_server.scratch import scratch_folder, temporary_folder

STARTER_SCRIPT = CAST / "starter" / "starter.fountain"
"""The small script that a new play is given if the user brings none."""


@contextmanager
def trial_folder(folder: Path, files: dict[str, str]) -> Iterator[Path]:
    """Yield a temporary folder that is named like `folder` and has these files, so that a play can be tried in it."""
    with temporary_folder() as scratch:
        trial = Path(scratch, name_as_text(folder.resolve().name) or "play")
        (trial / "souls").mkdir(parents=True)
        for name, text in files.items():
            (trial / name).write_text(text, "utf-8")
        yield trial


def read_script_alone(folder: Path, fountain: str, source: Path) -> PlayFolder:
    """Read a script as the play that it would be in `folder` with no other file, and leave `folder` as it is.

    `source` is where the script came from, for messages. Raises InputError if the script is at fault.
    """
    with trial_folder(folder, {SCRIPT: fountain}) as trial:
        try:
            play_folder = read_play_folder(trial)
            walk_through(play_folder.play, trial / SCRIPT)
            return play_folder
        except InputError as error:
            raise InputError(str(error).replace(str(trial / SCRIPT), str(source))) from error


def check_is_free(folder: Path, names: list[str]) -> None:
    """Raise InputError if a folder has a file of any of these names, or cannot be written. Nothing is left in it."""
    if taken := next((folder / name for name in names if os.path.lexists(folder / name)), None):
        raise _exists(taken)
    nearest = next(each for each in (folder, *folder.absolute().parents) if os.path.lexists(each))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(
            f"{folder}: the play cannot be written here, since {nearest} is not a folder that you can write in."
        )


def write_files(folder: Path, files: dict[str, str]) -> None:
    """Write a new play's files into `folder`: all, or none. Raises InputError if a file would be written over."""
    try:
        _create_files(folder, _still_to_write(folder, files))
    except OSError as error:
        raise InputError(f"{folder}: the play cannot be written here: {error.strerror}.") from error


def _exists(file: Path) -> InputError:
    return InputError(f"{file} exists, and nothing is written over. Choose another folder.")


def _still_to_write(folder: Path, files: dict[str, str]) -> dict[str, str]:
    """Those of a play's files that are not in the folder yet. Raises InputError if there is none, or if one differs.

    Some are there already, each with its right text, if the same command was killed as it moved them in.
    """
    present = [name for name in files if os.path.lexists(folder / name)]
    different = [name for name in present if not _holds(folder / name, files[name])]
    if different or len(present) == len(files):
        raise _exists(folder / (different or present)[0])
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
