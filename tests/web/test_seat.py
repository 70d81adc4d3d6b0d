"""A person in a seat."""

import re

import httpx2

from tests.support.guest import Guest
from tests.support.theater import events_in, logged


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


def test_the_court_heckles_from_two_devices_and_is_led_to_the_next_take(take, duo, watch):
    script = "KING\nNobody.\n\nQUEEN\nHush.\n\nANN\nOh.\n\nQUEEN\nAlas.\n"
    (duo / "script.fountain").write_text(script)
    (duo / "play.toml").write_text('[roles.ann]\n[roles.court]\npuppets = ["king", "queen"]\n')
    running = take(duo, "--open-seat", "court", "--count", "2")
    stage, requests = running.record(), []
    phone, desk = (watch(stage["links"]["court"], until="() => true").page for _ in range(2))
    desk.on("request", lambda request: requests.append(request.url))
    for page in (phone, desk):
        page.get_by_role("heading", name="Your cue: heckle, or pass").wait_for()
    assert phone.locator("#cue").inner_text() == "King: Nobody.\nQueen: Hush."
    assert re.fullmatch(r"play goes on in\s+[12]:\d\d", phone.get_by_role("timer").inner_text())

    with phone.expect_request(lambda request: "typing" in (request.post_data or "")):
        phone.get_by_label("Your line").press_sequentially("It is nob")
    phone.reload()
    phone.get_by_role("heading", name="Your cue: heckle, or pass").wait_for()
    assert phone.get_by_label("Your line").input_value() == "It is nob"
    assert [cue["beat"] for cue in logged(stage["log"], "cue")] == [1]
    assert sum("/seat/" in url for url in requests) < 10

    desk.get_by_role("button", name="groan").click()
    phone.locator("#heard", has_text="The court groans").wait_for()
    assert logged(stage["log"], "react") == [{"type": "groan"}]
    assert [cue["beat"] for cue in logged(stage["log"], "cue")] == [1]

    desk.get_by_role("button", name="Pass").click()
    phone.locator("#cue", has_text="Alas.").wait_for()
    phone.get_by_role("button", name="Say it").click()
    desk.locator("#heard", has_text="King It is nob").wait_for()
    assert desk.get_by_label("How").input_value() == "Queen"
    phone.get_by_role("button", name="As written").click()  # the late heckle has left this cue open
    phone.get_by_role("link", name="Take your seat in the next take").click()
    phone.locator("#cue", has_text="Nobody.").wait_for()
    assert [heckle["text"] for heckle in logged(stage["log"], "heckle")] == ["It is nob", "Alas."]
    assert [running.record()["type"], phone.url] == ["curtain", running.record()["links"]["court"]]
    desk.reload()
    assert phone.url.endswith(desk.get_by_role("link", name="Take your seat").get_attribute("href"))

    phone.get_by_label("Your line").fill("And anoth")
    running.ctrl_c()
    phone.get_by_text("Not said: And anoth").wait_for()


def test_with_no_prompter_a_person_has_their_script_and_is_told_what_the_play_waits_for(take, duo, watch):
    script = "BOB\nIt is I, and I am cold.\n\nThey bow. [[Ann, Bob: gesture type=bow]]\n\nANN\nOh.\n"
    (duo / "script.fountain").write_text(script)
    stage = take(duo, "--open-seat", "bob", "--prompter", "off").record()
    page = watch(stage["links"]["bob"], until="() => true").page
    page.get_by_role("button", name="Done").click()
    page.get_by_role("alert").get_by_text("The play is waiting for your line.").wait_for()
    assert page.locator("#prompt").inner_text().split("\n") == ["Your cue", "It is I, and I am cold."]

    page.get_by_label("Your line").fill("It is I")
    assert page.locator("#refusal").inner_text() == ""
    page.keyboard.press("Enter")
    page.get_by_role("heading", name="Still you").wait_for()
    assert page.locator("#cue").inner_text() == "and I am cold."
    page.get_by_role("button", name="As written").click()
    page.locator("#cue", has_text="They bow").wait_for()
    assert page.locator("#cue").inner_text() == "[They bow.]\nYou: bow"
    page.get_by_role("button", name="Done").click()
    page.get_by_text("The play is waiting for your business.").wait_for()
    page.locator(".wanted").click()
    page.get_by_role("heading", name="Not your cue").wait_for()
    assert page.locator("#refusal").inner_text() == ""
    assert [say["text"] for say in logged(stage["log"], "say")[:2]] == ["It is I", "and I am cold."]
