"""Make scratch folders for unfinished work, and delete those that a killed process left.

A process holds a lock on each of its scratch folders, and the system releases the lock however the process ends. So a
scratch folder that can be locked belongs to nobody.
"""

import errno
import os
import re
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from stage_server import posix
from stage_server.errors import TheaterError

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
"""The error numbers for a full disk, a full quota, and a file that may grow no larger."""
_NAME = re.compile(r"\.?theater-[0-9a-f]{12}\.scratch")


class NoTemporaryRoomError(TheaterError):
    """The system's temporary folder is too full for the work."""

    def __init__(self, folder: Path, reason: str) -> None:
        super().__init__(
            f"The temporary folder {folder} is too full: {reason}. Make room there, or set TMPDIR to another folder."
        )


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """Yield a new, private scratch folder in the system's temporary folder, and delete it after the block.

    Raises NoTemporaryRoomError if a write there, or one that names no file, fails for lack of room.
    """
    parent = Path(tempfile.gettempdir())
    try:
        with scratch_folder(parent, hidden=False) as folder:
            yield folder
    except OSError as error:
        is_elsewhere = error.filename and not os.fsdecode(error.filename).startswith(str(parent / "theater-"))
        if error.errno not in NO_ROOM or is_elsewhere:
            raise
        raise NoTemporaryRoomError(parent, os.strerror(error.errno)) from error


@contextmanager
def scratch_folder(parent: Path, *, hidden: bool = True) -> Iterator[Path]:
    """Yield a new, private scratch folder in `parent`, and delete it after the block. Raises OSError.

    What is finished there can be renamed into `parent`, since it is on the same disk. `parent` is swept first.
    """
    sweep(parent)
    while True:
        folder = parent / f"{'.' if hidden else ''}theater-{secrets.token_hex(6)}.scratch"
        with ExitStack() as held:
            try:
                folder.mkdir(mode=0o700)
                if _claim(folder, held):
                    yield folder
                    return
            finally:
                _delete(folder)


def sweep(parent: Path) -> None:
    """Delete this user's scratch folders in `parent` whose processes have ended. It never raises OSError."""
    with suppress(OSError):
        for name in filter(_NAME.fullmatch, os.listdir(parent)):  # noqa: PTH208 (names alone are much quicker)
            with suppress(OSError), posix.locking_folder(parent / name):
                _delete(parent / name)


def _claim(folder: Path, held: ExitStack) -> bool:
    """Lock a new folder until `held` closes. Returns False if another process's sweep took it before it was locked."""
    try:
        held.enter_context(posix.locking_folder(folder))
    except (BlockingIOError, FileNotFoundError):
        return False
    except OSError:  # this disk has no locks, so no sweep can lock the folder either
        return True
    return folder.exists()


def _delete(folder: Path) -> None:
    """Delete a folder and all that is in it, and finish doing so even if Ctrl-C comes halfway."""
    try:
        shutil.rmtree(folder, ignore_errors=True)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
