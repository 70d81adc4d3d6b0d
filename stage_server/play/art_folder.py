"""List the files in a folder of pictures, and work out what each one is called after and whether it can be drawn."""

import os
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from stage_server.errors import InputError
from stage_server.limits import ART_FILES
from stage_server.play.picture_files import MEDIA_TYPES, read_picture
from stage_server.play.picture_limits import NotAPicture, UnfitPicture
from stage_server.text import identifier

PICTURE_SUFFIX = re.compile(
    r"(?i)\.(svgz?|a?png|jpe?g|jpe|jfif|pjpe?g|webp|gif|bmp|dib|tiff?|ps[db]|ico|avif|jp2|jxl|tga|qoi|p[bgpn]m|hei[cf]"
    r"|pdf|ai|eps|xcf|kra|ora|procreate|[ew]mf|dng|nef|arw|cr[23]|gz)\s*$"
)
"""The ending of a file's name that says that it is a picture, whether or not it can be drawn."""
_LITTER = re.compile(r"(?is)\..*|(eh)?thumbs\.db|desktop\.ini|__MACOSX|@eaDir|Icon\r|.*~|.*Zone\.Identifier")
"""The name of a file or a folder that a system or an editor leaves behind."""


def files_in(folder: Path, skip_folders_with: str | None = None) -> list[Path]:
    """List the files in a folder and its subfolders, without litter, and stop once there are more than `ART_FILES`.

    Of two files for one thing, the one to prefer comes first. A link to a folder is listed, and not followed. A
    folder that has a file named `skip_folders_with` is left out.
    """
    found: list[Path] = []
    for parent, folders, files in os.walk(folder):
        if skip_folders_with in files:
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if not _LITTER.fullmatch(name))
        links = [name for name in folders if Path(parent, name).is_symlink()]
        found += [Path(parent, name) for name in files + links if not _LITTER.fullmatch(name)]
        if len(found) > ART_FILES:
            break
    found.sort(key=lambda path: (len(path.parts), not is_plain_picture(path, path.parent), path))
    return found[: ART_FILES + 1]


def is_plain_picture(path: Path, folder: Path) -> bool:
    """Whether a file is directly in the folder, with one suffix, which is that of a PNG, JPEG, WebP or SVG.

    Such a file is surely meant for use. Any other may be a draft or an original, so a fault in it stops nothing.
    """
    return path.parent == folder and path.suffix.lower() in MEDIA_TYPES and not PICTURE_SUFFIX.search(path.stem)


def subject_of(path: Path) -> str:
    """A file's name without its suffixes, such as `Ann` for `Ann.png.JPG`."""
    name = path.stem
    while PICTURE_SUFFIX.search(name):
        name = PICTURE_SUFFIX.sub("", name)
    return unicodedata.normalize("NFC", name)


def files_by_name(files: Iterable[Path], names: Iterable[str]) -> dict[str, list[Path]]:
    """Group files under the name, of those given, that each is called after. Files called after none are left out.

    Capitals do not matter. Nor do accents and spaces, except that a file which has them right comes first.
    """
    exact = {identifier(unicodedata.normalize("NFC", name)): name for name in names}
    loose = {_loosely(key): name for key, name in reversed(exact.items())}
    grouped: dict[str, list[Path]] = {}
    for path in sorted(files, key=lambda path: identifier(subject_of(path)) not in exact):
        key = identifier(subject_of(path))
        if name := exact.get(key) or loose.get(_loosely(key)):
            grouped.setdefault(name, []).append(path)
    return grouped


def _loosely(key: str) -> str:
    """An id without its accents, and without its hyphens except between two numbers."""
    return re.sub(r"[\u0300-\u036f]|(?<!\d)-|-(?!\d)", "", unicodedata.normalize("NFKD", key))


def too_many_files(folder: Path, files: list[Path]) -> list[str]:
    """Return a warning if `files_in` stopped before the end of the folder."""
    warning = f"{folder} has more than {ART_FILES:,} files, and the rest are not looked at. Move some out."
    return [warning] if len(files) > ART_FILES else []


def why_not_drawable(path: Path) -> str | None:
    """Say why a file cannot be drawn, as a clause that starts with "it", and then what to do. None if it can."""
    if not path.is_file():
        return "it is not an ordinary file. Copy the picture itself here."
    try:
        read_picture(path)
    except UnfitPicture as error:
        if isinstance(error, NotAPicture) and not PICTURE_SUFFIX.search(path.name):
            return "it is not a picture that can be drawn. Move it elsewhere, or save it as a PNG or a JPEG."
        return re.sub("^this", "it", str(error))
    except InputError as error:
        return f"it {str(error).removeprefix(f'{path}: ')}"
    return None
