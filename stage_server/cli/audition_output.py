"""What `theater audition` prints."""

from statistics import fmean
from typing import Any

from stage_server.app.run_audition import RunScored
from stage_server.cli.money import calls_and_cost
from stage_server.cli.output import Output
from stage_server.cli.tables import table
from stage_server.progress import Progress


def print_run(event: Progress, name_width: int, output: Output) -> None:
    """Print the score of one finished trial, with its variant's name padded to `name_width`.

    Any other progress event is passed to `output.on_progress`.
    """
    if not isinstance(event, RunScored):
        output.on_progress(event)
        return
    output.record("run", variant=event.variant, **event.figures)
    count = f"{event.done:>{len(str(event.total))}}/{event.total}"
    scored = f"{event.variant:<{name_width}}  {event.trial:<13} {event.score:>4}"
    output.tell(f"{count}  {scored}   {calls_and_cost(event.spent)}")


def print_scores(figures: dict[str, Any], output: Output) -> None:
    """Print a table of scores for each variant of the actor, and verdicts on whether the variants really differ."""
    rows = []
    for name, variant in figures["variants"].items():
        scores = variant["scores"]
        spread = [variant["median"], f"{fmean(scores):.1f}", min(scores), max(scores)] if scores else [""] * 4
        rows.append([name, variant["model"], str(len(scores)), *map(str, spread)])
    output.tell("")
    output.show(table(["Variant", "Model", ">Runs", ">Median", ">Mean", ">Worst", ">Best"], rows))
    for comparison in figures["comparisons"]:
        output.tell(comparison["verdict"], "bold")
