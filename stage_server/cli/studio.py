"""`theater studio`: do the whole job in the browser, from a play to a film."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from stage_server.cli import options, replay
from stage_server.cli.output import INTERRUPTED, Output
from stage_server.defaults import DEFAULT_LOGS
from stage_server.limits import DEFAULT_MAX_COST


def command(
    plays: Annotated[Path, Option(metavar="DIR", help="Where your plays are, and new ones go.")] = Path(),
    logs: options.Logs = DEFAULT_LOGS,
    cast: options.Cast = None,
    model: options.Models = None,
    base_url: options.BaseUrls = None,
    provider: options.Providers = None,
    max_cost: options.MaxCost = DEFAULT_MAX_COST,
    headless: Annotated[bool, Option("--headless", help="Open no browser.")] = False,
    host: Annotated[
        str | None, Option(metavar="ADDRESS", help="Show only the lobby, read-only, here. 0.0.0.0 faces the network.")
    ] = None,
    port: options.Port = None,
    as_json: options.AsJson = False,
) -> None:
    """Serve the studio until the user presses Ctrl-C, and then let its jobs end in good order."""
    import asyncio

    from stage_server.app.studio.studio import Studio, StudioOptions
    from stage_server.cli import parsing
    from stage_server.cli.browser import open_browser
    from stage_server.cli.signals import stop_on_signals
    from stage_server.server.studio.serving import serving_studio

    output = Output(as_json=as_json)
    if host is not None:
        output.tell("With --host the takes can only be watched. To use the studio, start it without.")
        return replay.command(None, headless, host, port, logs, as_json)
    who = parsing.cast_options(cast, model, base_url, provider, None, None)
    chosen = StudioOptions(logs=logs, plays=plays, max_cost=max_cost, cast=who)

    async def serve() -> None:
        stop, studio = stop_on_signals(), Studio(chosen)
        async with serving_studio(studio, port) as (address, token):
            url = f"{address.url}?token={token}"
            output.record("listening", url=url, ws=address.ws, token=token)
            output.tell(f"The studio is at {url}")
            output.tell(f"Whoever has that address can spend up to ${max_cost:.2f}. Ctrl-C to stop.")
            if not headless:
                open_browser(url)
            with stop.calling(studio.jobs.ask_all_to_stop):
                await stop.wait()
                for job in studio.jobs.running():
                    output.tell(f"Stopping: {job.title}")
                await studio.jobs.finish()

    asyncio.run(serve())
    raise Exit(INTERRUPTED)
