"""Give an agent a job outside a take: a turn with Hermes's own tools, or a request for JSON of a given shape."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic, TypeVar

import json_repair
from pydantic import BaseModel, ValidationError

from stage_server.agents.hermes.jobs import Job, JobResult, JobWatcher
from stage_server.agents.hermes.runner import Agent
from stage_server.errors import first_fault
from stage_server.log.actor_transcript import Trace, append_trace

M = TypeVar("M", bound=BaseModel)
_DEFAULT_MINUTES = 15
"""How long a job may last, if the play sets no limit for the role."""
_ATTEMPTS = 2


@dataclass(frozen=True)
class AskResult(Generic[M]):
    """What came of asking an agent for JSON: its reply, if it gave a usable one."""

    reply: M | None
    ending: JobResult
    """How the last attempt ended. If there is no reply, this says why."""


class _Transcriber(JobWatcher):
    """Appends an agent's thoughts, tool calls and errors to its transcript file as a job runs.

    Each entry is stamped with `after`, the id of the last event in the take's log.
    """

    def __init__(self, transcript: Path, after: int) -> None:
        self._transcript = transcript
        self._after = after

    async def traced(self, trace: Trace) -> None:
        """Add a thought, a tool call or its result to the transcript."""
        append_trace(self._transcript, trace.model_copy(update={"after": self._after}))

    async def retrying(self, fault: str) -> None:
        """Add a failed attempt to the transcript, as an error."""
        await self.traced(Trace(kind="error", text=fault))


async def run_offstage_job(agent: Agent, job: Job, transcript: Path, turns: int, after: int = 0) -> JobResult:
    """Have an agent do a job outside a take, in at most `turns` model calls, and return how the job ended.

    What the agent does is appended to the file `transcript`. `after` is the id of the last event of the take that the
    transcript belongs to, or 0 if there is no take.
    """
    watcher = _Transcriber(transcript, after)
    seconds = (agent.limits.max_minutes or _DEFAULT_MINUTES) * 60
    ending = await agent.work(job, watcher, turns, seconds)
    while agent.fall_back(ending):
        ending = await agent.work(job, watcher, turns, seconds)
    if ending.how != "done":
        await watcher.traced(Trace(kind="error", text=ending.text))
    return ending


async def ask_for_json(
    agent: Agent,
    job: Job,
    transcript: Path,
    shape: type[M],
    check: Callable[[M], None] = lambda _: None,
    after: int = 0,
) -> AskResult[M]:
    """Ask an agent for a JSON object that fits the model `shape`, and return the parsed reply or why there is none.

    The agent is asked once more if the call fails, the reply has another shape, or `check` raises ValueError for the
    reply. `transcript` and `after` are as for `run_offstage_job`.
    """
    for _ in range(_ATTEMPTS):
        ending = await run_offstage_job(agent, job, transcript, turns=1, after=after)
        if ending.how in ("cost", "halted"):
            break
        if ending.how in ("failed", "time"):
            job = replace(job, session=f"{job.session}-again")
            continue
        try:
            reply = parse_reply(ending.text if ending.how == "done" else "", shape)
            check(reply)
            return AskResult(reply, ending)
        except ValueError as error:
            fault = first_fault(error) if isinstance(error, ValidationError) else str(error)
            ending = replace(ending, how="refused", text=f"Its reply could not be used: {fault}.")
            job = replace(job, resume=f"That reply could not be used: {fault}. Send only the JSON object asked for.")
    return AskResult(None, ending)


def parse_reply(text: str, shape: type[M]) -> M:
    """Parse the JSON object in a model's reply as a `shape`. Raises ValueError if there is none that fits.

    Code fences and prose around the object are ignored, and slips of syntax are repaired.
    """
    if not (opening := re.search(r"""\{\s*["']""", text)):
        raise ValueError("it has no JSON object")
    try:
        parsed = json_repair.loads(text[opening.start() :])
    except RecursionError as error:
        raise ValueError("its JSON is nested too deeply") from error
    return shape.model_validate(parsed[0] if isinstance(parsed, list) and parsed else parsed)
