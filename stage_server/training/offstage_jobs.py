"""Jobs away from the stage: one turn with Hermes's own tools, or a question whose answer must have a certain shape."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic, TypeVar

import json_repair
from pydantic import BaseModel, ValidationError

from stage_server.agents.hermes.jobs import Ending, Job, JobWatcher
from stage_server.agents.hermes.runner import Agent
from stage_server.errors import first_fault
from stage_server.log.actor_transcript import Trace, append_trace

M = TypeVar("M", bound=BaseModel)
_USUAL_MINUTES = 15


@dataclass(frozen=True)
class Answer(Generic[M]):
    reply: M | None
    ending: Ending
    """With no reply it says why."""


class _Transcriber(JobWatcher):
    """Writes what an agent does in its transcript."""

    def __init__(self, transcript: Path, after: int) -> None:
        self._transcript, self._after = transcript, after

    async def traced(self, trace: Trace) -> None:
        append_trace(self._transcript, trace.model_copy(update={"after": self._after}))

    async def retrying(self, fault: str) -> None:
        await self.traced(Trace(kind="error", text=fault))


async def run_offstage_job(agent: Agent, job: Job, transcript: Path, turns: int, after: int = 0) -> Ending:
    """Do a job away from the stage. `after` is the last event of the take that the transcript belongs to."""
    watcher, seconds = _Transcriber(transcript, after), (agent.running.max_minutes or _USUAL_MINUTES) * 60
    ending = await agent.work(job, watcher, turns, seconds)
    while agent.fall_back(ending):
        ending = await agent.work(job, watcher, turns, seconds)
    if ending.how != "done":
        await watcher.traced(Trace(kind="error", text=ending.text))
    return ending


async def ask(
    agent: Agent,
    job: Job,
    transcript: Path,
    shape: type[M],
    check: Callable[[M], None] = lambda _: None,
    after: int = 0,
) -> Answer[M]:
    """A reply that fails, or is not of the shape, or that `check` raises ValueError for, is asked for once more."""
    for _ in range(2):
        ending = await run_offstage_job(agent, job, transcript, 1, after)
        if ending.how in ("cost", "halted"):
            break
        if ending.how in ("failed", "time"):
            job = replace(job, session=f"{job.session}-again")
            continue
        try:
            check(reply := _read(ending.text if ending.how == "done" else "", shape))
            return Answer(reply, ending)
        except ValueError as error:
            fault = first_fault(error) if isinstance(error, ValidationError) else str(error)
            ending = replace(ending, how="refused", text=f"Its reply could not be used: {fault}.")
            job = replace(job, resume=f"That reply could not be used: {fault}. Send only the JSON object asked for.")
    return Answer(None, ending)


def _read(text: str, shape: type[M]) -> M:
    """Pick the JSON object out of a reply, which may have fences, courtesies and slips of syntax. Raises ValueError."""
    if not (opening := re.search(r"""\{\s*["']""", text)):
        raise ValueError("it has no JSON object")
    try:
        found = json_repair.loads(text[opening.start() :])
    except RecursionError as error:
        raise ValueError("its JSON is nested too deeply") from error
    return shape.model_validate(found[0] if isinstance(found, list) else found)
