"""What `theater audition` prints."""

import math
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
    if reasons := event.figures["why_incomplete"]:
        output.tell(f"{'':{len(count)}}  Not completed. {' '.join(reasons)}", "dim")


def print_scores(figures: dict[str, Any], output: Output) -> None:
    """Print a table of the variants of the actor, the best first, and verdicts on whether they really differ."""
    ranks = [variant["rank"] for variant in figures["variants"].values()]
    rows = []
    for name, variant in sorted(figures["variants"].items(), key=lambda named: named[1]["rank"] or math.inf):
        scores, rank, left = variant["scores"], variant["rank"], variant["runs_left"]
        place = "unfinished"
        if rank:
            place = f"{rank} (tied)" if ranks.count(rank) > 1 else str(rank)
        played = f"{len(scores)} of {len(scores) + left}" if left else len(scores)
        completed = sum(run["signature"]["completed"] for run in variant["runs"])
        spread = [f"{variant['mean']:.1f}", min(scores), max(scores)] if scores else [""] * 3
        rows.append([name, variant["model"], *map(str, [played, completed, *spread]), place])
    output.tell("")
    output.show(table(["Variant", "Model", ">Runs", ">Completed", ">Mean", ">Worst", ">Best", "Rank"], rows))
    for comparison in figures["comparisons"]:
        if all(figures["variants"][name]["rank"] for name in comparison["variants"]):
            output.tell(comparison["verdict"], "bold")
    if None in ranks:
        output.tell("A variant is ranked and compared once it has played all its runs.")
