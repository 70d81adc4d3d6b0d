"""The lobby and the cutting room."""

import json
import shlex
import shutil

import httpx2
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from stage_server.bundled import SAMPLE
from tests.support.command import run
from tests.support.cutting import HAS_PANEL, held, press
from tests.support.theater import events_in, logged

READY = "() => document.body.classList.contains('ready') && document.querySelector('.cut-panel') !== null"
ORDER = {"pieces": [{"take": "sample", "text": "17-21"}], "save": True}
MARKED = "(mark) => [...document.querySelectorAll(`.transcript li.${mark}`)].map((item) => item.dataset.id)"
MISSED_BY_KEYS = """() => {
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const misses = (item) => {
    press("x");
    const missed = !item.matches(".current.drop");
    press("x");
    return missed;
  };
  const items = [...document.querySelectorAll(".transcript li[data-id]")].slice(-90);
  const clicked = items.filter((item) => (item.querySelector(".jump").click(), misses(item)));
  const speeches = items.filter((item) => item.matches(".speech, .heckle"));
  const stepped = speeches.filter((item) => {
    theater.navigation.event(theater.timeline.rows.find(({ id }) => id === Number(item.dataset.id)));
    return misses(item);
  });
  return [...clicked, ...stepped].map((item) => item.dataset.id);
}"""
"""Goes to each of the last lines by a click, and each speech as the player's keys do. Lists those that X then misses."""


@pytest.fixture
def lobby(theater, tmp_path):
    (logs := tmp_path / "logs").mkdir()
    (logs / "torn.jsonl").write_text("<img src=x>\n{}\n")
    return lambda *options: theater("replay", *options, "--headless", "--json", "--port", "0").record()


def test_a_cut_is_made_in_the_page_previewed_and_saved_as_the_command_would(lobby, watch, tmp_path, monkeypatch):
    viewer = watch(lobby()["url"], size=(1000, 620), screen={"width": 480, "height": 270}, until="() => true")
    page = viewer.page
    page.locator('.poster [data-key="bubble/text"]').first.wait_for()
    assert "through open seats" in page.locator(".bill:has(.poster)").first.inner_text()
    assert "torn.jsonl:1: this line is not JSON" in page.locator(".bill").first.inner_text()
    page.get_by_role("link", name="Cut").first.click()
    page.wait_for_url("**#transcript")
    viewer.until(READY)

    def use(event_id, tool):
        page.locator(f'li[data-id="{event_id}"] [name="{tool}"]').click()

    # No frame is drawn between the jump and the key, as on a busy machine.
    viewer("""() => {
      document.querySelector('li[data-id="228"] .jump').click();
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "s", bubbles: true }));
    }""")
    assert viewer("() => [...document.querySelectorAll('li.star')].map((item) => item.dataset.id)") == ["228"]
    viewer.until("() => document.querySelector('#caption').textContent.includes('That is your armpit')")
    press(page, "+ Starred lines")
    press(page, "+ Card")
    page.get_by_label("The card's words").fill("")
    page.get_by_label("The card's words").press_sequentially("<b>1 sob")
    press(page, "+ Backstage view")
    use(192, "from")
    use(187, "to")
    use(189, "drop")
    press(page, "+ Credits")
    page.get_by_label("Name").fill("mine")
    press(page, "Watch the cut")
    page.wait_for_url("**take=preview**")
    viewer.until(READY)

    assert viewer("() => theater.playhead.playing || theater.playhead.ended")
    assert "That is your armpit" in viewer("() => theater.timeline.lines[0].line")
    viewer.is_drawn = False  # so that a pause waits for the puppets of its own moment, and not for all the play's
    viewer.pause_at(viewer("() => theater.timeline.track('card')[0].t + 1"))
    assert page.locator('[data-key="card/1"]').text_content() == "<b>1 sob"
    viewer.pause_at(viewer("() => theater.timeline.lines.at(-1).t + 1"))
    page.locator("#company").wait_for()
    viewer.pause_at(0)
    command = page.locator(".cut-panel .command code:not(:empty)").text_content()
    saved = tmp_path / "logs" / "mine.jsonl"
    assert not saved.exists()
    press(page, "Save the cut")
    page.get_by_text("Saved, and now in the lobby").wait_for()
    assert held(saved) == [228, 187, 188, 190, 191, 192]
    assert logged(saved, "card")[-1]["credits"]

    by_page = saved.read_bytes()
    saved.unlink()
    monkeypatch.chdir(tmp_path)
    run(*shlex.split(command)[1:])
    assert saved.read_bytes() == by_page


def test_saving_needs_the_token_and_the_stage_s_own_origin_and_stays_in_the_logs(lobby, tmp_path):
    with httpx2.Client(base_url=lobby()["url"], trust_env=False) as http:
        token = {"Authorization": f"Bearer {http.get('lobby').json()['token']}"}
        assert http.post("lobby/cut", json=ORDER).status_code == 401
        assert (
            http.post("lobby/cut", json=ORDER, headers=token | {"Origin": "http://example.invalid"}).status_code == 403
        )
        for change in (
            {"name": "torn"},
            {"pieces": [{"text": str(SAMPLE)}]},
            {"pieces": [{"take": str(SAMPLE), "text": ""}]},
            {"pieces": 3},
        ):
            assert http.post("lobby/cut", json=ORDER | change, headers=token).status_code == 400, change
        assert [path.name for path in tmp_path.rglob("*.jsonl")] == ["torn.jsonl"]
        assert http.post("lobby/cut", json=ORDER, headers=token).json()["running_time_s"] > 10
        assert [card["take"] for card in http.get("lobby/takes").json()] == ["film", "torn", "sample", "spaceship"]


def test_the_stage_replaces_only_the_cut_that_a_save_names_and_lists_every_cut(lobby, tmp_path):
    run("cut", "sample@228", "-o", tmp_path / "film.jsonl")
    with httpx2.Client(base_url=lobby("film.jsonl")["url"], trust_env=False) as http:
        assert [http.post(f"lobby/{route}", json={}).status_code for route in ("saved", "put-back")] == [401, 401]
        http.headers["Authorization"] = f"Bearer {http.get('lobby').json()['token']}"

        def save(text, take="sample", digest=None, **more):
            return http.post(
                "lobby/cut", json=ORDER | {"pieces": [{"take": take, "text": text, "digest": digest}]} | more
            )

        first = save("17-21").json()["digest"]
        refused = save("65-67")
        assert (refused.status_code, refused.json()["taken"]) == (409, first)
        assert save("65-67", replaces=[first]).status_code == 200
        assert save("99-107", replaces=[first]).status_code == 409  # a second page, which has not seen the last save
        assert http.post("lobby/put-back", json={"name": "film", "number": 1, "replaces": [first]}).status_code == 400
        assert "earlier-cuts/film.1.jsonl@3" in save("3", "film.jsonl", first, save=False).json()["command"]
        assert "is no longer here" in save("3", "film.jsonl", "0" * 20, name="other").json()["fault"]

        for name in ("sample", "latest", "credits"):
            assert save("228", name=name).status_code == 200
            assert save("", f"{name}.jsonl", save=False).status_code == 200
        takes = [card["take"] for card in http.get("lobby/takes").json()]
        assert takes == [
            "film",
            "credits.jsonl",
            "latest.jsonl",
            "sample.jsonl",
            "film.jsonl",
            "torn",
            "sample",
            "spaceship",
        ]
        counts = [len(http.get("lobby/lines", params={"take": take}).json()) for take in ("sample.jsonl", "sample")]
        assert counts[0] == 1 < counts[1]


def test_the_cut_that_replay_was_started_on_plays_as_it_was_last_saved(lobby, tmp_path):
    film = tmp_path / "film.jsonl"
    run("cut", "sample@228", "-o", film)
    stage = lobby("film.jsonl")
    for event_id in (187, 192):
        run("cut", f"sample@{event_id}", "-o", film)
        for query in ("", "?take=film"):
            with connect(stage["ws"] + query, proxy=None) as socket:
                assert [json.loads(message)["event"] for message in socket] == events_in(film)


def test_the_page_asks_before_it_replaces_a_cut_puts_one_back_and_plays_the_newest(lobby, watch, tmp_path):
    viewer = watch(f"{lobby()['url']}?take=sample#transcript", size=(1000, 620), drawn=False, until=HAS_PANEL)
    page, film = viewer.page, tmp_path / "logs" / "film.jsonl"

    def add_and_save(event_id, outcome):
        page.locator(f'li[data-id="{event_id}"] [name="to"]').click()
        press(page, "Save the cut")
        page.get_by_text(outcome).wait_for()

    assert viewer(MISSED_BY_KEYS) == []
    page.locator('li[data-id="235"] .jump').click()
    page.keyboard.press("x")
    assert viewer(MARKED, "drop") == viewer(MARKED, "current") == ["235"]
    page.locator('li[data-id="228"] [name="drop"]').click()
    page.keyboard.press("s")
    assert viewer(MARKED, "star") == viewer(MARKED, "current") == ["228"]
    starred_only = page.locator(".transcript header").get_by_role("button", name="Show the starred lines only")
    starred_only.click()
    viewer.pause_at(100)
    page.keyboard.press("x")
    assert viewer(MARKED, "drop") == ["228", "235"]  # the line at the playhead is hidden
    starred_only.click()

    page.get_by_label("Name").fill("film")
    add_and_save(187, "Saved, and now in the lobby")
    add_and_save(192, "Saved, and now in the lobby")
    press(page, "Take every piece out")
    add_and_save(189, "There is already a cut named “film”")
    press(page, "Save as “film-2”")
    page.get_by_text("Saved, and now in the lobby").wait_for()
    assert (held(film), held(film.with_stem("film-2"))) == ([187, 192], [189])
    page.get_by_label("Name").fill("film")
    press(page, "Save the cut")
    press(page, "Replace it")
    page.get_by_text("The cut that it replaced is kept below").wait_for()
    assert held(film) == [189]

    page.get_by_role("link", name="Watch it").click()
    page.wait_for_url("**take=film")
    viewer.until(HAS_PANEL)
    page.keyboard.press("t")
    assert page.locator(".transcript li[data-id]").count() == 1
    page.get_by_text("2 earlier cuts named “film”").click()
    with page.expect_navigation(url="**take=film#transcript", wait_until="load"):
        press(page, "Put back No. 2")
    page.locator(".transcript li[data-id]").nth(1).wait_for()
    assert held(film) == [187, 192]
    assert held(film.parent / "earlier-cuts" / "film.3.jsonl") == [189]


@pytest.mark.parametrize("featured", [[], ["night"]])
def test_with_host_it_is_read_only_and_shows_nothing_but_its_takes(lobby, tmp_path, featured):
    for path in ("logs/night.jsonl", "logs/other.jsonl", "private.jsonl"):
        shutil.copy(SAMPLE, tmp_path / path)
    (tmp_path / "logs" / "link.jsonl").symlink_to(tmp_path / "private.jsonl")
    stage = lobby(*featured, "--host", "127.0.0.1")
    with httpx2.Client(base_url=stage["url"], headers={"Host": "theater.example"}, trust_env=False) as http:
        assert http.get("lobby").json() == {"token": None}
        listing = http.get("lobby/takes")
        assert [card["take"] for card in listing.json()] == (featured or ["other", "night"])
        assert str(tmp_path) not in listing.text
        assert [http.post(route, json=ORDER).status_code for route in ("lobby/cut", "mcp")] == [404, 404]
        assert [http.get(f"lobby/{route}?take=night").status_code for route in ("lines", "names")] == [200, 404]
        for name in ("../private", "link", "torn", "latest", str(tmp_path / "private.jsonl"), "\0"):
            assert http.get("lobby/lines", params={"take": name}).status_code == 404
    with connect(f"{stage['ws']}?take=../private", proxy=None) as socket, pytest.raises(ConnectionClosed, match="4404"):
        socket.recv()
