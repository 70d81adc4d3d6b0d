"""`theater export`: make a take into a video, a picture, a web page, subtitles or a transcript."""

import re
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from stage_server.cli.options import AsJson, Logs, Take
from stage_server.cli.output import Output
from stage_server.defaults import DEFAULT_LOGS
from stage_server.export.exporters import EXPORTERS
from stage_server.export.size import Size


def command(
    take: Take,
    file: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help=f"Its suffix says what to make: {' '.join(EXPORTERS)}")
    ],
    start: Annotated[str | None, Option(metavar="TIME", help="From here: seconds, or m:ss.")] = None,
    end: Annotated[str | None, Option(metavar="TIME", help="To here.")] = None,
    at: Annotated[
        str | None, Option(metavar="TIME", help="The moment for a .png, or a line's id, such as '#192'.")
    ] = None,
    size: Annotated[str | None, Option(metavar="WxH", help="Such as 1280x720, 720p, or 1080x1920 for a phone.")] = None,
    draft: Annotated[bool, Option("--draft", help="Small and quick.")] = False,
    view: Annotated[
        Literal["stage", "backstage"] | None, Option(help="Backstage has the log and the models beside the stage.")
    ] = None,
    art: Annotated[Path | None, Option(metavar="DIR", help="Other pictures, named after what they show.")] = None,
    camera: Annotated[
        Literal["auto", "wide"] | None, Option(help="Cut from shot to shot, or stay back. A .png is wide by default.")
    ] = None,
    tags: Annotated[Literal["on", "off"], Option(help="Whether the picture says who plays each speaker.")] = "on",
    title: Annotated[str | None, Option(metavar="TEXT", help="Words over a .png, which make it a thumbnail.")] = None,
    music: Annotated[
        str | None, Option(metavar="FILE|off", help="Your own music in place of the band, or none.")
    ] = None,
    logs: Logs = DEFAULT_LOGS,
    as_json: AsJson = False,
) -> None:
    """Export a take, showing its progress, and say what was written."""
    from stage_server.app.export_take import export_take
    from stage_server.cli.progress_bar import progress_bar
    from stage_server.durations import format_duration

    output = Output(as_json=as_json)
    with progress_bar(output, file.name) as on_progress:
        result = export_take(
            take,
            file,
            logs=logs,
            start=_read_time(start, "--start"),
            end=_read_time(end, "--end"),
            at=at.strip() if at and at.strip().startswith("#") else _read_time(at, "--at"),
            size=read_size(size) if size else None,
            draft=draft,
            view=view,
            art=art,
            camera=camera,
            tags=tags == "on",
            title=title,
            music=music,
            on_progress=on_progress,
        )
    output.record("export", file=str(result.file), start_s=result.start_s, end_s=result.end_s, bytes=result.bytes)
    length = result.end_s - result.start_s
    facts = [format_duration(length) if length else f"at {format_duration(result.start_s)}"]
    if result.size:
        facts.append(str(Size(*result.size)))
    facts.append(f"{result.bytes / 1e6:.1f} MB" if result.bytes > 1e5 else f"{result.bytes / 1e3:.0f} kB")
    output.tell(f"Wrote {file} ({', '.join(facts)}).")


def _read_time(text: str | None, flag: str) -> float | None:
    """The seconds that an option's text stands for, or None if the option was not given."""
    from stage_server.durations import parse_seconds

    return None if text is None else parse_seconds(text, flag)


def read_size(text: str) -> tuple[int, int]:
    """Parse `--size` into a width and height in pixels. For `720p`, or a width alone, the shape is 16:9."""
    from stage_server.errors import InputError

    match = re.fullmatch(r"([0-9]{1,5})(?:\s*[x:\u00d7]\s*([0-9]{1,5})|(p))?", text.strip().lower())
    if not match:
        raise InputError(f"{text!r} is not a size. Write it as 1280x720, 720p or 1280.", field="size")
    first, second, ends_in_p = match.groups()
    if second:
        return int(first), int(second)
    size = Size.of_height(int(first)) if ends_in_p else Size.of_width(int(first))
    return size.width, size.height
