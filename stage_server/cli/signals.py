"""Turn Ctrl-C, a kill or a closed terminal into a request to stop."""

import asyncio

from stage_server import posix
from stage_server.stopping import StopRequest


def stop_on_signals() -> StopRequest:
    """Return a `StopRequest` that Ctrl-C, a kill or a closed terminal will trigger, while this event loop runs."""
    stop = StopRequest()
    posix.on_signals(asyncio.get_running_loop(), posix.stopping_signals(), stop.request)
    return stop
