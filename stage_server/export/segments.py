"""Divide a video into segments, which are encoded side by side and then joined.

How it is divided follows from the video alone, and each segment is encoded on one thread. So the file has the same
bytes on any number of cores.
"""

from bisect import bisect_left
from collections.abc import Sequence

from stage_server import posix
from stage_server.export.size import Size

_LONGEST, _SHORTEST = 250, 75
"""The frames in a segment. Each starts with a key frame, and x264 would have one every 250 frames anyway."""
_MOST_WORKERS = 12
"""More than this many would only wait for the browser, which lays out every frame on one thread."""
_BYTES_PER_PIXEL = 140
"""About how much memory a worker needs, with its x264, for each pixel of the frame."""


def segments(times: Sequence[float], cuts: Sequence[float]) -> list[range]:
    """Divide the frames at `times` into ranges of their indices.

    A segment ends at one of the camera's `cuts` if it can, where a key frame costs nothing. The last ones are shorter,
    so that all the cores finish at about the same time.
    """
    cut_frames = [bisect_left(times, cut) for cut in cuts]
    found = []
    start = 0
    while (left := len(times) - start) >= 2 * _SHORTEST:
        length = min(max(left // 3, _SHORTEST), _LONGEST)
        ends = [frame for frame in cut_frames if start + length * 0.6 <= frame <= start + length]
        found.append(range(start, max(ends, default=start + length)))
        start = found[-1].stop
    return [*found, range(start, len(times))]


def worker_count(size: Size) -> int:
    """How many segments to encode at once: one for each core, so far as they fit in half of the machine's memory."""
    fitting = posix.memory_bytes() // 2 // (_BYTES_PER_PIXEL * size.width * size.height)
    return max(min(posix.usable_cores(), fitting, _MOST_WORKERS), 1)
