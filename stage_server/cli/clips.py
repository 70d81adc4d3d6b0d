"""`theater clips`: list the passages of a take that would make the best short films."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from stage_server.cli.options import AsJson, Logs, Take
from stage_server.cli.output import Output
from stage_server.defaults import DEFAULT_LOGS

if TYPE_CHECKING:
    from stage_server.editing.passages import Passage


def command(
    take: Take = "latest",
    length: Annotated[str, Option(metavar="TIME", help="The longest that a cut of one passage may run.")] = "0:45",
    count: Annotated[int, Option(metavar="N", help="The most passages to list.")] = 5,
    logs: Logs = DEFAULT_LOGS,
    as_json: AsJson = False,
) -> None:
    """Print a take's best passages, each as pieces for `theater cut`, with its first and last lines."""
    from stage_server.app.find_passages import find_passages
    from stage_server.durations import format_duration, parse_seconds
    from stage_server.editing.notation import cut_arguments
    from stage_server.pasteable import pasteable_command

    output = Output(as_json=as_json)
    seconds = parse_seconds(length, "--length")
    found = find_passages(take, length=seconds, count=count, logs=logs, on_progress=output.on_progress)
    for passage in found.passages:
        output.record("passage", log=str(found.log), **passage.as_json())
        if not as_json:
            _tell(output, passage)
    if found.passages:
        best = pasteable_command(
            cut_arguments([str(each) for each in found.passages[0].excerpts], logs, Path("clip.jsonl"))
        )
        output.tell(f"To cut the first: {best}", "bold")
    else:
        output.tell(f"No passage of {take} stands alone within {format_duration(seconds)}. Try a longer --length.")


def _tell(output: Output, passage: "Passage") -> None:
    """Print a passage's pieces and figures, and under them how it starts and ends."""
    from stage_server.durations import format_duration
    from stage_server.text import counted, shorten

    counts = {"heckle": passage.heckles, "reaction": passage.reactions}
    facts = [f"runs {format_duration(passage.running_time_s)}", f"from {format_duration(passage.start_s)}"]
    facts += [counted(number, noun) for noun, number in counts.items() if number]
    output.tell(f"{shlex.join(map(str, passage.excerpts))}  {', '.join(facts)}", "bold")
    for line in dict.fromkeys((passage.first_line, passage.last_line)):
        output.tell(f"  {shorten(line, max(output.width - 2, 20))}")
    output.tell("")
