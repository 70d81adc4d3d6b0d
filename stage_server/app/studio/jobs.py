"""Run the studio's long work, such as a take or an export, so that it goes on whether or not a page is open."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from stage_server.app.studio.wording import for_the_page
from stage_server.errors import InputError, TheaterError
from stage_server.progress import Progress, Remark
from stage_server.stopping import StopRequest

Kind = Literal["play", "take", "export"]
_KEPT_REMARKS = 50


@dataclass
class Job:
    """One piece of long work, and how far it has got."""

    kind: Kind
    title: str
    """What is being done, for a person to read, such as "Recording Pyramus and Thisbe"."""
    page: str
    """The address of the page that shows the job."""
    id: str = field(default_factory=lambda: secrets.token_urlsafe(18))
    state: Literal["running", "done", "stopped", "failed"] = "running"
    step: str = ""
    """What it is doing at the moment."""
    share: float | None = None
    """How much is done, from 0 to 1. None if that is not known."""
    remarks: list[dict[str, str]] = field(default_factory=list)
    fault: str = ""
    details: dict[str, Any] = field(default_factory=dict)
    """Whatever else its kind of page needs, such as the id of the take."""
    stop: StopRequest = field(default_factory=StopRequest)

    def note(self, event: Progress) -> None:
        """Keep a progress event for the page, if it is a remark."""
        if isinstance(event, Remark):
            remark = {"level": event.level, "text": for_the_page(event.message)}
            self.remarks = [*self.remarks, remark][-_KEPT_REMARKS:]

    def as_json(self) -> dict[str, Any]:
        """The job as a page is sent it."""
        shown = {name: value for name, value in vars(self).items() if name != "stop"}
        return shown | {"stopping": self.state == "running" and self.stop.is_requested}


class Jobs:
    """The jobs that this studio has started, oldest first. It belongs to one event loop."""

    def __init__(self) -> None:
        self.all: dict[str, Job] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_closing = False

    def running(self, kind: Kind | None = None) -> list[Job]:
        """The jobs that have not ended, of one kind or of any."""
        return [job for job in self.all.values() if job.state == "running" and kind in (None, job.kind)]

    def get(self, job_id: str) -> Job:
        """Find a job. Raises InputError if this studio did not start it."""
        if job := self.all.get(job_id):
            return job
        raise InputError("The studio has been started again since this was begun.")

    def start(self, job: Job, work: Callable[[Job], Awaitable[None]]) -> Job:
        """Begin a job, and return it at once. `work` must end soon after `job.stop` is requested."""
        if self._is_closing:
            raise InputError("The studio is being stopped. Start it again, and try once more.")
        self.all[job.id] = job
        task = asyncio.create_task(_run(job, work))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return job

    def ask_all_to_stop(self) -> None:
        """Ask every running job to stop, and begin no more. Asked twice, a job may stop less tidily."""
        self._is_closing = True
        for job in self.running():
            job.stop.request()

    async def finish(self) -> None:
        """Wait until no job is running."""
        while self._tasks:
            await asyncio.wait(self._tasks)


async def _run(job: Job, work: Callable[[Job], Awaitable[None]]) -> None:
    """Do a job's work, and record in the job how it ended."""
    try:
        await work(job)
        job.state = "stopped" if job.stop.is_requested else "done"
    except (TheaterError, OSError) as error:
        job.state, job.fault = "failed", for_the_page(error)
    except Exception:
        logging.getLogger(__name__).exception("%s failed", job.title)
        job.state, job.fault = "failed", "Something went wrong in the studio itself. Its terminal has the details."
