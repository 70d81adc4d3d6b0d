"""The types for one job of a Hermes agent: its description, its result, and the callbacks that follow its progress."""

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
    """For a job outside a take, the message to send in place of the prompt if its stored conversation has begun.

    If it is empty, the prompt is sent again.
    """
    stage: dict[str, str] = field(default_factory=dict, repr=False)
    """The environment variables that give the stage's address and the seat's token.

    Empty for a job outside a take, which ends with the model's first reply in prose.
    """
    role: str = ""
    prompted: bool = True
    """Whether the prompter tells the actor its cues."""
    follows: list[str] = field(default_factory=list)
    """The names of the actor's stored conversations from the earlier takes that it remembers."""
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
    """The model's final answer if the job is done, or else a message that says what went wrong."""
    spending: Spending = field(default_factory=Spending)
    retired: bool = False
    """Whether the job failed because the provider has no such model."""
    lasting: bool = False
    """Whether the failure would only happen again if the agent were restarted, as when its key is refused."""


class JobWatcher:
    """Is told what happens in one job, and says which model calls are wanted.

    This base class wants every call, and ignores all that it is told.
    """

    def script_for(self, purpose: Purpose) -> str | None:
        """The excerpt of the script to send with the next model call, or None to decline that call.

        `purpose` is why the driver wants the call. This base class allows every call, with no script.
        """
        return ""

    async def traced(self, trace: Trace) -> None:
        """Called with each entry for the agent's transcript: a thought, a tool call, a tool's answer or an error."""

    async def spent(self, total: Spending) -> None:
        """Called after each attempt at a model call, with the job's total calls, tokens and dollars so far."""

    async def replied(self, mended: list[str]) -> None:
        """Called after each reply from the model. `mended` names the faults in its format that the driver repaired."""

    async def delayed(self, seconds: float, why: str) -> None:
        """Called when the next model call must wait so many seconds, since the provider is busy or limits its rate."""

    async def retrying(self, fault: str) -> None:
        """Called when a model call has failed and will be tried again. `fault` is the error's message."""

    async def recovered(self) -> None:
        """Called when the job is no longer waiting or retrying, and after every good reply even if it never was."""
