"""Play the trials. Each finished run is recorded at once, so an audition that is run again pays only for the rest."""

import hashlib
import json
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from stage_server.agents.brief import prompt_for
from stage_server.agents.budget import Budget
from stage_server.agents.connection import ModelConnection
from stage_server.agents.estimates import Estimate, total
from stage_server.agents.hermes.home import AgentProfile
from stage_server.agents.hermes_seat import Actor
from stage_server.agents.hiring import fresh_profile, hire
from stage_server.analysis.report import Report
from stage_server.errors import TheaterError
from stage_server.live.host import TakeHost, host_for_takes
from stage_server.live.routes import serving
from stage_server.log.actor_transcript import read_traces, transcript_path
from stage_server.log.events import Seat, Settings, Spending
from stage_server.log.reader import read_log
from stage_server.parallel import run_all
from stage_server.play.folder import PlayFolder
from stage_server.play.manifest import RunnerLimits
from stage_server.play.model import Frozen
from stage_server.take.plan import TakePlan
from stage_server.take.run import run_planned_take
from stage_server.text import identifier
from stage_server.training.audition.signature import Signature, signature_of
from stage_server.training.audition.trials import TRIALS, stage_trials
from stage_server.training.audition.variants import Variant
from stage_server.training.records import exclusively, load, save

MOST_TURNS = 16
_AGENTS = 4
"""Processes at once, unless there are more variants."""


class Run(Frozen):
    trial: str
    repeat: int
    take: str
    signature: Signature
    usage: Spending


@dataclass(frozen=True)
class Candidate:
    variant: Variant
    connection: ModelConnection
    profile: AgentProfile
    prompts: dict[str, str]
    folder: Path
    """Named for all that could change how it plays, so that a changed soul starts afresh."""

    def record(self, trial: str, repeat: int) -> Path:
        return self.folder / "runs" / f"{trial}-{repeat}.json"

    def log(self, run: Run) -> Path:
        return self.folder / f"{run.take}.jsonl"


class Audition:
    def __init__(self, play_folder: PlayFolder, role: str, settings: Settings, repeats: int, logs: Path) -> None:
        self.role, self.repeats = role, repeats
        self.candidates: list[Candidate] = []
        running = play_folder.running.get(role, RunnerLimits())
        limited = running.model_copy(update={"max_turns": min(running.max_turns or MOST_TURNS, MOST_TURNS)})
        self._play_folder = replace(play_folder, running={role: limited})
        self._settings = settings.model_copy(update={"max_events": 60, "max_minutes": max(settings.patience / 5, 2)})
        self._stagings, self._logs = stage_trials(self._play_folder, role), logs

    def enter(self, variant: Variant, connection: ModelConnection) -> None:
        connection = replace(connection, fallbacks=())  # a variant's scores must all be one model's
        profile = fresh_profile(self._play_folder, self.role)
        profile = replace(profile, soul=variant.soul or profile.soul, lent=profile.lent | variant.skills)
        skills = {name: skill.text for name, skill in profile.lent.items()}
        running, settings = self._play_folder.running[self.role], self._settings
        prompts = {
            trial: prompt_for(each.copy, settings, self.role, hermes=True, skills=running.skills and bool(skills))
            for trial, each in self._stagings.items()
        }
        facts = [variant.name, repr(connection.model), profile.soul, skills, prompts, repr(settings), repr(running)]
        name = f"{self.role}-{identifier(variant.name)}-{hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:8]}"
        self.candidates.append(Candidate(variant, connection, profile, prompts, self._logs / "auditions" / name))

    def _wanted(self) -> list[tuple[str, int]]:
        """Every trial once, and then again, so that what an early stop leaves is balanced."""
        return [(trial, repeat) for repeat in range(1, self.repeats + 1) for trial in TRIALS]

    def runs(self, candidate: Candidate) -> list[Run]:
        return [load(path, Run) for each in self._wanted() if (path := candidate.record(*each)).exists()]

    def unplayed(self, candidate: Candidate) -> list[tuple[str, int]]:
        return [each for each in self._wanted() if not candidate.record(*each).exists()]

    def estimate(self) -> Estimate:
        """What the runs that are left are likely to cost."""
        return total(self._plan(each, trial).estimate() for each in self.candidates for trial, _ in self.unplayed(each))

    async def play(self, budget: Budget, scored: Callable[[Candidate, Run], None]) -> None:
        """Until all is played or the money runs out. A provider's failure is nobody's score: it raises TheaterError."""
        lanes = min(self.repeats, max(_AGENTS // len(self.candidates), 1))
        with ExitStack() as locks:
            for candidate in self.candidates:
                locks.enter_context(exclusively(candidate.folder, f"The variant {candidate.variant.name}"))
            queues = [(candidate, self.unplayed(candidate)) for candidate in self.candidates]
            await run_all(self._lane(*each, lane, budget, scored) for each in queues for lane in range(lanes))

    def _plan(self, candidate: Candidate, trial: str) -> TakePlan:
        performed, model = self._stagings[trial].performed, candidate.connection.model
        own = Seat(role=self.role, player="hermes", model=model.slug, provider=model.provider)
        seats = [own if role == self.role else Seat(role=role, player="understudy") for role in performed.play.roles]
        return TakePlan(performed, self._settings, seats, {self.role: candidate.connection}, candidate.folder)

    async def _lane(
        self,
        candidate: Candidate,
        queue: list[tuple[str, int]],
        lane: int,
        budget: Budget,
        scored: Callable[[Candidate, Run], None],
    ) -> None:
        """One process plays trial after trial, each in a new conversation on a new stage."""
        home = candidate.folder / "homes" / str(lane + 1)
        actor = hire(
            self._play_folder, self._settings, self.role, candidate.connection, home, candidate.profile, budget
        )
        with host_for_takes() as host:
            async with serving(host):
                try:
                    while queue and budget.left > 0:
                        trial, repeat = queue.pop(0)
                        if run := await self._run(candidate, actor, trial, repeat, host, budget):
                            save(candidate.record(trial, repeat), run)
                            scored(candidate, run)
                finally:
                    await actor.agent.close()

    async def _run(
        self, candidate: Candidate, actor: Actor, trial: str, repeat: int, host: TakeHost, budget: Budget
    ) -> Run | None:
        """Play one trial and score it. Returns None if the money ran out."""
        role, plan = self.role, self._plan(candidate, trial)
        briefed = replace(actor, prompt=candidate.prompts[trial], script=self._stagings[trial].copy.play)
        result = await run_planned_take(plan, budget, host, actors={role: briefed}, hurried_role=role)
        if result.cause == "cost":
            return None
        traces = list(read_traces(transcript_path(result.log, role)))
        signature = signature_of(TRIALS[trial], role, Report(read_log(result.log)), traces)
        if not signature.completed and (result.outages or not traces):
            fault = next(iter(result.outages.values()), "It never answered.")
            raise TheaterError(f"{candidate.variant.name} ({candidate.connection.model.slug}) failed: {fault}")
        return Run(trial=trial, repeat=repeat, take=result.log.stem, signature=signature, usage=result.usage)
