"""`theater replay`."""

import asyncio
from typing import Annotated

from typer import Argument, Exit, Option

from stage_server.cli.options import DEFAULT_LOGS, TAKE_HELP, AsJson, Headless, Logs, Port
from stage_server.cli.output import INTERRUPTED, Output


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
    from stage_server.app.library import Library
    from stage_server.cli.session import Interrupt, open_browser
    from stage_server.live.feed import Feed
    from stage_server.live.listener import HOST, claim_port, listening
    from stage_server.log.finding import find_take
    from stage_server.log.reader import read_log
    from stage_server.play.art import lost_pictures
    from stage_server.server.lobby import Lobby
    from stage_server.server.player import House

    output, public, recorded = Output(as_json=as_json), host is not None, None
    if take is not None:
        recorded = read_log(find_take(take, logs))
        recorded = recorded.renamed(recorded.path.stem)
        output.warn(recorded.warnings + lost_pictures(recorded.play.pictures(), recorded.path.parent))
    listener = claim_port(port, HOST if host is None else host)

    async def show() -> None:
        interrupt, house = Interrupt(), House(Lobby(Library(logs, recorded, public=public)), public=public)
        if recorded:
            house.show(Feed.recorded(recorded))
        async with listening(house, listener) as address:
            log = {"log": str(recorded.path.absolute())} if recorded else {}
            output.record("listening", url=address.url, ws=address.ws, **log)
            what = f"Replaying {recorded.path}" if recorded else f"The takes in {logs} are"
            output.tell(f"{what} at {address.url}  Ctrl-C to stop.")
            if not headless:
                open_browser(address.url)
            await interrupt.event.wait()

    asyncio.run(show())
    raise Exit(INTERRUPTED)
