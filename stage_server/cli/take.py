"""`theater take` and `theater serve`, which differ only in who fills the seats."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Exit, Option

from stage_server.bundled import DEFAULT_PLAY
from stage_server.cli import options
from stage_server.cli.options import DEFAULT_LOGS, AsJson, Headless, Logs, Port, casting, limit
from stage_server.cli.output import Output
from stage_server.limits import DEFAULT_MAX_COST


def _learning(name: str, metavar: str | None, about: str) -> Any:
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
    patience: options.Patience = 45,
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
    from stage_server.agents.casting import CastOptions
    from stage_server.app.plan_takes import Request, book
    from stage_server.app.run_takes import run_evening

    request = Request(
        play=play,
        every_seat_open=context.info_name == "serve",
        wishes=CastOptions(cast, model or [], base_url or [], provider or [], understudy or [], open_seat or []),
        homes=homes,
        company=company,
        notes=note or [],
        resume=resume,
        prompter=prompter,
        scenes=scene or [],
        source=source,
        count=count,
        patience=patience,
        max_events=max_events,
        max_minutes=max_minutes,
        max_cost=max_cost,
        headless=headless,
        host=host,
        port=port,
        logs=logs,
    )
    output = Output(as_json=as_json)
    raise Exit(run_evening(book(request, output), output))
