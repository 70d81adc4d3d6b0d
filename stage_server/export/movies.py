"""The exports that need a browser: a video, a loop and a still."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from stage_server.export import encoder, subtitles
from stage_server.export.colour import Pixels, Rgb, Video
from stage_server.export.film_tab import FilmTab
from stage_server.export.footage import Footage
from stage_server.export.frames import FrameRenderer
from stage_server.export.size import Size

VIDEO_RATE, DRAFT_RATE, LOOP_RATE = 30, 15, 20
_SAMPLE_RATE = 48_000
_SOUND_SECONDS = 10
_PALETTE_FRAMES = 24


@dataclass(frozen=True)
class Shoot:
    footage: Footage
    studio: FilmTab
    size: Size
    draft: bool = False
    progress: Callable[[int, int], None] = lambda done, total: None
    """Told of every frame."""

    def video(self, ffmpeg: str, output: Path) -> None:
        """Other files are left beside the output."""
        rate, scratch = DRAFT_RATE if self.draft else VIDEO_RATE, output.parent
        times = self.footage.times(rate)
        sound, chapters, words = scratch / "sound.raw", scratch / "chapters.txt", scratch / "words.srt"
        self._record(sound, len(times), rate)
        chapters.write_text(subtitles.chapters(self.footage), "utf-8")
        spoken = bool(words.write_text(subtitles.srt(self.footage), "utf-8"))
        arguments: encoder.Arguments = [
            *encoder.raw_frames(Video.name, self.size, rate),
            *("-f", "f32le", "-ar", str(_SAMPLE_RATE), "-ac", "1", "-i", sound),
            *("-f", "ffmetadata", "-i", chapters),
            *(("-f", "srt", "-i", words, "-map", "0", "-map", "1", "-map", "3", "-c:s", "mov_text") if spoken else ()),
            *("-map_metadata", "2", "-map_chapters", "2", "-vf", encoder.bars(self.size)),
            *encoder.x264(draft=self.draft),
            *("-af", "pan=stereo|c0=c0|c1=c0", "-c:a", "aac", "-aac_coder", "fast", "-b:a", "128k"),
            # Subtitles are sparse, and waiting for the next would make the order of the file depend on timing.
            *("-max_interleave_delta", "0", "-movflags", "+faststart"),
        ]
        encoder.run(ffmpeg, arguments, output, self._frames(FrameRenderer(self.studio, Video()), times, rate))

    def loop(self, ffmpeg: str, output: Path) -> None:
        """The palette comes from a few frames, since ffmpeg would hold every frame in memory to find it from all."""
        rate = LOOP_RATE // 2 if self.draft else LOOP_RATE
        times, renderer, palette = (
            self.footage.times(rate),
            FrameRenderer(self.studio, Rgb()),
            output.with_name("palette.png"),
        )
        source, bars = encoder.raw_frames(Rgb.name, self.size, rate), encoder.bars(self.size)
        sample = renderer.frames(times[:: -(-len(times) // _PALETTE_FRAMES)])
        encoder.run(ffmpeg, [*source, "-vf", f"{bars},palettegen", "-update", "1"], palette, sample)
        mapping = f"[0]{bars}[frames];[frames][1]paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle"
        encoder.run(ffmpeg, [*source, "-i", palette, "-lavfi", mapping], output, self._frames(renderer, times, rate))

    def still(self, output: Path) -> None:
        (frame,) = FrameRenderer(self.studio, Rgb()).frames([self.footage.start])
        stage, picture = self.size.stage, Image.new("RGB", (self.size.width, self.size.height), encoder.BARS)
        picture.paste(
            Image.fromarray(frame), ((picture.width - stage.width) // 2, (picture.height - stage.height) // 2)
        )
        picture.save(output, "PNG")

    def _frames(self, renderer: FrameRenderer, times: Sequence[float], rate: int) -> Iterator[Pixels]:
        for done, frame in enumerate(renderer.frames(times, rate), 1):
            yield frame
            self.progress(done, len(times))

    def _record(self, path: Path, frames: int, rate: int) -> None:
        """Exactly as long as the frames."""
        start, step = self.footage.start, _SOUND_SECONDS * rate
        with path.open("wb") as file:
            for first in range(0, frames, step):
                file.write(self.studio.sound(start + first / rate, start + min(first + step, frames) / rate))
