"""What the commands that run for long share: Ctrl-C, and opening the browser."""

import asyncio
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


def stopping_signals() -> list[signal.Signals]:
    """Ctrl-C, a kill and a closed terminal all ask for the same orderly end. Under nohup the last does not."""
    return [signal.SIGINT, signal.SIGTERM, *[signal.SIGHUP] * (signal.getsignal(signal.SIGHUP) != signal.SIG_IGN)]


class Interrupt:
    def __init__(self) -> None:
        self.event = asyncio.Event()
        self.then: Callable[[], None] = lambda: None
        for number in stopping_signals():
            asyncio.get_running_loop().add_signal_handler(number, self._arrive)

    async def unless(self, work: Coroutine[Any, Any, T]) -> T | None:
        """What the work gives, or None if it was interrupted. It is then cancelled once, and left to tidy up."""
        task, interrupted = asyncio.create_task(work), asyncio.create_task(self.event.wait())
        await asyncio.wait([task, interrupted], return_when=asyncio.FIRST_COMPLETED)
        interrupted.cancel()
        task.cancel()
        await asyncio.wait([task])
        return None if task.cancelled() else task.result()

    def _arrive(self) -> None:
        self.event.set()
        self.then()


def open_browser(url: str) -> None:
    """From a process of its own: a browser may block, or print on the standard output that `--json` owns."""
    opener = subprocess.Popen(
        [sys.executable, "-I", "-m", "webbrowser", "-t", url],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    threading.Thread(target=opener.wait, daemon=True).start()
