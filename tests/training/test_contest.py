"""A contest between real Hermes agents, which is killed twice."""

import json
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import httpx2
import pytest

from stage_server.training.contest.standings import standings
from stage_server.training.contest.store import ContestStore
from tests.support.acting import Reply, prompt_of, reports
from tests.support.catalogue import MISTRAL
from tests.support.command import run
from tests.support.learning import calls_for_job, job_of, learn, system_of
from tests.support.theater import eventually, logged

SCRIPT = "".join(
    f".{scene}\n\nANN\nThe {scene} is cold.\n\nBOB\nIt is.\n\nANN\nI shall breathe on the {scene}.\n\n"
    for scene in ("HALL", "LOFT")
)
NO_STORAGE = "Object.defineProperty(globalThis, 'localStorage', { get() { throw new Error('denied'); } })"


@pytest.mark.usefixtures("hermes")
def test_a_contest_keeps_its_evidence_survives_kills_and_merges(theater, stand_in, duo, tmp_path, watch):
    (duo / "script.fountain").write_text(SCRIPT)
    command = ["contest", duo, "--model", f"ann={MISTRAL}", "--rounds", "2", "--scout", "--merge", "globe", "--json"]
    command, env = [*command, "--port", "0"], stand_in.environment() | {"BROWSER": "true"}

    def killing_when(condition):
        def decide(request):
            if not condition(request):
                return learn(request)
            running.process.kill()
            return Reply(ending="stalled")

        return decide

    stand_in.decide = learn
    running = theater(*command, env=env)
    assert [running.record()["type"] for _ in range(3)] == ["estimate", "listening", "round"]
    running.process.kill()
    running.process.wait()
    stand_in.decide = killing_when(lambda request: "I shall breathe on the LOFT" in "".join(reports(request)[-1:]))
    running = theater(*command, env=env)
    running.process.wait()

    voted = threading.Event()

    def once_the_votes_are_in(request):
        assert job_of(request) != "notes" or voted.wait(120)
        return learn(request)

    stand_in.decide = once_the_votes_are_in
    running = theater(*command, env=env)
    url = [running.record() for _ in range(2)][1]["url"]
    viewer = watch(
        url,
        drawn=False,
        until="() => document.querySelector('.rival')",
        size=(640, 360),
        prepare=lambda page: page.add_init_script(NO_STORAGE),
    )
    viewer.context.set_offline(True)
    viewer.until("() => document.getElementById('welcome').textContent.includes('out of reach')")
    viewer.context.set_offline(False)
    for name in ("Blitz", "Craft"):
        viewer.page.get_by_text(f"Vote for {name}").dispatch_event("click")
        viewer.until(f"() => document.getElementById('vote/{name.lower()}').ariaPressed === 'true'")
    voted.set()
    assert httpx2.post(f"{url}/vote?voter=12345678&company=blitz", trust_env=False).status_code == 401
    assert running.record() == {"type": "round", "round": 2, "points": {"blitz": 35, "craft": 32}}
    last = running.record()
    viewer.until("() => document.body.textContent.includes('a skill of former rival Craft')")
    running.ctrl_c()
    assert running.finish() == 0

    blitz, craft, globe = last["companies"].values()
    assert [blitz[count] for count in ("scenes", "skills", "versions", "votes")] == [2, 2, 3, 0]
    assert [craft[count] for count in ("scenes", "skills", "versions", "votes")] == [2, 2, 2, 1]
    assert [each["scenes"] for each in blitz["rounds"]] == ["hall", "loft"]
    assert 0 < blitz["rounds"][0]["memory"] < blitz["rounds"][1]["memory"]
    uses = {(use["skill"], use["version"], use["rival"]) for use in globe["skill_uses"]}
    assert uses == {("breathe", 2, None), ("top-a-heckle", 1, None), ("give-a-cue", 1, "craft")}
    assert {use["round"] for use in craft["skill_uses"]} == {2}  # in round 1 it only said "breathe"
    with closing(sqlite3.connect(last["evidence"])) as db:
        revised = "SELECT diff FROM snapshots WHERE company = 'blitz' AND name = 'breathe' AND version = 2"
        assert db.execute(revised).fetchone()[0].endswith("+But faster.")
        assert db.execute("SELECT sum(calls) FROM spending").fetchone()[0] == len(stand_in.calls) - 1

    leaders = calls_for_job(stand_in, "lead")
    assert len(leaders) == 4 and all("What your scout saw" in prompt_of(request) for request in leaders)
    assert len(calls_for_job(stand_in, "notes")) == 8
    opening_lines = [call for call in stand_in.calls if "The LOFT is cold" in json.dumps(call.reply.calls)]
    assert len(opening_lines) == 3  # for each company and the merger, though one take was killed after it
    assert len(logged(tmp_path / "logs" / f"{blitz['rounds'][1]['take']}.jsonl", "say")) == 3
    own = [call.request for call in stand_in.calls if "plays the text" in system_of(call.request)]
    assert not any("Blitz round" in json.dumps(request) for request in own if job_of(request) != "lead")
    assert eventually(lambda: "former rival" in Path(last["report"]).read_text())


@pytest.mark.usefixtures("hermes")
def test_a_contest_stops_at_the_cap(theater, stand_in, duo):
    stand_in.decide = learn
    options = "--model", f"ann={MISTRAL}", "--max-cost", "0.0001", "--headless", "--port", "0", "--json"
    last = theater("contest", duo, *options, env=stand_in.environment()).curtain(status=1)
    assert (last["cause"], len(stand_in.calls), last["companies"]["blitz"]["points"]) == ("cost", 1, 0)


@pytest.mark.usefixtures("hermes")
def test_a_directive_that_would_cost_every_actor_its_soul_is_refused(stand_in, duo, monkeypatch):
    monkeypatch.setenv("THEATER_API_KEY", stand_in.key)
    options = "--model", "tiny", "--base-url", stand_in.url, "--logs", duo.parent / "logs"
    words = run("contest", duo, "--company", "craft", "--company", "x=Wreak havoc.", *options, status=2).words
    assert "directive of x" in words and "'havoc'" in words


def test_stored_evidence_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as db:
        db.executescript((Path(__file__).parents[1] / "golden" / "contest-1.sql").read_text())
    with closing(ContestStore(tmp_path / "old.sqlite")) as evidence:
        companies = standings(evidence)["companies"]
    assert {name: each["points"] for name, each in companies.items()} == {"blitz": 35, "craft": 32, "globe": 16}
    assert [use["rival"] for use in companies["globe"]["skill_uses"]].count("craft") == 1
