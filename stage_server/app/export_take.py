"""Export a take as a file: a video, a GIF, a still picture, a web page, subtitles or a transcript."""

import math
import os
from contextlib import nullcontext
from dataclasses import dataclass, replace
from numbers import Integral, Real
from pathlib import Path
from typing import get_args

from stage_server.app.read_take import read_take
from stage_server.defaults import DEFAULT_LOGS
from stage_server.errors import InputError, unknown
from stage_server.export.art_set import ArtSet
from stage_server.export.browser import start_browser_early
from stage_server.export.exporters import EXPORTERS, Exporter, ExportJob
from stage_server.export.file_kinds import KINDS, check_is_not_art
from stage_server.export.footage import Footage
from stage_server.export.music import read_music_option
from stage_server.export.presentation import CameraName, Presentation
from stage_server.export.size import LONGEST_SIDE, SHORTEST_SIDE, Size
from stage_server.files import replacing
from stage_server.limits import TITLE_CHARACTERS
from stage_server.log.events import ViewName
from stage_server.log.take import Take
from stage_server.messages import Message
from stage_server.progress import OnProgress, Progress, Remark, Reporter, check_callback
from stage_server.text import printable, with_line_breaks
from stage_server.timeline.poster import poster_time


@dataclass(frozen=True)
class ExportResult:
    """The file that `export_take` wrote."""

    file: Path
    """The absolute path of the exported file."""
    start_s: float
    """Where in the take the export starts, in seconds."""
    end_s: float
    """Where in the take the export ends, in seconds. For a still picture, this equals `start_s`."""
    bytes: int
    size: tuple[int, int] | None
    """The export's width and height in pixels, or None for a file that has no frames, such as subtitles."""
    warnings: list[str]
    """The problems that did not stop the export. Each was also sent to `on_progress` as a `Remark`."""


def export_take(
    take: str | os.PathLike[str] | Take,
    to: str | os.PathLike[str],
    *,
    logs: str | os.PathLike[str] = DEFAULT_LOGS,
    start: float | None = None,
    end: float | None = None,
    at: float | str | None = None,
    size: tuple[int, int] | None = None,
    draft: bool = False,
    view: ViewName | None = None,
    art: str | os.PathLike[str] | None = None,
    camera: CameraName | None = None,
    tags: bool = True,
    title: str | None = None,
    music: str | os.PathLike[str] | None = None,
    on_progress: OnProgress | None = None,
) -> ExportResult:
    """Write a take to a file, whole or not at all. The suffix says what to make: .mp4 .gif .png .html .srt .vtt .md

    It returns when the file is written, and may be called from any thread or inside a running event loop. The first
    .mp4, .gif or .png installs the libraries and the browser that it needs in the user's cache, if they are missing.
    An option that means nothing for the suffix gets a warning.

    Args:
        take: A `Take`, a log's path, a take's id, "latest" or "sample".
        to: The file to write. One that is already there is replaced only if it is the same kind of export.
        logs: The folder in which an id or "latest" is looked for.
        start: Where in the take to start, in seconds.
        end: Where to end. By default that is the end of the take, or for a .gif 8 seconds after `start`.
        at: The moment for a .png: seconds, or an event's id, as in "#192", for the frame in which its line is whole.
            By default that is `start`, or without one a short line with a full stage.
        size: The width and height in pixels. The picture is framed for the shape, from 9:21 to 16:9.
        draft: Make it small and quick.
        view: "stage", or "backstage" for the log and the models beside the stage. By default it follows the take.
        art: A folder of other pictures, named after what they show, or another play's folder.
        camera: "auto" cuts from shot to shot, and "wide" stays back. The default is "auto", but for a .png it is
            "wide" unless a cut has chosen the shot.
        tags: Whether the picture says who plays each speaker. Credits always do.
        title: Words to lay over a .png, which make it a thumbnail.
        music: A sound file to play in place of the theatre's band, or "off" for no music.
        on_progress: Is called with each `Remark` and `FramesDrawn`, on the caller's thread.

    Raises:
        InputError: The take, the file or an option cannot be used. For an option, `field` names it.
        TheaterError: The browser, ffmpeg or an installation failed.
    """
    check_callback(on_progress)
    warnings: list[str] = []

    def keep_warnings(event: Progress) -> None:
        if isinstance(event, Remark) and event.level == "warning":
            warnings.append(event.text)
        if on_progress:
            on_progress(event)

    reporter = Reporter(keep_warnings)
    file = Path(to)
    suffix = file.suffix.lower()
    if suffix not in EXPORTERS:
        raise InputError(f"{file}: {unknown('kind of export', suffix, EXPORTERS)}")
    exporter = EXPORTERS[suffix]

    given = {"at": at, "size": size, "draft": draft or None, "view": view, "art": art}
    given |= {"camera": camera, "tags": None if tags else "off", "title": title, "music": music}
    unheeded = [field for field, value in given.items() if value is not None and field not in exporter.options]
    reporter.warn(Message("", advice=f"{{{field}}} means nothing for {suffix}.") for field in unheeded)
    start = _checked_time(start, "start")
    end = _checked_time(end, "end")
    moment = at if isinstance(at, str) and at.startswith("#") else _checked_time(at, "at")
    presentation = _presentation(exporter, camera, tags, title, music)
    frame_size = _frame_size(exporter, size, draft=draft)
    if view is not None and view not in get_args(ViewName):
        raise InputError(unknown("view", str(view), get_args(ViewName)), field="view")

    with start_browser_early() if frame_size else nullcontext() as launch:
        if not isinstance(take, Take):
            take = read_take(take, logs=logs)
        if file.exists() and take.path.exists() and file.samefile(take.path):
            raise InputError(f"{file}: this is the take itself. Name another file.")
        if file.exists() and isinstance(presentation.music, Path) and file.samefile(presentation.music):
            raise InputError(f"{file}: this is the music itself. Name another file.")
        has_pictures = "art" in exporter.options
        art_set = ArtSet.of(take, Path(art) if has_pictures and art is not None else None)
        check_is_not_art(file, art_set.files.values())
        reporter.warn(take.warnings)
        if has_pictures:
            reporter.warn(art_set.warnings)

        whole = replace(Footage.of(take, art_set, view), presentation=presentation)
        footage = _part_to_export(whole, exporter, start, end, moment, reporter)
        if camera is None and footage.has_forced_shot():
            footage = replace(footage, presentation=replace(presentation, camera="auto"))
        with replacing(file, KINDS[suffix]) as scratch:
            exporter.write(ExportJob(footage, scratch, reporter, frame_size, draft, launch))
    return ExportResult(
        file=file.absolute(),
        start_s=footage.start,
        end_s=footage.end,
        bytes=file.stat().st_size,
        size=(frame_size.width, frame_size.height) if frame_size else None,
        warnings=warnings,
    )


def _checked_time(seconds: object, field: str) -> float | None:
    """Return `seconds` as a float, or None for None. Raises InputError, naming `field`, unless finite and 0 or more."""
    if seconds is None:
        return None
    if not (isinstance(seconds, Real) and 0 <= float(seconds) < math.inf):
        raise InputError(f"{seconds!r:.60} is not a time. Give a number of seconds, from 0 up.", field=field)
    return float(seconds)


def _presentation(
    exporter: Exporter, camera: CameraName | None, tags: object, title: object, music: object
) -> Presentation:
    """Check the options that say how the export looks and sounds, and keep those that the exporter heeds."""
    if camera is not None and camera not in get_args(CameraName):
        raise InputError(unknown("camera", str(camera), get_args(CameraName)), field="camera")
    if not isinstance(tags, bool):
        raise InputError(f"it should be True or False, and {tags!r:.60} is neither.", field="tags")
    chosen = Presentation(camera or exporter.default_camera, tags)
    if title is not None and "title" in exporter.options:
        words = printable(with_line_breaks(title)).strip() if isinstance(title, str) else ""
        if not 0 < len(words) <= TITLE_CHARACTERS:
            raise InputError(f"it should be 1 to {TITLE_CHARACTERS} characters of text.", field="title")
        chosen = replace(chosen, title=words)
    if music is not None and "music" in exporter.options:
        chosen = replace(chosen, music=read_music_option(music))
    return chosen


def _frame_size(exporter: Exporter, asked: object, *, draft: bool) -> Size | None:
    """The size in pixels that was asked for, or else the exporter's default. None for a file that has no frames.

    Raises InputError if the size is malformed or out of range, or is odd where the format needs it even.
    """
    if asked is None:
        return exporter.draft_size if draft else exporter.default_size
    match asked:
        case (Integral() as width, Integral() as height):
            size = Size(int(width), int(height))
        case _:
            raise InputError(f"{asked!r:.60} is not a size. Give two whole numbers, such as (1280, 720).", field="size")
    if not all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in (size.width, size.height)):
        limits = f"Each side may be {SHORTEST_SIDE} to {LONGEST_SIDE} pixels."
        raise InputError(f"{size} is out of range. {limits}", field="size")
    if exporter.needs_even_size and (size.width % 2 or size.height % 2):
        even = Size(size.width // 2 * 2, size.height // 2 * 2)
        raise InputError(f"H.264 needs an even width and height. Try {even}.", field="size")
    return size if "size" in exporter.options else None


def _part_to_export(
    whole: Footage,
    exporter: Exporter,
    start: float | None,
    end: float | None,
    at: float | str | None,
    reporter: Reporter,
) -> Footage:
    """Narrow a whole take to the stretch that was asked for, or for a still to one moment."""
    footage = whole.between(start or 0, end)
    if "at" in exporter.options:
        if at is None:
            at = poster_time(footage.entries, footage.end) if start is None else start
        return footage.at(footage.time_of_event(at) if isinstance(at, str) else at)
    longest = exporter.default_seconds
    if longest and end is None and footage.length > longest:
        reporter.info(f"A loop is {longest} seconds long", advice="unless {end} says otherwise.")
        return footage.between(footage.start, footage.start + longest)
    return footage
