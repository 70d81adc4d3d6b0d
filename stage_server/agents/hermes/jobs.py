"""What an agent is asked to do, who follows it as it works, and how it ends."""

from dataclasses import dataclass, field
from typing import Literal

from stage_server.log.actor_transcript import Trace
from stage_server.log.events import Spending
from stage_server.rules.model_calls import Purpose


@dataclass(frozen=True)
class Job:
    """One conversation for an agent to hold: a take in a seat, or a piece of work away from the stage."""

    session: str
    """The name under which Hermes stores the conversation."""
    prompt: str
    tools: list[str] = field(default_factory=list)
    """The names of Hermes's own tools that the agent may use."""
    resume: str = ""
    """What an agent away from the stage is told in place of the prompt, if the session has already begun."""
    stage: dict[str, str] = field(default_factory=dict, repr=False)
    """The environment variables that lead to the agent's seat. With none, its first reply in prose is its answer."""
    role: str = ""
    prompted: bool = True
    """Whether the prompter tells the actor its cues."""
    follows: list[str] = field(default_factory=list)
    """The sessions of the earlier takes that an actor on stage remembers."""
    reply_tokens: int = 2048
    """The most tokens that each reply may have, besides any thinking."""
    reply_seconds: float = 300
    """How long a hosted model's reply may take, before it is given up and asked for again."""


@dataclass(frozen=True)
class JobResult:
    """How a job ended, with its answer and what it spent."""

    how: Literal["done", "halted", "refused", "failed", "cost", "turns", "time"]
    """Why the job ended.

    `refused` means that the model would not do it, and `failed` that Hermes or the provider could not. `cost`, `turns`
    and `time` name the limit that it reached.
    """
    text: str = ""
    """The answer, or what went wrong."""
    spending: Spending = field(default_factory=Spending)
    retired: bool = False
    """Whether the job failed because the provider has no such model."""
    lasting: bool = False
    """Whether a restart would only meet the same trouble."""


class JobWatcher:
    """Is told what happens in one job, and says which model calls are wanted.

    This base class wants every call, and ignores all that it is told.
    """

    def script_for(self, purpose: Purpose) -> str | None:
        """The beats of the script to send with a call, or None if the call is not wanted."""
        return ""

    async def traced(self, trace: Trace) -> None:
        """Note that the agent thought, called a tool or was answered."""

    async def spent(self, total: Spending) -> None:
        """Note the job's running total, after an attempt has been counted."""

    async def replied(self, mended: list[str]) -> None:
        """Note that the model replied. `mended` is what was wrong with the reply's form."""

    async def delayed(self, seconds: float, why: str) -> None:
        """Note that the next call must wait for the provider."""

    async def retrying(self, fault: str) -> None:
        """Note that an attempt failed, and that another will be made."""

    async def recovered(self) -> None:
        """Note that any delay or fault has passed."""
