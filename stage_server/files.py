"""Write a file whole or not at all, and never over a file of another kind."""

import hashlib
import io
import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from boltons.fileutils import atomic_save

from stage_server.errors import InputError, TheaterError
from stage_server.scratch import scratch_folder, temporary_folder


@dataclass(frozen=True)
class FileKind:
    """A kind of file that a command writes, and how to recognise one."""

    name: str
    """What a message calls such a file, as in "an MP4 video"."""
    recognises: Callable[[BinaryIO], object]
    """Is given an open file, and returns something true if the file is of this kind."""


def name_as_text(name: str) -> str:
    """Make a file's name fit to be stored as text, such as a title. A byte that is not UTF-8 is read as Windows-1252.

    That is Latin-1 with a few more letters. The result may no longer open the file.
    """
    return re.sub("[\udc80-\udcff]", lambda byte: os.fsencode(byte[0]).decode("cp1252", "replace"), name)


def digest_of(content: bytes) -> str:
    """A short hash, by which to tell whether something has changed since it was read."""
    return hashlib.sha256(content).hexdigest()[:20]


def check_replaceable(target: Path, kind: FileKind | None = None) -> None:
    """Check that a file can be written at `target`, and make its folder if need be. Raises InputError if it cannot.

    If `kind` is given, a file that is already there must be of that kind, or empty.
    """
    with _preparing(target, kind):
        pass


def write_file(path: Path, data: bytes | str) -> None:
    """Write a file atomically. Text is written as UTF-8, and a symbolic link is followed, not replaced.

    Raises InputError if no file can be made there, and TheaterError if the writing fails.
    """
    content = data.encode() if isinstance(data, str) else data
    with _preparing(path, None) as final, _explaining_failure(path, TheaterError):
        save_atomically(final, io.BytesIO(content))


def write_files(folder: Path, files: dict[str, str]) -> None:
    """Write `files`, which maps paths within the folder to their text. A file that already has its text is skipped.

    Each file is left whole or as it was, since it may be all that an actor has learnt.
    """
    for name, text in files.items():
        path = folder / name
        data = text.encode()
        if not (path.is_file() and path.read_bytes() == data):
            write_file(path, data)


@contextmanager
def replacing(target: Path, kind: FileKind | None = None) -> Iterator[Path]:
    """Yield a temporary path to write to. If the block raises nothing, that file then replaces `target` atomically.

    The path is in a folder of its own and not beside the target, so that not even a kill during the work leaves half a
    file in the user's folder. If `kind` is given, a file of any other kind at `target` raises InputError.
    """
    with _preparing(target, kind) as final, temporary_folder() as scratch:
        written = scratch / f"whole{target.suffix.lower()}"
        yield written
        with _explaining_failure(target, TheaterError), written.open("rb") as content:
            _check_existing(target, kind)  # again, since a film takes minutes
            save_atomically(final, content)


def save_atomically(path: Path, content: BinaryIO) -> None:
    """Write the content to `path` atomically, synced to the disk. A failure leaves no partial file.

    A file that exists keeps its mode, and a new one gets the umask's. A symbolic link is replaced, not followed. Raises
    OSError, which names `path`.
    """
    try:
        # boltons neither closes nor removes its part file when the last flush fails, as it does on a full disk.
        with (
            scratch_folder(path.parent) as scratch,
            ExitStack() as closing,
            atomic_save(str(path), part_file=f"{scratch.name}/part") as file,
        ):
            assert file is not None  # which its type stub leaves open
            closing.enter_context(file)
            shutil.copyfileobj(content, file)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error


@contextmanager
def making_folder(folder: Path) -> Iterator[None]:
    """Make a folder and its missing parents. If the block fails, remove those that were made and are still empty."""
    missing = [each for each in (folder, *folder.parents) if not os.path.lexists(each)]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except BaseException:
        for each in missing:
            with suppress(OSError):
                each.rmdir()
        raise


@contextmanager
def _preparing(target: Path, kind: FileKind | None) -> Iterator[Path]:
    """Do what `check_replaceable` says, and yield the path that any links lead to. A failure leaves no new folder."""
    final = Path(os.path.realpath(target))
    with ExitStack() as undo:
        with _explaining_failure(target, InputError):
            _check_existing(target, kind)
            undo.enter_context(making_folder(final.parent))
            with scratch_folder(final.parent):  # which shows that the folder can be written in
                pass
        yield final


def _check_existing(target: Path, kind: FileKind | None) -> None:
    """Raise InputError if there is something at `target` that a file of this kind may not replace."""
    final = Path(os.path.realpath(target))  # `missing/../a.md` does not exist until it has been resolved
    if not (os.path.lexists(final) or target.exists()):
        return
    if not final.is_file():
        raise InputError(f"{target}: this is not an ordinary file. Name a file to write.")
    if kind and final.stat().st_size:
        with final.open("rb") as file:
            if not kind.recognises(file):
                raise InputError(
                    f"{target}: this exists and is not {kind.name}, so it is left alone. Name another file."
                )


@contextmanager
def _explaining_failure(path: Path, error_type: type[TheaterError]) -> Iterator[None]:
    """Turn an OSError into an error of this type that names the file being written."""
    try:
        yield
    except OSError as error:
        raise error_type(f"{path}: cannot be written: {error.strerror}.") from error
