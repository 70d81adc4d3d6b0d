"""Open a page in the user's browser."""

import subprocess
import sys
import threading

from stage_server import posix


def open_browser(url: str) -> None:
    """Open the page from a process of its own, since a browser may block, or print among the lines of `--json`."""
    opener = subprocess.Popen(
        [sys.executable, "-I", "-m", "webbrowser", "-t", url],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        **posix.DETACHED,
    )
    threading.Thread(target=opener.wait, daemon=True).start()
