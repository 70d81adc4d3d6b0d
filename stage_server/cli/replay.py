"""`theater replay`: play recorded takes in the browser."""

from typing import Annotated

from typer import Argument, Exit, Option

from stage_server.cli.options import TAKE_HELP, AsJson, Headless, Logs, Port
from stage_server.cli.output import INTERRUPTED, Output
from stage_server.defaults import DEFAULT_LOGS


def command(
    take: Annotated[str | None, Argument(metavar="TAKE", help=TAKE_HELP, show_default="a lobby of them all")] = None,
    headless: Headless = False,
    host: Annotated[
        str | None, Option(metavar="ADDRESS", help="Listen here, read-only. 0.0.0.0 faces the network.")
    ] = None,
    port: Port = None,
    logs: Logs = DEFAULT_LOGS,
    as_json: AsJson = False,
) -> None:
    """Serve recorded takes to the browser until the user presses Ctrl-C."""
    import asyncio

    from stage_server.app.library import open_library
    from stage_server.cli.browser import open_browser
    from stage_server.cli.signals import stop_on_signals
    from stage_server.server.replay import serving_replays

    output = Output(as_json=as_json)
    library = open_library(logs, take, public=host is not None, on_progress=output.on_progress)

    async def show() -> None:
        stop = stop_on_signals()
        async with serving_replays(library, port, host) as address:
            if featured := library.featured:
                output.record("listening", url=address.url, ws=address.ws, log=str(featured.path.absolute()))
                output.tell(f"Replaying {featured.path} at {address.url}  Ctrl-C to stop.")
            else:
                output.record("listening", url=address.url, ws=address.ws)
                output.tell(f"The takes in {logs} are at {address.url}  Ctrl-C to stop.")
            if not headless:
                open_browser(address.url)
            await stop.wait()

    asyncio.run(show())
    raise Exit(INTERRUPTED)
