"""A clock that a test can put forward, so that the command need not sit through a long wait."""

_SITE_CUSTOMIZE = """
import os, time

real = time.monotonic
time.monotonic = lambda: real() + os.path.getsize(os.path.join(os.path.dirname(__file__), "skipped"))
"""


class SkippingClock:
    """The monotonic clock of a command that is started, and not forked, with `environment`. Hermes keeps the real one.

    The seconds that have been skipped are the size of a file, so that the command never reads half a number.
    """

    def __init__(self, folder):
        folder.mkdir()
        (folder / "sitecustomize.py").write_text(_SITE_CUSTOMIZE)
        self._skipped = folder / "skipped"
        self._skipped.touch()
        self.environment = {"PYTHONPATH": str(folder)}

    def skip(self, seconds):
        with self._skipped.open("ab") as skipped:
            skipped.write(bytes(seconds))
