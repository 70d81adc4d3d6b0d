"""Play and score an audition's trials.

A run is one version of the actor playing one trial once. Each is recorded as soon as it ends, so an audition that is
started again pays only for the runs that are left.
"""

import hashlib
import json
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from stage_server.agents.budget import Budget
from stage_server.agents.connection import ModelConnection
from stage_server.agents.estimates import Estimate, total
from stage_server.agents.hermes.home import AgentProfile
from stage_server.agents.hermes_seat import Actor
from stage_server.agents.hiring import fresh_profile, hire
from stage_server.agents.prompts import prompt_for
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
from stage_server.training.audition.scoring import RunMeasures, measure_run, shortfalls
from stage_server.training.audition.trials import TRIALS, plays_for_trials
from stage_server.training.audition.variants import Variant
from stage_server.training.records import load, lock_exclusively, save

_MOST_TURNS = 16
"""The most model calls that the actor may make in one playing of a trial."""
_MOST_PROCESSES = 4
"""The most agents that run at once, except that every version of the actor in the audition gets at least one."""


class Run(Frozen):
    """The stored record of one variant (a version of the actor) playing one trial once: its take, counts and cost."""

    trial: str
    repeat: int
    """Which of the variant's runs of this trial it is, from 1."""
    take: str
    """The id of the take."""
    signature: RunMeasures
    """What the actor did, from which its score is worked out."""
    usage: Spending


@dataclass(frozen=True)
class Candidate:
    """A version of the actor, ready to audition: its model, soul, skills and prompts, and a folder for results."""

    variant: Variant
    connection: ModelConnection
    profile: AgentProfile
    prompts: dict[str, str]
    """The actor's prompt for each trial."""
    folder: Path
    """Where its logs and scores are kept.

    The name has a hash of all that affects its playing, so a changed soul starts afresh.
    """

    def record_file(self, trial: str, repeat: int) -> Path:
        """The path of the JSON file for the result of playing this trial for the `repeat`th time. It may not exist."""
        return self.folder / "runs" / f"{trial}-{repeat}.json"

    def log(self, run: Run) -> Path:
        """The path of the log of a run's take."""
        return self.folder / f"{run.take}.jsonl"


OnScored = Callable[[Candidate, Run], None]
"""A callback that is given a candidate and its result for one trial, as soon as that result has been saved."""


class Audition:
    """An audition for one role, in which each candidate plays every trial `repeats` times."""

    def __init__(self, play_folder: PlayFolder, role: str, settings: Settings, repeats: int, logs: Path) -> None:
        self.role = role
        self.repeats = repeats
        self.candidates: list[Candidate] = []
        limits = play_folder.limits.get(role, RunnerLimits())
        limits = limits.model_copy(update={"max_turns": min(limits.max_turns or _MOST_TURNS, _MOST_TURNS)})
        self._play_folder = replace(play_folder, limits={role: limits})
        self._settings = settings.model_copy(update={"max_events": 60, "max_minutes": max(settings.patience / 5, 2)})
        self._trial_plays = plays_for_trials(self._play_folder, role)
        self._logs = logs

    def add_candidate(self, variant: Variant, connection: ModelConnection) -> None:
        """Add a version of the actor to `candidates`, to be played by this connection's model with no fallbacks."""
        connection = replace(connection, fallbacks=())  # a variant's scores must all be one model's
        profile = fresh_profile(self._play_folder, self.role)
        profile = replace(profile, soul=variant.soul or profile.soul, lent_skills=profile.lent_skills | variant.skills)
        skills = {name: skill.text for name, skill in profile.lent_skills.items()}
        limits = self._play_folder.limits[self.role]
        settings = self._settings
        has_skills = limits.skills and bool(skills)
        prompts = {
            trial: prompt_for(plays.as_read, settings, self.role, hermes=True, skills=has_skills)
            for trial, plays in self._trial_plays.items()
        }
        hashed = [variant.name, repr(connection.model), profile.soul, skills, prompts, repr(settings), repr(limits)]
        digest = hashlib.sha256(json.dumps(hashed).encode()).hexdigest()[:8]
        folder = self._logs / "auditions" / f"{self.role}-{identifier(variant.name)}-{digest}"
        self.candidates.append(Candidate(variant, connection, profile, prompts, folder))

    def _schedule(self) -> list[tuple[str, int]]:
        """List every run that a candidate must play, as the trial's name and the number of the repeat, from 1.

        Each trial comes once before any is repeated, in case of an early stop.
        """
        return [(trial, repeat) for repeat in range(1, self.repeats + 1) for trial in TRIALS]

    def runs(self, candidate: Candidate) -> list[Run]:
        """Read the saved results of the trials that a candidate has played. Raises InputError if one is damaged."""
        files = [candidate.record_file(trial, repeat) for trial, repeat in self._schedule()]
        return [load(file, Run) for file in files if file.exists()]

    def why_incomplete(self, candidate: Candidate, run: Run) -> list[str]:
        """Say why a run did not complete its trial, from its log, in a sentence for each reason. Empty if it did."""
        if run.signature.completed:
            return []
        log = candidate.log(run)
        if not log.exists():
            return ["Its log, which would show why, has been deleted."]
        return shortfalls(TRIALS[run.trial], self.role, Report(read_log(log)))

    def unplayed(self, candidate: Candidate) -> list[tuple[str, int]]:
        """The trials that a candidate has yet to play, each as its name and the number of the repeat, from 1."""
        return [
            (trial, repeat) for trial, repeat in self._schedule() if not candidate.record_file(trial, repeat).exists()
        ]

    def estimate(self) -> Estimate:
        """The likely cost of all the trials that the candidates have yet to play."""
        return total(
            self._take_plan(candidate, trial).estimate()
            for candidate in self.candidates
            for trial, _ in self.unplayed(candidate)
        )

    async def play(self, budget: Budget, on_scored: OnScored) -> None:
        """Play and score the trials that each candidate has left, saving each result, until done or out of money.

        Raises TheaterError if a provider fails, since that should not count against a variant.
        """
        workers_each = min(self.repeats, max(_MOST_PROCESSES // len(self.candidates), 1))
        with ExitStack() as locks:
            for candidate in self.candidates:
                locks.enter_context(lock_exclusively(candidate.folder, f"The variant {candidate.variant.name}"))
            queues = [(candidate, self.unplayed(candidate)) for candidate in self.candidates]
            await run_all(
                self._work_through(queue, candidate, worker, budget, on_scored)
                for candidate, queue in queues
                for worker in range(1, workers_each + 1)
            )

    def _take_plan(self, candidate: Candidate, trial: str) -> TakePlan:
        """Plan a take of one trial, with understudies in every seat but the candidate's."""
        performed = self._trial_plays[trial].as_performed
        own = candidate.connection.model.seat(self.role)
        seats = [own if role == self.role else Seat(role=role, player="understudy") for role in performed.play.roles]
        return TakePlan(performed, self._settings, seats, {self.role: candidate.connection}, candidate.folder)

    async def _work_through(
        self, queue: list[tuple[str, int]], candidate: Candidate, worker: int, budget: Budget, on_scored: OnScored
    ) -> None:
        """Take trials from `queue` and play, score and save each, until the queue is empty or the money runs out.

        The candidate's workers share the queue. A worker is one agent's process with a home of its own, named by the
        number `worker`. It plays each trial in a new conversation on a new stage.
        """
        home = candidate.folder / "homes" / str(worker)
        actor = hire(
            self._play_folder, self._settings, self.role, candidate.connection, home, candidate.profile, budget
        )
        with host_for_takes() as host:
            async with serving(host):
                try:
                    while queue and budget.left > 0:
                        trial, repeat = queue.pop(0)
                        if run := await self._play_trial(candidate, actor, trial, repeat, host, budget):
                            save(candidate.record_file(trial, repeat), run)
                            on_scored(candidate, run)
                finally:
                    await actor.agent.close()

    async def _play_trial(
        self, candidate: Candidate, actor: Actor, trial: str, repeat: int, host: TakeHost, budget: Budget
    ) -> Run | None:
        """Play one trial and score it. Returns None if the money ran out."""
        role = self.role
        plan = self._take_plan(candidate, trial)
        briefed = replace(actor, prompt=candidate.prompts[trial], script=self._trial_plays[trial].as_read.play)
        result = await run_planned_take(plan, budget, host, actors={role: briefed}, hurried_role=role)
        if result.cause == "cost":
            return None
        traces = list(read_traces(transcript_path(result.log, role)))
        measures = measure_run(TRIALS[trial], role, Report(read_log(result.log)), traces)
        outages = result.past_outages | result.outages  # even one that passed may have cost the actor a cue
        if not measures.completed and (outages or not traces):
            fault = next(iter(outages.values()), "It never answered.")
            raise TheaterError(f"{candidate.variant.name} ({candidate.connection.model.slug}) failed: {fault}")
        return Run(trial=trial, repeat=repeat, take=result.log.stem, signature=measures, usage=result.usage)
