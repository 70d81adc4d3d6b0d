"""`theater cut`."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from stage_server.cli.export import SUFFIXES
from stage_server.cli.options import DEFAULT_LOGS, AsJson, Logs
from stage_server.cli.output import Output

_PIECES = (
    "TAKE, TAKE@FIRST-LAST, TAKE@SCENE, TAKE@beat:N (or A,B,C@... for a montage), "
    "card:SECONDS:TEXT, pause:SECONDS, view:stage, view:backstage or credits."
)


def command(
    pieces: Annotated[list[str], Argument(metavar="PIECE", help=_PIECES, show_default=False)],
    file: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The new log, such as film.jsonl.")],
    drop: Annotated[
        list[str] | None, Option(metavar="TAKE@EVENT", help="Leave out an event, or FIRST-LAST. Repeatable.")
    ] = None,
    fit: Annotated[
        str | None, Option(metavar="TIME", help="Drop the most faithful exchanges until it is this short.")
    ] = None,
    logs: Logs = DEFAULT_LOGS,
    as_json: AsJson = False,
) -> None:
    from stage_server.editing.cut import make_cut
    from stage_server.editing.sources import Sources
    from stage_server.errors import InputError
    from stage_server.text import clock

    output = Output(as_json=as_json)
    if file.suffix.lower() in SUFFIXES:
        raise InputError(f"{file}: a cut is a log. Cut to {file.with_suffix('.jsonl')}, and export that.")
    cut = make_cut(file.stem, pieces, drop or [], fit, Sources(logs))
    output.warn(cut.take.warnings)
    cut.save(file)
    if cut.dropped:
        output.tell(f"To fit, it dropped {len(cut.dropped)} of the exchanges:")
    for each in cut.dropped:
        output.tell(f"  {' '.join(each.pieces)}  {clock(each.seconds)}  {each.text}")
    dropped = [
        {"take": each.take, "event_ids": each.event_ids, "seconds": each.seconds, "text": each.text}
        for each in cut.dropped
    ]
    output.record("cut", log=str(file.absolute()), running_time_s=cut.running_time, dropped=dropped)
    output.tell(f"Running time {clock(cut.running_time)}. See it with: theater replay {shlex.quote(str(file))}", "bold")
