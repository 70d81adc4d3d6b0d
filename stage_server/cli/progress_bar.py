"""Show a progress bar for an export."""

import gc
import time
from collections.abc import Iterator
from contextlib import contextmanager

import rich.progress
from rich.progress import BarColumn, TaskProgressColumn, TextColumn

from stage_server.cli.output import Output
from stage_server.durations import format_duration
from stage_server.export.progress import FramesDrawn
from stage_server.progress import OnProgress, Progress

_SECONDS_BETWEEN_LINES = 15
_FRAMES_BETWEEN_UPDATES = 10


@contextmanager
def progress_bar(output: Output, name: str) -> Iterator[OnProgress]:
    """Yield a progress callback that shows `FramesDrawn` as a bar, and passes all else to `output.on_progress`.

    Off a terminal it prints a line now and then instead.
    """
    bar = rich.progress.Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TextColumn("{task.fields[left]}"),
        console=output.console,
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    )
    task = bar.add_task(name, total=None, left="setting the stage")
    first_frame_at = last_line_at = time.monotonic()

    def show(event: Progress) -> None:
        nonlocal first_frame_at, last_line_at
        if not isinstance(event, FramesDrawn):
            output.on_progress(event)
            return
        done, total = event.done, event.total
        now = time.monotonic()
        if output.console.is_terminal:
            bar.start()
        if done == 1:
            first_frame_at = now
            # Each frame makes thousands of tuples, and each collection would go through the libraries again. This
            # affects the whole process, so it is for the command to do and not for the export.
            gc.freeze()
        elif done and done % _FRAMES_BETWEEN_UPDATES == 0:
            seconds_a_frame = (now - first_frame_at) / (done - 1)
            time_left = f"{format_duration(seconds_a_frame * (total - done) + 1)} left"
            bar.update(task, completed=done, total=total, left=time_left)
            if not output.console.is_terminal and now - last_line_at > _SECONDS_BETWEEN_LINES:
                last_line_at = now
                output.tell(f"{name}: {done * 100 // total}%, {time_left}")

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()
