"""`theater audition`: compare models, souls or skills for one role, by scoring each on the same short trials."""

from typing import Annotated

from typer import Argument, Exit, Option

from stage_server.bundled import DEFAULT_PLAY
from stage_server.cli import options
from stage_server.cli.output import Output
from stage_server.defaults import DEFAULT_LOGS, DEFAULT_PATIENCE
from stage_server.limits import DEFAULT_MAX_COST

_VARIANT = "NAME=model:SLUG,soul:FILE,skills:DIR, each part optional. Repeatable."


def command(
    role: Annotated[str, Argument(metavar="ROLE", help="Such as bottom.", show_default=False)],
    play: options.Play = DEFAULT_PLAY,
    variant: Annotated[
        list[str] | None, Option(metavar="NAME=SPEC", help=_VARIANT, show_default="with and without stagecraft")
    ] = None,
    repeat: Annotated[int, Option(metavar="N", min=1, max=50, help="Runs of each of the nine trials.")] = 5,
    cast: options.Cast = None,
    model: options.Models = None,
    base_url: options.BaseUrls = None,
    provider: options.Providers = None,
    prompter: options.PrompterMode = "cues",
    patience: options.Patience = DEFAULT_PATIENCE,
    max_cost: options.MaxCost = DEFAULT_MAX_COST,
    file: options.ReportFile = None,
    logs: options.Logs = DEFAULT_LOGS,
    as_json: options.AsJson = False,
) -> None:
    """Plan an audition, play it, and print its scores."""
    from stage_server.app.run_audition import AuditionOptions, plan_audition, run_audition
    from stage_server.cli.audition_output import print_run, print_scores
    from stage_server.cli.paid_run_output import print_ending, print_progress
    from stage_server.cli.parsing import cast_options, variant_options
    from stage_server.cli.signals import run_stoppable

    output = Output(as_json=as_json)
    chosen = AuditionOptions(
        role=role,
        play=play,
        variants=[variant_options(text) for text in variant or []],
        repeat=repeat,
        cast=cast_options(cast, model, base_url, provider),
        prompter=prompter,
        patience=patience,
        max_cost=max_cost,
        report=file,
        logs=logs,
    )
    plan = plan_audition(chosen, lambda event: print_progress(event, output))
    name_width = max(len(candidate.variant.name) for candidate in plan.audition.candidates)
    result = run_stoppable(lambda stop: run_audition(plan, stop, lambda event: print_run(event, name_width, output)))
    if result.report:
        print_scores(result.figures, output)
    raise Exit(print_ending("audition", result, output, can_resume=True))
