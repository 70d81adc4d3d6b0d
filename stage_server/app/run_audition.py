"""From the options of `audition` to its scores and its report."""

import asyncio
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from stage_server.agents.casting import CastOptions, choose_models, role_named
from stage_server.agents.preflight import connect, no_models
from stage_server.app.paid_run import conclude, open_budget, see_through, takes_at, write_report
from stage_server.app.plan_takes import open_play, warn_of_souls
from stage_server.cli.bill import spent
from stage_server.cli.output import Output
from stage_server.cli.tables import table
from stage_server.errors import InputError
from stage_server.log.events import Settings
from stage_server.log.writer import check_writable
from stage_server.play.model import COURT
from stage_server.training.audition.results import Results, run_record
from stage_server.training.audition.running import Audition, Candidate, Run
from stage_server.training.audition.trials import TRIALS
from stage_server.training.audition.variants import read_variants


def book_audition(
    name: str,
    play: str,
    given: list[str],
    repeats: int,
    wishes: CastOptions,
    settings: Settings,
    logs: Path,
    output: Output,
) -> Audition:
    play_folder, variants = open_play(play, output), read_variants(given)
    if (role := role_named("ROLE", name, play_folder)) == COURT:
        raise InputError("The court only heckles, and the trials are for players. Compare courts with take --model.")
    check_writable(logs)
    audition = Audition(play_folder, role, settings, repeats, logs)
    for variant in variants:
        own = [f"{role}={variant.parts['model']}"] if "model" in variant.parts else []
        model = choose_models(play_folder, replace(wishes, models=wishes.models + own), usual_cast=True).get(role)
        if model is None:
            raise no_models(f"The variant {variant.name}")
        audition.enter(variant, connect({role: model}, output.tell)[role])
    souls = (each.parts.get("soul") or play_folder.soul_files.get(role) for each in variants)
    warn_of_souls([Path(soul).expanduser() for soul in dict.fromkeys(souls) if soul], output)
    return audition


def hold_audition(audition: Audition, cap: float, file: Path, output: Output) -> int:
    """The exit status."""
    total = len(audition.candidates) * len(TRIALS) * audition.repeats
    left = sum(len(audition.unplayed(candidate)) for candidate in audition.candidates)
    connections = [candidate.connection for candidate in audition.candidates]
    budget = open_budget(audition.estimate(), f" for {left} runs", connections, cap, output)
    if left < total:
        output.tell(f"{total - left} of the {total} runs are on record, and are not played again.")
    width = max(len(candidate.variant.name) for candidate in audition.candidates)

    def scored(candidate: Candidate, run: Run) -> None:
        nonlocal left
        left, name = left - 1, candidate.variant.name
        output.record("run", variant=name, **run_record(candidate, run))
        place = f"{total - left:>{len(str(total))}}/{total}"
        output.tell(f"{place}  {name:<{width}}  {run.trial:<13} {run.signature.score:>4}   {spent(budget.spent)}")

    async def play() -> str:
        await audition.play(budget, scored)
        return "cost" if left else "finished"

    cause, results = asyncio.run(see_through(play())), Results(audition)
    record, logs = results.record(), [each.log(run) for each, runs in results.played for run in runs]
    if logs:
        rows = [
            [name, each["model"], str(len(each["scores"])), *(str(n) for n in _spread(each["scores"], each["median"]))]
            for name, each in record["variants"].items()
        ]
        output.tell("")
        output.show(table(["Variant", "Model", ">Runs", ">Median", ">Mean", ">Worst", ">Best"], rows))
        for comparison in record["comparisons"]:
            output.tell(comparison["verdict"], "bold")
        write_report(
            file,
            "audition",
            f"An audition for {audition.role.title()}",
            results.page() | {"cause": cause},
            takes_at(logs),
        )
    return conclude("audition", cause, budget, file if logs else None, record, output)


def _spread(scores: list[int], median: int | None) -> list[int | str]:
    return [""] * 4 if median is None else [median, f"{fmean(scores):.1f}", min(scores), max(scores)]
