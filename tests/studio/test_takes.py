"""Recording takes in the studio, and the key that pays for them."""

import stat

import pytest
from playwright.sync_api import expect

from tests.support.stand_in import KEY
from tests.support.theater import events_in, eventually, logged

MODEL = "openai/gpt-5.4"
ME = {"play": "duo", "seats": {"ann": {"player": "me"}}}


def outline(running, choices):
    return running.http.post("studio/takes/outline", json=choices).json()


def start(running, choices, digest=None):
    wanted = {"choices": choices, "digest": digest or outline(running, choices)["digest"]}
    return running.http.post("studio/takes/start", json=wanted)


def test_a_person_acts_in_a_take_that_survives_a_restart_and_then_retakes_it(studio, duo, undrawn_page, keyless):
    logs = duo.parent / "logs"
    # A person is cued at the pace of the picture, so the lines are short.
    speeches = ["ANN\nIs that my cup?", "BOB\nNo.", "ANN\nYou moved the table.", "BOB\nYes."]
    (duo / "script.fountain").write_text("\n\n".join(speeches))
    running = studio(env=keyless)
    page = undrawn_page(running.page("record"))
    begin = page.get_by_role("button", name="Start the take")
    page.get_by_text("They need no key").wait_for()
    page.get_by_label("Who plays Ann").select_option("me")
    page.reload()
    page.get_by_text("The play waits until you take your seat").wait_for()
    begin.dblclick()

    page.get_by_role("button", name="Take your seat: ann").click()
    seat = page.frame_locator("iframe")
    seat.get_by_text("Is that my cup").wait_for()
    seat.get_by_role("button", name="As written").click()
    seat.get_by_text("You moved the table").wait_for()
    page.reload()
    seat.get_by_text("You moved the table").wait_for()
    (log,) = logs.glob("*.jsonl")
    page.goto(running.page(f"export?take={log.stem}"))
    page.get_by_text("This take is still being recorded").wait_for()
    page.go_back()
    seat.get_by_text("You moved the table").wait_for()
    running.restart(page)
    assert events_in(log)[-1]["args"] == {"state": "down", "cause": "interrupted"}

    page.reload()
    expect(page.get_by_role("link", name="Export")).to_have_attribute("href", f"export?take={log.stem}", timeout=60_000)
    page.get_by_role("link", name="Retake from this line").click()
    page.locator("blockquote", has_text="Is that my cup").wait_for()
    page.get_by_text("You or a guest played Ann before. Now an understudy will.").wait_for()
    page.get_by_label("Who plays Ann").select_option("me")
    page.get_by_text("The play waits until you take your seat").wait_for()
    begin.click()
    page.get_by_role("button", name="Take your seat: ann").click()
    seat.get_by_text("You moved the table").wait_for()
    seat.get_by_role("button", name="As written").click()
    page.get_by_text("The take is recorded.").wait_for()
    page.locator(".live-bar a:focus").wait_for()  # the seat, which had the focus, has gone
    (retake,) = set(logs.glob("*.jsonl")) - {log}
    lines = [event for event in events_in(retake) if event["tool"] == "say"]
    assert ["origin" in line for line in lines] == [True, False, False, False]
    assert page.url.endswith(f"take={retake.stem}#line={lines[0]['event_id']}")


def test_a_pasted_key_pays_for_a_take_until_the_cap_and_is_written_nowhere(studio, duo, hermes, keyless, stand_in):
    running = studio("--max-cost", "0.0001", env=keyless)
    choices = {"play": "duo", "seats": {"bob": {"player": "model", "model": MODEL}}}
    assert "need an OpenRouter key" in outline(running, choices)["obstacle"]
    assert "refused the key (401)" in running.http.post("studio/key", json={"key": "sk-or-wrong"}).json()["fault"]
    accepted = running.http.post("studio/key", json={"key": f' "{KEY}"\n'})
    assert accepted.json()["source"] == "memory"
    assert list(running.http.post("studio/takes/estimate", json=choices).json()["seats"]) == ["bob"]

    job = running.ended(start(running, choices).json()["id"])
    status = running.http.get("studio/status")
    assert "spending cap" in job["details"]["ending"]
    assert status.json()["money"]["spent"] == pytest.approx(stand_in.bill) == job["details"]["cost"]
    assert "spent its cap" in outline(running, choices)["obstacle"]
    assert "spent its cap" in start(running, choices, "any").json()["fault"]
    assert running.ended(start(running, {"play": "duo"}).json()["id"])["details"]["ending"] == "The take is recorded."
    assert KEY not in accepted.text + status.text + running.command.words
    assert not [file for file in duo.parent.rglob("*") if file.is_file() and KEY.encode() in file.read_bytes()]
    assert running.http.post("studio/key/forget", json={}).json()["source"] is None


def test_a_key_is_saved_only_when_asked_and_the_rest_of_the_file_is_kept(studio, keyless, tmp_path):
    http, dotenv = studio(env=keyless).http, tmp_path / ".env"
    assert http.post("studio/key", json={"key": "a\nOTHER=b", "save": True}).status_code == 400
    assert not dotenv.exists()
    assert http.post("studio/key", json={"key": KEY, "save": True}).json()["source"] == "file"
    assert stat.S_IMODE(dotenv.stat().st_mode) == 0o600

    mine = b"# OPENROUTER_API_KEY=older\r\nOTHER=caf\xc3\xa9"
    dotenv.write_bytes(b"export OPENROUTER_API_KEY=old\n" + mine)
    assert http.post("studio/key", json={"key": KEY, "save": True}).status_code == 409
    http.post("studio/key", json={"key": KEY, "save": True, "replace": True})
    assert dotenv.read_bytes() == mine + f"\nOPENROUTER_API_KEY={KEY}\n".encode()
    assert http.post("studio/key/forget", json={"saved": True}).json()["source"] is None
    assert dotenv.read_bytes() == mine + b"\n"


def test_only_the_take_that_was_shown_is_started_and_only_one_at_a_time(studio, duo, keyless, tmp_path):
    running = studio(env=keyless)
    for route in ("takes/start", "takes/outline", "takes/estimate", "key", "key/forget"):
        assert running.http.post(f"studio/{route}", json={}, headers={"Authorization": "Bearer no"}).status_code == 401
    assert start(running, ME | {"max_cost": 100}, "any").status_code == 400
    assert "no play called" in outline(running, {"play": str(duo)})["obstacle"]
    assert "not in the library" in outline(running, {"retake": {"take": "gone"}})["obstacle"]
    assert "no longer in the take" in outline(running, {"retake": {"take": "sample", "event": 10**6}})["obstacle"]

    shown, script = outline(running, ME)["digest"], duo / "script.fountain"
    script.write_text(script.read_text() + "\nANN\nPut it back.\n")
    assert start(running, ME, shown).status_code == 409
    job = start(running, ME).json()
    assert start(running, ME).status_code == 409
    eventually(lambda: "take" in running.jobs()[0]["details"])
    running.http.post("studio/stop", json={"job": job["id"]})
    assert running.ended(job["id"])["state"] == "stopped"
    (log,) = (tmp_path / "logs").glob("*.jsonl")
    assert logged(log, "curtain")[-1]["cause"] == "interrupted"

    (duo / "play.toml").write_text("\nnonsense = [")
    broken = outline(running, ME)
    assert "digest" not in broken
    assert broken["findings"][0]["place"].startswith("play.toml")


def test_the_studios_own_endpoint_is_the_default_but_a_typed_model_is_openrouters(studio, duo, keyless, stand_in):
    stand_in.key = "the-endpoints-own"
    own = ("--model", MODEL, "--model", "bottom=for/another-play", "--base-url", stand_in.url)
    running = studio(*own, env=keyless | {"THEATER_API_KEY": stand_in.key})
    assert running.http.get("studio/key").json()["elsewhere"]
    assert outline(running, ME)["cast_models"] == {"ann": MODEL, "bob": MODEL}
    assert running.http.post("studio/takes/estimate", json=ME).json()["obstacles"] == []
    recast = {"play": "duo", "seats": {"ann": {"player": "model", "model": MODEL}}}
    assert "need an OpenRouter key" in outline(running, recast)["obstacle"]


def test_one_scene_is_recorded_and_its_last_line_can_only_be_played_again(studio, duo, keyless, tmp_path):
    script = duo / "script.fountain"
    script.write_text(script.read_text() + "\nEXT. ANN'S GARDEN - DAY\n\nANN\nOut here too?\n\nBOB\nEverywhere.\n")
    running, garden = studio(env=keyless), {"play": "duo", "scenes": ["ext-anns-garden-day"]}
    assert [scene["title"] for scene in outline(running, garden)["form"]["scenes"]] == ["Kitchen", "Ann's Garden, Day"]
    assert outline(running, garden)["seconds"] < outline(running, {"play": "duo"})["seconds"]
    take = running.ended(start(running, garden).json()["id"])["details"]["take"]
    lines = [event for event in events_in(tmp_path / "logs" / f"{take}.jsonl") if event["tool"] == "say"]
    assert [line["args"]["text"] for line in lines] == ["Out here too?", "Everywhere."]

    last = {"take": take, "event": lines[-1]["event_id"]}
    assert "nothing is left to record" in outline(running, {"retake": last})["obstacle"]
    again = {"retake": last | {"again": True}}
    assert outline(running, again)["form"]["play"] == "duo"
    retake = running.ended(start(running, again).json()["id"])["details"]["take"]
    said = [event for event in events_in(tmp_path / "logs" / f"{retake}.jsonl") if event["tool"] == "say"]
    assert ["origin" in line for line in said] == [True, False]


def test_a_live_take_can_be_exported_and_its_play_renamed_but_not_deleted(studio, duo, keyless, tmp_path):
    running = studio(env=keyless)
    job = start(running, ME).json()["id"]
    take = eventually(lambda: running.jobs()[0]["details"].get("take"))
    export = running.http.post("studio/exports/start", json={"take": take, "kind": "page"}).json()["job"]
    assert [running.ended(export)["state"], running.jobs()[0]["state"]] == ["done", "running"]
    assert "being recorded" in running.http.post("studio/plays/delete", json={"name": "duo"}).json()["fault"]
    running.http.post("studio/plays/title", json={"name": "duo", "title": "The Cup", "was": "Duo"}).raise_for_status()
    running.http.post("studio/stop", json={"job": job})
    running.ended(job)

    retake = {"retake": {"take": take}}
    shown = outline(running, retake)
    assert (shown["form"]["play"], shown["guests_replaced"]) == ("duo", ["ann"])
    assert outline(running, retake | {"seats": ME["seats"]})["guests_replaced"] == []
    again = running.ended(start(running, retake).json()["id"])["details"]["take"]
    seats = {seat["role"]: seat["player"] for seat in logged(tmp_path / "logs" / f"{again}.jsonl", "seat")}
    assert seats == {"ann": "understudy", "bob": "understudy"}

    script = duo / "script.fountain"
    script.write_text(script.read_text().replace("table", "chair"))  # half of its lines, and another title
    assert outline(running, retake)["form"]["play"] is None
    running.http.post("studio/plays/delete", json={"name": "duo"}).raise_for_status()
    assert running.http.get("studio/exports/take", params={"take": again}).json()["play"] == "Duo"
