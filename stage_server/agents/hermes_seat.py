"""Keep one Hermes agent in its seat: say which calls are wanted, log what it spends, and restart it if it fails."""

import math
from dataclasses import dataclass, field
from time import monotonic

from stage_server.agents.actor_script import nearby_beats
from stage_server.agents.hermes.home import TOKEN_VARIABLE, URL_VARIABLE
from stage_server.agents.hermes.jobs import Job, JobResult, JobWatcher
from stage_server.agents.hermes.runner import Agent
from stage_server.live.live_take import LiveTake
from stage_server.log.actor_transcript import Trace, append_trace, transcript_path
from stage_server.log.events import Seat, Spending, Status, Usage
from stage_server.play.model import Play
from stage_server.rules.model_calls import Purpose
from stage_server.rules.status import SeatStatus

RESTARTS = 2
"""How many times in a take a failed agent is restarted, before an understudy takes its seat."""
_MOST_IDLE_REPLIES = 8
"""How many replies in a row may fail to reach the stage before the actor is taken to have failed."""
_TIMEOUT_PER_PATIENCE = 1.2
"""How long a reply may take, as a multiple of the prompter's patience.

A reply that stalls is then asked for again while the prompter is still waiting.
"""
_SHORTEST_TIMEOUT = 3.0
"""The fewest seconds that a reply is allowed, however short the patience."""


@dataclass(frozen=True)
class Actor:
    """An agent, with its prompt and its tools for one take."""

    agent: Agent
    prompt: str
    tools: list[str] = field(default_factory=list)
    """The names of Hermes's own tools that the actor may use, besides the stage's."""
    follows: list[str] = field(default_factory=list)
    """The sessions of the earlier takes that the actor remembers."""
    script: Play | None = None
    """The actor's own copy of the play, if that differs from the one that is performed."""


def session_of(take_id: str, role: str) -> str:
    """The name under which Hermes stores one actor's conversation in one take."""
    return f"{take_id}-{role}"


class HermesSeat(JobWatcher):
    """Runs one Hermes agent in its seat for one take, and logs what becomes of it."""

    def __init__(self, live: LiveTake, role: str, actor: Actor) -> None:
        self.failure: str | None = None
        """Why the take was stopped at its start, if that was this actor's doing."""
        self.outage: str | None = None
        """The last trouble that was not the model's own doing, whether or not it passed."""
        self.mended: list[str] = []
        """Each kind of fault that has had to be mended in the form of the model's replies."""
        self._live, self._role, self._actor = live, role, actor
        self._dismissed = False
        self._spent_in_earlier_jobs = Spending()
        self._stage_calls_at_last_reply = -1
        """How many of the seat's tool calls had reached the stage when the model last replied."""
        self._idle_replies = 0
        """How many replies there have been since a tool call last reached the stage."""
        self._clock_started: float | None = None
        """When the seat's time limit began to run: at its first model call, and later by each wait for a provider."""

    def dismiss(self) -> None:
        """End the agent's job, for good."""
        self._dismissed = True
        self._actor.agent.halt()

    async def play(self, url: str) -> None:
        """Play until the agent has stopped for good and its usage is in the log."""
        live, role, agent = self._live, self._role, self._actor.agent
        restarts_left = RESTARTS
        while not self._dismissed:
            ending = await self._run_job(url)
            if ending.how == "cost":
                live.stop("cost")
            if ending.how in ("done", "halted", "cost") or self._dismissed:
                return
            self._trace(Trace(kind="error", text=ending.text))
            if agent.fall_back(ending):
                model = agent.connection.model
                await self._live.record(Seat(role=role, player="hermes", model=model.slug, provider=model.provider))
                continue
            if ending.how == "failed":
                self.outage = ending.text
            gone = Status(role=role, state="gone", detail=ending.text)
            if not (self._status.arrived and live.performance.a_model_has_acted):  # stopping this early loses little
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

    async def _run_job(self, url: str) -> JobResult:
        """Give the agent one job in this seat, with whatever its earlier jobs have left of its limits."""
        live, role, actor = self._live, self._role, self._actor
        limits = actor.agent.limits
        job = Job(
            session_of(live.take_id, role),
            actor.prompt,
            actor.tools,
            stage={URL_VARIABLE: url, TOKEN_VARIABLE: live.tokens[role]},
            role=role,
            prompted=live.performance.settings.prompter != "off",
            follows=actor.follows,
            reply_seconds=max(live.performance.settings.patience * _TIMEOUT_PER_PATIENCE, _SHORTEST_TIMEOUT),
        )
        turns = (limits.max_turns or math.inf) - self._spent_in_earlier_jobs.calls
        seconds = (limits.max_minutes or math.inf) * 60
        if self._clock_started is not None:
            seconds -= monotonic() - self._clock_started
        self._idle_replies = 0
        ending = await actor.agent.work(job, self, turns, seconds)
        self._spent_in_earlier_jobs += ending.spending
        return ending

    def script_for(self, purpose: Purpose) -> str | None:
        """Return the beats to send with a model call, or None if the stage wants nothing of this actor.

        Halts the agent if the take is closing, or if too many replies in a row have not reached the stage.
        """
        performance, agent = self._live.performance, self._actor.agent
        if performance.is_closing(monotonic()):
            agent.halt()
        elif self._idle_replies >= _MOST_IDLE_REPLIES and self._status.calls == self._stage_calls_at_last_reply:
            agent.halt(JobResult("refused", f"{_MOST_IDLE_REPLIES} of its replies in a row never reached the stage."))
        beat = performance.begin_model_call(self._role, purpose)
        if beat is None:
            return None
        if self._clock_started is None:
            self._clock_started = monotonic()
        return nearby_beats(self._actor.script or performance.play, performance.settings, self._role, beat)

    async def traced(self, trace: Trace) -> None:
        """Add an entry to the actor's transcript."""
        if not (self._dismissed and trace.kind == "error"):  # an error after dismissal is only a call cut short
            self._trace(trace)

    async def spent(self, total: Spending) -> None:
        """Log what the seat has spent so far, in this job and its earlier ones."""
        await self._live.record(Usage(role=self._role, **dict(self._spent_in_earlier_jobs + total)))

    async def replied(self, mended: list[str]) -> None:
        """Count a reply among those since one last reached the stage, and note what had to be mended in it."""
        if self._status.calls != self._stage_calls_at_last_reply:
            self._idle_replies = 0
        self._idle_replies += 1
        self._stage_calls_at_last_reply = self._status.calls
        self.mended += [fault for fault in mended if fault not in self.mended]

    async def delayed(self, seconds: float, why: str) -> None:
        """Log that the seat is waiting for its provider, which stops the prompter's clock."""
        if self._clock_started is not None:
            self._clock_started += seconds
        await self._live.record(
            Status(role=self._role, state="delayed", detail=f"It waits {math.ceil(seconds)} s. {why}")
        )

    async def retrying(self, fault: str) -> None:
        """Record a failed attempt in the log and in the actor's transcript."""
        self.outage = fault
        self._trace(Trace(kind="error", text=fault))
        await self._live.record(Status(role=self._role, state="retrying", detail=fault))

    async def recovered(self) -> None:
        """Log that the seat's trouble, if it had any, has passed."""
        if self._status.trouble and not self._dismissed:
            await self._live.record(Status(role=self._role, state="ok"))

    def _trace(self, trace: Trace) -> None:
        """Write an entry in the actor's transcript, marked with the last event of the take."""
        stamped = trace.model_copy(update={"after": self._live.performance.last_id})
        append_trace(transcript_path(self._live.log, self._role), stamped)

    @property
    def _status(self) -> SeatStatus:
        return self._live.performance.seat(self._role)
