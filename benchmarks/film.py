"""Time an export of the sample against x264 alone on the same frames, and on two cores against one.

Run: .venv/bin/python -m benchmarks.film [--cores | --whole | --likeness]
"""

import filecmp
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

import cv2
import psutil

from stage_server.app.read_take import read_take
from stage_server.export import encoder, programs
from stage_server.export.art_set import ArtSet
from stage_server.export.browser import open_browser
from stage_server.export.colour import Rgb, Video
from stage_server.export.footage import Footage
from stage_server.export.frames import FrameRenderer
from stage_server.export.presentation import CameraName, Presentation
from stage_server.export.size import Size
from stage_server.export.video import VIDEO_RATE
from stage_server.limits import MB
from stage_server.progress import Reporter
from tests.support.frames import open_film_reader, times_to_compare
from tests.support.theater import THEATER

MINUTES = {"quiet": (380, 440), "busy": (45, 105)}
"""Where each starts and ends, in seconds. In one, two puppets stand and talk. In the other, six enter and bow."""
SIZE = Size(1920, 1080)
MOST_OVER_ENCODER: dict[CameraName, float] = {"wide": 1.25, "auto": 2}
"""For each camera, how many times as long as x264 alone the export may take."""
LEAST_GAIN_FROM_TWO_CORES = 1.7
MOST_MB = 1200
LEAST_DECIBELS = 40
"""How like the browser's own a frame must be, as a peak signal-to-noise ratio."""


@dataclass(frozen=True)
class Run:
    """What one export took."""

    seconds: float
    megabytes: list[float]
    """The memory of all its processes, at even intervals. Shared pages are counted once."""


def sample(camera: CameraName = "auto") -> Footage:
    """The footage of the whole sample."""
    take = read_take("sample")
    return replace(Footage.of(take, ArtSet.of(take)), presentation=Presentation(camera))


def export(footage: Footage, video: Path, cores: int = 2, interval: float = 2) -> Run:
    """Run `theater export` for a stretch of the sample, on so many cores.

    Its memory is read every `interval` seconds. Each reading takes some of the cores' time.
    """
    options = ["--start", footage.start, "--end", footage.end, "--camera", footage.presentation.camera]
    chosen = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
    command = ["taskset", "-c", chosen, THEATER, "export", "sample", "-o", video, *options]
    began = time.perf_counter()
    megabytes = []
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    while True:
        with suppress(subprocess.TimeoutExpired, psutil.TimeoutExpired):
            assert process.wait(interval) == 0
            return Run(time.perf_counter() - began, megabytes)
        with suppress(psutil.Error):
            megabytes.append(sum(each.memory_full_info().pss for each in [process, *process.children(True)]) / MB)


def x264_alone(footage: Footage, folder: Path) -> float:
    """Write the footage's frames to a file, and return the seconds that x264 takes to encode that on two cores."""
    raw = folder / "frames.raw"
    with (
        open_browser(Reporter(print)) as browser,
        open_film_reader(browser, footage, SIZE) as film_reader,
        raw.open("wb") as file,
    ):
        file.writelines(frame.data for frame in FrameRenderer(film_reader, Video()).frames(footage.times(VIDEO_RATE)))
    os.sync()
    arguments = [*encoder.raw_frames(Video.name, SIZE, VIDEO_RATE, raw), *encoder.x264(threads=3)]  # its own choice
    began = time.perf_counter()
    encoder.run(programs.find_ffmpeg(), arguments, folder / "alone.mp4")
    seconds = time.perf_counter() - began
    raw.unlink()
    return seconds


def against_the_encoder(folder: Path) -> bool:
    """Time both minutes with both cameras, and return whether the targets for speed and memory are met."""
    met = True
    for camera, most in MOST_OVER_ENCODER.items():
        for name, minute in MINUTES.items():
            footage = sample(camera).between(*minute)
            alone = x264_alone(footage, folder)  # which also bakes the cutouts
            run = export(footage, folder / "film.mp4")
            print(
                f"The {name} minute, --camera {camera}: {run.seconds / alone:.2f} times x264's time "
                f"({run.seconds:.1f} s and {alone:.1f} s), and {max(run.megabytes):.0f} MB.",
                flush=True,
            )
            met &= run.seconds <= most * alone and max(run.megabytes) <= MOST_MB
    return met


def cores(folder: Path) -> bool:
    """Export the busy minute on more and more cores, and return whether two are quick enough and all files the same."""
    footage = sample().between(*MINUTES["busy"])
    counts = [count for count in (1, 2, 4, 8) if count <= psutil.cpu_count()]
    first = export(footage, folder / "first.mp4")
    print(f"With no cutouts kept, on 2 cores: {first.seconds:.1f} s and {max(first.megabytes):.0f} MB.", flush=True)
    seconds = {count: export(footage, folder / f"{count}.mp4", count).seconds for count in counts}
    for count in counts:
        print(f"On {count}: {seconds[count]:.1f} s, which is {seconds[1] / seconds[count]:.2f} times as fast as on 1.")
    same = all(filecmp.cmp(folder / "first.mp4", folder / f"{count}.mp4", shallow=False) for count in counts)
    print("The files are the same to the byte." if same else "The files differ.")
    return same and seconds[1] >= LEAST_GAIN_FROM_TWO_CORES * seconds[2]


def whole_play(folder: Path) -> bool:
    """Export the whole sample with no cutouts kept, and return whether its memory stays level and under the target."""
    footage = sample()
    run = export(footage, folder / "film.mp4", interval=0.5)
    quarter = -(-len(run.megabytes) // 4)
    peaks = [max(run.megabytes[first : first + quarter]) for first in range(0, len(run.megabytes), quarter)]
    print(f"{footage.length:.0f} s of film in {run.seconds:.0f} s.")
    print(f"The most memory in each quarter: {', '.join(f'{peak:.0f}' for peak in peaks)} MB.")
    return max(peaks) <= MOST_MB and peaks[-1] < 1.1 * max(peaks[:-1])


def likeness(_: Path) -> bool:
    """Compare composed frames with the browser's screenshots, and return whether the worst is like enough."""
    footage = sample()
    times = sorted(t for some in times_to_compare(footage).values() for t in some)
    with open_browser(Reporter(print)) as browser, open_film_reader(browser, footage, SIZE) as film_reader:
        frames = FrameRenderer(film_reader, Rgb()).frames(times)
        decibels = [cv2.PSNR(frame, film_reader.screenshot(t)) for t, frame in zip(times, frames, strict=True)]
    worst, when = min(zip(decibels, times, strict=True))
    print(
        f"{len(times)} frames. The median is {median(decibels):.1f} dB, and the worst {worst:.1f} dB, at {when:.2f} s."
    )
    return worst >= LEAST_DECIBELS


def main() -> None:
    """Run the benchmark that the command line names, and exit 1 if it misses a target."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder  # so that no cutout has been kept
        if "--cores" not in sys.argv:
            os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
        chosen = {"--cores": cores, "--whole": whole_play, "--likeness": likeness}
        met = chosen.get(sys.argv[-1], against_the_encoder)(Path(folder))
    sys.exit(0 if met else "A target was missed.")


if __name__ == "__main__":
    main()
