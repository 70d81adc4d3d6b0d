"""Pictures. A take names each one as `stock:NAME`, which ships with the theater, or as `HASH.SUFFIX` beside its log."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

from stage_server.bundled import STOCK_ART
from stage_server.errors import InputError, nearest
from stage_server.limits import PICTURE_BYTES
from stage_server.text import identifier, read_bytes

MEDIA_TYPES = {
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".webp": "image/webp",
}
_STOCK = re.compile(r"stock:([a-z0-9-]+)")
_STORED = re.compile(r"[0-9a-f]{20}\.(svg|png|jpe?g|webp)")


class PictureError(InputError):
    def __init__(self, message: str, *, missing: bool = False) -> None:
        super().__init__(message)
        self.missing = missing
        """If so, the play can go on with a picture made for it."""


class Portfolio:
    """The pictures of one play, gathered as its manifest names them."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self._own: dict[str, bytes] = {}
        self._files: dict[str, Path] = {}
        self._at_hand = sorted(path.name for path in (folder / "art").glob("*") if path.suffix.lower() in MEDIA_TYPES)

    def named(self, thing: str) -> str | None:
        """The picture in `art/` that is called after a puppet, a prop or a scene."""
        return next((name for name in self._at_hand if identifier(Path(name).stem) == identifier(thing)), None)

    def add(self, name: str) -> str:
        """The name that a take knows this picture by. Raises PictureError."""
        if name.startswith("stock:"):
            if locate(name, self._folder):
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
            hint = nearest(name, self._at_hand) or " Put it in art/."
            raise PictureError(f"{name} is missing, so a plain one stands in.{hint}", missing=True)
        data = read_bytes(path, PICTURE_BYTES)
        if not re.match(rb"(?s)\x89PNG|\xff\xd8|RIFF....WEBP|GIF8|.{0,4000}<svg", data):
            raise PictureError(f"{name} holds no picture, so a plain one stands in. Save it again.", missing=True)
        stored = hashlib.sha256(data).hexdigest()[:20] + Path(name).suffix.lower()
        self._own[stored], self._files[stored] = data, path
        return stored

    def unused(self) -> list[str]:
        used = set(self._files.values())
        return [name for name in self._at_hand if (self._folder / "art" / name).resolve() not in used]

    def file(self, name: str) -> Path | None:
        """Where a picture is before it has been stored."""
        return self._files.get(name) or locate(name, self._folder)

    def store(self, logs: Path) -> None:
        """Put the play's own pictures beside the logs, so that editing the play changes no take."""
        for name, data in self._own.items():
            _store(name, data, logs)


def _store(name: str, data: bytes, logs: Path) -> None:
    target = logs / "art" / name
    if not target.exists():
        target.parent.mkdir(exist_ok=True)
        partial = target.with_suffix(f".{os.getpid()}.part")
        partial.write_bytes(data)
        partial.replace(target)


def carry(names: Iterable[str], source: Path, logs: Path) -> None:
    """Copy a take's own pictures from beside its log to beside another."""
    for name in names:
        if _STORED.fullmatch(name) and (path := locate(name, source)):
            _store(name, read_bytes(path, PICTURE_BYTES), logs)


def locate(name: str, logs: Path) -> Path | None:
    """The file for a picture that a take names. No name reaches outside the stock or `art/` beside the log."""
    if stock := _STOCK.fullmatch(name):
        path = STOCK_ART / f"{stock[1]}.svg"
    elif _STORED.fullmatch(name):
        path = logs / "art" / name
    else:
        return None
    return path if path.is_file() and path.stat().st_size <= PICTURE_BYTES and not path.is_symlink() else None


def lost_pictures(names: Iterable[str], logs: Path) -> list[str]:
    """A warning for each that cannot be found."""
    lost = sorted(name for name in names if not locate(name, logs))
    return [f"{logs / 'art' / name} is missing, so a plain picture stands in." for name in lost]
