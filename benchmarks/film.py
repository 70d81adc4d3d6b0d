"""Time an export against x264 alone on the same frames, and against a screenshot of each.

Run: .venv/bin/python -m benchmarks.film [--whole | --likeness]
"""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import cv2
import psutil

from stage_server.export import dependencies, encoder
from stage_server.export.art_set import ArtSet
from stage_server.export.browser import open_browser
from stage_server.export.colour import Rgb, Video
from stage_server.export.film_tab import open_film_tab
from stage_server.export.film_writer import VIDEO_RATE
from stage_server.export.footage import Footage
from stage_server.export.frames import FrameRenderer
from stage_server.export.size import Size
from stage_server.limits import MB
from stage_server.log.reader import read_log
from stage_server.progress import Reporter
from tests.support.frames import times_to_compare
from tests.support.rehearsal import Rehearsal
from tests.support.theater import THEATER

BUSY = 55, 115
"""The start and end, in seconds, of the dumb show: six puppets enter and bow, three watch, and one talks."""
SIZE = Size(1920, 1080)
MOST_OVER_ENCODER = 2
"""The export may take this many times as long as x264 alone."""
LEAST_UNDER_SCREENSHOTS = 3
"""Screenshots must take this many times as long as the export."""
MOST_MB = 1500
LEAST_DECIBELS = 40
"""How like the browser's own a frame must be, as a peak signal-to-noise ratio."""


def export(log: Path, *options: object) -> tuple[float, list[float]]:
    """Run `theater export`. Return its seconds, and its processes' megabytes every two seconds.

    Shared pages are counted once.
    """
    began = time.perf_counter()
    memory = []
    process = psutil.Popen([THEATER, "export", log, "-o", log.with_suffix(".mp4"), *map(str, options)])
    while True:
        with suppress(subprocess.TimeoutExpired, psutil.TimeoutExpired):
            assert process.wait(2) == 0
            return time.perf_counter() - began, memory
        with suppress(psutil.Error):
            memory.append(sum(each.memory_full_info().pss for each in [process, *process.children(True)]) / MB)


def busy_scene(log: Path) -> bool:
    """Time the busiest minute in three ways, and return whether the targets for speed and memory are met."""
    take = read_log(log)
    ffmpeg = dependencies.find_ffmpeg()
    raw = log.with_suffix(".raw")
    video = log.with_name("other.mp4")
    footage = Footage.of(take, ArtSet.of(take)).between(*BUSY)
    times = footage.times(VIDEO_RATE)
    exported, memory = export(log, "--start", BUSY[0], "--end", BUSY[1])

    with (
        open_browser(Reporter(print)) as browser,
        open_film_tab(browser, footage, SIZE) as film_tab,
        raw.open("wb") as file,
    ):
        for frame in FrameRenderer(film_tab, Video()).frames(times, VIDEO_RATE):
            file.write(frame.data)
    subprocess.run(["sync"], check=True)
    began = time.perf_counter()
    encoder.run(ffmpeg, [*encoder.raw_frames(Video.name, SIZE, VIDEO_RATE, raw), *encoder.x264()], video)
    encoded = time.perf_counter() - began
    raw.unlink()
    print(
        f"{footage.length:.0f} s of film. The export: {exported:.1f} s and {max(memory):.0f} MB. x264: {encoded:.1f} s"
    )
    print(f"The export takes {exported / encoded:.2f} times the encoder's time.", flush=True)

    began = time.perf_counter()
    with open_browser(Reporter(print)) as browser, open_film_tab(browser, footage, SIZE) as film_tab:
        arguments = [*encoder.raw_frames(Rgb.name, SIZE, VIDEO_RATE), "-pix_fmt", "yuv420p", *encoder.x264()]
        encoder.run(ffmpeg, arguments, video, map(film_tab.screenshot, times))
    shot = time.perf_counter() - began
    print(f"Screenshots: {shot:.1f} s, which is {shot / exported:.1f} times the export's.")
    return (
        exported <= MOST_OVER_ENCODER * encoded and shot >= LEAST_UNDER_SCREENSHOTS * exported and max(memory) < MOST_MB
    )


def whole_play(log: Path) -> bool:
    """Export the whole play, and return whether its memory stays level and under the target."""
    take = read_log(log)
    length = Footage.of(take, ArtSet.of(take)).length
    seconds, memory = export(log)
    quarter = -(-len(memory) // 4)
    peaks = [max(memory[first : first + quarter]) for first in range(0, len(memory), quarter)]
    print(f"{length:.0f} s of film in {seconds:.0f} s: {length / seconds:.2f} times as fast as it plays.")
    print(f"The most memory in each quarter: {', '.join(f'{peak:.0f}' for peak in peaks)} MB.")
    return max(peaks) < MOST_MB and peaks[-1] < 1.1 * max(peaks[:-1])


def likeness(log: Path) -> bool:
    """Compare composed frames with the browser's screenshots, and return whether the worst is like enough."""
    take = read_log(log)
    footage = Footage.of(take, ArtSet.of(take))
    times = sorted(t for some in times_to_compare(footage).values() for t in some)
    with open_browser(Reporter(print)) as browser, open_film_tab(browser, footage, SIZE) as film_tab:
        frames = FrameRenderer(film_tab, Rgb()).frames(times)
        decibels = [cv2.PSNR(frame, film_tab.screenshot(t)) for t, frame in zip(times, frames, strict=True)]
    worst, when = min(zip(decibels, times, strict=True))
    print(
        f"{len(times)} frames. The median is {median(decibels):.1f} dB, and the worst {worst:.1f} dB, at {when:.2f} s."
    )
    return worst >= LEAST_DECIBELS


def main() -> None:
    """Run the benchmark that the command line names, and exit 1 if it misses a target."""
    with tempfile.TemporaryDirectory() as folder:
        log = Rehearsal().play_until().save(Path(folder, "take.jsonl"))
        met = {"--whole": whole_play, "--likeness": likeness}.get(sys.argv[-1], busy_scene)(log)
    sys.exit(0 if met else "A target was missed.")


if __name__ == "__main__":
    main()
