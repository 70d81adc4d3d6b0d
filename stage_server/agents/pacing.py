"""Keep the calls to one model within its provider's limits, however many seats share it."""

from collections import deque

from stage_server.agents.provider_faults import ProviderFault

NEW_ACCOUNT_CALLS = 20
"""A minute, for each model: OpenRouter's limit for free models, and by many reports for new accounts."""
_WINDOW = 61.0
"""Seconds. The provider counts a call a little later than it is sent."""
_LONGEST_BACKOFF = 15.0


class Pace:
    """When a model may next be called. It reads no clock."""

    def __init__(self, calls_per_minute: int | None = None) -> None:
        self.calls_per_minute = calls_per_minute
        self._calls = deque[float]()
        self._held_until = 0.0
        self._why_held = ""
        self._backoff = 1.0

    def wait(self, now: float) -> tuple[float, str]:
        """The seconds until a call may be made, and why."""
        while self._calls and self._calls[0] <= now - _WINDOW:
            self._calls.popleft()
        limit = self.calls_per_minute
        free_at = self._calls[-limit] + _WINDOW if limit and len(self._calls) >= limit else now
        if self._held_until > now:
            return max(self._held_until, free_at) - now, self._why_held
        return free_at - now, f"The account allows this model {limit} calls a minute."

    def called(self, now: float) -> None:
        """Note that a call has been permitted."""
        self._calls.append(now)

    def answered(self) -> None:
        """Note that the provider is taking calls."""
        self._backoff = 1.0

    def turned_away(self, fault: ProviderFault, now: float) -> None:
        """Hold calls back for as long as the provider asks, or for longer each time, and learn its limit."""
        if self._calls:
            self._calls.pop()  # it was not served, so it does not count
        if fault.calls_per_minute:
            self.calls_per_minute = fault.calls_per_minute
        elif fault.status == 429 and fault.wait is None and len(self._calls) >= NEW_ACCOUNT_CALLS:
            self.calls_per_minute = self.calls_per_minute or NEW_ACCOUNT_CALLS
        self._held_until = max(self._held_until, now + max(fault.wait or self._backoff, 1))
        self._why_held = fault.text
        self._backoff = min(self._backoff * 2, _LONGEST_BACKOFF)
