"""Gather an audition's figures, for its JSON output and for its report."""

from dataclasses import asdict, replace
from itertools import combinations
from pathlib import Path
from statistics import fmean, median_low
from typing import Any

from stage_server.log.actor_transcript import read_traces, transcript_path
from stage_server.log.events import Spending
from stage_server.training.audition.comparing import Difference, Scores, compare
from stage_server.training.audition.running import Audition, Candidate, Run
from stage_server.training.audition.trials import TRIALS


class AuditionResults:
    """An audition's recorded scores for each variant (a version of the actor), and a comparison of each pair.

    Variants are ranked and compared by their mean scores, and only once they have played every run.
    """

    def __init__(self, audition: Audition) -> None:
        self._audition = audition
        self.role = audition.role
        self.played = [(candidate, audition.runs(candidate)) for candidate in audition.candidates]
        """Each version of the actor that is auditioning, with the records of the trials that it has played."""
        scores = {
            candidate.variant.name: {
                name: [run.signature.score for run in runs if run.trial == name] for name in TRIALS
            }
            for candidate, runs in self.played
        }
        self._finished_totals = {
            candidate.variant.name: sum(run.signature.score for run in runs)
            for candidate, runs in self.played
            if not audition.unplayed(candidate)
        }
        """The sum of the scores of each variant that has played every run. Sums order them as means do, but exactly."""
        self.differences = {
            (first, second): self._difference(first, second, scores) for first, second in combinations(scores, 2)
        }
        """The first variant's lead in mean score over the second, for each pair of variants' names."""

    def figures(self) -> dict[str, Any]:
        """Each variant's scores and each pair's comparison, as the JSON output has them."""
        return {
            "role": self.role,
            "variants": {
                candidate.variant.name: self._variant_figures(candidate, runs) for candidate, runs in self.played
            },
            "comparisons": [
                {
                    "variants": pair,
                    **asdict(difference),
                    "distinguishable": difference.distinguishable,
                    "verdict": self._why_not_compared(*pair) or _verdict(*pair, difference),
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
            paths = candidate.variant.options.model_dump(include={"soul", "skills"}, exclude_none=True)
            variant["parts"] = {part: Path(path).name for part, path in paths.items()}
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

    def _difference(self, first: str, second: str, scores: dict[str, Scores]) -> Difference:
        """The first variant's lead over the second. It has no interval while either has runs left to play."""
        difference = compare(scores[first], scores[second])
        return replace(difference, low=None, high=None) if self._why_not_compared(first, second) else difference

    def _why_not_compared(self, first: str, second: str) -> str | None:
        """Say which of two variants has runs left to play. None if neither has."""
        unfinished = [name for name in (first, second) if name not in self._finished_totals]
        if not unfinished:
            return None
        who = "both have" if len(unfinished) == 2 else f"{unfinished[0]} has"
        return f"{first} and {second} are not compared yet, since {who} runs left to play."

    def _variant_figures(self, candidate: Candidate, runs: list[Run]) -> dict[str, Any]:
        """One variant's JSON output. Variants with the same mean share a `rank`, and an unfinished one has none."""
        scores = [run.signature.score for run in runs]
        rank = None
        if candidate.variant.name in self._finished_totals:
            rank = 1 + sum(total > sum(scores) for total in self._finished_totals.values())
        return {
            "model": candidate.connection.model.slug,
            "rank": rank,
            "runs_left": len(self._audition.unplayed(candidate)),
            "mean": round(fmean(scores), 1) if scores else None,
            "median": median_low(scores) if scores else None,
            "scores": scores,
            "runs": [run_figures(self._audition, candidate, run) for run in runs],
            "usage": sum((run.usage for run in runs), Spending()).model_dump(),
        }


def run_figures(audition: Audition, candidate: Candidate, run: Run) -> dict[str, Any]:
    """The JSON output for one playing of a trial: its score, the counts behind the score, and the path of its log."""
    return {
        "trial": run.trial,
        "repeat": run.repeat,
        "score": run.signature.score,
        "breakdown": run.signature.breakdown(),
        "signature": run.signature.model_dump(),
        "why_incomplete": audition.why_incomplete(candidate, run),
        "log": str(candidate.log(run).absolute()),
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
