"""The council: real Hermes agents with a stand-in model, and the arithmetic and the citations by themselves."""

import json
import re
import shlex
import shutil
import subprocess
from collections import Counter

import pytest

from stage_server.agents.offstage_jobs import parse_reply
from stage_server.training.council.figures import Shift, confidence_table, summarise_estimates
from stage_server.training.council.replies import MODES, Reflection
from stage_server.training.council.reviewed_takes import ReviewedTakes
from tests.support.acting import Reply, prompt_of
from tests.support.catalogue import MISTRAL
from tests.support.command import run
from tests.support.debating import NAMES, critic_of, debate, signature, task_of
from tests.support.learning import system_of
from tests.support.stand_in import KEY
from tests.support.theater import GOLDEN, ROOT

TAKE = GOLDEN / "take-1.jsonl"
MANUAL = (ROOT / "docs/reference/council.md").read_text()
ROWS = re.findall(r"^\| `(\w+)` \| (\d)(?: to (\d))? \| (.*) \| (\d+)(?: to (\d+))? \|", MANUAL, re.M)
DOCUMENTED = {mode: (int(critics), phases.split(", "), int(calls)) for mode, critics, _, phases, calls, _ in ROWS}


@pytest.fixture
def council(theater, stand_in, hermes):
    """A function that runs `theater council`, and returns its last JSON record and its words for the user."""

    def hold(*arguments, decide=debate, status=0):
        stand_in.decide = decide
        env = stand_in.environment() | {"THEATER_API_KEY": KEY}
        running = theater("council", "What should we cut?", *arguments, "--json", env=env)
        return running.curtain(status), running.words

    return hold


def assert_ran_as_documented(mode, stand_in):
    """Check that the model calls were those in the manual, and that each critic saw only what it should."""
    count, phases, calls = DOCUMENTED[mode]
    requests = [call.request for call in stand_in.calls]
    assert [task_of(request) for request in requests] == [
        "compose",
        *(p for p in phases for _ in range(count)),
        "landscape",
    ]
    assert len(requests) == calls
    for request in requests[1:-1]:
        phase, critic, sent = task_of(request), critic_of(request), json.dumps(request)
        readable = [critic] if phase in ("premortem", "position", "estimates") else NAMES[:count]
        seen = {(p, name) for p in phases for name in NAMES if signature(p, name) in sent}
        assert seen == {(p, name) for p in phases[: phases.index(phase)] for name in readable}
        assert system_of(request).startswith(f"# {critic}") and not request.get("tools")


def test_the_manual_has_every_mode():
    for mode, fewest, most, phases, _, calls in ROWS:
        assert (MODES[mode].fewest, MODES[mode].most) == (int(fewest), int(most or fewest))
        assert not calls or int(calls) == int(most) * len(phases.split(", ")) + 2
    assert list(DOCUMENTED) == list(MODES)


@pytest.mark.parametrize(("mode", "flag"), [("premortem", None), ("quick", "healthy-doubt"), ("deep", "groupthink")])
def test_a_mode_runs_its_phases_on_a_question_with_no_take(council, stand_in, tmp_path, mode, flag):
    (tmp_path / "notes.md").write_text("The hall is booked for Tuesday.")
    found, _ = council("--mode", mode, "--context", "notes.md", "--model", "tiny", "--base-url", stand_in.url)
    assert_ran_as_documented(mode, stand_in)
    assert all("booked for Tuesday" in prompt_of(call.request) for call in stand_in.calls)
    assert (found["confidence"] or {}).get("flag") == flag
    assert (found["landscape"]["risks"], found["cut"]) == (["A shorter film loses its running jokes."], None)


def test_a_take_s_citations_are_checked_and_open_the_player_and_the_cut_runs(
    council, stand_in, tmp_path, watch, monkeypatch
):
    found, words = council("sample", "--mode", "hybrid", "-o", "report.html", "--logs", tmp_path / "Al's logs")
    assert_ran_as_documented("hybrid", stand_in)
    assert {call.request["model"] for call in stand_in.calls} == {"moonshotai/kimi-k2.5"}
    assert re.search(r"`#228` \(\d s\)", prompt_of(stand_in.calls[1].request))
    confidence = found["confidence"]
    assert (confidence["mean"], confidence["spread"]) == ({"before": 63, "after": 76.4}, {"before": 50, "after": 15})
    assert (confidence["flag"], found["estimates"][0]["median"]) == ("groupthink", 180)
    assert "[A@99999: no such event]" in found["landscape"]["disagreements"][0] and "[A@99999: no such event]" in words
    assert len(found["cut"]["refused"]) == 2
    monkeypatch.chdir(tmp_path)
    (made,) = run(*shlex.split(found["cut"]["command"])[1:], "--json").records
    assert made["running_time_s"] == found["cut"]["running_time_s"]

    viewer = watch((tmp_path / "report.html").as_uri(), until="() => document.querySelector('.bench')", offline=True)
    assert str(tmp_path) not in (tmp_path / "report.html").read_text()
    assert shlex.split(viewer.page.locator(".command").text_content())[-4:-2] == ["--logs", "Al's logs"]
    assert viewer.page.get_by_text("This page names no folders").count() == 1
    assert viewer.page.locator(".false").text_content() == "A@99999 no such event"
    viewer.page.locator(".citation").first.click()
    cited = next(citation["event_id"] for citation in found["citations"].values() if citation["exists"])
    viewer.until(
        f"""() => {{ const show = document.querySelector('iframe').contentWindow.theater;
          return Math.abs(show?.playhead.t - show?.timeline.rows.find(({{ id }}) => id === {cited}).t) < 5; }}"""
    )
    assert viewer("() => globalThis.hacked") is None


def test_the_default_mode_goes_on_without_a_critic_that_fails_twice(council, stand_in):
    tries = Counter()

    def decide(request):
        asked = critic_of(request), task_of(request)
        tries[asked] += 1
        if asked == ("The Doubter", "reflect"):
            return Reply(prose='{"stance": "Yes", "confidence": 900}')
        if asked == ("The Editor", "position") and tries[asked] == 1:
            return Reply(prose="Let me think about that.")
        return (
            Reply([], "Declined", 402) if asked == ("The Scholar", "probe") and tries[asked] == 1 else debate(request)
        )

    found, words = council("--model", MISTRAL, decide=decide)
    count, phases, calls = DOCUMENTED["medium"]
    assert set(tries) == {
        (None, "compose"),
        (None, "landscape"),
        *((name, p) for name in NAMES[:count] for p in phases),
    }
    assert len(stand_in.calls) == calls + 3
    assert [critic["name"] for critic in found["critics"] if critic["lost"]] == ["The Doubter"]
    assert list(found["confidence"]["critics"]) == NAMES[:4]
    assert "The Doubter was lost" in words and "Shared concerns" in words


@pytest.mark.parametrize(("sound", "calls"), [((None, "The Editor"), 6), ((), 2)], ids=["one-left", "rubbish"])
def test_without_two_critics_there_is_no_landscape(council, stand_in, sound, calls):
    def decide(request):
        return debate(request) if critic_of(request) in sound else Reply(prose='Blah {"blah": 1}')

    found, words = council("--mode", "quick", decide=decide, status=1)
    assert (found["cause"], found["landscape"], found["confidence"], len(stand_in.calls)) == (
        "failed",
        None,
        None,
        calls,
    )
    assert "Shared concerns" not in words


def test_the_skill_is_a_command_in_hermes(hermes, tmp_path):
    shutil.copytree(ROOT / "cast" / "skills", tmp_path / "skills")
    code = "from agent.skill_commands import scan_skill_commands; print(*scan_skill_commands())"
    env = {"HERMES_HOME": str(tmp_path), "HOME": str(tmp_path)}
    assert (
        subprocess.run([hermes, "-c", code], env=env, cwd=tmp_path, capture_output=True, text=True).stdout
        == "/council\n"
    )


@pytest.mark.parametrize(
    ("before", "after", "mean", "spread", "flag"),
    [
        ([40, 60, 80], [70, 75, 80], (60, 75), (40, 10), "groupthink"),
        ([60, 70, 80], [30, 60, 90], (70, 60), (20, 60), "healthy-doubt"),
        ([40, 60, 80], [50, 70, 100], (60, 73.3), (40, 50), None),
        ([40, 60, 80], [45, 50, 55], (60, 50), (40, 10), None),
        ([40, 60, 80], [55, 60, 65], (60, 60), (40, 10), None),
        ([10.1, 20.2], [30.3, 40.4], (15.1, 35.4), (10.1, 10.1), None),
    ],
)
def test_the_confidence_table(before, after, mean, spread, flag):
    table = confidence_table({str(place): Shift(*pair) for place, pair in enumerate(zip(before, after, strict=True))})
    assert (table.mean.before, table.mean.after) == pytest.approx(mean, abs=0.11)
    assert (table.spread, table.flag) == (Shift(*spread), flag)


def test_one_wild_estimate_does_not_move_the_median():
    assert summarise_estimates({"a": 3, "b": 1e9, "c": 5})["median"] == 5
    assert summarise_estimates({"a": 2, "b": 4, "c": 10, "d": 1e9})["median"] == 7


@pytest.mark.parametrize(
    ("written", "checked"),
    [
        ("See [A@5], a@6 and [#7].", "See [A@5], [A@6] and [A@7]."),
        ("[A@5-9, A@500]", "[A@5-9], [A@500: no such event]"),
        ("take-1@#5 (A@5-500)", "[A@5] ([A@5-500: no such event])"),
        ("[A@5\u20139, 12]", "[A@5-9], [A@12]"),
        ("Risk #1 is python@3.12 [2]", "Risk #1 is python@3.12 [2]"),
        ("[B@5]", "[B@5: no such event]"),
        ("[A@500: no such event] or [A@5: no such event]", "[A@500: no such event] or [A@5]"),
        ("[Aside] at 5@ once", "[Aside] at 5@ once"),
    ],
)
def test_a_citation_is_checked_however_it_is_written(tmp_path, written, checked):
    assert ReviewedTakes([str(TAKE)], tmp_path).check_citations(written) == checked


def test_a_sensible_reply_in_a_slightly_other_shape_is_taken():
    given = {"answers": [{"to": "The Editor", "answer": "No."}, ""], "concessions": None, "confidence": 1.0}
    reply = Reflection.model_validate(given | {"divides": "All.", "would_settle": "Time.", "stance": "Keep it."})
    assert (reply.answers, reply.concessions, reply.confidence) == (["The Editor: No."], [], 100)


@pytest.mark.parametrize("text", ['{ "', '{"', "{'stance", "No."])
def test_a_reply_that_breaks_off_as_its_json_opens_is_only_unusable(text):
    with pytest.raises(ValueError, match=r"validation error|no JSON object"):
        parse_reply(text, Reflection)


def test_a_council_that_plainly_cannot_finish_within_the_cap_spends_nothing(council, stand_in):
    found, words = council("sample", "--max-cost", "0.01", status=1)
    assert (found["cause"], found["landscape"], stand_in.calls) == ("cost", None, [])
    assert "--max-cost" in words
