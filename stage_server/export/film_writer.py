"""Write the exports that have frames: an MP4 video, a looping GIF and a PNG still."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from stage_server.export import encoder, subtitles
from stage_server.export.colour import Pixels, Rgb, Video
from stage_server.export.dependencies import find_ffmpeg
from stage_server.export.film_tab import FilmTab
from stage_server.export.footage import Footage
from stage_server.export.frames import FrameRenderer
from stage_server.export.progress import FramesDrawn
from stage_server.export.size import Size
from stage_server.export.soundtrack import write_soundtrack
from stage_server.progress import Reporter

VIDEO_RATE, DRAFT_RATE, LOOP_RATE = 30, 15, 20
"""Frames a second for a video, a draft of a video, and a GIF. A draft of a GIF has half of `LOOP_RATE`."""
_PALETTE_FRAMES = 24
"""The most frames that are sampled to choose a GIF's palette."""


@dataclass(frozen=True)
class FilmWriter:
    """Writes a stretch of a take as an MP4, a GIF or a PNG, using a browser tab that has the take loaded."""

    footage: Footage
    film_tab: FilmTab
    size: Size
    """The size of the whole frame in pixels, including any bars that pad the 16:9 picture."""
    draft: bool
    reporter: Reporter
    """The progress callback, which is given a `FramesDrawn` after every frame."""

    def write_video(self, file: Path) -> None:
        """Write an MP4 with sound, chapters and subtitles. Scratch files are left beside it."""
        rate = DRAFT_RATE if self.draft else VIDEO_RATE
        times = self.footage.times(rate)
        ffmpeg = find_ffmpeg()

        sound = write_soundtrack(ffmpeg, self.footage, self.film_tab, len(times) / rate, file.parent)
        chapters = file.with_name("chapters.txt")
        chapters.write_text(subtitles.chapters(self.footage), "utf-8")
        subtitle_arguments: encoder.Arguments = []
        if srt := subtitles.srt(self.footage):
            words = file.with_name("words.srt")
            words.write_text(srt, "utf-8")
            subtitle_arguments = ["-f", "srt", "-i", words, "-map", "0", "-map", "1", "-map", "3", "-c:s", "mov_text"]

        arguments: encoder.Arguments = [
            *encoder.raw_frames(Video.name, self.size, rate),
            *sound.input,
            *("-f", "ffmetadata", "-i", chapters),
            *subtitle_arguments,
            *("-map_metadata", "2", "-map_chapters", "2", "-vf", encoder.bars_filter(self.size)),
            *encoder.x264(draft=self.draft),
            *sound.encoding,
            # Subtitles are sparse, and waiting for the next would make the order of the file depend on timing.
            *("-max_interleave_delta", "0", "-movflags", "+faststart"),
        ]
        frames = self._reported_frames(FrameRenderer(self.film_tab, Video()), times, rate)
        encoder.run(ffmpeg, arguments, file, frames)

    def write_loop(self, file: Path) -> None:
        """Write a GIF that repeats. Its palette is left beside it.

        The palette comes from a few frames, since ffmpeg would hold every frame in memory to find it from all.
        """
        rate = LOOP_RATE // 2 if self.draft else LOOP_RATE
        times = self.footage.times(rate)
        ffmpeg = find_ffmpeg()
        renderer = FrameRenderer(self.film_tab, Rgb())
        source = encoder.raw_frames(Rgb.name, self.size, rate)
        bars = encoder.bars_filter(self.size)

        palette = file.with_name("palette.png")
        few_frames = renderer.frames(times[:: math.ceil(len(times) / _PALETTE_FRAMES)])
        encoder.run(ffmpeg, [*source, "-vf", f"{bars},palettegen", "-update", "1"], palette, few_frames)

        filters = f"[0]{bars}[frames];[frames][1]paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle"
        frames = self._reported_frames(renderer, times, rate)
        encoder.run(ffmpeg, [*source, "-i", palette, "-lavfi", filters], file, frames)

    def write_still(self, file: Path) -> None:
        """Write the footage's first frame as a PNG."""
        (frame,) = self._reported_frames(FrameRenderer(self.film_tab, Rgb()), [self.footage.start], rate=1)
        still = Image.new("RGB", (self.size.width, self.size.height), encoder.BAR_COLOUR)
        left = (still.width - self.size.stage.width) // 2
        top = (still.height - self.size.stage.height) // 2
        still.paste(Image.fromarray(frame), (left, top))
        still.save(file, "PNG")

    def _reported_frames(self, renderer: FrameRenderer, times: Sequence[float], rate: int) -> Iterator[Pixels]:
        """Yield the frame at each time, and report progress after the caller has used each frame."""
        for done, frame in enumerate(renderer.frames(times, rate), 1):
            yield frame
            self.reporter(FramesDrawn(done, len(times)))
