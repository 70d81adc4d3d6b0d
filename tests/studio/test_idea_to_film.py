"""The whole job, in a real browser, with real Hermes and the stand-in."""

import pytest

from tests.support.acting import act
from tests.support.stand_in import KEY
from tests.support.theater import events_in, logged
from tests.support.writing import PLAY, writing


def test_an_idea_becomes_a_downloaded_film_with_no_terminal(studio, watch, stand_in, keyless, hermes, tmp_path):
    stand_in.decide = lambda request: (act if request.get("tools") else writing(PLAY))(request)
    running = studio(env=keyless)
    page = watch(running.url, size=(1366, 657), drawn=False, until="() => true").page

    def press(name):
        page.get_by_role("button", name=name).click()

    def follow(name):
        page.get_by_role("link", name=name, exact=True).click()

    follow("Plays")
    page.get_by_placeholder("sk-or-").fill(KEY)
    press("Use this key")
    page.get_by_text("held until the studio stops").wait_for()
    page.get_by_label("What is it about?").fill("A sock looks for its other half")
    page.get_by_label("Minutes").fill("0.5")
    page.get_by_label("Parts").fill("2")
    press("Write it")
    follow("Open the play")
    page.get_by_role("heading", name=PLAY["title"]).wait_for()
    follow("Record a take")
    press("Start the take")
    page.get_by_text("The take is recorded.").wait_for()
    (take,) = (tmp_path / "logs").glob("*.jsonl")
    assert [seat["player"] for seat in logged(take, "seat")] == ["hermes"] * 3
    assert running.http.get("studio/status").json()["money"]["spent"] == pytest.approx(stand_in.bill)

    follow("Cut")
    line = page.locator(".transcript li", has_text="That could mean anything")
    line.locator('[name="from"]').click()
    line.locator('[name="to"]').click()
    line.locator('[name="edit"]').click()
    page.get_by_label("The line's words").fill("No comment.")
    page.get_by_label("Name").fill("Sock: the film")
    press("Save and export")
    page.get_by_label("Size").select_option(label="Quick draft")
    press("Make the film")
    with page.expect_download() as download:
        page.locator(".caption a").click()

    film = tmp_path / "logs" / "Sock: the film.jsonl"
    assert [event["args"]["text"] for event in events_in(film) if "edited" in event] == ["No comment."]
    video = download.value.path().read_bytes()
    assert download.value.suggested_filename == "sock-the-film-film-draft.mp4"
    assert [box for box in (b"ftyp", b"avc1", b"mp4a", b"No comment.") if box not in video] == []
