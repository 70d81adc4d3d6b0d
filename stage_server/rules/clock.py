"""The prompter's clock, which stands still while a provider keeps a seat waiting."""

import math


class Clock:
    """Turns lengths of time into deadlines. It is told the time, and reads none."""

    def __init__(self) -> None:
        self._stopped_at: float | None = None

    def deadline(self, start: float, seconds: float) -> float:
        """The time at which so many seconds from `start` are up. While the clock is stopped, that is never."""
        return start + seconds if self._stopped_at is None else math.inf

    def stop(self, now: float) -> None:
        """Stop the clock, unless it is stopped already."""
        if self._stopped_at is None:
            self._stopped_at = now

    def start(self, now: float) -> float:
        """Start the clock, and return how long it stood still. Every start of a wait should be put back by that."""
        stood = 0.0 if self._stopped_at is None else now - self._stopped_at
        self._stopped_at = None
        return stood
