"""`theater export`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from stage_server.cli.options import AsJson, Logs, Take
from stage_server.cli.output import Output
from stage_server.defaults import DEFAULT_LOGS

_PICTURES = ("--size", "--draft", "--view", "--art")
SUFFIXES = {
    ".mp4": _PICTURES,
    ".gif": _PICTURES,
    ".png": ("--at", *_PICTURES),
    ".html": ("--view", "--art"),
    ".srt": (),
    ".vtt": (),
    ".md": (),
}
"""And the options that each heeds, beside `--start` and `--end`."""


def command(
    take: Take,
    file: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help=f"Its suffix says what to make: {' '.join(SUFFIXES)}")
    ],
    start: Annotated[str | None, Option(metavar="TIME", help="From here: seconds, or m:ss.")] = None,
    end: Annotated[str | None, Option(metavar="TIME", help="To here.")] = None,
    at: Annotated[str | None, Option(metavar="TIME", help="The moment for a .png.")] = None,
    size: Annotated[str | None, Option(metavar="WxH", help="Such as 1280x720, 720p or 1080x1080.")] = None,
    draft: Annotated[bool, Option("--draft", help="Small and quick.")] = False,
    view: Annotated[
        Literal["stage", "backstage"] | None, Option(help="Backstage has the log and the models beside the stage.")
    ] = None,
    art: Annotated[Path | None, Option(metavar="DIR", help="Other pictures, named after what they show.")] = None,
    logs: Logs = DEFAULT_LOGS,
    as_json: AsJson = False,
) -> None:
    from stage_server.analysis.transcript import transcript
    from stage_server.cli.progress import progress_bar
    from stage_server.errors import InputError, unknown
    from stage_server.export.art_set import ArtSet
    from stage_server.export.footage import Footage
    from stage_server.export.formats import LOOP_SECONDS, Watcher, export, size_for
    from stage_server.files import replacing
    from stage_server.log.finding import find_take
    from stage_server.log.reader import read_log
    from stage_server.text import clock, read_seconds
    from stage_server.timeline.poster import poster_time

    output, suffix = Output(as_json=as_json), file.suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(f"{file}: {unknown('kind of export', suffix, SUFFIXES)}")
    given = {"--at": at, "--size": size, "--draft": draft, "--view": view, "--art": art}
    idle = [name for name, value in given.items() if value and name not in SUFFIXES[suffix]]
    output.warn([f"{name} means nothing for {suffix}." for name in idle])
    first, last, moment = (
        None if text is None else read_seconds(text, name)
        for name, text in {"--start": start, "--end": end, "--at": at}.items()
    )
    frame = size_for(suffix, size, draft=draft)
    recorded = read_log(find_take(take, logs))
    if file.exists() and file.samefile(recorded.path):
        raise InputError(f"{file}: this is the take itself. Name another file.")
    art_set = ArtSet.of(recorded, None if "--art" in idle else art)
    output.warn(recorded.warnings + art_set.warnings * ("--art" in SUFFIXES[suffix]))

    footage = Footage.of(recorded, art_set, view).between(first or 0, last)
    if suffix == ".png":
        chosen = next((t for t in (moment, first) if t is not None), poster_time(footage.entries, footage.end))
        footage = footage.at(chosen)
    elif suffix == ".gif" and last is None and footage.length > LOOP_SECONDS:
        footage = footage.between(footage.start, footage.start + LOOP_SECONDS)
        output.tell(f"A loop is {LOOP_SECONDS} seconds long unless --end says otherwise.")

    with progress_bar(output, file.name) as progress, replacing(file) as scratch:
        if suffix == ".md":
            scratch.write_text(transcript(recorded, footage.start, footage.end), "utf-8")
        else:
            output.warn(export(footage, scratch, frame, Watcher(output.tell, progress), draft=draft))
    written = file.stat().st_size
    output.record("export", file=str(file.absolute()), start_s=footage.start, end_s=footage.end, bytes=written)
    when = f"at {clock(footage.start)}" if suffix == ".png" else clock(footage.length)
    amount = f"{written / 1e6:.1f} MB" if written > 1e5 else f"{written / 1e3:.0f} kB"
    output.tell(f"Wrote {file} ({', '.join(str(fact) for fact in (when, frame, amount) if fact)}).")
