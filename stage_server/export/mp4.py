"""Change the one thing in a finished MP4 that ffmpeg has no option for."""

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

_ENABLED = 1
"""The flag in a track's header that has a player show it without being asked."""


def switch_off_subtitles(video: Path) -> None:
    """Leave a video's subtitles for the viewer to switch on. ffmpeg always switches on the first track of each kind."""
    with video.open("r+b") as file:
        for track in list(_boxes(file, range(video.stat().st_size), b"moov", b"trak")):
            (handler,) = _boxes(file, track, b"mdia", b"hdlr")
            file.seek(handler.start + 8)
            if file.read(4) == b"sbtl":
                (header,) = _boxes(file, track, b"tkhd")
                file.seek(header.start + 3)
                flags = file.read(1)[0]
                file.seek(header.start + 3)
                file.write(bytes([flags & ~_ENABLED]))


def _boxes(file: BinaryIO, within: range, kind: bytes, *inner_kinds: bytes) -> Iterator[range]:
    """Yield where the contents are of each box of this kind, or of each box inside those that has the inner kinds."""
    start = within.start
    while start < within.stop:
        file.seek(start)
        size, found = struct.unpack(">I4s", file.read(8))
        if size == 1:  # it is over 4 GB, and its real size follows
            (size,) = struct.unpack(">Q", file.read(8))
        contents = range(file.tell(), start + size if size else within.stop)
        if found == kind:
            yield from _boxes(file, contents, *inner_kinds) if inner_kinds else [contents]
        start = contents.stop
