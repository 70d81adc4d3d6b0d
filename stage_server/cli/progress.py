"""Show how far an export has got, and stop it tidily when asked."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from stage_server.cli.output import Output
from stage_server.cli.signals import stopping_signals
from stage_server.text import clock

_SECONDS_BETWEEN_LINES = 15


@contextmanager
def progress_bar(output: Output, name: str) -> Iterator[Callable[[int, int], None]]:
    """Yields what to call with the frames done and the frames in all. Off a terminal it prints a line now and then."""
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    left = TextColumn("{task.fields[left]}")
    bar = Progress(*columns, left, console=output.console, transient=True, redirect_stdout=False, refresh_per_second=4)
    task = bar.add_task(name, total=None, left="setting the stage")
    began = told = time.monotonic()

    def advance(done: int, total: int) -> None:
        nonlocal began, told
        now = time.monotonic()
        if output.console.is_terminal:
            bar.start()
        if done <= 1:
            began = now
        elif done % 10 == 0:
            words = f"{clock((now - began) / (done - 1) * (total - done) + 1)} left"
            bar.update(task, completed=done, total=total, left=words)
            if not output.console.is_terminal and now - told > _SECONDS_BETWEEN_LINES:
                told = now
                output.tell(f"{name}: {done * 100 // total}%, {words}")

    handlers = {number: signal.signal(number, signal.default_int_handler) for number in stopping_signals()}
    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
        for number, handler in handlers.items():
            signal.signal(number, handler)
