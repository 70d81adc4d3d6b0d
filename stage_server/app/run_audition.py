"""Hold an audition: play the same short test scenes with several set-ups of one actor, score them, and report."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import PositiveFloat, PositiveInt

from stage_server.agents.budget import Budget
from stage_server.agents.casting import CastOptions, choose_models, role_named, with_model
from stage_server.agents.preflight import connect, needs_model_error
from stage_server.app.costs import report_cost
from stage_server.app.paid_run import (
    PaidRunResult,
    check_report_file,
    dated_report,
    read_surviving_takes,
    run_until_stopped,
)
from stage_server.app.plan_takes import open_play
from stage_server.errors import InputError
from stage_server.export.report_page import write_report
from stage_server.log.events import PrompterMode, Settings, Spending
from stage_server.log.writer import check_writable
from stage_server.options import Options
from stage_server.play.faults import Faults
from stage_server.play.model import COURT
from stage_server.progress import OnProgress, Progress, Reporter
from stage_server.stopping import StopRequest
from stage_server.take.planning import warn_of_souls
from stage_server.training.audition.results import AuditionResults, run_figures
from stage_server.training.audition.running import Audition, Candidate, Run
from stage_server.training.audition.trials import TRIALS
from stage_server.training.audition.variants import VariantOptions, read_variants
from stage_server.training.private_paths import PrivatePaths


class AuditionOptions(Options):
    """The options for an audition: the role, the set-ups to compare, how often to repeat, and the limits and paths."""

    role: str
    play: str
    variants: list[VariantOptions]
    """The set-ups to compare, each a model, soul and skills. Empty means with and without the bundled skills."""
    repeat: PositiveInt
    """How many times each variant (a set-up of the actor) plays each trial (a short test scene)."""
    cast: CastOptions
    prompter: PrompterMode
    patience: PositiveFloat
    max_cost: PositiveFloat
    report: Path | None
    """Where to write the HTML report. None means a dated file in `auditions/` under `logs`."""
    logs: Path


@dataclass(frozen=True)
class RunScored(Progress):
    """A progress event with the score of one run: one variant (a set-up of the actor) playing one trial once."""

    variant: str
    trial: str
    score: int
    figures: dict[str, Any]
    """The run's score, measurements and log path, as printed in the `run` line of `--json`."""
    done: int
    total: int
    """How many runs (one trial, played once) the whole audition has. `done` is how many have been played and saved."""
    spent: Spending


@dataclass(frozen=True)
class AuditionPlan:
    """An audition that has been checked and is ready to run, with its report's path and its cap in dollars."""

    audition: Audition
    report: Path
    max_cost: float

    @property
    def total_runs(self) -> int:
        """How many runs the whole audition has: its variants of the actor, times its trials, times its repeats."""
        return len(self.audition.candidates) * len(TRIALS) * self.audition.repeats

    def runs_left(self) -> int:
        """How many runs (one trial, played once) remain. Those saved by an earlier command count as played."""
        return sum(len(self.audition.unplayed(candidate)) for candidate in self.audition.candidates)


def plan_audition(options: AuditionOptions, on_progress: OnProgress | None = None) -> AuditionPlan:
    """Check an audition's options, find the model for each variant of the actor, and report the likely cost.

    This blocks. Raises TheaterError.
    """
    reporter = Reporter(on_progress)
    play_folder = open_play(options.play, reporter)
    faults = Faults()
    variants = read_variants(options.variants, faults)
    reporter.warn(str(fault) for fault in faults.found)
    role = role_named(options.role, play_folder, "role")
    if role == COURT:
        raise InputError("The court only heckles, and the trials are for players. Compare courts in whole takes.")
    check_writable(options.logs)
    settings = Settings(prompter=options.prompter, patience=options.patience)
    audition = Audition(play_folder, role, settings, options.repeat, options.logs)
    for variant in variants:
        cast = with_model(options.cast, role, variant.options.model) if variant.options.model else options.cast
        model = choose_models(play_folder, cast, use_default_cast=True).get(role)
        if model is None:
            raise needs_model_error(f"The variant {variant.name}")
        audition.add_candidate(variant, connect({role: model}, reporter)[role])
    souls = dict.fromkeys(variant.options.soul or play_folder.soul_files.get(role) for variant in variants)
    warn_of_souls([Path(soul).expanduser() for soul in souls if soul], reporter)
    plan = AuditionPlan(audition, options.report or dated_report(options.logs / "auditions", role), options.max_cost)
    check_report_file(plan.report)
    left, total = plan.runs_left(), plan.total_runs
    connections = [candidate.connection for candidate in audition.candidates]
    report_cost(audition.estimate(), connections, options.max_cost, reporter, left, "run")
    if left < total:
        reporter.info(f"{total - left} of the {total} runs are on record, and are not played again.")
    return plan


async def run_audition(plan: AuditionPlan, stop: StopRequest, on_progress: OnProgress | None = None) -> PaidRunResult:
    """Play the trials that have no saved result yet, and write an HTML report of all results, old and new."""
    audition, reporter = plan.audition, Reporter(on_progress)
    budget = Budget(plan.max_cost, reporter.trouble)

    def report_run(candidate: Candidate, run: Run) -> None:
        done = plan.total_runs - plan.runs_left()
        figures = run_figures(audition, candidate, run)
        score = run.signature.score
        reporter(RunScored(candidate.variant.name, run.trial, score, figures, done, plan.total_runs, budget.spent))

    async def play() -> Literal["finished", "cost"]:
        await audition.play(budget, report_run)
        return "cost" if plan.runs_left() else "finished"

    ending = await run_until_stopped(play(), stop)
    results = AuditionResults(audition)
    logs = [candidate.log(run) for candidate, runs in results.played for run in runs]
    if logs:
        title = f"An audition for {audition.role.title()}"
        figures = results.figures_for_report() | {"cause": ending.cause}
        private = PrivatePaths(log.parent for log in logs)
        takes = private.hidden_in_takes(read_surviving_takes(logs))
        write_report(plan.report, "audition", title, private.hidden_in(figures), takes)
    return PaidRunResult(ending, budget.spent, plan.report if logs else None, results.figures())
