"""ffmpeg, fed with raw frames."""

import fcntl
import subprocess
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from stage_server.errors import TheaterError
from stage_server.export.colour import Pixels
from stage_server.export.size import Size
from stage_server.limits import MB

Arguments = list[str | Path]

BT709 = ["-color_range", "tv", "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709"]
BARS = (0x15, 0x0A, 0x12)
_REPEATABLE = ["-fflags", "+bitexact", "-flags", "+bitexact"]


def raw_frames(layout: str, size: Size, rate: int, source: str | Path = "pipe:") -> Arguments:
    colours = BT709 if layout == "nv12" else []
    return ["-f", "rawvideo", "-pix_fmt", layout, "-s", str(size.stage), "-r", str(rate), *colours, "-i", source]


def x264(*, draft: bool = False) -> Arguments:
    """x264's output depends on its number of threads, so that is not left to the machine."""
    quality = ["-preset", "superfast", "-crf", "26"] if draft else ["-preset", "veryfast", "-crf", "20"]
    return [
        "-c:v",
        "libx264",
        *quality,
        "-threads",
        "3",
        "-x264-params",
        "sync-lookahead=0",
        *BT709,
        "-chroma_sample_location",
        "center",
    ]


def bars(size: Size) -> str:
    return "null" if size == size.stage else f"pad={size.width}:{size.height}:-1:-1:0x{bytes(BARS).hex()}"


def run(ffmpeg: str, arguments: Arguments, output: Path, frames: Iterable[Pixels] = ()) -> None:
    command = [ffmpeg, "-v", "error", "-nostdin", "-y", *arguments, *_REPEATABLE, output]
    with tempfile.TemporaryFile() as errors:
        # In a session of its own, where Ctrl-C cannot make it finish early and call that a success.
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=errors, stderr=errors, start_new_session=True)
        pipe = process.stdin
        assert pipe
        try:
            with suppress(AttributeError, OSError):  # Linux alone can widen a pipe
                fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, MB)
            with suppress(BrokenPipeError):  # it will have said why
                for frame in frames:
                    pipe.write(frame.data)
                pipe.close()
            process.wait()
        finally:
            process.kill()
            process.wait()
            with suppress(BrokenPipeError):
                pipe.close()
        errors.seek(0)
        said = errors.read()[-600:].decode(errors="replace").strip()
        if process.returncode or "No space left" in said:  # some releases report a full disk and exit 0
            raise TheaterError(f"ffmpeg failed: {said or f'it ended with status {process.returncode}.'}")
