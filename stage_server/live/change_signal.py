"""Let asyncio tasks sleep until another task signals that something has changed."""

import asyncio
import math
from contextlib import suppress


class ChangeSignal:
    """Lets any number of tasks wait for the next change. A change that came before the wait is not remembered."""

    def __init__(self) -> None:
        self._event = asyncio.Event()

    def notify(self) -> None:
        """Wake every task that is waiting."""
        self._event.set()
        self._event = asyncio.Event()

    async def wait(self, seconds: float = math.inf) -> None:
        """Wait for the next `notify`, or for `seconds` if that is sooner. Running out of time does not raise."""
        with suppress(TimeoutError):
            async with asyncio.timeout(None if seconds == math.inf else seconds):
                await self._event.wait()
