"""Ask long work to stop in good order. The command line asks on Ctrl-C, and nothing here knows about signals."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")


class StopRequest:
    """A flag that a front end sets to ask running work to stop, and that the work can test, await or listen to.

    It belongs to one event loop.
    """

    def __init__(self) -> None:
        self._requested = asyncio.Event()
        self._listeners: list[Callable[[], None]] = []

    @property
    def is_requested(self) -> bool:
        """Whether a stop has been asked for."""
        return self._requested.is_set()

    def request(self) -> None:
        """Set the flag and call the listeners. A repeat calls them again, which they may take as "stop at once"."""
        self._requested.set()
        for listener in list(self._listeners):
            listener()

    async def wait(self) -> None:
        """Wait until a stop is asked for."""
        await self._requested.wait()

    @contextmanager
    def calling(self, listener: Callable[[], None]) -> Iterator[None]:
        """While the block runs, call `listener` at each request to stop, and at once if one has already come."""
        self._listeners.append(listener)
        try:
            if self.is_requested:
                listener()
            yield
        finally:
            self._listeners.remove(listener)

    async def unless_stopped(self, work: Coroutine[Any, Any, T]) -> T | None:
        """Run the work and return its result. If a stop comes first, cancel it, let it tidy up, and return None."""
        working, waiting = asyncio.create_task(work), asyncio.create_task(self.wait())
        try:
            await asyncio.wait([working, waiting], return_when=asyncio.FIRST_COMPLETED)
        finally:
            waiting.cancel()
            working.cancel()
            await asyncio.wait([working])
        return None if working.cancelled() else working.result()
