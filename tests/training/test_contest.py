"""A contest between real Hermes agents, which is killed twice."""

import json
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import httpx2
import pytest

from stage_server.files import write_files
from stage_server.log.actor_transcript import Trace, append_trace, transcript_path
from stage_server.training.company import Charter, Company
from stage_server.training.contest.authorship import mark_unearned_skills
from stage_server.training.contest.recording import record_snapshots
from stage_server.training.contest.standings import standings
from stage_server.training.contest.store import ContestStore
from tests.support.acting import Reply, prompt_of, reports
from tests.support.catalogue import MISTRAL
from tests.support.command import run
from tests.support.learning import calls_for_job, job_of, learn, skill, system_of
from tests.support.theater import GOLDEN, eventually, logged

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
    assert "Founding a new company, blitz" in running.words and "Founding a new company, craft" in running.words
    write_files(tmp_path / "logs/companies/craft/homes/ann/skills", {"juggle/SKILL.md": skill("juggle", "By hand.")})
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
    assert "Ann's skill juggle was added outside the contest" in running.words
    assert "blitz wins, with 35 points" in running.words and "Founding" not in running.words

    blitz, craft, globe = last["companies"].values()
    assert [blitz[count] for count in ("scenes", "skills", "versions", "votes")] == [2, 2, 3, 0]
    assert [craft[count] for count in ("scenes", "skills", "versions", "votes")] == [2, 2, 2, 1]
    assert [each["scenes"] for each in blitz["rounds"]] == ["hall", "loft"]
    assert 0 < blitz["rounds"][0]["memory"] < blitz["rounds"][1]["memory"]
    uses = {(use["skill"], use["version"], use["rival"]) for use in globe["skill_uses"]}
    assert uses == {("breathe", 2, None), ("top-a-heckle", 1, None), ("give-a-cue", 1, "craft"), ("juggle", 1, "craft")}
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


def write_stored_evidence(file, changes=""):
    """Write the golden contest's evidence to a file, and then run the SQL in `changes` on it."""
    with closing(sqlite3.connect(file)) as db:
        db.executescript((GOLDEN / "contest-1.sql").read_text() + changes)


@pytest.mark.usefixtures("hermes")
def test_a_stored_tie_is_called_one_and_only_a_vote_that_counts_is_shown(theater, stand_in, duo, tmp_path, watch):
    evidence = tmp_path / "logs" / "contests" / "blitz+craft.sqlite"
    evidence.parent.mkdir(parents=True)
    for name in ("blitz", "craft"):
        Company(tmp_path / "logs", name).create(Charter())

    def resume(port):
        """Open the tied contest, with no votes in it, and return the command and the scoreboard's link."""
        evidence.unlink(missing_ok=True)
        tied = "UPDATE snapshots SET version = 1 WHERE kind = 'skill';"
        write_stored_evidence(evidence, f"{tied} DELETE FROM votes; UPDATE contest SET play = 'Duo';")
        options = "--model", f"ann={MISTRAL}", "--rounds", "2", "--json", "--host", "127.0.0.1", "--port", port
        running = theater("contest", duo, *options, env=stand_in.environment() | {"BROWSER": "true"})
        _, listening, last = (running.record() for _ in range(3))
        assert last["leaders"] == ["blitz", "craft"]
        return running, listening["url"]

    running, url = resume(0)
    viewer = watch(url, drawn=False, until="() => document.querySelector('.rival')")
    page = viewer.page
    assert page.locator(".rival h2 .tag").all_text_contents() == ["tied", "tied"]
    assert page.locator("#welcome").text_content() == "Duo · A tie after 2 rounds"
    page.get_by_text("Vote for Craft").click()
    page.get_by_text("Your vote").wait_for()
    page.reload()
    page.get_by_text("Your vote").wait_for()
    running.ctrl_c()
    assert running.finish() == 0
    assert "It is a tie: blitz and craft have 32 points each." in running.words

    running, new_url = resume(httpx2.URL(url).port)
    page.get_by_text("Vote for Craft").click()  # by the old link
    assert "not counted. Open the link" in page.get_by_role("alert").text_content()
    assert (page.get_by_text("Your vote").count(), page.get_by_text("0 votes").count()) == (0, 2)
    page.goto(new_url)
    page.get_by_text("Vote for Blitz").click()
    page.get_by_text("Your vote").wait_for()
    assert (page.get_by_role("alert").count(), page.get_by_text("1 vote").count()) == (0, 1)
    running.ctrl_c()
    assert (running.finish(), stand_in.calls) == (0, [])


def test_only_what_an_actor_wrote_in_the_contest_earns_points(tmp_path):
    company = Company(tmp_path, "blitz")
    company.create(Charter(), {"ann/lent-skills/lent/SKILL.md": skill("lent", "The play's.")})

    def play_round(number, files, *answers):
        """Record a round that left these skills, by folder, and in whose notes Hermes gave these answers."""
        log = tmp_path / f"{number}.jsonl"
        write_files(company.homes / "ann" / "skills", {f"{folder}/SKILL.md": text for folder, text in files.items()})
        for answer in answers:
            kind = "error" if "exists" in answer else "result"
            append_trace(transcript_path(log, "ann"), Trace(kind=kind, tool="skill_manage", text=answer))
        with store.writing():
            store.insert("takes", take=log.stem, round=number, company="blitz", scenes="hall", scenes_completed=0)
            mark_unearned_skills(store, number, company, log)
            record_snapshots(store, number, company)
        figures = standings(store)["companies"]["blitz"]
        return figures["skills"], figures["versions"]

    with closing(ContestStore(tmp_path / "new.sqlite")) as store:
        store.insert("contest", play="duo")
        store.insert("companies", name="blitz", directive="")
        assert standings(store)["leaders"] == []
        assert play_round(1, {"a": skill("a", "Copied.")}, "Skill 'a' already exists.") == (0, 0)
        assert play_round(2, {"b": skill("b", "Copied, patched.")}, "Patched SKILL.md in skill 'b'.") == (0, 0)
        assert not store.rows("milestones", kind="skill")
        assert play_round(3, {"a": skill("a", "Patched.")}, "Patched SKILL.md in skill 'a'.") == (0, 1)
        assert play_round(4, {"folder": skill("own", "Written.")}, "Skill 'folder' created.") == (1, 2)
        assert play_round(5, {"folder": skill("own", "Edited by hand.")}) == (1, 2)
        assert play_round(6, {"lent": skill("lent", "Patched.")}, "Patched SKILL.md in skill 'lent'.") == (2, 3)


def test_stored_evidence_opens_whole(tmp_path):
    write_stored_evidence(tmp_path / "old.sqlite")
    with closing(ContestStore(tmp_path / "old.sqlite")) as evidence:
        companies = standings(evidence)["companies"]
    assert {name: each["points"] for name, each in companies.items()} == {"blitz": 35, "craft": 32, "globe": 16}
    assert [use["rival"] for use in companies["globe"]["skill_uses"]].count("craft") == 1
