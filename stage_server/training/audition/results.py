"""An audition's figures: for `--json`, and with every run's detail for its report."""

from dataclasses import asdict
from itertools import combinations
from statistics import median_low
from typing import Any

from stage_server.log.actor_transcript import read_traces, transcript_path
from stage_server.log.events import Spending
from stage_server.training.audition.comparing import Difference, compare
from stage_server.training.audition.running import Audition, Candidate, Run
from stage_server.training.audition.trials import TRIALS


class AuditionResults:
    def __init__(self, audition: Audition) -> None:
        self.role = audition.role
        self.played = [(candidate, audition.runs(candidate)) for candidate in audition.candidates]
        by_trial = {
            candidate.variant.name: {
                name: [run.signature.score for run in runs if run.trial == name] for name in TRIALS
            }
            for candidate, runs in self.played
        }
        self.differences = {pair: compare(by_trial[pair[0]], by_trial[pair[1]]) for pair in combinations(by_trial, 2)}

    def record(self) -> dict[str, Any]:
        return {
            "role": self.role,
            "variants": {candidate.variant.name: _variant(candidate, runs) for candidate, runs in self.played},
            "comparisons": [
                {
                    "variants": pair,
                    **asdict(gap),
                    "distinguishable": gap.distinguishable,
                    "verdict": verdict(*pair, gap),
                }
                for pair, gap in self.differences.items()
            ],
        }

    def page(self) -> dict[str, Any]:
        record = self.record()
        for candidate, runs in self.played:
            variant = record["variants"][candidate.variant.name]
            variant["parts"] = candidate.variant.options.model_dump(exclude={"name"}, exclude_none=True)
            for run, shown in zip(runs, variant["runs"], strict=True):
                traces = read_traces(transcript_path(candidate.log(run), self.role))
                shown |= {"take": run.take, "traces": [trace.model_dump(exclude={"call"}) for trace in traces]}
                del shown["log"]  # a report is passed on, and names no path
        runs = [run for _, runs in self.played for run in runs]
        best = max(runs, key=lambda run: (run.signature.score, run.signature.words))
        record["posters"] = [best.take]
        trials = [{"name": trial.name, "kind": trial.kind, "about": trial.about} for trial in TRIALS.values()]
        return record | {
            "variants": [{"name": name, **each} for name, each in record["variants"].items()],
            "trials": trials,
        }


def verdict(first: str, second: str, gap: Difference) -> str:
    if gap.mean is None or gap.low is None or gap.high is None:
        return f"{first} and {second} cannot be told apart on so few runs."
    ahead, behind, low, high = (
        (first, second, gap.low, gap.high) if gap.mean >= 0 else (second, first, -gap.high, -gap.low)
    )
    lead = f"{abs(gap.mean):g} points on average (95%: {low + 0.0:g} to {high + 0.0:g})."
    if gap.distinguishable:
        return f"{ahead} is above {behind} by {lead}"
    return f"{first} and {second} cannot be told apart." + f" {ahead} leads by {lead}" * bool(low or high)


def run_record(candidate: Candidate, run: Run) -> dict[str, Any]:
    return {
        "trial": run.trial,
        "repeat": run.repeat,
        "score": run.signature.score,
        "breakdown": run.signature.breakdown(),
        "signature": run.signature.model_dump(),
        "log": str(candidate.log(run).absolute()),
    }


def _variant(candidate: Candidate, runs: list[Run]) -> dict[str, Any]:
    scores = [run.signature.score for run in runs]
    return {
        "model": candidate.connection.model.slug,
        "median": median_low(scores) if scores else None,
        "scores": scores,
        "runs": [run_record(candidate, run) for run in runs],
        "usage": sum((run.usage for run in runs), Spending()).model_dump(),
    }
