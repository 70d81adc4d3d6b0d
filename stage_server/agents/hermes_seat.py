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
"""How many model replies in a row may get no tool call through to the stage, before the actor counts as failed."""
_TIMEOUT_PER_PATIENCE = 1.2
"""How long a model's reply may take, as a multiple of the prompter's patience (its wait for a cue to be played).

A reply that stalls is then asked for again while the prompter is still waiting.
"""
_SHORTEST_TIMEOUT = 3.0
"""The shortest timeout for a model's reply, in seconds, however briefly the prompter waits for a cue to be played."""


@dataclass(frozen=True)
class Actor:
    """An agent, with its prompt and its tools for one take."""

    agent: Agent
    prompt: str
    tools: list[str] = field(default_factory=list)
    """The names of Hermes's own tools that the actor may use, besides the stage's."""
    follows: list[str] = field(default_factory=list)
    """The names of the actor's stored conversations from the earlier takes that it remembers."""
    script: Play | None = None
    """The actor's own copy of the play, if that differs from the one that is performed."""


def session_of(take_id: str, role: str) -> str:
    """The name under which Hermes stores one actor's conversation in one take."""
    return f"{take_id}-{role}"


class HermesSeat(JobWatcher):
    """Runs one Hermes agent in its seat for a take, restarts or replaces it on failure, and logs costs and faults."""

    def __init__(self, live: LiveTake, role: str, actor: Actor) -> None:
        self.failure: str | None = None
        """The error message, if this actor could not start and so stopped the take. Otherwise None."""
        self.outage: str | None = None
        """The last error from the provider or from Hermes, unless the model has replied since. Otherwise None."""
        self.past_outage: str | None = None
        """The last such error that a reply has followed. None if there is none."""
        self.mended: list[str] = []
        """The kinds of fault that the driver has repaired in the model's replies, such as "calls written as text"."""
        self._live, self._role, self._actor = live, role, actor
        self._dismissed = False
        self._spent_in_earlier_jobs = Spending()
        self._stage_calls_at_last_reply = -1
        """How many of the seat's tool calls had reached the stage when the model last replied."""
        self._idle_replies = 0
        """How many replies there have been since a tool call last reached the stage."""
        self._clock_started: float | None = None
        """The `monotonic` time from which the seat's time limit is counted, or None before its first model call.

        It is the time of that call, moved later by the length of each wait for the provider.
        """

    def dismiss(self) -> None:
        """Stop the agent playing, and keep it from being restarted."""
        self._dismissed = True
        self._actor.agent.halt()

    async def play(self, url: str) -> None:
        """Run the agent against the stage at `url`, until it has stopped for good and its spending is in the log.

        An agent that fails is restarted, given a fallback model, or replaced by an understudy. If it fails at the very
        start, the take is stopped instead.
        """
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
                await live.record(agent.connection.model.seat(role))
                continue
            if ending.how == "failed":
                self.outage = ending.text
            gone = Status(role=role, state="gone", detail=ending.text)
            if not (self._status.arrived and live.performance.a_model_has_acted):  # stopping this early loses little
                self.failure = f"{role} ({agent.connection.model.slug}) could not start: {ending.text}"
                await live.record(gone)
                live.stop("cast-lost")
                return
            if not restarts_left or ending.how in ("turns", "time") or ending.lasting:
                await live.record(gone, Seat(role=role, player="understudy"))
                return
            restarts_left -= 1
            live.performance.restart(role, monotonic())
            await live.record(Status(role=role, state="retrying", detail=ending.text))

    async def _run_job(self, url: str) -> JobResult:
        """Run the agent in this seat until it stops or fails, and return how it ended.

        It is allowed only the model calls and the time that remain of its limits after any earlier runs in this take.
        """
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
        """Return the excerpt of the script to send with a model call, or None if the stage wants no reply now.

        Halts the agent if the take is ending, or if too many replies in a row have got no tool call through to the
        stage.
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
        """End any outage, and count a reply towards the limit on those in a row that get no tool call to the stage.

        `mended` names the faults that the driver repaired in the reply, which are added to `self.mended`.
        """
        if self.outage:
            self.past_outage, self.outage = self.outage, None
        if self._status.calls != self._stage_calls_at_last_reply:
            self._idle_replies = 0
        self._idle_replies += 1
        self._stage_calls_at_last_reply = self._status.calls
        self.mended += [fault for fault in mended if fault not in self.mended]

    async def delayed(self, seconds: float, why: str) -> None:
        """Log that the seat is waiting for its provider. Its cue's deadline and its time limit are put back."""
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
        """Log that the seat is working again, if it had been logged as delayed or failing."""
        if self._status.trouble and not self._dismissed:
            await self._live.record(Status(role=self._role, state="ok"))

    def _trace(self, trace: Trace) -> None:
        """Write an entry in the actor's transcript, marked with the id of the take's latest event."""
        stamped = trace.model_copy(update={"after": self._live.performance.last_id})
        append_trace(transcript_path(self._live.log, self._role), stamped)

    @property
    def _status(self) -> SeatStatus:
        return self._live.performance.seat(self._role)
