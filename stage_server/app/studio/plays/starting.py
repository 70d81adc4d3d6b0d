"""Start a play in the studio without a model: find it a folder, and fill that from a script or a bundled play."""

import shutil
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import regex

from stage_server.app.new_play import ImportedScript, import_script
from stage_server.app.studio.plays.files import SETTINGS
from stage_server.app.studio.plays.settings import SettingsText
from stage_server.app.studio.plays.shelf import BIN, is_bundled
from stage_server.authoring.import_notes import NOTES_FILE
from stage_server.authoring.new_folder import write_files
from stage_server.defaults import DEFAULT_LOGS
from stage_server.errors import InputError
from stage_server.messages import Message
from stage_server.play.folder import bundled_plays
from stage_server.text import numbered, one_line

_NAME_CHARACTERS = 40


def folder_name(title: str) -> str:
    """Make a folder's name of any title: its first words, in lower case, between hyphens."""
    plain = regex.sub("['\u2019]", "", unicodedata.normalize("NFC", title).lower())
    name = "-".join(regex.findall(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*", plain))
    if len(name) > _NAME_CHARACTERS:
        name = name[: _NAME_CHARACTERS + 1].rsplit("-", 1)[0][:_NAME_CHARACTERS]
    return name or "play"


@contextmanager
def claiming_folder(plays: Path, title: str) -> Iterator[Path]:
    """Make a new folder in `plays` that is named after a title, and yield it. If it is left empty, it is removed."""
    if is_bundled(plays):
        raise InputError("The studio was started among the bundled plays, and cannot add to them.")
    plays.mkdir(parents=True, exist_ok=True)
    stem, reserved = folder_name(title), {*bundled_plays(), DEFAULT_LOGS.name, BIN}
    for name in numbered(stem):
        if name not in reserved:
            with suppress(FileExistsError):
                (plays / name).mkdir()
                break
    try:
        yield plays / name
    finally:
        with suppress(OSError):
            (plays / name).rmdir()


def copy_play(plays: Path, bundled: Path) -> str:
    """Copy a bundled play, without any take of it, and return the copy's name."""
    if not is_bundled(bundled):
        raise InputError("This play is already your own.")
    with claiming_folder(plays, f"my {bundled.name}") as folder:
        # File by file, since an installed package's modes may be read-only.
        for file in bundled.rglob("*"):
            if file.is_file() and file.suffix != ".jsonl":
                copy = folder / file.relative_to(bundled)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
    return folder.name


def read_script(data: bytes, file_name: str, encoding: str | None, title: str) -> ImportedScript:
    """Import a script that a page sent, with `title` in place of its own unless that is empty. Raises InputError."""
    name = Path(one_line(file_name).replace("/", " ")[-120:].strip(". ") or "script")
    imported = import_script(Path(folder_name(title or name.stem)), name, encoding, data)
    files = dict(imported.files)
    if title:
        settings = SettingsText(files[SETTINGS])
        settings.set_title(title)
        files[SETTINGS] = settings.text
    if others := [warning for warning in imported.summary.warnings if not _is_about_encoding(warning)]:
        rows = "".join(f"  file: {one_line(warning.text)}\n" for warning in others)
        files[NOTES_FILE] = f"{files.get(NOTES_FILE, '')}\nIn doubt: about the whole file ({len(others)})\n{rows}"
    return replace(imported, files=files, settings=replace(imported.settings, title=title or imported.settings.title))


def encoding_question(imported: ImportedScript) -> dict[str, str] | None:
    """The encoding that was guessed, and a line by which to judge it. None if there was no guess."""
    guess = next(filter(_is_about_encoding, imported.summary.warnings), None)
    return {"question": guess.text, "encoding": imported.summary.encoding} if guess else None


def save_import(plays: Path, imported: ImportedScript) -> str:
    """Write an imported script's files in a new folder, and return the play's name."""
    with claiming_folder(plays, imported.settings.title) as folder:
        write_files(folder, imported.files)
    return folder.name


def _is_about_encoding(warning: Message) -> bool:
    return "encoding" in warning.advised_options
