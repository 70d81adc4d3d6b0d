"""Keep one Hermes agent in its seat: say which calls are wanted, log what it spends, and restart it if it falls."""

import math
from dataclasses import dataclass, field
from time import monotonic

from stage_server.agents.actor_script import nearby_beats
from stage_server.agents.hermes.home import TOKEN_VARIABLE, URL_VARIABLE
from stage_server.agents.hermes.jobs import Ending, Job, JobWatcher
from stage_server.agents.hermes.runner import Agent
from stage_server.live.live_take import LiveTake
from stage_server.log.actor_transcript import Trace, append_trace, transcript_path
from stage_server.log.events import Seat, Spending, Status, Usage
from stage_server.play.model import Play
from stage_server.rules.model_calls import Purpose
from stage_server.rules.status import SeatStatus

RESTARTS = 2
_IDLE_REPLIES = 8
"""Replies in a row, none of which reaches the stage, after which an actor has failed."""
_STALL = 1.2
"""Times the patience. A reply that stalls is then asked for again while the prompter is still waiting."""
_SHORTEST_STALL = 3.0


@dataclass(frozen=True)
class Actor:
    """An agent, briefed for one take."""

    agent: Agent
    prompt: str
    tools: list[str] = field(default_factory=list)
    follows: list[str] = field(default_factory=list)
    script: Play | None = None
    """Its own copy of the play, if that differs from the one that is performed."""


def session_of(take: str, role: str) -> str:
    """The name under which Hermes stores one actor's conversation in one take."""
    return f"{take}-{role}"


class HermesSeat(JobWatcher):
    """One model's seat, for one take."""

    def __init__(self, live: LiveTake, role: str, actor: Actor) -> None:
        self.failure: str | None = None
        """Why the take was stopped at its start, if that was this actor's doing."""
        self.outage: str | None = None
        """The last trouble that was not the model's own doing, whether or not it passed."""
        self.mended: list[str] = []
        """What has been wrong with the form of its replies."""
        self._live, self._role, self._actor = live, role, actor
        self._dismissed = False
        self._earlier = Spending()
        self._calls_heard, self._idle = -1, 0
        self._began = 0.0

    def dismiss(self) -> None:
        """End the agent's job, for good."""
        self._dismissed = True
        self._actor.agent.halt()

    async def play(self, url: str) -> None:
        """Play until the agent has stopped for good and its usage is in the log."""
        live, role, agent = self._live, self._role, self._actor.agent
        restarts_left = RESTARTS
        while not self._dismissed:
            ending = await self._work(url)
            if ending.how == "cost":
                live.stop("cost")
            if ending.how in ("done", "halted", "cost") or self._dismissed:
                return
            self._trace(Trace(kind="error", text=ending.text))
            if agent.fall_back(ending):
                model = agent.connection.model
                await self._live.record(Seat(role=role, player="hermes", model=model.slug, provider=model.provider))
                continue
            self.outage = ending.text if ending.how == "failed" else self.outage
            gone = Status(role=role, state="gone", detail=ending.text)
            if not (self._status.arrived and live.performance.a_model_has_acted):  # so little is lost by stopping
                self.failure = f"{role} ({agent.connection.model.slug}) could not start: {ending.text}"
                await self._live.record(gone)
                live.stop("cast-lost")
                return
            if not restarts_left or ending.how in ("turns", "time") or ending.lasting:
                await self._live.record(gone, Seat(role=role, player="understudy"))
                return
            restarts_left -= 1
            live.performance.restart(role, monotonic())
            await self._live.record(Status(role=role, state="retrying", detail=ending.text))

    async def _work(self, url: str) -> Ending:
        live, role, actor, running = self._live, self._role, self._actor, self._actor.agent.running
        job = Job(
            session_of(live.take_id, role),
            actor.prompt,
            actor.tools,
            stage={URL_VARIABLE: url, TOKEN_VARIABLE: live.tokens[role]},
            role=role,
            prompted=live.performance.settings.prompter != "off",
            follows=actor.follows,
            reply_seconds=max(live.performance.settings.patience * _STALL, _SHORTEST_STALL),
        )
        turns = (running.max_turns or math.inf) - self._earlier.calls
        seconds = (running.max_minutes or math.inf) * 60 - (monotonic() - self._began if self._began else 0)
        self._idle = 0
        ending = await actor.agent.work(job, self, turns, seconds)
        self._earlier += ending.spending
        return ending

    def script_for(self, purpose: Purpose) -> str | None:
        """The beats near the play's place, if the stage still wants something of this actor."""
        performance, agent = self._live.performance, self._actor.agent
        if performance.is_closing(monotonic()):
            agent.halt()
        elif self._idle >= _IDLE_REPLIES and self._status.calls == self._calls_heard:
            agent.halt(Ending("refused", f"{_IDLE_REPLIES} of its replies in a row never reached the stage."))
        beat = performance.begin_model_call(self._role, purpose)
        if beat is None:
            return None
        self._began = self._began or monotonic()
        return nearby_beats(self._actor.script or performance.play, performance.settings, self._role, beat)

    async def traced(self, trace: Trace) -> None:
        """Add to the actor's transcript."""
        if not (self._dismissed and trace.kind == "error"):  # that is only its last call being cut short
            self._trace(trace)

    async def spent(self, total: Spending) -> None:
        """Log the seat's running total."""
        await self._live.record(Usage(role=self._role, **dict(self._earlier + total)))

    async def replied(self, mended: list[str]) -> None:
        """Count the replies since one last reached the stage."""
        self._idle = self._idle + 1 if self._status.calls == self._calls_heard else 1
        self._calls_heard = self._status.calls
        self.mended += [fault for fault in mended if fault not in self.mended]

    async def delayed(self, seconds: float, why: str) -> None:
        """Log the wait, which stops the prompter's clock."""
        self._began += seconds if self._began else 0
        await self._live.record(
            Status(role=self._role, state="delayed", detail=f"It waits {math.ceil(seconds)} s. {why}")
        )

    async def retrying(self, fault: str) -> None:
        """Log the fault."""
        self.outage = fault
        self._trace(Trace(kind="error", text=fault))
        await self._live.record(Status(role=self._role, state="retrying", detail=fault))

    async def recovered(self) -> None:
        """Log that the seat's trouble, if it had any, has passed."""
        if self._status.trouble and not self._dismissed:
            await self._live.record(Status(role=self._role, state="ok"))

    def _trace(self, trace: Trace) -> None:
        stamped = trace.model_copy(update={"after": self._live.performance.last_id})
        append_trace(transcript_path(self._live.log, self._role), stamped)

    @property
    def _status(self) -> SeatStatus:
        return self._live.performance.seat(self._role)
