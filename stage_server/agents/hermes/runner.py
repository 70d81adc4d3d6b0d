"""The one way to run a Hermes agent, and so the one way to call a model: on stage, taking notes, or in council."""

import asyncio
import json
import math
import os
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Literal

from stage_server.agents.casting import Model
from stage_server.agents.hermes.process import OUTPUT, start_driver
from stage_server.agents.hermes.reports import Report
from stage_server.agents.prices import Price
from stage_server.play.manifest import Running
from stage_server.stage.events import Spending
from stage_server.stage.trace import Trace
from stage_server.text import one_line, shorten


@dataclass(frozen=True)
class ModelConnection:
    """What it takes to run one model."""

    python: Path
    model: Model
    credentials: dict[str, str] = field(repr=False)
    price: Price | None


@dataclass
class Budget:
    """The money for one command. All its agents draw on it, and none may call a model once it is empty."""

    cap: float
    spent: Spending = field(default_factory=Spending)
    charged: float = 0

    @property
    def left(self) -> float:
        return self.cap - self.charged


@dataclass(frozen=True)
class Job:
    """One conversation. Another job with the same `session` carries it on."""

    session: str
    prompt: str
    tools: list[str] = field(default_factory=list)
    """Hermes's own."""
    follows: list[str] = field(default_factory=list)
    """Earlier sessions that the agent remembers."""
    stage: dict[str, str] = field(default_factory=dict, repr=False)
    """The environment that leads to its seat. With none, its first reply in prose is its answer."""
    nudge: str = ""
    """On stage, what it is told after a reply in prose."""
    resume: str = ""
    """What it is told in place of the prompt, if the session has begun."""


@dataclass(frozen=True)
class Ending:
    how: Literal["done", "halted", "balked", "failed", "cost", "turns", "time"]
    """It `balked` if the model would not do the job, and `failed` if Hermes or the provider could not."""
    text: str = ""
    """The answer, or what went wrong."""
    spending: Spending = field(default_factory=Spending)


Watcher = Callable[[Trace | Spending], Awaitable[None]]
"""Told of each thing that the agent does, and of the job's running total."""


class Agent:
    """Its process starts with its first job, and is kept for the next until `close`."""

    def __init__(
        self, connection: ModelConnection, home: Path, budget: Budget, running: Running, stall: float | None = None
    ) -> None:
        self.connection, self.home, self.running = connection, home, running
        self._purse = budget
        # A local model may read its first prompt for minutes, and Hermes's own timeouts allow for that.
        self._stall = None if connection.model.base_url else stall
        self._process: asyncio.subprocess.Process | None = None
        self._halted: asyncio.Future[Ending] | None = None
        self._begun = False

    async def work(
        self,
        job: Job,
        watch: Watcher,
        before_call: Callable[[], None] = lambda: None,
        turns: float = math.inf,
        seconds: float = math.inf,
    ) -> Ending:
        """Do one job, within so many model calls, and seconds from the first. `before_call` may `halt` it instead."""
        halted = self._halted = asyncio.get_running_loop().create_future()
        self._begun = False
        try:
            if self._process is None or self._process.returncode is not None:
                connection = self.connection
                self._process = await start_driver(connection.python, self.home, connection.credentials, self._stall)
        except OSError as error:
            return Ending("failed", f"Hermes could not be run: {error.strerror}.")
        self._send(json.dumps(asdict(job)))
        timers: list[asyncio.TimerHandle] = []

        def asked() -> None:
            if not timers and seconds < math.inf:
                timers.append(
                    halted.get_loop().call_later(seconds, self.halt, Ending("time", "It reached its time limit."))
                )
            before_call()

        following = asyncio.create_task(self._follow(self._process, job, watch, asked, turns))
        try:
            await asyncio.wait([following, halted], return_when=asyncio.FIRST_COMPLETED)
        finally:  # a cancelled job is halted too, and its bill is still collected
            for timer in timers:
                timer.cancel()
            if not following.done():
                self.halt()
                await self._end(following)
        ending = following.result()
        return replace(halted.result(), spending=ending.spending) if halted.done() else ending

    def halt(self, why: Ending | None = None) -> None:
        """End the job in hand, by force if that takes longer than the grace."""
        if self._halted and not self._halted.done():
            self._halted.set_result(why or Ending("halted"))

    async def close(self) -> None:
        if process := self._process:
            self._begun = False
            await self._end(asyncio.ensure_future(process.wait()))

    async def _end(self, work: asyncio.Future[Ending] | asyncio.Future[int]) -> None:
        assert self._process is not None and self._process.stdin is not None
        if self._begun:
            self._send("halt")
        else:  # it may still be loading, and has nothing to lose
            self._process.stdin.close()
        await asyncio.wait([work], timeout=self.running.grace)
        if not work.done():
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
            await asyncio.wait([work])
        if self._process.stdin.is_closing():
            await self._process.wait()

    def _send(self, line: str) -> None:
        if self._process and self._process.stdin and not self._process.stdin.is_closing():
            self._process.stdin.write(f"{line}\n".encode())

    async def _follow(
        self, process: asyncio.subprocess.Process, job: Job, watch: Watcher, ask: Callable[[], None], turns: float
    ) -> Ending:
        assert process.stdout is not None and self._halted is not None
        spent, last_words = Spending(), None
        async for line in process.stdout:
            match report := self._read(line, job):
                case Report(type="asking"):
                    self._begun = True
                    ask()
                    if self._purse.left <= 0:
                        self.halt(Ending("cost", "The money ran out."))
                    elif turns <= 0:
                        self.halt(Ending("turns", "It reached its turn limit."))
                    elif not self._halted.done():
                        turns -= 1
                        self._send("permit")
                case Report(type="usage") if (total := report.spending(self.connection.price)) != spent:
                    self._purse.spent += total - spent
                    self._purse.charged += total.charge - spent.charge
                    await watch(spent := total)
                case Report(type="done"):
                    return Ending("done", report.text, spent)
                case Report(type="balked" | "failed" as how):
                    return Ending(how, brief(report.text), spent)
                case Report(type="crashed"):
                    last_words = brief(report.text)
                case Report() if report.type != "usage":
                    await watch(report.trace())
        status = await process.wait()
        return Ending("failed", last_words or f"Hermes ended with status {status}. See its {OUTPUT}.", spent)

    def _read(self, line: bytes, job: Job) -> Report | None:
        """A provider's error may quote the key that it refused, so errors are cleaned."""
        try:
            report = Report.model_validate_json(line)
        except ValueError:  # a line cut short by a kill
            return None
        if report.type in ("retrying", "failed", "crashed"):
            secrets = [*self.connection.credentials.values(), *job.stage.values(), self.connection.model.base_url]
            for secret in filter(None, secrets):
                report.text = report.text.replace(secret, "***")
        return report


def brief(fault: str) -> str:
    return shorten(one_line(fault), 300)
