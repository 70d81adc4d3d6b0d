"""Read the width and height of a PNG, JPEG, WebP or GIF from its header, without decoding the picture.

Pillow is not used. It will not give the size of a huge picture, and it rejects damage that browsers draw in spite of.
"""

import re
import struct

_MOST_BLOCKS = 100_000
"""How many blocks of metadata are skipped in looking for the size. A phone's photograph has a few dozen."""
_JPEG_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
"""The start of a JPEG's block that has a length."""
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def raster_size(data: bytes) -> tuple[int, int] | None:
    """Return a picture's width and height in pixels, or None if the data is none of the four kinds, or is cut short."""
    try:
        if data.startswith(b"\x89PNG") and data[12:16] == b"IHDR":
            return struct.unpack_from(">II", data, 16)
        if data.startswith(b"\xff\xd8"):
            return _jpeg_size(data)
        if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
            return _webp_size(data)
        if data.startswith(b"GIF8"):
            return _gif_size(data)
    except (struct.error, IndexError):
        pass
    return None


def _jpeg_size(data: bytes) -> tuple[int, int] | None:
    """The size in a JPEG's frame header. Blocks before it are skipped whole, since one may hold a thumbnail."""
    at = 2
    for _ in range(_MOST_BLOCKS):
        marker = _JPEG_MARKER.search(data, at)
        if marker is None:
            break
        if marker[0][1] in _JPEG_FRAMES:
            height, width = struct.unpack_from(">HH", data, marker.end() + 3)
            return width, height
        at = marker.end() + struct.unpack_from(">H", data, marker.end())[0]
    return None


def _webp_size(data: bytes) -> tuple[int, int] | None:
    """The size in the first chunk of a WebP, which is extended, lossless or lossy."""
    match data[12:16]:
        case b"VP8X":
            return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(data[27:30], "little") + 1
        case b"VP8L":
            (bits,) = struct.unpack_from("<I", data, 21)
            return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
        case b"VP8 ":
            width, height = struct.unpack_from("<HH", data, 26)
            return width & 0x3FFF, height & 0x3FFF
    return None


def _gif_size(data: bytes) -> tuple[int, int] | None:
    """The size of a GIF's screen, which browsers widen if its first frame reaches past it."""
    screen_width, screen_height, flags = struct.unpack_from("<HHB", data, 6)
    at = 13 + (6 << (flags & 7) if flags & 0x80 else 0)  # past the colours
    in_extension = False
    for _ in range(_MOST_BLOCKS):
        if in_extension:
            in_extension = data[at] > 0
            at += data[at] + 1
        elif data[at] == ord("!"):
            in_extension = True
            at += 2
        elif data[at] == ord(","):
            left, top, width, height = struct.unpack_from("<HHHH", data, at + 1)
            return max(screen_width, left + width), max(screen_height, top + height)
        else:
            break
    return None
