"""Find and validate a play's pictures, and copy them into `art/` beside the logs.

A log names a picture as `stock:NAME` if it ships with the theater, or else as `HASH.SUFFIX`, the name of that copy.
"""

import hashlib
import io
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from stage_server.bundled import STOCK_ART
from stage_server.errors import InputError, nearest
from stage_server.files import making_folder, save_atomically
from stage_server.limits import PICTURE_BYTES
from stage_server.play.faults import Fault, PlayError
from stage_server.play.picture_limits import SHRINK_IT, NotAPicture, UnfitPicture, check_picture
from stage_server.text import identifier, read_bytes, size_past_limit, without_controls

MEDIA_TYPES = {
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".webp": "image/webp",
}
"""The media type of each suffix that a picture may have."""
_STOCK_NAME = re.compile(r"stock:([a-z0-9-]+)")
_STORED_NAME = re.compile(r"[0-9a-f]{20}\.(svg|png|jpe?g|webp)")


class PictureError(InputError):
    """A picture that a play names cannot be used."""

    def __init__(self, message: str, *, missing: bool = False) -> None:
        super().__init__(message)
        self.missing = missing
        """Whether the picture is only absent or unreadable as an image, so that a generated one can stand in."""


class PlayPictures:
    """Reads the pictures that one play uses, and holds them in memory until they are copied beside a take's log."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self._contents: dict[str, bytes] = {}
        self._files: dict[str, Path] = {}
        self._used: set[Path] = set()
        self._art_files = sorted(path.name for path in (folder / "art").glob("*") if path.suffix.lower() in MEDIA_TYPES)

    def named_after(self, thing: str) -> str | None:
        """Return the name of the picture in `art/` that is called after this puppet, prop or scene, or None."""
        return next((name for name in self._art_files if identifier(Path(name).stem) == identifier(thing)), None)

    def add(self, name: str) -> str:
        """Read a picture that play.toml names, and hold it in memory until it is stored beside a take's log.

        Returns its name in the log: a hash of its content, or the same name for a `stock:` picture. Raises PictureError
        if it is missing, is no picture, or is outside the play's folder, and PlayError if it is past a limit.
        """
        if name.startswith("stock:"):
            if find_picture(name, self._folder):
                return name
            hint = nearest(name, (f"stock:{path.stem}" for path in STOCK_ART.glob("*.svg")))
            raise PictureError(f"there is no {name}, so a plain one stands in.{hint}", missing=True)
        if Path(name).suffix.lower() not in MEDIA_TYPES or "\0" in name:
            raise PictureError(f"{name!r} is not a picture. Use SVG, PNG, JPEG or WebP.")
        paths = [(self._folder / "art" / name).resolve(), (self._folder / name).resolve()]
        if not all(path.is_relative_to(self._folder) for path in paths):
            raise PictureError(f"{name!r} is outside the play's folder. Copy it into art/.")
        path = next((path for path in paths if path.is_file()), None)
        if path is None:
            hint = nearest(name, self._art_files) or " Put it in art/."
            raise PictureError(f"{name} is missing, so a plain one stands in.{hint}", missing=True)
        self._used.add(path)
        try:
            data = _read_picture(path)
        except NotAPicture as error:
            why = f" (line {error.line}: {error.problem})" if error.line else ""
            message = f"{name} holds no picture{why}, so a plain one stands in. {error.advice}"
            raise PictureError(message, missing=True) from error
        except UnfitPicture as error:
            raise PlayError(Fault(path, error.line, str(error))) from error
        stored = hashlib.sha256(data).hexdigest()[:20] + Path(name).suffix.lower()
        self._contents[stored] = data
        self._files[stored] = path
        return stored

    def unused(self) -> list[str]:
        """List the picture files in the play's `art/` that were never passed to `add`, so that nothing uses them."""
        return [name for name in self._art_files if (self._folder / "art" / name).resolve() not in self._used]

    def file(self, name: str) -> Path | None:
        """Find a picture's original file, in the play's folder or the stock art, by the name that `add` returned."""
        return self._files.get(name) or find_picture(name, self._folder)

    def store(self, logs: Path) -> None:
        """Copy the play's own pictures into `art/` in the folder `logs`, so that editing the play changes no take."""
        for name, data in self._contents.items():
            _store(name, data, logs)


def _read_picture(path: Path) -> bytes:
    """Read a picture's file. Raises UnfitPicture if it is damaged or past a limit, and InputError if unreadable."""
    if path.is_file() and (size := path.stat().st_size) > PICTURE_BYTES:
        raise UnfitPicture(f"this is {size_past_limit(size, PICTURE_BYTES)}", SHRINK_IT)
    data = read_bytes(path, PICTURE_BYTES)
    check_picture(data)
    return data


def refuse_past_limits(path: Path) -> None:
    """Raise InputError if the picture in a file is past a limit or cannot be read. One that is only damaged passes."""
    try:
        _read_picture(path)
    except NotAPicture:
        pass
    except UnfitPicture as error:
        raise InputError(str(Fault(path, error.line, str(error)))) from error


def _store(name: str, data: bytes, logs: Path) -> None:
    """Write a picture into `art/` beside the logs, unless it is there already. Raises OSError."""
    target = logs / "art" / name
    if not target.exists():
        with making_folder(target.parent):
            save_atomically(target, io.BytesIO(data))


def copy_pictures(names: Iterable[str], source: Path, logs: Path) -> None:
    """Copy the named pictures from `art/` in the folder `source` to `art/` in `logs`, skipping stock or lost ones."""
    for name in names:
        if _STORED_NAME.fullmatch(name) and (path := find_picture(name, source)):
            _store(name, read_bytes(path, PICTURE_BYTES), logs)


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
        _read_picture(path)
    except UnfitPicture as error:
        return str(Fault(path, error.line, error.problem))
    except InputError as error:
        return str(error).removesuffix(".")
    return None
