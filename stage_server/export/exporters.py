"""The table of exporters: for each suffix, what writes the file, which options matter, and the default size.

`theater --help` reads the table, so each writer imports its machinery only when it is called.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from stage_server.export.presentation import CameraName
from stage_server.export.size import Size
from stage_server.progress import Reporter

if TYPE_CHECKING:
    from stage_server.export.browser import Launch
    from stage_server.export.footage import Footage


@dataclass(frozen=True)
class ExportJob:
    """All that an exporter needs to write one file."""

    footage: "Footage"
    file: Path
    """Where to write. It must be in a scratch folder, since other files may be left beside it."""
    reporter: Reporter
    size: Size | None = None
    """The frame's size in pixels, with any bars. None for a file that has no frames, such as subtitles."""
    draft: bool = False
    launch: "Launch | None" = None
    """A browser that has been started early, in case it works."""


@dataclass(frozen=True)
class Exporter:
    """How to export a take as one kind of file: the function that writes it, the options it heeds, and its defaults."""

    write: Callable[[ExportJob], None]
    options: tuple[str, ...] = ()
    """The parameters of `export_take` that it heeds, besides `start` and `end`. One that heeds `at` makes a still."""
    default_size: Size | None = None
    """The frame's size if the user gives none. None for a file that has no frames, such as subtitles."""
    draft_size: Size | None = None
    """The frame's size if the user gives none and asks for a draft, which is a quick export of lower quality."""
    needs_even_size: bool = False
    default_seconds: int | None = None
    """The most seconds of the take to export if the user gives no end. None means to the end of the take."""
    default_camera: CameraName = "auto"


def _write_video(job: ExportJob) -> None:
    from stage_server.export.drawing import open_film_writer

    with open_film_writer(job) as writer:
        writer.write_video(job.file)


def _write_loop(job: ExportJob) -> None:
    from stage_server.export.drawing import open_film_writer

    with open_film_writer(job) as writer:
        writer.write_loop(job.file)


def _write_still(job: ExportJob) -> None:
    from stage_server.export.drawing import open_film_writer

    with open_film_writer(job) as writer:
        still = writer.draw_still()
    from stage_server.export.film_writer import write_png

    write_png(still, job.file)  # while the browser exits


def _write_page(job: ExportJob) -> None:
    from stage_server.export.music import music_for_page
    from stage_server.export.page import PAGE_BYTES, player_page

    music, seconds = job.footage.presentation.music, job.footage.end - job.footage.start
    mp3 = music_for_page(music, seconds, job.file.parent, job.reporter) if isinstance(music, Path) else b""
    written = job.file.write_bytes(player_page(job.footage, mp3).encode())
    if written > PAGE_BYTES:
        job.reporter.warn([f"The page is {written / 1e6:.0f} MB, because its SVG art or its log is so large."])


def _write_srt(job: ExportJob) -> None:
    from stage_server.export.subtitles import srt

    job.file.write_bytes(srt(job.footage).encode())


def _write_vtt(job: ExportJob) -> None:
    from stage_server.export.subtitles import vtt

    job.file.write_bytes(vtt(job.footage).encode())


def _write_transcript(job: ExportJob) -> None:
    from stage_server.analysis.transcript import transcript

    job.file.write_text(transcript(job.footage.take, job.footage.start, job.footage.end), "utf-8")


_PICTURE_OPTIONS = ("view", "art", "camera", "tags")
_FRAME_OPTIONS = ("size", "draft", *_PICTURE_OPTIONS)

EXPORTERS = {
    ".mp4": Exporter(_write_video, ("music", *_FRAME_OPTIONS), Size(1920, 1080), Size(640, 360), needs_even_size=True),
    ".gif": Exporter(_write_loop, _FRAME_OPTIONS, Size(640, 360), Size(384, 216), default_seconds=8),
    ".png": Exporter(
        _write_still, ("at", "title", *_FRAME_OPTIONS), Size(1920, 1080), Size(640, 360), default_camera="wide"
    ),
    ".html": Exporter(_write_page, ("music", *_PICTURE_OPTIONS)),
    ".srt": Exporter(_write_srt),
    ".vtt": Exporter(_write_vtt),
    ".md": Exporter(_write_transcript),
}
"""The exporter for each suffix, which is in lower case."""
