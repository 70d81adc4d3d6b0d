"""Companies and the runner's settings, with real Hermes processes."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx2
import pytest

from stage_server.log.actor_transcript import read_traces, transcript_path
from stage_server.training.company import Charter, Company
from tests.support.acting import PREFIX, Reply, act, prompt_of, role_of
from tests.support.catalogue import MISTRAL
from tests.support.command import run
from tests.support.learning import calls_for_job, job_of, learn, skill, skills_of, system_of, tools_of
from tests.support.theater import logged

pytestmark = pytest.mark.usefixtures("hermes")

NOTE = "Put the cup down before you shout."


def lend(play, *names):
    """Add skills with these names to a play's folder."""
    for name in names:
        (play / "skills" / name).mkdir(parents=True)
        (play / "skills" / name / "SKILL.md").write_text(skill(name, "In, then out."))


def test_a_note_is_written_down_by_hermes_and_is_in_that_actor_s_next_prompt_alone(take, stand_in, duo, tmp_path):
    stand_in.decide, logs = learn, tmp_path / "logs"
    cast, env = (duo, "--model", MISTRAL, "--company", "Globe"), stand_in.environment()
    lend(duo, "sit-down")
    Company(logs, "globes").create(Charter())
    founding = take(*cast, "--note", f"ann={NOTE}", env=env)
    first = founding.curtain()
    assert re.search(r"warning: Founding a new company, globe,.* Did you mean 'globes'\?", founding.words)
    assert first["company"]["notes"]["ann"] == {"memories": [NOTE], "skills": ["breathe", "give-a-cue"]}
    assert first["usage"]["calls"] + first["company"]["usage"]["calls"] == len(stand_in.calls)
    assert "YOU: You moved the table." in prompt_of(calls_for_job(stand_in, "notes", "ann")[0])
    traces = list(read_traces(transcript_path(Path(first["log"]), "ann")))
    assert [trace.kind for trace in traces if trace.tool == "memory"] == ["call", "result"]
    assert not any(NOTE in system_of(request) for request in calls_for_job(stand_in, "take"))

    run("company", "globe", "--off", "bob=breathe", "--off", "sit-down", "--logs", logs)
    earlier = len(stand_in.calls)
    (tmp_path / "linked").symlink_to(logs)
    resuming = take(*cast, "--resume", "--logs", "linked", env=env)
    second = resuming.curtain()
    assert "Founding" not in resuming.words
    assert "See: theater company globe --logs linked\n" in resuming.words
    assert (second["cause"], second["company"]["checkpoint"], len(logged(second["log"], "say"))) == ("finished", 2, 4)
    later = [call.request for call in stand_in.calls[earlier:] if job_of(call.request) == "take"]
    ann, bob = (next(request for request in later if role_of(request) == role) for role in ("ann", "bob"))
    assert NOTE in system_of(ann)
    assert not any(NOTE in json.dumps(call.request) for call in stand_in.calls_by("bob"))
    assert (skills_of(ann), skills_of(bob)) == (["breathe", "give-a-cue"], ["give-a-cue"])
    remembered = prompt_of(ann).partition("# From your earlier takes")[2].partition("# Tonight")[0]
    assert "Bob: It was on my side of the table when I sat down.\nYou: You moved the table." in remembered
    everything = json.dumps([call.request for call in stand_in.calls])
    assert str(tmp_path) not in everything and "Hermes Agent" not in everything
    assert "# Your skill breathe, which you have read" in prompt_of(later[-1]) + prompt_of(later[-2])
    assert {name for name in tools_of(ann) if not name.startswith(PREFIX)} == {"skill_view"}
    with closing(sqlite3.connect(logs / "companies/globe/homes/ann/state.db")) as db:
        assert db.execute("SELECT DISTINCT source FROM sessions").fetchall() == [("tool",)]

    earlier = len(stand_in.calls)
    clean = take(duo, "--model", f"ann={MISTRAL}", env=env).curtain()
    assert "company" not in clean
    assert [row["company"] for row in run("takes", "--json", "--logs", logs).records] == ["globe", "globe", None]
    assert NOTE not in json.dumps([call.request for call in stand_in.calls[earlier:]])
    assert skills_of(stand_in.calls[-1].request) == ["sit-down"]


def test_a_play_sets_each_role_s_limits_and_its_own_prompt(theater, stand_in, tmp_path, watch):
    roles = ["brief", "slow", "ann", "bob"]
    (play := tmp_path / "play").mkdir()
    (play / "script.fountain").write_text(
        "\n".join(f"{role.upper()}\nI am {role}, {n}.\n" for n in "12" for role in roles)
    )
    (play / "play.toml").write_text(
        "[runner]\ndefault = { skills = false }\nbrief = { max_turns = 1, memory = false }\n"
        "slow = { max_minutes = 0.1, grace = 0, memory = false }\nbob = { skills = true, memory = false }"
    )
    (play / "prompt.mustache").write_text(
        "Your seat is {{role}}, and you play {{puppets}}.{{#court}} Heckle!{{/court}}"
        "{{^skills}} No skills.{{/skills}}\n# The script\n{{script}}"
    )
    lend(play, "breathe")

    def decide(request):
        if job_of(request) == "notes" and role_of(request) == "bob" and len(request["messages"]) == 2:
            patch = {"action": "patch", "name": "breathe", "old_string": "then out", "new_string": "and hold"}
            return Reply([("skill_manage", patch)])
        if role_of(request) == "slow":
            return Reply(ending="stalled")
        if role_of(request) == "ann" and job_of(request) == "take":
            return Reply([(f"{PREFIX}gesture", {"type": "<b>wave</b>"}), *act(request).calls], "Here goes.")
        return learn(request)

    stand_in.decide, serving = decide, ("--headless", "--json", "--port", "0")
    curtain = theater(
        "take", play, "--model", MISTRAL, "--company", "x", *serving, env=stand_in.environment()
    ).curtain()
    gone = {
        status["role"]: status["detail"] for status in logged(curtain["log"], "status") if status["state"] == "gone"
    }
    assert gone == {"brief": "It reached its turn limit.", "slow": "It reached its time limit."}
    assert (len(stand_in.calls_by("brief")), len(logged(curtain["log"], "say"))) == (1, 8)
    assert prompt_of(stand_in.calls_by("ann")[0].request).startswith("Your seat is ann, and you play Ann. No skills.\n")
    assert "observe has already been called for you" in prompt_of(stand_in.calls_by("ann")[0].request)
    offered = {role_of(request): tools_of(request) for request in calls_for_job(stand_in, "notes")}
    assert offered == {"ann": {"memory"}, "bob": {"skill_view", "skill_manage"}}
    assert "and hold" in (tmp_path / "logs/companies/x/homes/bob/skills/breathe/SKILL.md").read_text()
    assert "then out" in (play / "skills/breathe/SKILL.md").read_text()

    viewer = watch(theater("replay", "latest", *serving).record()["url"], drawn=False)
    viewer.until("() => theater.complete")
    viewer("() => theater.backstage.open = true")
    draw = "() => (theater.backstage.draw(theater.timeline.end), document.querySelectorAll('#log .thought').length)"
    viewer(draw)
    viewer.page.get_by_role("button", name="The transcript of ann").dispatch_event("pointerdown")
    viewer.until(draw)
    assert viewer.page.locator("#log .thought .line").first.text_content() == "Here goes."
    assert "'<b>wave</b>'" in viewer.page.locator("#log .error").first.text_content()
    assert viewer.page.locator("#log .call").count() > 4 < viewer.page.locator("#log .result").count()
    public = theater("replay", "latest", "--host", "127.0.0.1", *serving).record()["url"]
    assert httpx2.get(f"{public}transcript?role=ann", trust_env=False).json() == []
