"""`theater new`: make a play's folder from a script or an idea."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from stage_server.cli import options
from stage_server.cli.options import casting
from stage_server.cli.output import Output
from stage_server.defaults import DEFAULT_LOGS, DEFAULT_MINUTES
from stage_server.limits import DEFAULT_MAX_COST


def command(
    folder: Annotated[Path, Argument(metavar="DIR", help="The play's folder. Nothing in it is written over.")],
    script: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Fountain, text, PDF, Final Draft, Word, HTML, TEI or a chat.",
            show_default="a small starter",
        ),
    ] = None,
    encoding: Annotated[
        str | None, Option(metavar="NAME", help="The script's encoding, such as cp1252.", show_default="detected")
    ] = None,
    idea: Annotated[str | None, Option(metavar="TEXT", help="Have a model write the play. In quotes.")] = None,
    minutes: Annotated[
        float | None,
        Option(metavar="N", help="How long a play from an idea runs.", show_default=f"{DEFAULT_MINUTES:g}"),
    ] = None,
    parts: Annotated[int | None, Option(metavar="N", help="How many speak in it.", show_default="3 or 4")] = None,
    model: Annotated[
        str | None, casting("--model", "NAME", "The playwright. For a script, it writes souls, looks and business.")
    ] = None,
    base_url: options.BaseUrl = None,
    provider: options.Provider = None,
    max_cost: options.MaxCost = DEFAULT_MAX_COST,
    logs: options.Logs = DEFAULT_LOGS,
    as_json: options.AsJson = False,
) -> None:
    """Create a play's folder from a script, an idea or a small example, and print what is in it."""
    from stage_server.cli import new_output

    output = Output(as_json=as_json)
    if all(value is None for value in (idea, minutes, parts, model, base_url, provider)):
        from stage_server.app.new_play import new_play

        new = new_play(folder, script, encoding=encoding)
        new_output.print_import(new, script, output)
        new_output.record_new(folder, new, output)
        new_output.print_next_step(folder, output)
        return

    from stage_server.app.write_play import WritingOptions, plan_writing, write_play
    from stage_server.cli.paid_run_output import print_progress
    from stage_server.cli.signals import run_stoppable

    chosen = WritingOptions(
        folder=folder,
        idea=idea,
        minutes=minutes,
        parts=parts,
        script=script,
        encoding=encoding,
        model=model,
        base_url=base_url,
        provider=provider,
        max_cost=max_cost,
        logs=logs,
    )
    plan = plan_writing(chosen, lambda event: print_progress(event, output))
    imported = plan.imported.summary if plan.imported else None
    if imported:
        new_output.print_import(imported, script, output)
    result = run_stoppable(lambda stop: write_play(plan, stop, output.on_progress))
    raise Exit(new_output.print_writing(result, chosen, imported, output))
