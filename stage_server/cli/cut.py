"""`theater cut`: make a new log from pieces of takes."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from stage_server.cli.options import AsJson, Logs
from stage_server.cli.output import Output
from stage_server.defaults import DEFAULT_LOGS

_PIECES = (
    "TAKE, TAKE@FIRST-LAST, TAKE@SCENE, TAKE@beat:N (or A,B,C@... for a montage), "
    "card:SECONDS:TEXT, title:SECONDS:TEXT, pause:SECONDS, shot:wide, shot:close:PUPPET, shot:auto, "
    "view:stage, view:backstage or credits."
)


def _editing(value: str, about: str) -> Any:
    """Declare an option that edits one line."""
    return Option(metavar=f"TAKE@EVENT={value}", help=f"{about} Repeatable.", rich_help_panel="Edit a line")


def command(
    pieces: Annotated[list[str], Argument(metavar="PIECE", help=_PIECES, show_default=False)],
    file: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The new log, such as film.jsonl.")],
    drop: Annotated[
        list[str] | None, Option(metavar="TAKE@EVENT", help="Leave out an event, or FIRST-LAST. Repeatable.")
    ] = None,
    say: Annotated[list[str] | None, _editing("TEXT", "Reword a line.")] = None,
    emotion: Annotated[list[str] | None, _editing("NAME", "Give a line another emotion.")] = None,
    hold: Annotated[list[str] | None, _editing("SECONDS", "Keep a line on screen for this much longer.")] = None,
    shot: Annotated[list[str] | None, _editing("SHOT", "Show a line wide, close, close:PUPPET or auto.")] = None,
    fit: Annotated[
        str | None, Option(metavar="TIME", help="Shorten it to this length, keeping the story and the best jokes.")
    ] = None,
    logs: Logs = DEFAULT_LOGS,
    as_json: AsJson = False,
) -> None:
    """Make a cut, and print how long it runs, what was dropped, and where a cut that it replaced is kept."""
    from stage_server.app.cut_takes import cut_takes
    from stage_server.durations import format_duration, parse_seconds
    from stage_server.editing.notation import read_edit
    from stage_server.log.finding import WORDS
    from stage_server.pasteable import pasteable_command

    output = Output(as_json=as_json)
    seconds = None if fit is None else parse_seconds(fit, "--fit")
    given = {"say": say, "emotion": emotion, "hold": hold, "shot": shot}
    edits = [read_edit(flag, text) for flag, texts in given.items() for text in texts or []]
    cut = cut_takes(pieces, file, logs=logs, drop=drop or [], edit=edits, fit=seconds, on_progress=output.on_progress)
    if cut.dropped:
        output.tell("To fit, it dropped:")
    for each in cut.dropped:
        output.tell(f"  {' '.join(map(str, each.excerpts))}  {format_duration(each.seconds)}  {each.text}")
    dropped = [
        {"take": each.take, "event_ids": each.event_ids, "seconds": each.seconds, "text": each.text}
        for each in cut.dropped
    ]
    earlier = cut.earlier and str(cut.earlier)
    output.record("cut", log=str(file.absolute()), running_time_s=cut.running_time_s, dropped=dropped, earlier=earlier)
    shown = f"./{file}" if str(file) in WORDS else str(file)
    if cut.earlier:
        put_back = pasteable_command(["cut", str(file.parent / cut.earlier.relative_to(cut.log.parent)), "-o", shown])
        output.tell(f"The cut that was there is kept. To put it back: {put_back}")
    replay = pasteable_command(["replay", shown])
    output.tell(f"Running time {format_duration(cut.running_time_s)}. See it with: {replay}", "bold")
