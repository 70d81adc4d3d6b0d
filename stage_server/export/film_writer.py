"""Write the exports that have frames: an MP4 video, a looping GIF and a PNG still."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from stage_server.export import encoder
from stage_server.export.colour import Pixels, Rgb
from stage_server.export.film_reader import FilmReader
from stage_server.export.footage import Footage
from stage_server.export.frames import FrameRenderer
from stage_server.export.programs import find_ffmpeg
from stage_server.export.progress import FramesDrawn
from stage_server.export.size import Size
from stage_server.export.video import VideoWriter
from stage_server.progress import Reporter

LOOP_RATE = 20
"""Frames a second for a GIF. A draft has half as many."""
_PALETTE_FRAMES = 24
"""The most frames that are sampled to choose a GIF's palette."""


@dataclass(frozen=True)
class FilmWriter:
    """Writes a stretch of a take as an MP4, a GIF or a PNG, using a page that has the take loaded."""

    footage: Footage
    film_reader: FilmReader
    size: Size
    """The size of the whole frame in pixels, including any bars that pad the picture."""
    draft: bool
    reporter: Reporter
    """The progress callback, which is given a `FramesDrawn` after every frame."""

    def write_video(self, file: Path) -> None:
        """Write an MP4 with sound, chapters and subtitles. Scratch files are left beside it."""
        VideoWriter(self.footage, self.film_reader, self.size, draft=self.draft).write(file, self.reporter)

    def write_loop(self, file: Path) -> None:
        """Write a GIF that repeats. Its palette is left beside it.

        The palette comes from a few frames, since ffmpeg would hold every frame in memory to find it from all.
        """
        rate = LOOP_RATE // 2 if self.draft else LOOP_RATE
        times = self.footage.times(rate)
        ffmpeg = find_ffmpeg()
        renderer = FrameRenderer(self.film_reader, Rgb())
        source = encoder.raw_frames(Rgb.name, self.size, rate)
        bars = encoder.bars_filter(self.size)

        palette = file.with_name("palette.png")
        few_frames = renderer.frames(times[:: math.ceil(len(times) / _PALETTE_FRAMES)])
        encoder.run(ffmpeg, [*source, "-vf", f"{bars},palettegen", "-update", "1"], palette, few_frames)

        filters = f"[0]{bars}[frames];[frames][1]paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle"
        frames = self._reported_frames(renderer, times)
        encoder.run(ffmpeg, [*source, "-i", palette, "-lavfi", filters], file, frames)

    def draw_still(self) -> Pixels:
        """Draw the footage's first frame, with any bars, in RGB."""
        (frame,) = self._reported_frames(FrameRenderer(self.film_reader, Rgb()), [self.footage.start])
        across, down = self.size.width - self.size.stage.width, self.size.height - self.size.stage.height
        bars = down // 2, down - down // 2, across // 2, across - across // 2
        return np.asarray(cv2.copyMakeBorder(frame, *bars, cv2.BORDER_CONSTANT, value=encoder.BAR_COLOUR))

    def _reported_frames(self, renderer: FrameRenderer, times: Sequence[float]) -> Iterator[Pixels]:
        """Yield the frame at each time, and report progress after the caller has used each frame."""
        for done, frame in enumerate(renderer.frames(times), 1):
            yield frame
            self.reporter(FramesDrawn(done, len(times)))


def write_png(rgb: Pixels, file: Path) -> None:
    """Write a picture as a PNG. OpenCV makes a somewhat larger file than Pillow does, in a tenth of the time."""
    file.write_bytes(cv2.imencode(".png", cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR))[1].tobytes())
