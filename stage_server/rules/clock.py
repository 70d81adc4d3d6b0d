"""The clock for the prompter's deadlines, which is paused while a model provider is delaying a seat."""

import math


class Clock:
    """Turns lengths of time into deadlines, and can be paused. Callers pass in the time: it reads no real clock."""

    def __init__(self) -> None:
        self._stopped_at: float | None = None

    def deadline(self, start: float, seconds: float) -> float:
        """Return `start + seconds`, or infinity while the clock is stopped."""
        return start + seconds if self._stopped_at is None else math.inf

    def stop(self, now: float) -> None:
        """Pause the clock at `now`, so that no deadline passes. It does nothing if the clock is already paused."""
        if self._stopped_at is None:
            self._stopped_at = now

    def start(self, now: float) -> float:
        """Resume the clock, and return the seconds for which it was stopped, or 0 if it was running.

        The caller should add those seconds to the start time of every wait that is under way.
        """
        stood = 0.0 if self._stopped_at is None else now - self._stopped_at
        self._stopped_at = None
        return stood
