"""Find the pictures that a log names, and keep copies of them in `art/` beside the logs.

A log names a picture as `stock:NAME` if it ships with the theater, or else as `HASH.SUFFIX`, the name of that copy.
"""

import io
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from stage_server.bundled import STOCK_ART
from stage_server.errors import InputError
from stage_server.files import making_folder, save_atomically
from stage_server.limits import PICTURE_BYTES
from stage_server.play.faults import Fault
from stage_server.play.picture_files import read_picture
from stage_server.play.picture_limits import UnfitPicture
from stage_server.text import without_controls
from stage_server.text_files import read_bytes

_STOCK_NAME = re.compile(r"stock:([a-z0-9-]+)")
_STORED_NAME = re.compile(r"[0-9a-f]{20}\.(svg|png|jpe?g|webp)")


def store_picture(name: str, data: bytes, logs: Path) -> None:
    """Write a picture into `art/` beside the logs, unless it is there already. Raises OSError."""
    target = logs / "art" / name
    if not target.exists():
        with making_folder(target.parent):
            save_atomically(target, io.BytesIO(data))


def copy_pictures(names: Iterable[str], source: Path, logs: Path) -> None:
    """Copy the named pictures from `art/` in the folder `source` to `art/` in `logs`, skipping stock or lost ones."""
    for name in names:
        if _STORED_NAME.fullmatch(name) and (path := find_picture(name, source)):
            store_picture(name, read_bytes(path, PICTURE_BYTES), logs)


def find_picture(name: str, logs: Path) -> Path | None:
    """Find the file of a picture that a log names, in the stock art or in `art/` in the folder `logs`.

    Returns None if it is missing, damaged, past a limit or a link. No name can reach a file outside those two places.
    """
    if stock := _STOCK_NAME.fullmatch(name):
        path = STOCK_ART / f"{stock[1]}.svg"
        return path if path.is_file() else None
    return None if _why_unusable(name, logs) else logs / "art" / name


def lost_pictures(names: Iterable[str], logs: Path) -> list[str]:
    """Return a warning for each of these pictures that cannot be found or cannot be used."""
    lost = sorted(name for name in names if not find_picture(name, logs))
    return [without_controls(f"{_why_unusable(name, logs)}, so a plain picture stands in.") for name in lost]


def _why_unusable(name: str, logs: Path) -> str | None:
    """Say what is wrong with a picture that is stored in `art/` in the folder `logs`. None if nothing is."""
    path = logs / "art" / name
    if not _STORED_NAME.fullmatch(name) or not path.is_file() or path.is_symlink():
        return f"{path} is missing"
    found = path.stat()
    return _fault_in(path, (found.st_ino, found.st_size, found.st_ctime_ns))


@lru_cache(maxsize=1024)
def _fault_in(path: Path, version: tuple[int, ...]) -> str | None:
    """Say what is wrong with a picture's file, if anything. It is read only once for each `version` of the file."""
    try:
        read_picture(path)
    except UnfitPicture as error:
        return str(Fault(path, error.line, error.problem))
    except InputError as error:
        return str(error).removesuffix(".")
    return None
