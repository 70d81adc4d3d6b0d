"""What an agent is asked to do, who follows it as it works, and how it ends."""

from dataclasses import dataclass, field
from typing import Literal

from stage_server.log.actor_transcript import Trace
from stage_server.log.events import Spending
from stage_server.rules.model_calls import Purpose
from stage_server.text import one_line, shorten


@dataclass(frozen=True)
class Job:
    """One conversation."""

    session: str
    prompt: str
    tools: list[str] = field(default_factory=list)
    """Hermes's own."""
    resume: str = ""
    """Away from the stage, what it is told in place of the prompt if the session has begun."""
    stage: dict[str, str] = field(default_factory=dict, repr=False)
    """The environment that leads to its seat. With none, its first reply in prose is its answer."""
    role: str = ""
    prompted: bool = True
    follows: list[str] = field(default_factory=list)
    """On stage, the sessions of the earlier takes that it remembers."""
    reply_tokens: int = 2048
    """The room for each reply, besides any thinking."""
    reply_seconds: float = 300
    """After this, a hosted model's reply is given up and asked for again."""


@dataclass(frozen=True)
class Ending:
    """How a job ended. It `refused` if the model would not do it, and `failed` if Hermes or the provider could not."""

    how: Literal["done", "halted", "refused", "failed", "cost", "turns", "time"]
    text: str = ""
    """The answer, or what went wrong."""
    spending: Spending = field(default_factory=Spending)
    retired: bool = False
    """Whether it failed because the provider has no such model."""
    lasting: bool = False
    """Whether a restart would only meet the same trouble."""


class JobWatcher:
    """Follows one job. This one wants every call made, and takes no notice of anything."""

    def script_for(self, purpose: Purpose) -> str | None:
        """The beats of the script to send with a call, or None if the call is not wanted."""
        return ""

    async def traced(self, trace: Trace) -> None:
        """The agent thought, called a tool or was answered."""

    async def spent(self, total: Spending) -> None:
        """An attempt has been counted. This is the job's running total."""

    async def replied(self, mended: list[str]) -> None:
        """The model replied. `mended` is what was wrong with the reply's form."""

    async def delayed(self, seconds: float, why: str) -> None:
        """The next call must wait for the provider."""

    async def retrying(self, fault: str) -> None:
        """An attempt failed, and another will be made."""

    async def recovered(self) -> None:
        """Any delay or fault has passed."""


def brief(fault: str) -> str:
    """The fault on one short line."""
    return shorten(one_line(fault), 400)
