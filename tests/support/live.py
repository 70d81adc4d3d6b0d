"""A take with a real log, whose tools are called with no server."""

from stage_server.live.live_take import LiveTake
from stage_server.log.events import Seat, Settings
from stage_server.log.writer import LogWriter


async def open_take(play, folder, players=None, **settings):
    """Open a take's log in a folder. Guests have the seats that `players` does not name."""
    live = LiveTake(play, Settings(**settings), await LogWriter.create(folder))
    await live.open([Seat(role=role, player=(players or {}).get(role, "guest")) for role in play.roles])
    return live
