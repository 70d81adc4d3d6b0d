"""Turn Ctrl-C, a kill or a closed terminal into KeyboardInterrupt or, in an event loop, into a request to stop."""

import signal
import sys
import threading
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from stage_server import posix

if TYPE_CHECKING:
    from stage_server.stopping import StopRequest

T = TypeVar("T")
_SECONDS_TO_TIDY = 5
"""How long further signals are ignored after one. A closed terminal sends two, and people press Ctrl-C twice."""


@contextmanager
def interrupting_on_signals() -> Iterator[None]:
    """Have Ctrl-C, a kill or a closed terminal raise KeyboardInterrupt in the block, so that its work tidies up."""
    interrupted_at: float | None = None

    def interrupt(*_: object) -> None:
        nonlocal interrupted_at
        if interrupted_at is None or time.monotonic() - interrupted_at > _SECONDS_TO_TIDY:
            interrupted_at = time.monotonic()
            raise KeyboardInterrupt

    def interrupt_again(unraisable: "sys.UnraisableHookArgs") -> None:
        """Repeat a signal that came during a finalizer, where Python would print the exception and carry on."""
        nonlocal interrupted_at
        if unraisable.exc_type is KeyboardInterrupt:
            threading.Timer(0.01, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
            interrupted_at = None
        else:
            earlier_hook(unraisable)

    earlier_hook, sys.unraisablehook = sys.unraisablehook, interrupt_again
    earlier_handlers = {number: signal.signal(number, interrupt) for number in posix.stopping_signals()}
    try:
        yield
    except Exception as error:
        if interrupted_at is None:
            raise
        raise KeyboardInterrupt from error  # a library that is interrupted as it loads may raise an error of its own
    finally:
        sys.unraisablehook = earlier_hook
        for number, handler in earlier_handlers.items():
            signal.signal(number, handler)


def stop_on_signals() -> "StopRequest":
    """Return a `StopRequest` that Ctrl-C, a kill or a closed terminal will trigger, while this event loop runs."""
    import asyncio

    from stage_server.stopping import StopRequest

    stop = StopRequest()
    posix.on_signals(asyncio.get_running_loop(), posix.stopping_signals(), stop.request)
    return stop


def run_stoppable(work: Callable[["StopRequest"], Awaitable[T]]) -> T:
    """Run `work` in a new event loop, with a `StopRequest` from `stop_on_signals`, and return its result."""
    import asyncio

    async def run() -> T:
        return await work(stop_on_signals())

    return asyncio.run(run())
