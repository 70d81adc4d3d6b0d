"""Read the pictures in a play's folder, and say which of its files are not used or will not look as was meant."""

import hashlib
import os
import unicodedata
from pathlib import Path

from stage_server.bundled import STOCK_ART
from stage_server.errors import InputError, nearest, unknown
from stage_server.files import name_as_text
from stage_server.play.art import find_picture, store_picture
from stage_server.play.art_folder import (
    PICTURE_SUFFIX,
    files_by_name,
    files_in,
    is_plain_picture,
    subject_of,
    too_many_files,
    why_not_drawable,
)
from stage_server.play.faults import Fault, PlayError
from stage_server.play.picture_files import read_picture
from stage_server.play.picture_limits import NotAPicture, UnfitPicture
from stage_server.text import without_controls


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
        self.art = folder / "art"
        """The play's folder of pictures."""
        self._contents: dict[str, bytes] = {}
        self._files: dict[str, Path] = {}
        self._used: set[Path] = set()
        self._art_files = files_in(self.art)
        self._warnings = too_many_files(self.art, self._art_files)
        self._names: list[str] = []
        self._by_name: dict[str, list[Path]] = {}
        self._chosen: dict[str, Path] = {}

    def match(self, names: list[str]) -> None:
        """Work out which files in `art/` are called after each of the play's puppets, scenes and props."""
        self._names = list(dict.fromkeys(names))
        self._by_name = files_by_name(self._art_files, self._names)

    def named_after(self, thing: str) -> str | None:
        """Return the name of the picture in `art/` that is called after this puppet, prop or scene, or None.

        Of several, it is the first that can be drawn. One that cannot is returned only if it is a plain picture.
        """
        files = self._by_name.get(thing, [])
        plain = [path for path in files if is_plain_picture(path, self.art)]
        usable = (path for path in files if not self._why_not(path))
        chosen = plain[0] if len(files) == len(plain) == 1 else next(usable, plain[0] if plain else None)
        if chosen is None:
            return None
        self._chosen[thing] = chosen
        return str(chosen.relative_to(self.art))

    def _why_not(self, path: Path) -> str | None:
        """Say why a file in `art/` cannot be drawn, and what to do. None if it can."""
        if not Path(os.path.realpath(path)).is_relative_to(self._folder):
            return "it links to something outside the play's folder. Copy that into art/."
        return why_not_drawable(path)

    def add(self, name: str, *, is_figure: bool = False) -> str:
        """Read a picture that the play names, and hold it in memory until it is stored beside a take's log.

        Returns its name in the log: a hash of its content, or the same name for a `stock:` picture. Raises PictureError
        if it is missing, is no picture, or is outside the play's folder, and PlayError if it is past a limit.
        """
        if name.startswith("stock:"):
            if find_picture(name, self._folder):
                return name
            hint = nearest(name, (f"stock:{path.stem}" for path in STOCK_ART.glob("*.svg")))
            raise PictureError(f"there is no {name}, so a plain one stands in.{hint}", missing=True)
        path = self._find(name)
        self._used.add(path)
        try:
            picture = read_picture(path)
            warnings = read_picture(path, is_figure=True).warnings if is_figure else picture.warnings
        except NotAPicture as error:
            what = f"holds no picture (line {error.line}: {error.problem})" if error.line else error.problem
            message = f"{name} {what.removeprefix('this ')}, so a plain one stands in. {error.advice}"
            raise PictureError(name_as_text(message), missing=True) from error
        except UnfitPicture as error:
            raise PlayError(Fault(path, error.line, str(error))) from error
        self._warnings += [f"{path} {warning}" for warning in warnings]
        stored = hashlib.sha256(picture.data).hexdigest()[:20] + picture.suffix
        self._contents[stored] = picture.data
        self._files[stored] = path
        return stored

    def _find(self, name: str) -> Path:
        """Find the file that has a name, in `art/` or else in the play's folder. Raises PictureError.

        Failing those, a file anywhere in `art/` will do whose name differs only in its capitals or its Unicode form.
        """
        in_art = {str(path.relative_to(self.art)): path for path in self._art_files}
        if "\0" in name or not (name in in_art or PICTURE_SUFFIX.search(name)):
            raise PictureError(f"{name!r} is not a picture. Use SVG, PNG, JPEG or WebP.{nearest(name, in_art)}")
        alike = [path for each, path in in_art.items() if _folded(name) in (_folded(each), _folded(path.name))]
        for each in (self._folder / "art" / name, self._folder / name, *alike):
            path = Path(os.path.realpath(each))
            if not path.is_relative_to(self._folder):
                raise PictureError(f"{name!r} is outside the play's folder. Copy it into art/.")
            if path.is_file():
                return path
        hint = nearest(name, (each for each in in_art if _folded(each) != _folded(name))) or " Put it in art/."
        raise PictureError(f"{name} is missing, so a plain one stands in.{name_as_text(hint)}", missing=True)

    def warnings(self) -> list[str]:
        """Return a warning for each picture that will not look as was meant, and each file in `art/` that is not used.

        Such a file may be only a draft, so none of these is a fault.
        """
        named = {path: name for name, paths in self._by_name.items() for path in paths}
        unused = [path for path in self._art_files if Path(os.path.realpath(path)) not in self._used]
        found = self._warnings + [f"{path} is not used: {self._why_unused(path, named.get(path))}" for path in unused]
        return [without_controls(name_as_text(warning)) for warning in dict.fromkeys(found)]

    def _why_unused(self, path: Path, thing: str | None) -> str:
        """Say why nothing uses a file, and what to do. `thing` is what it is called after, if anything."""
        if thing in self._chosen:
            other = self._chosen[thing].relative_to(self.art)
            return f"{other} is the picture for {thing!r}. Remove the one that you do not want."
        if fault := self._why_not(path):
            return fault
        if thing:
            return f"play.toml gives {thing!r} another picture, or none. Name this one there, or remove it."
        return f"{unknown('part, scene or prop', subject_of(path), self._names)} Rename it, or name it in play.toml."

    def file(self, name: str) -> Path | None:
        """Find a picture's original file, in the play's folder or the stock art, by the name that `add` returned."""
        return self._files.get(name) or find_picture(name, self._folder)

    def store(self, logs: Path) -> None:
        """Copy the play's own pictures into `art/` in the folder `logs`, so that editing the play changes no take."""
        for name, data in self._contents.items():
            store_picture(name, data, logs)


def _folded(name: str) -> str:
    """A file's name in the form in which a Mac compares it with another."""
    return unicodedata.normalize("NFC", name).casefold()
