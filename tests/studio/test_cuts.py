"""Changing a saved cut in the studio."""

import json

from playwright.sync_api import expect

from tests.support.command import run
from tests.support.cutting import HAS_PANEL, held, press, save_like_the_sample
from tests.support.theater import events_in, eventually


def test_a_saved_cut_is_opened_edited_previewed_and_saved_again_across_a_restart(studio, watch, tmp_path):
    (tmp_path / "logs").mkdir()
    film = tmp_path / "logs" / "Lion: take 1.jsonl"
    run("cut", "sample@187-192", "view:backstage", "sample@228", "credits", "-o", film)
    running = studio()
    assert running.http.get("lobby").json() == {"token": None}
    viewer = watch(running.page("?take=sample") + "#transcript", size=(1366, 657), drawn=False, until=HAS_PANEL)
    page = viewer.page

    def row(words):
        return page.locator(".transcript li", has_text=words)

    page.locator('li[data-id="17"] [name="to"]').click()
    page.goto(f"{running.base}?take=Lion: take 1#transcript")
    page.get_by_text("Your unsaved “Pyramus and Thisbe (cut)”, of 1 piece, is set aside.").wait_for()
    assert page.locator(".pieces b").all_text_contents() == [
        "sample@187-192",
        "Backstage view",
        "sample@228",
        "Credits",
    ]

    row("I AM THE NIGHT").locator(".jump").click()
    page.keyboard.press("e")
    page.keyboard.press("Control+a")
    page.keyboard.type("It is <i>late</i>. So, tea.")
    page.get_by_label("Emotion").select_option("weary")
    page.get_by_label("Hold").fill("1.5")
    page.keyboard.press("Enter")
    assert "It is <i>late</i>. So, tea. reworded, weary, held 1.5 s" in row("So, tea").inner_text()
    page.get_by_text("The cut has changed.").wait_for()
    page.keyboard.press("Control+z")
    page.locator(".outdated").wait_for(state="hidden")
    page.keyboard.press("Control+Shift+z")
    row("hemming").locator('[name="drop"]').click()
    page.get_by_text("1 line edited · 1 line dropped").wait_for()
    page.locator(".outdated").get_by_role("button", name="Play it as it is now").click()
    page.wait_for_url("**take=preview**")
    row("So, tea").wait_for()
    assert row("hemming").count() == 0
    viewer("() => theater.backstage.open = true")
    assert page.locator(".cut-panel").get_by_role("button", name="Save the cut").is_visible()

    before = held(film)
    page.get_by_label("Fit to").focus()
    running.restart(page)
    expect(page.get_by_label("Fit to")).to_be_focused()
    with page.expect_navigation():
        page.reload()
    row("So, tea").wait_for()
    press(page, "Save the cut")
    page.get_by_role("link", name="export it").wait_for()
    assert held(film) == [each for each in before if each != 187]
    assert [event["edited"] for event in events_in(film) if "edited" in event] == [
        {"text": True, "emotion": True, "hold": 1.5}
    ]

    page.get_by_label("Fit to").fill("0:25")
    page.locator(".changes li", has_text="dropped to fit").first.wait_for()
    press(page, "Go back to it")
    assert page.locator(".pieces b").all_text_contents() == ["sample@17"]
    page.get_by_text("Your unsaved “Lion: take 1”, of 4 pieces, is set aside.").wait_for()


def test_a_mark_goes_to_the_cut_that_its_page_plays_whatever_has_happened_elsewhere(studio, watch, tmp_path):
    logs = tmp_path / "logs"
    save_like_the_sample(logs / "night.jsonl")
    for name in ("one", "two"):
        run("cut", "night@187-192", "--logs", logs, "-o", logs / f"{name}.jsonl")
    running = studio()
    page = watch(running.page("?take=one") + "#transcript", size=(1366, 657), drawn=False, until=HAS_PANEL).page
    other_tab = page.context.new_page()
    other_tab.route("**/art/stock*", lambda route: route.abort())
    other_tab.goto(f"{running.base}?take=two#transcript")
    page.get_by_text("this is another cut").wait_for()
    other_tab.close()

    def drop_and_save(words, name):
        page.locator(".transcript li", has_text=words).locator('[name="drop"]').click()
        page.get_by_label("Name").fill(name)
        press(page, "Save the cut")

    drop_and_save("hemming", "night")
    press(page, "Save as “night-2”")
    page.wait_for_url("**take=night-2#transcript")
    assert held(logs / "night-2.jsonl") == [188, 189, 190, 191, 192]

    (logs / "night.jsonl").unlink()
    page.reload()
    page.get_by_text("Its takes are gone").wait_for()
    drop_and_save("I AM THE NIGHT", "night-2")
    page.get_by_text("Saved, and now in the lobby").wait_for()
    assert held(logs / "night-2.jsonl") == [188, 189, 190, 191]
    assert held(logs / "one.jsonl") == held(logs / "two.jsonl") == [187, 188, 189, 190, 191, 192]


def test_a_named_take_is_cut_and_saved_by_keys_alone_and_the_focus_is_never_lost(studio, watch, tmp_path):
    film = tmp_path / "logs" / "Pyramus and Thisbe (cut).jsonl"
    save_like_the_sample(film.with_stem("night"))
    run("cut", "night@228", "--logs", film.parent, "-o", film)
    running = studio()
    running.http.post("studio/library/name", json={"take": "night", "name": "<b>Best</b> night"})
    page = watch(running.page("?take=night") + "#transcript", size=(1366, 657), drawn=False, until=HAS_PANEL).page

    def keys(names, then_on):
        for name in names.split():
            page.keyboard.press(name)
        expect(page.locator(then_on)).to_be_focused()

    page.get_by_role("button", name="Retake").focus()
    keys("Enter", ".transcript header > :last-child")
    expect(page.get_by_text("Choose the line to retake from")).to_be_visible()
    keys("Tab End ArrowUp", '[data-id="316"] .jump')
    keys("Tab Tab Tab Tab Tab Tab", ".cut-panel header button:first-of-type")
    keys("Escape Shift+Tab", ".transcript header > :last-child")
    expect(page.locator(".transcript .current")).to_have_attribute("data-id", "316")
    keys("Tab Home", ".transcript .scene:first-child button")

    keys(". i . . o e", '[data-id="17"] textarea')
    keys("Escape", '[data-id="17"] [name="edit"]')
    keys(", x", 'li[data-id="13"]')
    expect(page.locator(".pieces b")).to_have_text("<b>Best</b> night@12-17")
    keys("Escape", ".cut-panel")
    keys("Tab Tab Tab Tab Tab Tab Enter", ".pieces")  # on the last piece's "Take it out"
    keys("Control+z Escape", 'li[data-id="13"]')
    keys("Control+s", ".question button:first-of-type")
    keys("Tab Enter", ".outcome")  # on "Replace it"
    eventually(lambda: held(film) == [12, 14, 15, 16, 17])
    keys("Escape . e Control+a O h Control+s", '[data-id="17"] [name="edit"]')
    eventually(lambda: [event["args"]["text"] for event in events_in(film) if "edited" in event] == ["Oh"])


def test_each_play_has_its_own_cut_and_a_new_card_takes_what_is_typed(studio, watch):
    running = studio()
    page = watch(running.page("?take=sample") + "#transcript", size=(1366, 657), drawn=False, until=HAS_PANEL).page
    pieces = page.locator(".pieces b")
    page.locator('li[data-id="17"] [name="to"]').click()
    press(page, "+ Card")
    page.keyboard.type("Next day")

    other_tab = page.context.new_page()
    other_tab.route("**/art/stock*", lambda route: route.abort())
    other_tab.goto(f"{running.base}?take=spaceship#transcript")
    other_tab.get_by_text("Your unsaved “Pyramus and Thisbe (cut)”, of 2 pieces, is set aside.").wait_for()
    press(other_tab, "+ Whole take")
    expect(pieces).to_have_text(["spaceship"])

    page.locator('li[data-id="13"] [name="to"]').click()
    expect(pieces).to_have_text(["sample@17", "Card", "sample@13"])
    expect(page.get_by_label("The card's words")).to_have_value("Next day")
    other_tab.reload()
    expect(pieces).to_have_text(["spaceship"])
    other_tab.close()

    # A draft that does not say which play it is of is left in the panel.
    piece = {"take": "sample", "text": "21", "label": "A heckle", "from": 20, "to": 20}
    page.evaluate(
        "(text) => localStorage.setItem('hermes-puppet-theater/reel/1', text)", json.dumps({"pieces": [piece]})
    )
    page.reload()
    expect(pieces).to_have_text(["sample@21"])
