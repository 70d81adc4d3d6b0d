"""Write a file whole or not at all."""

import io
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from boltons.fileutils import atomic_save

from stage_server.errors import InputError, TheaterError


def check_replaceable(target: Path) -> None:
    """Check that a file can be written at `target`, and make its folder if need be. Raises InputError if it cannot."""
    final = target.resolve()
    if final.exists() and not final.is_file():
        raise InputError(f"{target}: this is not an ordinary file. Name a file to write.")
    probe = _part_file(final)
    try:
        final.parent.mkdir(parents=True, exist_ok=True)
        probe.touch()
        probe.unlink()
    except OSError as error:
        raise InputError(f"{target}: cannot be written: {error.strerror}.") from error


def write_file(path: Path, data: bytes | str) -> None:
    """Write a file atomically. Text is written as UTF-8, and a symbolic link is followed, not replaced.

    Raises InputError if no file can be made there, and TheaterError if the writing fails.
    """
    check_replaceable(path)
    content = data.encode() if isinstance(data, str) else data
    with _explaining_failure(path):
        save_atomically(path.resolve(), io.BytesIO(content))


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
def replacing(target: Path) -> Iterator[Path]:
    """Yield a temporary path to write to. If the block raises nothing, that file then replaces `target` atomically.

    The path is in a folder of its own and not beside the target, so that not even a kill during the work leaves half a
    file in the user's folder.
    """
    check_replaceable(target)
    with tempfile.TemporaryDirectory(prefix="theater-", ignore_cleanup_errors=True) as scratch:
        written = Path(scratch, f"whole{target.suffix.lower()}")
        yield written
        with _explaining_failure(target), written.open("rb") as content:
            save_atomically(target.resolve(), content)


def save_atomically(path: Path, content: BinaryIO) -> None:
    """Write the content to `path` atomically, synced to the disk. On failure, raise OSError and leave no partial file.

    A file that exists keeps its mode, and a new one gets the umask's. A symbolic link is replaced, not followed.
    """
    part = _part_file(path)
    # boltons neither closes nor removes its part file when the last flush fails, as it does on a full disk.
    with ExitStack() as cleanup:
        cleanup.callback(part.unlink, missing_ok=True)
        with atomic_save(str(path), part_file=part.name) as file:
            assert file is not None  # which its type stub leaves open
            cleanup.enter_context(file)
            shutil.copyfileobj(content, file)


def _part_file(path: Path) -> Path:
    """A path for a hidden temporary file beside `path`. It is random, so that two writers of a file do not collide."""
    return path.with_name(f".theater-{secrets.token_hex(4)}.part")


@contextmanager
def _explaining_failure(path: Path) -> Iterator[None]:
    """Turn an OSError into a TheaterError that names the file being written."""
    try:
        yield
    except OSError as error:
        raise TheaterError(f"{path}: cannot be written: {error.strerror}.") from error
