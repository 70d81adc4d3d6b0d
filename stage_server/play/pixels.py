"""Decode and encode rasters with Pillow, within the limits on a picture."""

import io
import warnings

from PIL import ExifTags, Image, ImageOps

from stage_server.limits import PICTURE_PIXELS
from stage_server.play.picture_limits import SAVE_IT, SHRINK_IT, NotAPicture, UnfitPicture, check_pixels

LONGEST_SIDE = 2400
"""The longest side that `web/js/art/cutouts.js` works on any picture at."""
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "PSD", "ICO", "AVIF", "JPEG2000", "QOI", "PPM", "TGA")
"""The formats that Pillow may open. Some of its others run an outside program."""
_MOST_LOSSLESS_PIXELS = 1_000_000


def _opened(data: bytes) -> Image.Image:
    Image.init()
    return Image.open(io.BytesIO(data), formats=[name for name in _FORMATS if name in Image.OPEN])


def is_turned(data: bytes) -> bool:
    """Whether a raster's metadata says to show it turned or mirrored. False if that cannot be read."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _opened(data).getexif().get(ExifTags.Base.Orientation) in range(2, 9)
    except Exception:  # Pillow's readers raise errors of many kinds for damaged files
        return False


def decoded(data: bytes, side: int) -> Image.Image:
    """Decode a raster's first frame as upright RGBA, at most `side` pixels each way.

    Raises NotAPicture if it cannot be decoded, and UnfitPicture if it has too many pixels.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = _opened(data)
            check_pixels(*picture.size, "this is")
            profile = picture.info.get("icc_profile") if picture.mode in ("RGB", "RGBA", "P") else None
            if picture.mode.startswith("I;16"):
                picture = picture.convert("I").point(lambda value: value / 257)
            if picture.mode not in ("RGBA", "RGB", "L", "CMYK") or "transparency" in picture.info:
                picture = picture.convert("RGBA")
            # Shrinking comes before anything that copies the picture, and lets a JPEG be decoded at a smaller size.
            picture.thumbnail((side, side), Image.Resampling.BICUBIC, reducing_gap=1.0)
            picture = ImageOps.exif_transpose(picture).convert("RGBA")
    except UnfitPicture:
        raise
    except Image.DecompressionBombError as error:
        raise UnfitPicture(f"this has more than {PICTURE_PIXELS:,} pixels, which is the limit", SHRINK_IT) from error
    except Exception as error:  # Pillow's readers raise errors of many kinds for damaged files
        raise NotAPicture("this is damaged, or is of a kind that cannot be read", SAVE_IT) from error
    picture.info = {"icc_profile": profile} if profile else {}
    return picture


def encoded(picture: Image.Image) -> tuple[str, bytes]:
    """Encode a picture as a PNG, or as a WebP if it is large, and return the suffix and the data."""
    file, profile = io.BytesIO(), picture.info.get("icc_profile")
    if picture.width * picture.height <= _MOST_LOSSLESS_PIXELS:
        picture.save(file, "PNG", compress_level=3, icc_profile=profile)
        return ".png", file.getvalue()
    picture.save(file, "WEBP", quality=95, method=1, icc_profile=profile or b"")
    return ".webp", file.getvalue()
