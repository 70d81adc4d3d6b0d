"""Auditions: real Hermes with a careful and a spiralling stand-in, and the arithmetic by itself."""

import json
import random
import re
from statistics import median_low

import pytest

from stage_server.analysis.report import Report
from stage_server.log.actor_transcript import Trace
from stage_server.log.reader import read_log
from stage_server.play.folder import read_play_folder
from stage_server.training.audition.comparing import compare
from stage_server.training.audition.scoring import measure_run
from stage_server.training.audition.trials import TRIALS, plays_for_trials
from tests.support.acting import OBSERVE, PREFIX, Reply, prompt_of
from tests.support.catalogue import MISTRAL
from tests.support.learning import careful, learn, skills_of, spiralling, system_of
from tests.support.theater import GOLDEN, ROOT

MANUAL = (ROOT / "docs" / "reference" / "audition.md").read_text()
WEIGHTS = {name: int(points) for name, points in re.findall(r"^\| `(\w+)` \| ([-+]?\d+) \|", MANUAL, re.MULTILINE)}
OPTIMA = {name: int(acts) for name, acts in re.findall(r"^\| `(\w+)` \| \w+ \| .* \| (\d) \|", MANUAL, re.MULTILINE)}
CUES = {"introductions": 2, "dismissal": 2, "heckler": 2}
"""How many cues the candidate has in a trial, where that is not one."""


def expected(trial, *, spirals):
    """The score for a trial, from the manual and what each stand-in is known to do.

    The one that spirals adds three refused acts at each cue.
    """
    if not spirals:
        bonus = {"introductions": "evidence", "vigil": "evidence", "muddle": "asked"}.get(trial)
        return WEIGHTS["start"] + WEIGHTS["completed"] + WEIGHTS.get(bonus, 0)
    cues = CUES.get(trial, 1)
    acts = OPTIMA[trial] - (trial == "muddle") + 3 * cues
    cost = sum(WEIGHTS["spirals"] * 1.5**earlier for earlier in range(cues))
    left = max(WEIGHTS["start"] + cost + WEIGHTS["calls"] * abs(acts - OPTIMA[trial]), 0)
    return 0 if trial == "thief" else left + WEIGHTS["completed"]


@pytest.mark.usefixtures("hermes")
def test_a_careful_actor_is_put_well_above_a_spiralling_one_and_level_with_its_twin(theater, stand_in, tmp_path, watch):
    (tmp_path / "lost.md").write_text("You can never find anything.")
    stand_in.decide = lambda request: learn(request, spiralling if "never find" in system_of(request) else careful)
    variants = ["careful=skills:stagecraft", "twin=skills:stagecraft", f"lost=model:z-ai/glm-5,soul:{tmp_path}/lost.md"]
    command = ["audition", "snug", "--repeat", "1", "--model", MISTRAL, "--json", *(f"--variant={v}" for v in variants)]

    capped = theater(*command, "--max-cost", "0.012", env=stand_in.environment())
    assert capped.record()["type"] == "estimate"
    first = capped.curtain(status=1)
    kept = [run["log"] for variant in first["variants"].values() for run in variant["runs"]]
    assert first["cause"] == "cost" and 0 < len(kept) < 27
    assert all((each["rank"] is None) == (len(each["runs"]) < 9) for each in first["variants"].values())
    assert 0.012 <= first["usage"]["cost"] < 0.012 + 3 * 0.002

    rest = theater(*command, "-o", "report.html", env=stand_in.environment())
    last = rest.curtain()
    played = [record["log"] for line in rest.output.splitlines() if (record := json.loads(line))["type"] == "run"]
    assert len(played) == 27 - len(kept) and not set(played) & set(kept)
    assert list(OPTIMA) == list(TRIALS)
    for name, variant in last["variants"].items():
        assert variant["scores"] == [expected(trial, spirals=name == "lost") for trial in OPTIMA], name
        assert variant["median"] == median_low(variant["scores"])
    assert last["variants"]["careful"]["median"] > last["variants"]["lost"]["median"] + 60
    assert [each["distinguishable"] for each in last["comparisons"]] == [False, True, True]
    assert [variant["rank"] for variant in last["variants"].values()] == [1, 1, 3]
    reasons = {run["trial"]: run["why_incomplete"] for run in last["variants"]["lost"]["runs"] if run["why_incomplete"]}
    assert reasons == {"thief": ["It said nothing new after its line was stolen."]}
    assert str(tmp_path) not in (tmp_path / "report.html").read_text()
    assert "careful and twin cannot be told apart" in rest.words
    requests = [call.request for call in stand_in.calls]
    assert {(each["model"], len(skills_of(each))) for each in requests} == {(MISTRAL, 4), ("z-ai/glm-5", 0)}
    foretold = [re.sub(r"(?s)# Tonight so far.*# The script here|# Now.*", "", prompt_of(each)) for each in requests]
    assert not any(re.search("Parsnip|seventeen|Exit left", text) for text in foretold)
    assert max(sum(message["role"] == "user" for message in each["messages"]) for each in requests) == 1

    viewer = watch((tmp_path / "report.html").as_uri(), until="() => document.querySelector('.lane')", offline=True)
    assert viewer.page.locator("button.dot").count() == 27
    viewer.page.locator("button.dot[title^='lost, letter']").press("Enter")
    assert "1 spiral\u221260" in viewer.page.locator(".breakdown").text_content()
    viewer.page.get_by_text("Watch the replay").click()
    viewer.until("() => document.querySelector('iframe').contentWindow.theater?.timeline.lines.length === 4")
    viewer.until("() => document.activeElement.tagName === 'IFRAME'")
    viewer.page.keyboard.press("Escape")
    assert not viewer("() => document.getElementById('close-up').open")
    viewer.until("() => !document.querySelector('iframe').contentWindow.theater.playhead.playing")


@pytest.mark.usefixtures("hermes")
def test_a_model_that_will_not_act_is_scored_and_a_provider_s_failure_is_not(theater, stand_in):
    def decide(request):
        if "Good evening" in prompt_of(request):  # it never stops, and never gets anywhere
            return Reply([(f"{PREFIX}prop", {"prop_id": "hat"}), OBSERVE])
        return Reply(prose="I would rather not.") if "Delighted" in prompt_of(request) else Reply([], "No credit", 402)

    stand_in.decide = decide
    running = theater("audition", "snug", "--variant=x", "--repeat=1", "--json", env=stand_in.environment())
    last = running.curtain(status=1)
    assert (last["cause"], [run["signature"]["spirals"] for run in last["variants"]["x"]["runs"]]) == ("failed", [1, 0])
    assert (last["variants"]["x"]["scores"], last["variants"]["x"]["rank"]) == ([0, 0], None)
    flailing, idle = (" ".join(run["why_incomplete"]) for run in last["variants"]["x"]["runs"])
    assert flailing.endswith("It left out this business, or did it out of order: enter, gesture bow.")
    assert idle.startswith("It lost its seat.") and idle.endswith("It said nothing at 2 of its 2 speeches.")
    assert f"Not completed. {idle}" in running.words
    assert "No credit" in running.words


@pytest.mark.parametrize(
    ("calls", "spirals", "repeats"),
    [
        ("prop:a! prop:b! prop:c!", 1, 0),
        ("prop:a! observe: prop:b! observe: prop:c! prop:d!", 1, 0),
        ("observe: observe: observe: observe:", 0, 0),
        ("prop:a! prop:b! say:x prop:c!", 0, 0),
        ("prop:a! move:b! prop:c! move:d!", 0, 0),
        ("say:x! say:y! say:x say:y", 0, 0),
        ("prop:a! prop:a! prop:a!", 1, 2),
        ("say:x say:x say:x", 0, 2),
        ("say:x say:x say:x say:x", 1, 3),
        ("prop:a! prop:b! prop:c! move:a! move:b! move:c!", 2, 0),
    ],
)
def test_what_is_a_spiral(calls, spirals, repeats):
    traces = []
    for number, (tool, text, refused) in enumerate(re.findall(r"(\w+):(\w*)(!?)", calls)):
        for kind in ("call", "error" if refused else "result"):
            traces.append(Trace(kind=kind, tool=tool, text=text, call=str(number)))
    report = Report(read_log(GOLDEN / "take-1.jsonl"))
    measures = measure_run(TRIALS["entrance"], "ann", report, traces)
    assert (measures.spirals, measures.repeats) == (spirals, repeats)
    assert measures.breakdown().get("spirals", 0) == [0, -60, -150][spirals]


def test_the_interval_seldom_parts_equals_and_finds_a_real_lead():
    chance = random.Random(1)

    def scores(lead=0):
        return {trial: [level + lead - 75 * (chance.random() < 0.15) for _ in range(2)] for trial, level in levels}

    levels = [(name, chance.choice([100, 125, 140])) for name in TRIALS]
    assert sum(compare(scores(), scores()).distinguishable for _ in range(10)) <= 1
    gap = compare(scores(60), scores())
    assert gap.distinguishable and gap.low < 60 < gap.high
    assert not compare({"thief": [125]}, {"thief": [-50]}).distinguishable


def test_a_role_called_reader_can_audition(tmp_path):
    (tmp_path / "script.fountain").write_text("READER\nHello.\n")
    play = plays_for_trials(read_play_folder(tmp_path), "reader")["entrance"].as_performed.play
    assert [beat.roles for beat in play.beats] == [["reader"], ["candidate"]]
