"""`theater audition`."""

from typing import Annotated

from typer import Argument, Exit, Option

from stage_server.bundled import DEFAULT_PLAY
from stage_server.cli import options
from stage_server.cli.output import Output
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
    patience: options.Patience = 45,
    max_cost: options.MaxCost = DEFAULT_MAX_COST,
    file: options.ReportFile = None,
    logs: options.Logs = options.DEFAULT_LOGS,
    as_json: options.AsJson = False,
) -> None:
    from stage_server.agents.casting import CastOptions
    from stage_server.app.paid_run import dated, report_file
    from stage_server.app.run_audition import book_audition, hold_audition
    from stage_server.log.events import Settings

    output, wishes = Output(as_json=as_json), CastOptions(cast, model or [], base_url or [], provider or [])
    settings = Settings(prompter=prompter, patience=patience)
    audition = book_audition(role, play, variant or [], repeat, wishes, settings, logs, output)
    raise Exit(hold_audition(audition, max_cost, report_file(file or dated(logs / "auditions", audition.role)), output))
