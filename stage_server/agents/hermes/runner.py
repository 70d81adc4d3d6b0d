"""Run a Hermes agent's process and give it jobs. Every model call is made this way, in a take or outside one."""

import asyncio
import json
import math
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from stage_server import posix
from stage_server.agents.budget import Budget
from stage_server.agents.connection import ModelConnection
from stage_server.agents.hermes.jobs import Job, JobResult, JobWatcher
from stage_server.agents.hermes.permits import Permits
from stage_server.agents.hermes.process import OUTPUT_FILE, chosen_reply_seconds, start_driver
from stage_server.agents.hermes.reports import DriverReport
from stage_server.play.manifest import RunnerLimits
from stage_server.text import one_line, shorten

_LOCAL_REPLY_SECONDS = 1800
"""How long a reply may take from the user's own endpoint, where a model may read its first prompt for minutes."""
_FAULT_CHARACTERS = 400


class Agent:
    """One Hermes process. It starts with its first job, and is kept for the next until `close`."""

    def __init__(
        self, name: str, connection: ModelConnection, home: Path, budget: Budget, limits: RunnerLimits
    ) -> None:
        self.name, self.connection, self.home, self.limits = name, connection, home, limits
        self._budget = budget
        self._process: asyncio.subprocess.Process | None = None
        self._permits: Permits | None = None
        self._has_reported = False
        """Whether the driver has sent anything for the job in hand. Until then it may still be loading."""

    async def work(
        self, job: Job, watcher: JobWatcher, turns: float = math.inf, seconds: float = math.inf
    ) -> JobResult:
        """Do one job, and return how it ended.

        The job may make `turns` model calls, and take `seconds` from the first. Waiting for a provider uses neither.
        """
        connection = self.connection
        permits = Permits(self.name, connection, self._budget, watcher, partial(self._redact, job), turns, seconds)
        self._permits = permits
        self._has_reported = False
        try:
            if self._process is None or self._process.returncode is not None:
                self._process = await start_driver(connection.python, self.home, connection.credentials)
        except OSError as error:
            return JobResult("failed", f"Hermes could not be run: {error.strerror}.")
        default_seconds = _LOCAL_REPLY_SECONDS if connection.model.base_url else job.reply_seconds
        job_spec = asdict(replace(job, reply_seconds=chosen_reply_seconds() or default_seconds))
        self._send(job=job_spec | {"model": connection.request_settings(job.reply_tokens)})
        following = asyncio.create_task(self._follow(self._process, job, watcher, permits))
        try:
            await asyncio.wait([following, permits.halted], return_when=asyncio.FIRST_COMPLETED)
        finally:  # a cancelled job is halted too, and its bill is still collected
            if not following.done():
                self.halt()
                await self._stop_and_wait(following)
            await permits.close()
        ending = following.result()
        return replace(permits.halted.result() if permits.halted.done() else ending, spending=permits.spent)

    def fall_back(self, ending: JobResult) -> bool:
        """If the job ended because its model is retired, change to the next fallback. Returns whether it did."""
        if not (ending.retired and self.connection.fallbacks):
            return False
        retired = self.connection.model.slug
        first, *others = self.connection.fallbacks
        self.connection = replace(first, fallbacks=tuple(others))
        self._budget.warn(f"{self.name} cannot have {retired}. {ending.text} {first.model.slug} goes on instead.")
        return True

    def halt(self, why: JobResult | None = None) -> None:
        """End the job in hand, for the reason `why`. The process is killed if that takes `limits.grace` seconds."""
        if self._permits:
            self._permits.halt(why or JobResult("halted"))

    def kill(self) -> None:
        """End the process at once, without waiting for a call that is under way."""
        if self._process and self._process.returncode is None:
            posix.kill_process_group(self._process.pid)

    @property
    def is_calling(self) -> bool:
        """Whether a model call is under way."""
        return self._permits is not None and self._permits.is_calling

    async def close(self) -> None:
        """Ask the process to exit, and wait until it has. One that takes too long is killed."""
        if process := self._process:
            self._has_reported = False
            await self._stop_and_wait(asyncio.ensure_future(process.wait()))

    async def _stop_and_wait(self, work: asyncio.Future[JobResult] | asyncio.Future[int]) -> None:
        """Tell the driver to stop, and wait for `work` to finish. Kill the process after `limits.grace` seconds."""
        assert self._process is not None and self._process.stdin is not None
        if self._has_reported:
            self._send(halt=True)
        else:  # it may still be loading, and has nothing to lose
            self._process.stdin.close()
        await asyncio.wait([work], timeout=self.limits.grace)
        if not work.done():
            self.kill()
            await asyncio.wait([work])
        if self._process.stdin.is_closing():
            await self._process.wait()

    def _send(self, **message: object) -> None:
        """Write one message to the driver, unless its input is closed."""
        if self._process and self._process.stdin and not self._process.stdin.is_closing():
            self._process.stdin.write(f"{json.dumps(message)}\n".encode())

    async def _follow(
        self, process: asyncio.subprocess.Process, job: Job, watcher: JobWatcher, permits: Permits
    ) -> JobResult:
        """Read the driver's messages until the job ends, and return how it ended.

        Requests to call the model, and the calls' costs, go to `permits`. Entries for the transcript go to `watcher`.
        """
        assert process.stdout is not None
        crash = None
        async for line in process.stdout:
            try:
                report = DriverReport.model_validate_json(line)
            except ValueError:  # a line cut short by a kill
                continue
            self._has_reported = True
            match report.type:
                case "asking":
                    script = await permits.ask(report)
                    if script is not None or not permits.halted.done():  # a halted job is told so by `_stop_and_wait`
                        self._send(permit=None if script is None else {"script": script})
                case "attempt":
                    await permits.count(report)
                case "done":
                    return JobResult("done", report.text)
                case "refused" | "failed" as how:
                    return JobResult(
                        how, permits.last_fault.text if permits.last_fault else self._redact(job, report.text)
                    )
                case "crashed":
                    crash = self._redact(job, report.text)
                case _:
                    await watcher.traced(report.trace())
        status = await process.wait()
        return JobResult("failed", crash or f"Hermes ended with status {status}. See its {OUTPUT_FILE}.")

    def _redact(self, job: Job, fault: str) -> str:
        """Shorten an error's message to one line, with any key, token or address that it quotes replaced by `***`."""
        secrets = [*self.connection.credentials.values(), *job.stage.values(), self.connection.model.base_url]
        for secret in filter(None, secrets):
            fault = fault.replace(secret, "***")
        return shorten(one_line(fault), _FAULT_CHARACTERS)
