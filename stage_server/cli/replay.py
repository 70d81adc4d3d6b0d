"""`theater replay`."""

import asyncio
from typing import Annotated

from typer import Argument, Exit, Option

from stage_server.cli.options import USUAL_LOGS, AsJson, Headless, Logs, Port
from stage_server.cli.output import INTERRUPTED, Output


def command(
    take: Annotated[str, Argument(metavar="[TAKE]", help="A path, a take's id, or 'latest'.")] = "latest",
    headless: Headless = False,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Listen here, read-only. 0.0.0.0 faces the network.")
    ] = "127.0.0.1",
    port: Port = None,
    logs: Logs = USUAL_LOGS,
    as_json: AsJson = False,
) -> None:
    from stage_server.cli.session import Interrupt, open_browser
    from stage_server.play.art import lost_pictures
    from stage_server.server.app import House
    from stage_server.server.feed import Feed
    from stage_server.server.listener import claim_port, listening
    from stage_server.stage.log import find_take, read_take

    output = Output(as_json=as_json)
    recorded = read_take(find_take(take, logs))
    output.warn(recorded.warnings + lost_pictures(recorded.play.pictures(), recorded.path.parent))
    listener = claim_port(port, host)

    async def show() -> None:
        interrupt, house = Interrupt(), House()
        house.show(Feed.recorded(recorded))
        async with listening(house, listener) as address:
            output.record("listening", url=address.url, ws=address.ws, log=str(recorded.path.absolute()))
            output.tell(f"Replaying {recorded.path} at {address.url}  Ctrl-C to stop.")
            if not headless:
                open_browser(address.url)
            await interrupt.event.wait()

    asyncio.run(show())
    raise Exit(INTERRUPTED)
