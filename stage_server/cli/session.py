"""What the commands that hold a port share: Ctrl-C, and opening the browser."""

import asyncio
import signal
import subprocess
import sys
import threading
from collections.abc import Callable


class Interrupt:
    """Ctrl-C, a kill and a closed terminal all ask for the same orderly end."""

    def __init__(self) -> None:
        self.event = asyncio.Event()
        self.then: Callable[[], None] = lambda: None
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup means what it says
                asyncio.get_running_loop().add_signal_handler(number, self._arrive)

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
