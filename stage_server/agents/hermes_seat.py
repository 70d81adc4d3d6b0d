"""Keep one Hermes agent in its seat: log what it spends, and restart it where it was if it falls."""

import math
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic

from stage_server.agents.hermes.home import TOKEN_VARIABLE, URL_VARIABLE
from stage_server.agents.hermes.reports import HERMES_PREFIX
from stage_server.agents.hermes.runner import Agent, Ending, Job, brief
from stage_server.server.live import Live
from stage_server.stage.events import Notice, Seat, Spending, Status, Usage
from stage_server.stage.trace import Trace, append_trace, transcript_path

RESTARTS = 2
_IDLE_CALLS = 8
"""Model calls in a row, none of which reaches the stage, after which an actor has failed."""

_NUDGE = (
    "Nobody heard that, and the play is still going. Only tool calls reach the stage. If that was your line, give it "
    f"again as a tool call. Then call {HERMES_PREFIX}observe."
)
_RESUME = f"You were cut off, and the play has gone on. Call {HERMES_PREFIX}observe."


@dataclass(frozen=True)
class Actor:
    """An agent, briefed for one take."""

    agent: Agent
    prompt: str
    tools: list[str] = field(default_factory=list)
    follows: list[str] = field(default_factory=list)


def session_of(take: str, role: str) -> str:
    return f"{take}-{role}"


class HermesSeat:
    def __init__(self, live: Live, role: str, actor: Actor) -> None:
        self.failure: str | None = None
        """Why the actor never reached the stage, if it did not."""
        self.outage: str | None = None
        """The last trouble that was not the model's own doing, whether or not it passed."""
        self._live, self._role, self._actor = live, role, actor
        self._dismissed = False
        self._earlier = Spending()
        self._heard, self._idle, self._turns = -1, 0, 0
        self._began = 0.0

    def dismiss(self) -> None:
        self._dismissed = True
        self._actor.agent.halt()

    async def play(self, url: str) -> None:
        """Returns once the agent has stopped for good and its usage is in the log."""
        live, role, agent = self._live, self._role, self._actor.agent
        stage = {URL_VARIABLE: url, TOKEN_VARIABLE: live.tokens[role]}
        session, actor, running = session_of(live.path.stem, role), self._actor, agent.running
        job = Job(session, actor.prompt, actor.tools, actor.follows, stage, _NUDGE, _RESUME)
        for restarts_left in reversed(range(RESTARTS + 1)):
            if self._dismissed:
                return
            self._heard, turns = -1, (running.max_turns or math.inf) - self._turns
            seconds = (running.max_minutes or math.inf) * 60 - (monotonic() - self._began if self._began else 0)
            ending = await agent.work(job, self._watch, self._before_call, turns, seconds)
            self._earlier += ending.spending
            if ending.how == "cost":
                live.stop("cost")
            if ending.how in ("done", "halted", "cost") or self._dismissed:
                return
            self._trace(Trace(kind="error", text=ending.text))
            self.outage = ending.text if ending.how == "failed" else self.outage
            arrived = live.performance.seats[role].arrived
            if arrived and restarts_left and ending.how not in ("turns", "time"):
                live.performance.restart(role, monotonic())
                await self._record(Status(role=role, state="retrying", detail=ending.text))
                continue
            gone = Status(role=role, state="gone", detail=ending.text)
            await self._record(gone, *[Seat(role=role, player="understudy")] * arrived)
            if not arrived:
                self.failure = f"{role} ({agent.connection.model.slug}) could not start: {ending.text}"
                live.stop("cast-lost")
            return

    def _before_call(self) -> None:
        calls = self._live.performance.seats[self._role].calls
        self._heard, self._idle = calls, self._idle + 1 if calls == self._heard else 0
        self._turns, self._began = self._turns + 1, self._began or monotonic()
        if self._live.closing:
            self._actor.agent.halt()
        elif self._idle == _IDLE_CALLS:
            self._actor.agent.halt(Ending("balked", f"{_IDLE_CALLS} of its replies in a row never reached the stage."))

    async def _watch(self, news: Trace | Spending) -> None:
        role = self._role
        if isinstance(news, Spending):
            recovered = self._live.performance.seats[role].trouble and not self._dismissed
            usage = Usage(role=role, **dict(self._earlier + news))
            await self._record(usage, *[Status(role=role, state="ok")] * bool(recovered))
        elif not (self._dismissed and news.kind == "error"):  # that is only its last `observe` being cut short
            self._trace(news)
            if news.kind == "error" and not news.tool:
                self.outage = brief(news.text)
                await self._record(Status(role=role, state="retrying", detail=self.outage))

    def _trace(self, trace: Trace) -> None:
        stamped = trace.model_copy(update={"after": self._live.performance.last_id})
        append_trace(transcript_path(self._live.path, self._role), stamped)

    async def _record(self, *notices: Notice) -> None:
        with suppress(OSError):  # it has tried for a while, and the take's own next write will end it with the cause
            await self._live.record(*notices)
