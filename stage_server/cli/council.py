"""`theater council`: have critics debate a question."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option

from stage_server.cli import options
from stage_server.cli.options import casting
from stage_server.cli.output import Output
from stage_server.defaults import DEFAULT_LOGS
from stage_server.limits import DEFAULT_MAX_COST


def command(
    question: Annotated[str, Argument(metavar="QUESTION", help="In quotes.", show_default=False)],
    takes: Annotated[
        list[str] | None, Argument(metavar="TAKE", help="For the critics to read.", show_default=False)
    ] = None,
    mode: Annotated[
        Literal["premortem", "quick", "medium", "deep", "hybrid"], Option(help="How many critics, and which phases.")
    ] = "medium",
    context: Annotated[Path | None, Option(metavar="FILE", help="More for the critics to read, as text.")] = None,
    model: Annotated[
        str | None, casting("--model", "NAME", "By default the play's council model, or its court's.")
    ] = None,
    base_url: options.BaseUrl = None,
    provider: options.Provider = None,
    play: Annotated[str | None, casting("--play", "PLAY", "The play that names the model, if it is your own.")] = None,
    max_cost: options.MaxCost = DEFAULT_MAX_COST,
    file: options.ReportFile = None,
    logs: options.Logs = DEFAULT_LOGS,
    as_json: options.AsJson = False,
) -> None:
    """Have AI critics debate the question, reading any takes that are named, and print their conclusions."""
    from stage_server.app.run_council import CouncilOptions, plan_council, run_council
    from stage_server.cli.council_output import print_findings
    from stage_server.cli.paid_run_output import print_ending, print_progress
    from stage_server.cli.signals import run_stoppable

    output = Output(as_json=as_json)
    chosen = CouncilOptions(
        question=question,
        takes=takes or [],
        mode=mode,
        context=context,
        model=model,
        base_url=base_url,
        provider=provider,
        play=play,
        max_cost=max_cost,
        report=file,
        logs=logs,
    )
    plan = plan_council(chosen, lambda event: print_progress(event, output))
    result = run_stoppable(lambda stop: run_council(plan, stop, output.on_progress))
    print_findings(result.figures, output)
    raise Exit(print_ending("council", result, output, can_resume=False))
