"""`theater contest`."""

from typing import Annotated

from typer import Exit, Option

from stage_server.bundled import DEFAULT_PLAY
from stage_server.cli import options
from stage_server.cli.output import Output
from stage_server.limits import DEFAULT_MAX_COST

_COMPANY = "A rival, and what is added to its souls. Give two to four."


def command(
    play: options.Play = DEFAULT_PLAY,
    company: Annotated[
        list[str] | None, Option(metavar="NAME=DIRECTIVE", help=_COMPANY, show_default="blitz and craft")
    ] = None,
    rounds: Annotated[int, Option(metavar="N", min=1, max=100, help="Each is a scene, and then notes.")] = 3,
    scout: Annotated[bool, Option("--scout", help="Let each leader read the rivals' last takes.")] = False,
    merge: Annotated[str | None, Option(metavar="NAME", help="Then unite the companies, and play once more.")] = None,
    cast: options.Cast = None,
    model: options.Models = None,
    base_url: options.BaseUrls = None,
    provider: options.Providers = None,
    prompter: options.PrompterMode = "cues",
    scene: options.Scenes = None,
    patience: options.Patience = 45,
    max_cost: options.MaxCost = DEFAULT_MAX_COST,
    file: options.ReportFile = None,
    headless: options.Headless = False,
    host: Annotated[str | None, Option(metavar="ADDRESS", help="Listen here too, so that others can vote.")] = None,
    port: options.Port = None,
    logs: options.Logs = options.DEFAULT_LOGS,
    as_json: options.AsJson = False,
) -> None:
    from stage_server.agents.casting import CastOptions
    from stage_server.app.plan_takes import Request
    from stage_server.app.run_contest import hold_contest

    request = Request(
        play=play,
        wishes=CastOptions(cast, model or [], base_url or [], provider or []),
        prompter=prompter,
        scenes=scene or [],
        patience=patience,
        max_cost=max_cost,
        headless=headless,
        host=host,
        port=port,
        logs=logs,
    )
    raise Exit(hold_contest(request, company or [], rounds, scout, merge, file, Output(as_json=as_json)))
