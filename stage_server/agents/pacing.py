"""Keep the calls to one model within its provider's limits, however many seats share it."""

from collections import deque

from stage_server.agents.provider_faults import ProviderFault

NEW_ACCOUNT_CALLS = 20
"""The calls a minute that OpenRouter allows each free model, and by many reports each model for a new account."""
_WINDOW_SECONDS = 61.0
"""How long a call counts against a limit on calls a minute.

It is over 60 seconds since the provider counts a call a little later than it is sent.
"""
_LONGEST_BACKOFF = 15.0
"""The most seconds that calls are held back when a busy provider does not say how long to wait."""


class RateLimiter:
    """Decides when a model may next be called. It reads no clock: each `now` is in seconds on the caller's."""

    def __init__(self, calls_per_minute: int | None = None) -> None:
        self.calls_per_minute = calls_per_minute
        self._calls = deque[float]()
        """When each recent call was permitted, oldest first."""
        self._held_until = 0.0
        self._why_held = ""
        self._backoff = 1.0

    def delay(self, now: float) -> tuple[float, str]:
        """The seconds until the model may be called, or 0 if it may be now, and the reason to give for any wait."""
        while self._calls and self._calls[0] <= now - _WINDOW_SECONDS:
            self._calls.popleft()
        limit = self.calls_per_minute
        free_at = self._calls[-limit] + _WINDOW_SECONDS if limit and len(self._calls) >= limit else now
        if self._held_until > now:
            return max(self._held_until, free_at) - now, self._why_held
        return free_at - now, f"The account allows this model {limit} calls a minute."

    def note_call(self, now: float) -> None:
        """Count a call that has just been permitted against the limit on calls a minute."""
        self._calls.append(now)

    def note_reply(self) -> None:
        """Note that the provider is taking calls, so that the next backoff starts short."""
        self._backoff = 1.0

    def note_busy(self, fault: ProviderFault, now: float) -> None:
        """Hold calls back because a busy provider refused one, and adopt any rate limit that the refusal reveals.

        Calls are held back for as long as the provider asks, or else for longer after each refusal.
        """
        if self._calls:
            self._calls.pop()  # it was not served, so it does not count
        if fault.calls_per_minute:
            self.calls_per_minute = fault.calls_per_minute
        elif fault.status == 429 and fault.wait is None and len(self._calls) >= NEW_ACCOUNT_CALLS:
            self.calls_per_minute = self.calls_per_minute or NEW_ACCOUNT_CALLS
        self._held_until = max(self._held_until, now + max(fault.wait or self._backoff, 1))
        self._why_held = fault.text
        self._backoff = min(self._backoff * 2, _LONGEST_BACKOFF)
