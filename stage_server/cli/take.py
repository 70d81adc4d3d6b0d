"""`theater take` and `theater serve`, which differ only in who fills the seats."""

import math
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Context, Exit, Option

from stage_server.bundled import DEFAULT_PLAY
from stage_server.cli import options
from stage_server.cli.options import USUAL_LOGS, AsJson, Headless, Logs, Port, casting
from stage_server.cli.output import Output


def _positive(value: float | None) -> float | None:
    if value is not None and not 0 < value < math.inf:
        raise BadParameter("it must be a number above 0.")
    return value


def _limit(name: str, about: str, default: bool | str = True) -> Any:
    return Option(name, metavar="N", help=about, callback=_positive, rich_help_panel="Limits", show_default=default)


def command(
    context: Context,
    play: Annotated[str | None, Argument(metavar="[PLAY]", help=options.PLAY_HELP, show_default=DEFAULT_PLAY)] = None,
    cast: options.Cast = None,
    model: options.Models = None,
    base_url: options.BaseUrls = None,
    provider: options.Providers = None,
    understudy: Annotated[list[str] | None, casting("--understudy", "ROLE", "Play this seat by rote.")] = None,
    open_seat: Annotated[
        list[str] | None, casting("--open-seat", "ROLE[=LABEL]", "Leave it for a person or an MCP client.")
    ] = None,
    homes: Annotated[Path | None, casting("--homes", "DIR", "Write a ready Hermes home for each open seat.")] = None,
    prompter: options.Prompter = "cues",
    scene: options.Scenes = None,
    source: Annotated[
        str | None, Option("--from", metavar="TAKE@EVENT", help="Keep a take up to this event, and play on.")
    ] = None,
    count: Annotated[int, Option(metavar="N", min=1, help="Record this many takes, one after another.")] = 1,
    patience: Annotated[float, _limit("--patience", "Seconds to wait for a cue to be taken.")] = 45,
    max_events: Annotated[
        int | None, _limit("--max-events", "Acts in one take.", "500, more for a long script")
    ] = None,
    max_minutes: Annotated[float | None, _limit("--max-minutes", "For one take.", "30, more for a long script")] = None,
    max_cost: Annotated[float, _limit("--max-cost", "Dollars, for the whole command.")] = 5,
    headless: Headless = False,
    host: Annotated[
        str | None, Option(metavar="ADDRESS", help="Listen here too, so that a phone can take a seat.")
    ] = None,
    port: Port = None,
    logs: Logs = USUAL_LOGS,
    as_json: AsJson = False,
) -> None:
    from stage_server.actors.casting import Wishes
    from stage_server.cli.booking import Request, book
    from stage_server.cli.evening import run_evening

    request = Request(
        play=play,
        every_seat_open=context.info_name == "serve",
        wishes=Wishes(cast, model or [], base_url or [], provider or [], understudy or [], open_seat or []),
        homes=homes,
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
