"""Turn Ctrl-C, a kill or a closed terminal into a request to stop."""

import asyncio

from stage_server import posix
from stage_server.stopping import StopRequest


def stop_on_signals() -> StopRequest:
    """Make a stop request that each of those signals will set off, for as long as the running event loop lasts."""
    stop = StopRequest()
    posix.on_signals(asyncio.get_running_loop(), posix.stopping_signals(), stop.request)
    return stop
