"""A person in a seat."""

import httpx2

from stage_server.play.folder import read_play_folder
from tests.support.guest import Guest
from tests.support.rehearsal import Rehearsal
from tests.support.theater import events_in


def test_a_person_plays_a_part_from_a_phone(take, duo, watch):
    (duo / "script.fountain").write_text("ANN\nWho?\n\nBOB\nMe.\n(bows)\n\nANN\nOh.\n\nBOB\nYes, me.\n")
    running = take(duo, "--open-seat", "bob=Me", "--host", "127.0.0.1")
    stage = running.record()
    assert (
        httpx2.post(f"{stage['url']}seat", headers={"Authorization": "Bearer guess"}, trust_env=False).status_code
        == 401
    )
    viewer = watch(stage["links"]["bob"], size=(360, 640), is_mobile=True, has_touch=True, until="() => true")
    page = viewer.page
    page.get_by_role("heading", name="Your cue", exact=True).wait_for()
    page.reload()
    page.get_by_role("heading", name="Your cue", exact=True).wait_for()
    assert page.locator("#cue").inner_text() == "Me.\n[bows]"
    assert "Ann Who?" in page.locator("#heard").inner_text()
    assert viewer("() => document.documentElement.scrollWidth <= innerWidth")
    assert page.get_by_role("button", name="Say it").bounding_box()["y"] < 600

    page.get_by_role("button", name="exit").tap()
    page.get_by_text("You are already in the wings.").wait_for()
    page.locator(".wanted").tap()
    page.get_by_label("How").select_option("angry")
    page.get_by_label("Your line").fill("<b>Me</b>, of course.")
    page.keyboard.press("Enter")
    page.locator("#cue", has_text="Yes, me.").wait_for()
    assert "Bob <b>Me</b>, of course." in page.locator("#heard").inner_text()
    page.get_by_role("button", name="As written").tap()
    page.get_by_text("The curtain is down").wait_for()
    acts = [event for event in events_in(running.curtain()["log"]) if event["agent_id"] == "bob"]
    assert [(act["args"].get("text") or act["tool"], act["args"].get("emotion")) for act in acts] == [
        ("enter", None),
        ("gesture", None),
        ("<b>Me</b>, of course.", "angry"),
        ("Yes, me.", None),
    ]


def test_a_person_is_told_to_wait_for_the_cast_until_the_play_begins(take, duo, watch):
    stage = take(duo, "--open-seat", "ann", "--open-seat", "bob", "--host", "127.0.0.1").record()
    page = watch(stage["links"]["bob"], until="() => true").page
    page.get_by_role("heading", name="Waiting for the rest of the cast").wait_for()
    assert page.get_by_label("Your line").get_attribute("maxlength") == "4000"
    assert "Your cue" in Guest(stage, "ann")("observe")
    page.get_by_role("heading", name="Not your cue").wait_for()


def test_with_a_person_seated_the_play_waits_for_the_picture_and_for_their_typing(duo):
    stage = Rehearsal(read_play_folder(duo).play)
    stage.prompter.seats["bob"].person = True
    stage.raise_curtain()
    stage.prompter.lengthen(20, stage.now)
    stage.play_beat()
    stage.wait(17)
    assert stage.beat == 1
    stage.wait(2)
    assert stage.beat == 2
    stage.wait(130)
    assert stage.logged("silence") == []
    stage.wait(10)
    assert len(stage.logged("silence")) == 1
