"""Turn Ctrl-C, a kill or a closed terminal into a request to stop."""

import asyncio
import signal

from stage_server.stopping import StopRequest


def stopping_signals() -> list[signal.Signals]:
    """Ctrl-C, a kill and a closed terminal all ask for the same orderly end. Under nohup the last does not."""
    return [signal.SIGINT, signal.SIGTERM, *[signal.SIGHUP] * (signal.getsignal(signal.SIGHUP) != signal.SIG_IGN)]


def stop_on_signals() -> StopRequest:
    """Make a stop request that each of those signals will set off, for as long as the running event loop lasts."""
    stop = StopRequest()
    for number in stopping_signals():
        asyncio.get_running_loop().add_signal_handler(number, stop.request)
    return stop
