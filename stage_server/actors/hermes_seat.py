"""Keep one Hermes agent in its seat: log what it spends, and restart it where it was if it falls."""

import asyncio
from contextlib import suppress
from pathlib import Path
from time import monotonic

from stage_server.actors.brief import HERMES_PREFIX, prompt_for
from stage_server.actors.hermes.home import TOKEN_VARIABLE, URL_VARIABLE, write_home
from stage_server.actors.hermes.runner import OUTPUT, Agent, Engagement
from stage_server.server.live import Live
from stage_server.stage.events import Notice, Seat, Spending, Status, Usage

RESTARTS = 2
_IDLE_CALLS = 8
"""Model calls in a row, none of which reaches the stage, after which an actor has failed."""
_STALL = 1.2
"""Times the patience. A reply that stalls is then asked for again while the prompter is still waiting."""

_NUDGE = (
    "Nobody heard that, and the play is still going. Only tool calls reach the stage. If that was your line, give it "
    f"again as a tool call. Then call {HERMES_PREFIX}observe."
)
_RESUME = f"You were cut off, and the play has gone on. Call {HERMES_PREFIX}observe."


class HermesSeat:
    def __init__(self, live: Live, role: str, engagement: Engagement, soul: str, home: Path) -> None:
        self.failure: str | None = None
        """Why the actor never reached the stage, if it did not."""
        self._live, self._role, self._engagement, self._home = live, role, engagement, home
        self._dismissed = asyncio.Event()
        self._spent = Spending()
        write_home(home, soul, engagement.model, keyed=bool(engagement.credentials))

    def dismiss(self) -> None:
        self._dismissed.set()

    async def play(self, url: str) -> None:
        """Returns once the process is gone for good and its usage is in the log."""
        live, role = self._live, self._role
        for restarts_left in reversed(range(RESTARTS + 1)):
            fault = await self._run(url)
            if not fault or self._dismissed.is_set():
                return
            if not live.performance.seats[role].arrived:
                self.failure = f"{role} ({self._engagement.model.slug}) could not start: {fault}"
                await self._record(Status(role=role, state="gone", detail=fault))
                live.stop("cast-lost")
                return
            if restarts_left:
                live.performance.restart(role, monotonic())
                await self._record(Status(role=role, state="retrying", detail=fault))
            else:
                await self._record(Status(role=role, state="gone", detail=fault), Seat(role=role, player="understudy"))

    async def _run(self, url: str) -> str:
        """One process. Gives what went wrong, which is empty if it saw the curtain."""
        take, role = self._live.performance, self._role
        orders = {
            "session": f"{self._live.path.stem}-{role}",
            "prompt": prompt_for(take.play, take.settings, role, HERMES_PREFIX),
            "nudge": _NUDGE,
            "resume": _RESUME,
        }
        try:
            stage = {URL_VARIABLE: url, TOKEN_VARIABLE: self._live.tokens[role]}
            agent = await Agent.start(
                self._engagement, self._home, orders, stage, max(take.settings.patience * _STALL, 3)
            )
        except OSError as error:
            return f"Hermes could not be run: {error.strerror}."

        async def stop_when_dismissed() -> None:
            await self._dismissed.wait()
            await agent.stop()

        stopping = asyncio.create_task(stop_when_dismissed())
        try:
            last_words = await self._follow(agent)
        finally:
            stopping.cancel()
            status = await agent.stop()
        return f"Hermes ended with status {status}. See its {OUTPUT}." if last_words is None else last_words

    async def _follow(self, agent: Agent) -> str | None:
        """Log the agent's reports. Gives its last words, which are empty if all went well, or None if it had none."""
        role, earlier, ending = self._role, self._spent, None
        seat, heard, idle = self._live.performance.seats[role], -1, 0
        async for report in agent.reports():
            if report.type == "asking":
                heard, idle = seat.calls, idle + 1 if seat.calls == heard else 0
                if idle == _IDLE_CALLS:
                    return f"{_IDLE_CALLS} of its replies in a row never reached the stage."
                if not (self._live.closing or self._dismissed.is_set()):
                    agent.permit()
            elif report.type == "retrying":
                await self._record(Status(role=role, state="retrying", detail=report.detail))
            elif report.type != "usage":
                ending = report.detail
            elif (spent := earlier + report.spending(self._engagement.price)) != self._spent:
                self._spent = spent
                recovered = seat.trouble and not self._dismissed.is_set()
                await self._record(Usage(role=role, **dict(spent)), *[Status(role=role, state="ok")] * bool(recovered))
        return ending

    async def _record(self, *notices: Notice) -> None:
        with suppress(OSError):  # it has tried for a while, and the take's own next write will end it with the cause
            await self._live.record(*notices)
