"""`theater contest`: let rival companies rehearse, with a live scoreboard."""

from typing import Annotated

from typer import Exit, Option

from stage_server.bundled import DEFAULT_PLAY
from stage_server.cli import options
from stage_server.cli.output import Output
from stage_server.defaults import DEFAULT_LOGS, DEFAULT_PATIENCE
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
    patience: options.Patience = DEFAULT_PATIENCE,
    max_cost: options.MaxCost = DEFAULT_MAX_COST,
    file: options.ReportFile = None,
    headless: options.Headless = False,
    host: Annotated[str | None, Option(metavar="ADDRESS", help="Listen here too, so that others can vote.")] = None,
    port: options.Port = None,
    logs: options.Logs = DEFAULT_LOGS,
    as_json: options.AsJson = False,
) -> None:
    """Start or resume a contest, play its rounds with a live scoreboard in the browser, and print the standings."""
    import asyncio

    from stage_server.app.run_contest import ContestOptions, OpenContest, open_contest
    from stage_server.cli.browser import open_browser
    from stage_server.cli.contest_output import print_contest_progress, print_standings
    from stage_server.cli.paid_run_output import print_ending
    from stage_server.cli.parsing import cast_options, named_values, scene_names
    from stage_server.cli.signals import stop_on_signals
    from stage_server.live.host import TakeHost, host_for_takes
    from stage_server.server.scoreboard import serving_scoreboard

    output = Output(as_json=as_json)
    chosen = ContestOptions(
        play=play,
        companies=named_values(company),
        rounds=rounds,
        scout=scout,
        merge=merge,
        cast=cast_options(cast, model, base_url, provider),
        prompter=prompter,
        scenes=scene_names(scene),
        patience=patience,
        max_cost=max_cost,
        report=file,
        logs=logs,
    )

    async def hold(contest: OpenContest, take_host: TakeHost) -> int:
        stop = stop_on_signals()
        async with serving_scoreboard(contest, take_host, host) as url:
            output.record("listening", url=url, ws=take_host.address.ws, evidence=str(contest.evidence_file.absolute()))
            output.tell(f"The scoreboard is at {url}", "bold")
            if not headless:
                open_browser(url)
            result = await contest.play(stop)
            print_standings(result.figures, output, finished=result.ending.cause == "finished")
            status = print_ending("contest", result, output, can_resume=True)
            if not (headless or stop.is_requested):
                output.tell(f"The scoreboard stays open for votes at {url}  Ctrl-C to close it.")
                await stop.wait()
                contest.write_report()
            return status

    with (
        host_for_takes(port, host) as take_host,
        open_contest(chosen, take_host, lambda event: print_contest_progress(event, output)) as contest,
    ):
        raise Exit(asyncio.run(hold(contest, take_host)))
