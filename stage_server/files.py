"""Write a file whole or not at all."""

import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from stage_server.errors import InputError, TheaterError


def check_replaceable(target: Path) -> Path:
    """Gives a name beside it, from which the new file can be moved into place."""
    final = target.resolve()
    if final.exists() and not final.is_file():
        raise InputError(f"{target}: this is not an ordinary file. Name a file to write.")
    beside = final.with_name(f".theater-{secrets.token_hex(4)}.part")
    try:
        final.parent.mkdir(parents=True, exist_ok=True)
        beside.touch()
        beside.unlink()
    except OSError as error:
        raise InputError(f"{target}: cannot be written: {error.strerror}.") from error
    return beside


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path in a scratch folder of its own. What is written there becomes `target`, if the block ends well.

    The scratch folder is not beside the target, so that not even a kill leaves half a file in the user's folder.
    """
    beside = check_replaceable(target)
    with tempfile.TemporaryDirectory(prefix="theater-", ignore_cleanup_errors=True) as scratch:
        yield (written := Path(scratch, f"whole{target.suffix.lower()}"))
        try:
            shutil.copyfile(written, beside)
            with beside.open("rb+") as file:
                os.fsync(file.fileno())
            beside.replace(target.resolve())
        except OSError as error:
            raise TheaterError(f"{target}: cannot be written: {error.strerror}.") from error
        finally:
            beside.unlink(missing_ok=True)


def write_files(folder: Path, files: dict[str, str]) -> None:
    """Each is whole or as it was, since it may be all that an actor has learnt."""
    for name, text in files.items():
        path, data = folder / name, text.encode()
        if not (path.is_file() and path.read_bytes() == data):
            with replacing(path) as scratch:
                scratch.write_bytes(data)
