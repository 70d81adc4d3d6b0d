"""An audition's scores, reasons and ranks, and what a report may show. No model is needed."""

import json
import random
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest

from stage_server.agents.connection import ModelConnection
from stage_server.agents.models import Model
from stage_server.cli.audition_output import print_scores
from stage_server.cli.output import Output
from stage_server.export.art_set import ArtSet
from stage_server.export.footage import Footage
from stage_server.export.report_page import write_report
from stage_server.log.events import Event, Settings, Spending, Status
from stage_server.log.fold import fold_events
from stage_server.log.reader import read_log
from stage_server.play.folder import read_play_folder
from stage_server.training.audition.results import AuditionResults
from stage_server.training.audition.running import Audition, Run
from stage_server.training.audition.scoring import RunMeasures
from stage_server.training.audition.trials import TRIALS
from stage_server.training.audition.variants import Variant, VariantOptions
from stage_server.training.private_paths import PrivatePaths
from stage_server.training.records import save
from tests.support.theater import GOLDEN


def measures(trial, **changes):
    """The counts for a run of a trial that is completed with no fault and no bonus, but for these changes."""
    counts = {"tool_calls": 9, "acts": trial.optimum, "optimum": trial.optimum, "spirals": 0, "repeats": 0}
    rest = {"asked": None, "evidence": None, "business_done": 0, "business": 0, "seconds": 1, "words": 5}
    return RunMeasures(**counts | rest | {"completed": True} | changes)


def test_no_failure_beats_any_completion_and_nothing_is_below_doing_nothing():
    chance = random.Random(15)

    def any_run(completed):
        trial = chance.choice(list(TRIALS.values()))
        return measures(
            trial,
            completed=completed,
            acts=chance.choice([trial.optimum, chance.randrange(60)]),
            spirals=chance.choice([0, chance.randrange(12)]),
            repeats=chance.choice([0, chance.randrange(40)]),
            asked=chance.random() < 0.5 if trial.has_unclear_direction else None,
            evidence=chance.random() < 0.5 if trial.clues else None,
        )

    completed, failed = ([any_run(so).score for _ in range(2000)] for so in (True, False))
    idle = {measures(trial, completed=False, acts=0).score for trial in TRIALS.values()}
    assert (idle, min(failed), max(failed), min(completed), max(completed)) == ({0}, 0, 15, 25, 140)


@pytest.fixture
def results(duo, tmp_path):
    """An audition whose best median, and whose best mean so far, belong to variants that must not come first."""
    trials = list(TRIALS.values())
    played = {
        "begun": [measures(trial) for trial in trials[:2]],
        "idle": [measures(trial, completed=False, acts=0) for trial in trials],
        "patchy": [measures(trial, completed=place < 5) for place, trial in enumerate(trials)],
        "steady": [measures(trial, acts=trial.optimum + 1) for trial in trials],
        "twin": [measures(trial, acts=trial.optimum + 1) for trial in trials],
    }
    audition = Audition(read_play_folder(duo), "ann", Settings(), 1, tmp_path / "logs")
    for name, runs in played.items():
        options = VariantOptions(name=name, soul="../diary/ann.md", skills="/srv/al/tricks/")
        audition.add_candidate(Variant(options, None, {}), ModelConnection(Path("python"), Model("a/b")))
        for trial, signature in zip(TRIALS, runs, strict=False):
            run = Run(trial=trial, repeat=1, take="deleted", signature=signature, usage=Spending())
            save(audition.candidates[-1].record_file(trial, 1), run)
    return AuditionResults(audition)


def test_finished_variants_are_ranked_by_their_means_everywhere(results, capsys, tmp_path, watch):
    figures = results.figures()
    assert {name: (each["rank"], each["mean"], each["median"]) for name, each in figures["variants"].items()} == {
        "begun": (None, 125, 125),
        "idle": (4, 0, 0),
        "patchy": (3, 69.4, 125),
        "steady": (1, 120, 120),
        "twin": (1, 120, 120),
    }
    for comparison in figures["comparisons"][:4]:
        assert "begun has runs left" in comparison["verdict"] and not comparison["distinguishable"]

    print_scores(figures, Output(as_json=False))
    rows = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()[3:8]]
    assert rows == [
        "steady a/b 9 9 120.0 120 120 1 (tied)",
        "twin a/b 9 9 120.0 120 120 1 (tied)",
        "patchy a/b 9 5 69.4 0 125 3",
        "idle a/b 9 0 0.0 0 0 4",
        "begun a/b 2 of 9 2 125.0 125 125 unfinished",
    ]

    report = tmp_path / "report.html"
    write_report(report, "audition", "Ann", results.figures_for_report() | {"cause": "cost"}, {})
    assert "diary" not in report.read_text() and "/srv/al" not in report.read_text()
    page = watch(report.as_uri(), until="() => document.querySelector('.lane')", offline=True).page
    names = ["steady tied", "twin tied", "patchy ", "idle ", "begun unfinished: 7 runs left"]
    assert page.locator(".ranking b").all_text_contents() == names
    verdicts = {frozenset(each["variants"]): each["verdict"] for each in figures["comparisons"]}
    leaders_first = combinations(["steady", "twin", "patchy", "idle"], 2)
    assert page.locator(".verdict").all_text_contents() == [verdicts[frozenset(pair)] for pair in leaders_first]
    assert "soul ann.md · skills tricks" in page.locator(".ranking").text_content()
    page.locator("button.score[title^='idle, letter']").click()
    assert (
        page.locator(".shortfall").text_content() == "Not completed. Its log, which would show why, has been deleted."
    )


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("No space: '/srv/My Plays/logs/homes/1/state.db'", "No space: 'state.db'"),
        (f"See {Path.home()}/diary/ann.md, in {Path.home()}", "See ann.md, in ~"),
        (f"{Path.cwd()}/x.py:3", "x.py:3"),
        ("Type /council, and/or srv/My Plays/logs. /srv/My Plays/logsheet", None),
    ],
)
def test_only_the_user_s_paths_are_shortened(written, shown):
    assert PrivatePaths([Path("/srv/My Plays/logs")]).hidden_in({"a": [written, 1]}) == {"a": [shown or written, 1]}


def test_a_path_that_a_crash_left_in_a_log_is_not_in_its_replay(tmp_path):
    take = read_log(GOLDEN / "take-1.jsonl")
    *events, curtain = take.events
    crash = Status(role="ann", state="retrying", detail=f"OSError: {tmp_path}/homes/ann/state.db")
    events.append(Event.of(crash, curtain.event_id, curtain.timestamp))
    crashed = replace(take, folded=fold_events(take.play, events))
    (hidden,) = PrivatePaths([]).hidden_in_takes({"A": crashed}).values()
    messages = json.dumps(Footage.of(hidden, ArtSet.of(hidden)).messages)
    assert "OSError: state.db" in messages and str(tmp_path) not in messages
