"""Run ffmpeg, and feed it raw frames."""

import os
import subprocess
import threading
from collections.abc import Iterable
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from stage_server import posix
from stage_server.errors import TheaterError
from stage_server.export.size import Size
from stage_server.limits import MB
from stage_server.scratch import NO_ROOM

if TYPE_CHECKING:  # a page's music is encoded without the libraries for filming
    from stage_server.export.colour import Pixels

Arguments = list[str | Path]
"""Part of ffmpeg's command line."""

BT709 = ["-color_range", "tv", "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709"]
"""The arguments that mark a stream as having the colours of `colour.Video`."""
BAR_COLOUR = (0x15, 0x0A, 0x12)
"""The red, green and blue of the bars around a stage that does not fill the frame."""
_LOOK_SECONDS = 0.1
_REPEATABLE = ["-fflags", "+bitexact", "-flags", "+bitexact"]


def raw_frames(layout: str, size: Size, rate: int, source: str | Path = "pipe:") -> Arguments:
    """ffmpeg's arguments for reading raw frames in the pixel format `layout`, at `rate` frames a second.

    The frames are as large as the picture in `size`, without any bars.
    """
    colours = BT709 if layout == "nv12" else []
    return ["-f", "rawvideo", "-pix_fmt", layout, "-s", str(size.stage), "-r", str(rate), *colours, "-i", source]


def x264(*, draft: bool = False, threads: int = 1) -> Arguments:
    """The arguments that encode with x264, in such a way that files can be joined. The bytes depend on `threads`."""
    # Each frame that x264 looks ahead takes 7 MB at 1080p. A lower crf makes up for the four that the preset would add.
    best = ["-preset", "veryfast", "-rc-lookahead", "6", "-crf", "19"]
    quality = ["-preset", "superfast", "-crf", "26"] if draft else best
    return [
        *("-c:v", "libx264"),
        *quality,
        *("-threads", str(threads), "-x264-params", "stitchable=1"),
        *BT709,
        *("-chroma_sample_location", "center"),
    ]


def bars_filter(size: Size) -> str:
    """The ffmpeg filter that pads the picture with bars to make up `size`. It does nothing if none are needed."""
    return "null" if size == size.stage else f"pad={size.width}:{size.height}:-1:-1:0x{bytes(BAR_COLOUR).hex()}"


def run(
    ffmpeg: str,
    arguments: Arguments,
    output: Path,
    frames: Iterable["Pixels"] = (),
    stop: threading.Event | None = None,
) -> None:
    """Run ffmpeg to its end, with the frames as its standard input.

    Raises OSError if the disk is full, and TheaterError with ffmpeg's words if it fails in another way. Raises
    CancelledError if another thread sets `stop` while it is waiting for ffmpeg to end.
    """
    command = [ffmpeg, "-v", "error", "-nostdin", "-y", *arguments, *_REPEATABLE, output]
    # ffmpeg has a session of its own, where Ctrl-C cannot make it finish early and call that a success. Its errors come
    # through a pipe, since a file could not hold the news that the disk is full.
    process = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **posix.DETACHED
    )
    pipe = process.stdin
    assert pipe
    assert process.stdout
    with process.stdout, ThreadPoolExecutor(1) as thread:
        try:
            errors = thread.submit(process.stdout.read)
            posix.widen_pipe(pipe.fileno(), MB)
            with suppress(BrokenPipeError):  # ffmpeg has stopped, and its errors will say why
                for frame in frames:
                    pipe.write(frame.data)
                pipe.close()
            while wait([errors], _LOOK_SECONDS).not_done:
                if stop and stop.is_set():
                    raise CancelledError
            process.wait()
        finally:
            posix.kill_process_group(process.pid)
            process.wait()
            with suppress(BrokenPipeError):
                pipe.close()
    complaint = errors.result().decode(errors="replace").strip()
    for number in NO_ROOM:
        if os.strerror(number) in complaint:  # some releases report a full disk and exit 0
            raise OSError(number, os.strerror(number), str(output))
    if process.returncode:
        raise TheaterError(f"ffmpeg failed: {complaint[-600:] or f'it ended with status {process.returncode}.'}")
