"""Gather an audition's figures, for its JSON output and for its report."""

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
    """An audition's recorded scores for each variant (a version of the actor), and a comparison of each pair."""

    def __init__(self, audition: Audition) -> None:
        self.role = audition.role
        self.played = [(candidate, audition.runs(candidate)) for candidate in audition.candidates]
        """Each version of the actor that is auditioning, with the records of the trials that it has played."""
        scores = {
            candidate.variant.name: {
                name: [run.signature.score for run in runs if run.trial == name] for name in TRIALS
            }
            for candidate, runs in self.played
        }
        self.differences = {
            (first, second): compare(scores[first], scores[second]) for first, second in combinations(scores, 2)
        }
        """The first variant's lead in mean score over the second, for each pair of variants' names."""

    def figures(self) -> dict[str, Any]:
        """Each variant's scores and each pair's comparison, as the JSON output has them."""
        return {
            "role": self.role,
            "variants": {candidate.variant.name: _variant_figures(candidate, runs) for candidate, runs in self.played},
            "comparisons": [
                {
                    "variants": pair,
                    **asdict(difference),
                    "distinguishable": difference.distinguishable,
                    "verdict": _verdict(*pair, difference),
                }
                for pair, difference in self.differences.items()
            ],
        }

    def figures_for_report(self) -> dict[str, Any]:
        """The data for the HTML report: `figures`, with transcripts, the list of trials and the best run's take.

        At least one run must be on record.
        """
        figures = self.figures()
        for candidate, runs in self.played:
            variant = figures["variants"][candidate.variant.name]
            variant["parts"] = candidate.variant.options.model_dump(exclude={"name"}, exclude_none=True)
            for run, shown in zip(runs, variant["runs"], strict=True):
                traces = read_traces(transcript_path(candidate.log(run), self.role))
                shown |= {"take": run.take, "traces": [trace.model_dump(exclude={"call"}) for trace in traces]}
                del shown["log"]  # a report is passed on to others, so it names no path
        all_runs = [run for _, runs in self.played for run in runs]
        best = max(all_runs, key=lambda run: (run.signature.score, run.signature.words))
        return figures | {
            "variants": [{"name": name, **variant} for name, variant in figures["variants"].items()],
            "posters": [best.take],
            "trials": [{"name": trial.name, "kind": trial.kind, "about": trial.about} for trial in TRIALS.values()],
        }


def run_figures(candidate: Candidate, run: Run) -> dict[str, Any]:
    """The JSON output for one playing of a trial: its score, the counts behind the score, and the path of its log."""
    return {
        "trial": run.trial,
        "repeat": run.repeat,
        "score": run.signature.score,
        "breakdown": run.signature.breakdown(),
        "signature": run.signature.model_dump(),
        "log": str(candidate.log(run).absolute()),
    }


def _variant_figures(candidate: Candidate, runs: list[Run]) -> dict[str, Any]:
    scores = [run.signature.score for run in runs]
    return {
        "model": candidate.connection.model.slug,
        "median": median_low(scores) if scores else None,
        "scores": scores,
        "runs": [run_figures(candidate, run) for run in runs],
        "usage": sum((run.usage for run in runs), Spending()).model_dump(),
    }


def _verdict(first: str, second: str, difference: Difference) -> str:
    """Say in words which of two variants is ahead, and whether they can be told apart."""
    if difference.mean is None or difference.low is None or difference.high is None:
        return f"{first} and {second} cannot be told apart on so few runs."
    if difference.mean >= 0:
        ahead, behind = first, second
        low, high = difference.low, difference.high
    else:
        ahead, behind = second, first
        low, high = -difference.high, -difference.low
    # Adding 0.0 keeps a negative zero from being written as "-0".
    lead = f"{abs(difference.mean):g} points on average (95%: {low + 0.0:g} to {high + 0.0:g})."
    if difference.distinguishable:
        return f"{ahead} is above {behind} by {lead}"
    if low == high == 0:
        return f"{first} and {second} cannot be told apart."
    return f"{first} and {second} cannot be told apart. {ahead} leads by {lead}"
