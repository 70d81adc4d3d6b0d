"""Write an MP4: encode its sound and the segments of its picture side by side, and then join them."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from queue import SimpleQueue

from stage_server.export import encoder, subtitles
from stage_server.export.colour import Pixels, Video
from stage_server.export.film_reader import FilmReader
from stage_server.export.footage import Footage
from stage_server.export.frames import FrameRenderer
from stage_server.export.mp4 import switch_off_subtitles
from stage_server.export.programs import find_ffmpeg
from stage_server.export.progress import FramesDrawn
from stage_server.export.segments import segments, worker_count
from stage_server.export.size import Size
from stage_server.export.soundtrack import write_soundtrack
from stage_server.progress import Reporter
from stage_server.timeline.clips import ShotClip

VIDEO_RATE, DRAFT_RATE = 30, 15
"""Frames a second for a video, and for a draft of one."""
_LOOKS_A_SECOND = 2
"""How closely the film is searched for cutouts to bake beforehand. One that is missed is baked when it is wanted."""


class VideoWriter:
    """Writes a stretch of a take as an MP4 with sound, chapters and subtitles."""

    def __init__(self, footage: Footage, film_reader: FilmReader, size: Size, *, draft: bool) -> None:
        self._footage, self._film_reader, self._size, self._draft = footage, film_reader, size, draft
        self._rate = DRAFT_RATE if draft else VIDEO_RATE
        self._times = footage.times(self._rate)
        self._ffmpeg = find_ffmpeg()
        self._renderer = FrameRenderer(film_reader, Video())
        self._stop = threading.Event()
        self._news: SimpleQueue[Future[None] | None] = SimpleQueue()
        """Each job as it ends, and None for each frame that has been drawn."""

    def write(self, file: Path, reporter: Reporter) -> None:
        """Write the video, and report each frame on this thread. Scratch files are left beside it."""
        shots = self._footage.clips(ShotClip) if self._footage.presentation.camera == "auto" else []
        parts = {
            file.with_name(f"segment-{frames.start}.mp4"): frames
            for frames in segments(self._times, [shot.t for shot in shots])
        }
        self._film_reader.page.bake_ahead(self._footage.times(_LOOKS_A_SECOND))
        sound = file.with_name("sound.m4a")
        jobs = [partial(self._write_sound, sound), *(partial(self._write_segment, *part) for part in parts.items())]
        self._run(jobs, reporter)
        self._join(parts, sound, file)

    def _run(self, jobs: Sequence[Callable[[], None]], reporter: Reporter) -> None:
        """Run the jobs on as many threads as there are cores. If one fails, or the user interrupts, stop them all."""
        pool = ThreadPoolExecutor(worker_count(self._size))
        try:
            for job in jobs:
                pool.submit(job).add_done_callback(self._news.put)
            frames = ended = 0
            while ended < len(jobs):
                if future := self._news.get():
                    future.result()
                    ended += 1
                else:
                    frames += 1
                    reporter(FramesDrawn(frames, len(self._times)))
        except BaseException:
            self._stop.set()
            self._film_reader.page.abandon()
            raise
        finally:
            pool.shutdown(cancel_futures=True)

    def _write_sound(self, file: Path) -> None:
        seconds = len(self._times) / self._rate
        sound = write_soundtrack(self._ffmpeg, self._footage, self._film_reader, seconds, file.parent)
        encoder.run(self._ffmpeg, [*sound.input, *sound.encoding], file, stop=self._stop)

    def _write_segment(self, file: Path, indices: range) -> None:
        def frames() -> Iterator[Pixels]:
            for frame in self._renderer.frames(self._times[indices.start : indices.stop]):
                if self._stop.is_set():
                    raise CancelledError
                yield frame
                self._news.put(None)

        arguments: encoder.Arguments = [
            *encoder.raw_frames(Video.name, self._size, self._rate),
            *("-filter_threads", "1", "-vf", encoder.bars_filter(self._size)),
            *encoder.x264(draft=self._draft),
        ]
        encoder.run(self._ffmpeg, arguments, file, frames(), self._stop)

    def _join(self, parts: dict[Path, range], sound: Path, file: Path) -> None:
        """Put the segments, the sound, the chapters and the subtitles in one file. Only the last are encoded."""
        listing, chapters, words = map(file.with_name, ("segments.txt", "chapters.txt", "words.srt"))
        lines = (f"file {part.name}\nduration {len(frames) / self._rate:.6f}\n" for part, frames in parts.items())
        listing.write_text("".join(lines), "utf-8")
        chapters.write_text(subtitles.chapters(self._footage), "utf-8")
        inputs: encoder.Arguments = ["-f", "concat", "-auto_convert", "0", "-i", listing, "-i", sound]
        inputs += ["-f", "ffmetadata", "-i", chapters]
        streams = ["-map", "0", "-map", "1", "-c:v", "copy", "-c:a", "copy"]
        if srt := subtitles.srt(self._footage):
            words.write_text(srt, "utf-8")
            inputs += ["-f", "srt", "-i", words]
            streams += ["-map", "3", "-c:s", "mov_text"]
        arguments: encoder.Arguments = [
            *inputs,
            *streams,
            *("-map_metadata", "2", "-map_chapters", "2"),
            # Subtitles are sparse, and waiting for the next would make the order of the file depend on timing.
            *("-max_interleave_delta", "0", "-movflags", "+faststart"),
        ]
        encoder.run(self._ffmpeg, arguments, file)
        switch_off_subtitles(file)
