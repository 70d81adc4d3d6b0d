"""Permit, pace and count one job's model calls. No attempt is made without a permit, and none goes uncounted."""

import asyncio
import math
import time
from collections.abc import Callable
from dataclasses import replace

from stage_server.agents.budget import Budget
from stage_server.agents.connection import ModelConnection
from stage_server.agents.hermes.driver.context import tokens_in
from stage_server.agents.hermes.jobs import JobResult, JobWatcher
from stage_server.agents.hermes.reports import DriverReport
from stage_server.agents.provider_faults import LONGEST_WAIT, ProviderFault, read_fault
from stage_server.log.events import Spending

_RETRY_PAUSES = (1.0, 3.0)
"""The seconds to pause before each retry of a model call whose error may be temporary. There is one for each retry."""
_MOST_TRUNCATIONS = 4
"""How many replies in a row may be cut off at their length limit before the job is halted.

Hermes doubles the limit after each, and each is paid for in full.
"""
_ALWAYS_TRUNCATED = (
    f"{_MOST_TRUNCATIONS} of its replies in a row ran into the limit on their length, as happens when a model cannot "
    "stop thinking."
)
_SHORTEST_REPORTED_WAIT = 1.0
"""The fewest seconds of waiting that the user is told of. A shorter wait only keeps to the rate limit."""


class Permits:
    """Decides whether and when each of one job's model calls may be made, and counts what each costs."""

    def __init__(
        self,
        name: str,
        connection: ModelConnection,
        budget: Budget,
        watcher: JobWatcher,
        redact: Callable[[str], str],
        turns: float,
        seconds: float,
    ) -> None:
        """Allow the job up to `turns` model calls, and `seconds` counted from the first call.

        A retry of a failed call uses no turn. `name` is the agent's, for warnings, and `redact` takes keys and
        addresses out of an error's message.
        """
        self.halted: asyncio.Future[JobResult] = asyncio.get_running_loop().create_future()
        """A future that is resolved, with the reason, when the job is halted and may make no more model calls."""
        self.spent = Spending()
        self.last_fault: ProviderFault | None = None
        """Why the last attempt at a model call failed. None if it succeeded, or none has been made."""
        self._name, self._connection, self._budget = name, connection, budget
        self._watcher, self._redact = watcher, redact
        self._turns_left, self._seconds = turns, seconds
        self._rate_limiter = budget.rate_limiter_for(connection)
        self._timer: asyncio.TimerHandle | None = None
        self._tokens_under_way: int | None = None
        """About how many input tokens the model call that is under way has. None if no call is under way."""
        self._failures = 0
        """How many times a model call has been retried after a temporary error, since the last good reply."""
        self._waited = 0.0
        """The seconds spent waiting for the provider since the last reply."""
        self._truncations = 0
        """How many replies in a row have been cut off at their length limit."""

    @property
    def is_calling(self) -> bool:
        """Whether a model call is under way: it has been permitted, and its cost has not yet been counted."""
        return self._tokens_under_way is not None

    def halt(self, why: JobResult) -> None:
        """Halt the job, so that no more model calls are permitted. If already halted, it keeps the first reason."""
        if not self.halted.done():
            self.halted.set_result(why)

    async def ask(self, asking: DriverReport) -> str | None:
        """Answer the driver's request to call the model, waiting first for the rate limit if need be.

        Returns the excerpt of the script to send with the call. None declines the call, because the stage does not want
        it or the job is halted.
        """
        await self._count_unreported()
        waited_before = self._waited
        while True:
            script = self._watcher.script_for(asking.purpose)
            if script is None or not self._enforce_limits(asking):
                break
            seconds, why = self._rate_limiter.delay(time.monotonic())
            if seconds <= 0:
                self._grant(asking, script)
                return script
            await self._wait(seconds, why)
        if (self._waited > waited_before or self.last_fault) and not self.halted.done():
            await self._watcher.recovered()
        return None

    async def count(self, attempt: DriverReport) -> None:
        """Charge a finished attempt at a model call to the budget. If it failed, arrange a retry or halt the job."""
        if attempt.usage:
            await self._spend(attempt.usage.spending(self._connection.price))
        elif attempt.fault and not attempt.fault.began:
            await self._spend(Spending(refused=1))
        elif attempt.fault:
            await self._count_unreported()
        else:
            await self._spend(self._estimated_spending(attempt.tokens))
        if failed := attempt.fault:
            fault = read_fault(failed.status, failed.error, failed.headers, time.time())
            await self._handle_fault(replace(fault, text=self._redact(fault.text)))
            return
        self.last_fault = None
        self._failures = 0
        self._waited = 0
        self._rate_limiter.note_reply()
        self._truncations = self._truncations + 1 if attempt.truncated else 0
        if self._truncations == _MOST_TRUNCATIONS:
            self.halt(JobResult("refused", _ALWAYS_TRUNCATED, lasting=True))
        await self._watcher.recovered()
        await self._watcher.replied(attempt.mended)

    async def close(self) -> None:
        """Cancel the time limit of a job that has ended, and charge an estimate for any model call left under way."""
        if self._timer:
            self._timer.cancel()
        await self._count_unreported()

    async def _count_unreported(self) -> None:
        """Charge an estimated cost for a permitted model call whose usage was never reported, if there is such a call.

        A provider charges for a call even if it is cut off.
        """
        if self._tokens_under_way is not None:
            self._budget.warn(f"A call to {self._connection.model.slug} was cut off, so its cost is an estimate.")
            await self._spend(self._estimated_spending(0))

    def _enforce_limits(self, asking: DriverReport) -> bool:
        """Halt the job if the budget or its allowance of model calls has run out, and return whether it may go on."""
        if self._budget.left <= 0:
            self.halt(JobResult("cost", "The money ran out."))
        elif self._turns_left <= 0 and asking.purpose != "again":
            self.halt(JobResult("turns", "It reached its turn limit."))
        return not self.halted.done()

    def _grant(self, asking: DriverReport, script: str) -> None:
        """Record a permitted model call: count it against the job's allowance and the rate limit, and start the timer.

        A retry does not use the allowance. The timer, for the job's time limit, starts only at the first call.
        """
        if asking.purpose != "again":
            self._turns_left -= 1
        if self._timer is None and self._seconds < math.inf:
            self._set_timer(self.halted.get_loop().time() + self._seconds)
        self._tokens_under_way = asking.tokens + tokens_in(script)
        self._rate_limiter.note_call(time.monotonic())

    def _set_timer(self, when: float) -> None:
        """Have the job halted at this time on the event loop's clock, in place of any time set before."""
        if self._timer:
            self._timer.cancel()
        self._timer = self.halted.get_loop().call_at(when, self.halt, JobResult("time", "It reached its time limit."))

    async def _wait(self, seconds: float, why: str) -> None:
        """Sleep for so many seconds until the provider will take a call, and extend the job's time limit by as much.

        Halts the job instead if that would make more than `LONGEST_WAIT` seconds of waiting since the last reply.
        """
        if self._waited + seconds > LONGEST_WAIT:
            self.halt(
                JobResult("failed", f"It was kept waiting for {self._waited / 60:.0f} minutes. {why}", lasting=True)
            )
            return
        self._waited += seconds
        if self._timer:
            self._set_timer(self._timer.when() + seconds)
        if seconds >= _SHORTEST_REPORTED_WAIT or self.last_fault:
            self._budget.warn(f"{self._name} waits {math.ceil(seconds)} s for {self._connection.model.slug}. {why}")
            await self._watcher.delayed(seconds, why)
        await asyncio.wait([self.halted], timeout=seconds)

    async def _handle_fault(self, fault: ProviderFault) -> None:
        """Hold calls back for a busy provider, pause before another try, or halt the job, as the fault requires."""
        self.last_fault = fault
        if fault.kind == "busy":
            self._rate_limiter.note_busy(fault, time.monotonic())
        elif fault.kind == "passing" and self._failures < len(_RETRY_PAUSES):
            await self._watcher.retrying(fault.text)
            await asyncio.wait([self.halted], timeout=_RETRY_PAUSES[self._failures])
            self._failures += 1
        else:
            self.halt(JobResult("failed", fault.text, retired=fault.kind == "retired", lasting=fault.kind != "passing"))

    def _estimated_spending(self, written: int) -> Spending:
        """Estimate the spending of a model call whose usage the provider did not state, at the model's listed price.

        The input is the driver's own count of tokens, and `written` is the number of output tokens.
        """
        read = self._tokens_under_way or 0
        price = self._connection.price
        cost = price.of(read, written) if price else None
        return Spending(calls=1, input_tokens=read, output_tokens=written, cost=cost)

    async def _spend(self, call: Spending) -> None:
        """Add a finished model call's tokens and cost to the job's total and to the budget, and tell the watcher."""
        self._tokens_under_way = None
        self.spent += call
        self._budget.spend(call)
        await self._watcher.spent(self.spent)
