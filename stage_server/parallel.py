"""Run coroutines side by side, or safe from cancellation."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any, TypeVar

T = TypeVar("T")


async def run_all(works: Iterable[Coroutine[Any, Any, T]]) -> list[T]:
    """Run the coroutines at once, and return their results in order.

    If one fails, the rest are cancelled and awaited, and its own error is raised, not a group.
    """
    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(work) for work in works]
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None
    return [task.result() for task in tasks]


async def run_to_the_end(work: Awaitable[T], on_cancel: Callable[[], None] | None = None) -> T:
    """Await work that must not be cut off, such as a shutdown.

    If the caller is cancelled meanwhile, `on_cancel` is called each time, and the cancellation is raised only once the
    work has ended.
    """
    task = asyncio.ensure_future(work)
    cancellation: asyncio.CancelledError | None = None
    while not task.done():
        try:
            await asyncio.wait([task])
        except asyncio.CancelledError as error:
            cancellation = error
            if on_cancel:
                on_cancel()
    result = task.result()
    if cancellation:
        raise cancellation
    return result
