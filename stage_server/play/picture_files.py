"""Read a picture's file as something that every browser draws alike: an upright PNG, JPEG, WebP or SVG.

A file's content says what it is, and its suffix does not. Pillow is imported only when pixels are needed.
"""

import base64
import html
import re
import threading
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

from cachetools import LRUCache, cached

from stage_server.limits import MB, PICTURE_BYTES
from stage_server.play.picture_limits import SAVE_IT, SHRINK_IT, NotAPicture, UnfitPicture, check_picture, data_in
from stage_server.play.raster_size import raster_size
from stage_server.play.svg_repair import only_picture_in, repaired_svg
from stage_server.text_files import read_bytes, size_past_limit

MEDIA_TYPES = {
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".webp": "image/webp",
}
"""The media type of each suffix that a stored picture may have."""
_DRAWN_AS_THEY_ARE = {b"\x89P": ".png", b"\xff\xd8": ".jpg", b"RI": ".webp"}
"""The suffix for each kind of raster that needs no converting, by its first two bytes."""
_CONVERTED = re.compile(
    rb"(?s)GIF8|BM|II[*+]\0|MM\0[*+]|8BPS|\0\0\x01\0|....ftyp.{0,32}?avi[fs]|....jP  |\xff\x4f\xff\x51|qoif|P[1-6]\s"
)
"""The start of a picture that Pillow converts."""
_UNREADABLE = {
    rb"....ftyp(hei|hev|mif1|msf1)": "a HEIC photograph",
    rb"....ftypcrx|II\*\0....CR|IIRO|IIU\0|FUJIFILM": "a camera's raw file",
    rb"....ftyp|\x1aE\xdf\xa3|RIFF....AVI": "a video",
    rb"%PDF": "a PDF",
    rb"%!PS|\xc5\xd0\xd3\xc6": "a PostScript file",
    rb"\xff\x0a|....JXL ": "a JPEG XL picture",
    rb"gimp xcf": "a GIMP file",
    rb"\xd7\xcd\xc6\x9a|.{40} EMF": "a Windows metafile",
    rb"PK\x03\x04": "a zip archive or a program's own document",
    rb"(?i:\s*<(!doctype )?html)": "a web page",
    rb"version https://git-lfs": "a Git LFS pointer",
}
"""What a file that cannot be drawn is, by how it starts."""
_RAW_SUFFIXES = (".dng", ".nef", ".arw", ".cr2", ".pef")
"""These start as a TIFF does, and Pillow would read only their thumbnails."""


@dataclass(frozen=True)
class Picture:
    """A picture that a browser can be given."""

    suffix: str
    """One of `MEDIA_TYPES`."""
    data: bytes
    warnings: tuple[str, ...] = ()
    """Each way in which it will not look as was meant, and what to do. Each follows the file's name."""


def read_picture(path: Path, *, is_figure: bool = False) -> Picture:
    """Read a picture's file, converting or mending it if need be.

    A figure, which is a puppet or a prop, is also taken off any background that the browser could not remove. Raises
    NotAPicture if it cannot be drawn, UnfitPicture if it is past a limit, and InputError if it cannot be read.
    """
    if path.is_file() and (size := path.stat().st_size) > PICTURE_BYTES:
        raise UnfitPicture(f"this is {size_past_limit(size, PICTURE_BYTES)}", SHRINK_IT)
    picture = _drawable(read_bytes(path, PICTURE_BYTES), path.suffix.lower())
    if not is_figure:
        return picture
    return _svg_as_figure(picture) if picture.suffix == ".svg" else _as_figure(picture)


def _drawable(data: bytes, suffix: str) -> Picture:
    """Make the content of a file, which has this suffix, into a picture."""
    if data.startswith(b"\x1f\x8b"):
        data = _unzipped(data)
    if not data.strip():
        raise NotAPicture("this is empty", "Save it again.")
    if suffix in _RAW_SUFFIXES and not raster_size(data):
        raise NotAPicture("this is a camera's raw file, which cannot be drawn", SAVE_IT)
    is_targa = suffix == ".tga" and data[:3].startswith((b"\0\0", b"\0\1"))  # it has no signature
    if _CONVERTED.match(data) or is_targa:
        if raster_size(data):
            check_picture(data)
        return _converted(data)
    for start, kind in _UNREADABLE.items():
        if re.match(start, data[:100], re.DOTALL):
            really = "really " if suffix in MEDIA_TYPES else ""
            raise NotAPicture(f"this is {really}{kind}, which cannot be drawn", SAVE_IT)
    check_picture(data)
    if not raster_size(data):
        mended, warnings = repaired_svg(data)
        return Picture(".svg", mended, tuple(warnings))
    true_suffix = _DRAWN_AS_THEY_ARE[data[:2]]
    # Every browser turns a JPEG as its EXIF says. They differ over a PNG and a WebP.
    if true_suffix != ".jpg" and re.search(rb"eXIf|EXIF|Raw profile type|tiff:Orientation", data):
        from stage_server.play.pixels import is_turned

        if is_turned(data):
            return _converted(data)
    return Picture(suffix if MEDIA_TYPES.get(suffix) == MEDIA_TYPES[true_suffix] else true_suffix, data)


def _unzipped(data: bytes) -> bytes:
    """Unpack a gzipped file, such as an `.svgz`, unless it is damaged or would be past the limit."""
    try:
        unpacked = zlib.decompressobj(wbits=31).decompress(data, PICTURE_BYTES + 1)
    except zlib.error as error:
        raise NotAPicture("this is damaged", "Save it again.") from error
    if len(unpacked) > PICTURE_BYTES:
        raise UnfitPicture(f"this unpacks to more than {PICTURE_BYTES // MB} MB, which is the limit", SAVE_IT)
    return unpacked


def _cache() -> "LRUCache[object, Picture]":
    """A cache of pictures, since one command reads each several times."""
    return LRUCache(2 * PICTURE_BYTES, getsizeof=lambda picture: max(len(picture.data), 2 * MB))


@cached(_cache(), lock=threading.Lock())
def _converted(data: bytes) -> Picture:
    """Convert a raster to an upright PNG or WebP."""
    from stage_server.play.pixels import LONGEST_SIDE, decoded, encoded

    return Picture(*encoded(decoded(data, LONGEST_SIDE)))


@cached(_cache(), lock=threading.Lock())
def _as_figure(picture: Picture) -> Picture:
    """Take a raster off its background, or add a warning that it stays. Raises NotAPicture if it is all transparent."""
    from stage_server.play.backgrounds import WORKING_SIDE, BackgroundStays, without_background
    from stage_server.play.pixels import decoded, encoded

    try:
        pixels = decoded(picture.data, WORKING_SIDE)
    except NotAPicture:  # a browser draws what it can
        return replace(picture, warnings=("is damaged, so it may be drawn only in part. Save it again.",))
    if not pixels.getbbox():
        raise NotAPicture("this is wholly transparent", "Save it again, with the drawing visible.")
    try:
        cut = without_background(pixels)
    except BackgroundStays:
        advice = "Erase it and save a transparent PNG, or photograph the figure on plain paper that fills the frame."
        return replace(picture, warnings=(f"has a background that could not be removed, so it stays. {advice}",))
    return Picture(*encoded(cut)) if cut else picture


def _svg_as_figure(picture: Picture) -> Picture:
    """Treat as a figure the raster in an SVG that is only a wrapper for one. Any other SVG is returned as it is."""
    found = only_picture_in(picture.data)
    data = data_in(html.unescape(found[1].decode("latin-1"))) if found else b""
    if not found or not raster_size(data):
        return picture
    inner = _as_figure(Picture(_DRAWN_AS_THEY_ARE.get(data[:2], ".png"), data))
    if inner.data == data:
        return replace(picture, warnings=picture.warnings + inner.warnings)
    url = f"data:{MEDIA_TYPES[inner.suffix]};base64,".encode() + base64.b64encode(inner.data)
    return replace(picture, data=picture.data[: found.start(1)] + url + picture.data[found.end(1) :])
