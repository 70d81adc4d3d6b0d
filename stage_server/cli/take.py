"""`theater take` and `theater serve`: perform and record a play. `serve` leaves the seats open for guests."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Exit, Option

from stage_server.bundled import DEFAULT_PLAY
from stage_server.cli import options
from stage_server.cli.options import AsJson, Headless, Logs, Port, casting, limit
from stage_server.cli.output import FAILED, INTERRUPTED, Output
from stage_server.defaults import DEFAULT_LOGS, DEFAULT_PATIENCE
from stage_server.limits import DEFAULT_MAX_COST


def _learning(name: str, metavar: str | None, about: str) -> Any:
    """Declare an option for the "Company" part of `--help`."""
    return Option(name, metavar=metavar, help=about, rich_help_panel="Company", show_default=False)


def command(
    context: Context,
    play: Annotated[str | None, Argument(metavar="PLAY", help=options.PLAY_HELP, show_default=DEFAULT_PLAY)] = None,
    cast: options.Cast = None,
    model: options.Models = None,
    base_url: options.BaseUrls = None,
    provider: options.Providers = None,
    understudy: options.Understudies = None,
    open_seat: Annotated[
        list[str] | None, casting("--open-seat", "ROLE[=LABEL]", "Leave it for a person or an MCP client.")
    ] = None,
    homes: Annotated[Path | None, casting("--homes", "DIR", "Write a ready Hermes home for each open seat.")] = None,
    company: Annotated[str | None, _learning("--company", "NAME", "Actors who remember, and take notes.")] = None,
    note: Annotated[
        list[str] | None, _learning("--note", "ROLE=TEXT", "For this take, and to be written down.")
    ] = None,
    resume: Annotated[
        bool, _learning("--resume", None, "Carry on each actor's conversation from the last take.")
    ] = False,
    prompter: options.PrompterMode = "cues",
    scene: options.Scenes = None,
    source: Annotated[
        str | None, Option("--from", metavar="TAKE@EVENT", help="Keep a take up to this event, and play on.")
    ] = None,
    count: Annotated[int, Option(metavar="N", min=1, help="Record this many takes, one after another.")] = 1,
    patience: options.Patience = DEFAULT_PATIENCE,
    max_events: Annotated[int | None, limit("--max-events", "Acts in one take.", "500, more for a long script")] = None,
    max_minutes: Annotated[float | None, limit("--max-minutes", "For one take.", "30, more for a long script")] = None,
    max_cost: options.MaxCost = DEFAULT_MAX_COST,
    headless: Headless = False,
    host: Annotated[
        str | None, Option(metavar="ADDRESS", help="Listen here too, so that a phone can take a seat.")
    ] = None,
    port: Port = None,
    logs: Logs = DEFAULT_LOGS,
    as_json: AsJson = False,
) -> None:
    """Plan the takes, play them with the stage in the browser, and exit with a status that says how they went."""
    import asyncio
    from contextlib import closing

    from stage_server.app.plan_takes import BatchOptions, BatchPlan, plan_takes
    from stage_server.app.run_takes import run_takes
    from stage_server.cli import parsing
    from stage_server.cli.signals import stop_on_signals
    from stage_server.cli.take_output import TakePrinter
    from stage_server.live.host import TakeHost, host_for_takes
    from stage_server.live.routes import serving
    from stage_server.server.player import player_routes

    output = Output(as_json=as_json)
    chosen = BatchOptions(
        logs=logs,
        cast=parsing.cast_options(cast, model, base_url, provider, understudy, open_seat),
        every_seat_open=context.info_name == "serve",
        homes=homes,
        company=company,
        notes=parsing.notes_by_name(note),
        resume=resume,
        prompter=prompter,
        scenes=parsing.scene_names(scene),
        retake=parsing.retake_point(source),
        count=count,
        patience=patience,
        max_events=max_events,
        max_minutes=max_minutes,
        max_cost=max_cost,
    )

    async def perform(plan: BatchPlan, take_host: TakeHost, printer: TakePrinter) -> int:
        stop = stop_on_signals()
        async with serving(take_host, player_routes(take_host)):
            with closing(printer):
                batch = await run_takes(plan, take_host, stop, printer)
            if batch.ran_out_of_money:
                output.tell(f"The money ran out after {len(batch.takes)} of {count} takes. Raise --max-cost.")
            if batch.was_interrupted:
                return INTERRUPTED
            if not headless and batch.takes[-1].curtain_rose:
                url = take_host.address.url
                output.tell(f"The browser plays it at its own pace, at {url}  Ctrl-C when you have seen it.")
                await stop.wait()
        return 0 if batch.all_finished else FAILED

    with host_for_takes(port, host) as take_host:
        printer = TakePrinter(output, take_host, host, headless=headless)
        raise Exit(asyncio.run(perform(plan_takes(play, chosen, printer), take_host, printer)))
