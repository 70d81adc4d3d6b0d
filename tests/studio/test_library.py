"""The studio's library: names, favourites, stars, search and the bin."""

import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from PIL import Image
from playwright.sync_api import expect

from stage_server.app.cutting_room import CuttingRoom
from stage_server.app.library import Library
from stage_server.app.prune import prune
from stage_server.app.studio.library.keeping import Deleting, Favouring, Keeper, Naming
from stage_server.app.studio.library.search import Search
from stage_server.app.studio.library.stars import BrowserStars, Starring, carry_over, list_stars, set_star
from stage_server.errors import ConflictError, InputError
from stage_server.play.folder import read_play_folder
from tests.support.command import run
from tests.support.rehearsal import Rehearsal
from tests.support.theater import GOLDEN, eventually

TAKE = "20260503-190000-abcd"
SLOWLY = {"timeout": 60_000}


@pytest.fixture
def logs(tmp_path):
    """A take with a transcript and a home, and a damaged log."""
    for kind in ("transcripts", "homes"):
        (folder := tmp_path / "logs" / kind / TAKE).mkdir(parents=True)
        (folder / "ann.txt").write_text(kind)
    shutil.copy(GOLDEN / "take-1.jsonl", tmp_path / "logs" / f"{TAKE}.jsonl")
    (tmp_path / "logs" / "torn.jsonl").write_text("<img src=x>\n{}\n")
    return tmp_path / "logs"


@pytest.fixture
def library(logs):
    return Library(logs, None, public=False)


@pytest.fixture
def keeper(library):
    return Keeper(library)


def save_cut(logs, *pieces):
    run("cut", *pieces or [TAKE], "--logs", logs, "-o", logs / "film.jsonl")
    assert (logs / "film.jsonl").exists()


def entries(keeper):
    return {entry["take"]: entry for entry in keeper.index()["takes"]}


def delete(keeper, take):
    return keeper.delete(Deleting(take=take, version=entries(keeper)[take]["version"]))


def speeches(library, take):
    lines = [line for line in CuttingRoom(library).open(take)["lines"] if "name" in line]
    return [{"take": take, "id": line["id"], "place": line["place"]} for line in lines]


def files_in(logs):
    found = (path for path in logs.rglob("*") if path.is_file() and "/." not in f"/{path.relative_to(logs)}")
    return {path: path.read_bytes() for path in found}


def test_a_take_is_named_found_deleted_and_brought_back_after_a_restart(studio, watch, logs, library):
    save_cut(logs)
    running = studio()
    page = watch(running.url, size=(1366, 657), drawn=False, until="() => true").page
    bill, search = page.locator(f'[data-take="{TAKE}"]'), page.get_by_label("Search")
    name = "<b>Café</b> / night"
    bill.get_by_role("button", name="Favourite").press("Enter")
    bill.get_by_role("button", name="Name").press("Enter")
    page.keyboard.type(name)
    assert running.http.post("studio/library/name", json={"take": TAKE, "name": "Theirs"}).status_code == 200
    page.keyboard.press("Enter")
    bill.get_by_text("Another tab has named this “Theirs”").wait_for()
    page.keyboard.press("Enter")
    bill.get_by_role("link", name=name).wait_for()
    expect(bill.get_by_role("button", name="Rename")).to_be_focused()
    assert "saved " in page.locator('[data-take="film"] .about').inner_text()
    assert page.locator('[data-take="sample"] .scenes').inner_text() == "Whole play"
    assert not page.locator('[data-take="sample"]').get_by_role("button", name="Delete").count()

    search.fill("doing shelves")
    expect(page.locator(".bill .found")).to_contain_text(["NEVER LIKED DOING SHELVES"], **SLOWLY)
    search.fill("cafe")
    page.get_by_role("button", name="Favourites").click()
    page.reload()
    page.get_by_text("Now showing 1 of 5", exact=True).wait_for()
    assert search.input_value() == "cafe"
    assert bill.get_by_role("link", name="Export").get_attribute("href") == f"export?take={TAKE}"

    bill.get_by_role("button", name="Delete").press("Enter")
    page.get_by_text("The cut “film” was made from it, and still plays.").wait_for()
    page.keyboard.press("Enter")  # on Undo
    expect(bill.get_by_role("button", name="Favourite")).to_be_focused(**SLOWLY)
    bill.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Bin (1)").click()
    assert not (logs / "transcripts" / TAKE).exists()
    running.restart(page)
    page.reload()
    page.get_by_role("button", name="Put back").click()
    page.get_by_text(f"“{name}” is back.").wait_for()
    assert (logs / "transcripts" / TAKE / "ann.txt").exists()
    assert library.marks.read().of(TAKE).favourite


def test_a_browser_s_stars_are_carried_over_once_and_one_given_during_a_restart_is_kept(studio, watch, library):
    first, second, *_ = speeches(library, TAKE)
    old = f"localStorage.setItem('hermes-puppet-theater/reel/1', {json.dumps(json.dumps({'stars': [first, 7]}))})"
    running = studio()
    address = running.page(f"?take={TAKE}") + "#transcript"
    page = watch(address, size=(1000, 620), drawn=False, prepare=lambda page: page.add_init_script(old)).page
    page.locator(f'li.star[data-id="{first["id"]}"]').wait_for()

    running.restart()
    for line in (first, second):
        page.locator(f'li[data-id="{line["id"]}"] [name="star"]').dispatch_event("click")
    page.goto(running.page(f"?take={TAKE}") + "#transcript")
    eventually(lambda: page.wait_for_timeout(50) or list_stars(library) == [second | {"digest": None}])
    page.reload()
    page.locator(f'li.star[data-id="{second["id"]}"]').wait_for()
    assert page.locator("li.star").count() == 1


def test_the_routes_need_the_token_and_replay_has_none_of_them(studio, theater, logs):
    running = studio()
    posts = ["cards", "name", "favourite", "delete", "put-back", "empty", "star", "carry"]
    with httpx2.Client(base_url=running.base, trust_env=False) as http:
        assert {http.post(f"studio/library/{route}", json={}).status_code for route in posts} == {401}
        assert http.post("lobby/set-marks-aside", json={}).status_code == 401
        assert {http.get(f"studio/library{route}").status_code for route in ("", "/search", "/stars")} == {401}
    for route, body in [
        ("name", {"take": "../night", "name": "x"}),
        ("name", {"take": TAKE, "name": "x" * 201}),
        ("delete", {"take": "sample", "version": ""}),
        ("delete", {"take": "spaceship", "version": ""}),
        ("put-back", {"entry": ".."}),
    ]:
        assert running.http.post(f"studio/library/{route}", json=body).status_code == 400, body
    assert running.http.post("studio/library/delete", json={"take": TAKE, "version": "stale"}).status_code == 409
    assert running.http.post("studio/library/empty", json={"entries": ["..", "../homes"]}).status_code == 200
    assert (logs / "homes" / TAKE).exists()
    url = theater("replay", "--headless", "--json", "--port", "0").record()["url"]
    assert {httpx2.post(f"{url}studio/library/{route}", trust_env=False).status_code for route in posts} == {404}


def test_a_public_lobby_shows_no_names(keeper, library, logs):
    keeper.name(Naming(take=TAKE, name="Private joke"))
    assert "Private joke" in [card["name"] for card in library.listing()]
    assert "Private joke" not in str(list(Library(logs, None, public=True).listing()))


def test_changes_made_at_the_same_time_are_all_kept_or_refused(keeper, library, logs):
    def star(place):
        event = {"take": TAKE, "id": place + 1, "place": place}
        set_star(Library(logs, None, public=False), Starring(event=event, starred=True))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(star, range(8)))
    assert sorted(each["place"] for each in list_stars(library)) == list(range(8))
    keeper.name(Naming(take=TAKE, name="One"))
    with pytest.raises(ConflictError, match="“One”"):
        keeper.name(Naming(take=TAKE, name="Two"))


@pytest.mark.parametrize("content", ["", "{", "[]", '{"format": 1, "takes": 3}', '{"format": 2, "takes": 3}'])
def test_a_file_of_marks_that_cannot_be_used_is_explained_and_left_alone(keeper, logs, content):
    (logs / "library.json").write_text(content)
    before = files_in(logs)
    assert ("later release" if "2" in content else "library.json is damaged") in keeper.index()["trouble"]
    with pytest.raises(InputError, match="left as it is"):
        keeper.favour(Favouring(take=TAKE, favourite=True))
    with pytest.raises(InputError, match="left as it is"):
        delete(keeper, TAKE)
    assert files_in(logs) == before


def test_only_a_file_of_marks_that_cannot_be_used_is_set_aside_and_none_is_lost(keeper, library, logs):
    for content, kept in (("{", "library-set-aside.json"), ("[]", "library-set-aside-2.json")):
        (logs / "library.json").write_text(content)
        assert library.marks.set_aside() == logs / kept
        assert (logs / kept).read_text() == content
    keeper.name(Naming(take=TAKE, name="Kept"))
    assert (library.marks.set_aside(), library.names()) == (None, {TAKE: "Kept"})


def test_the_page_gets_past_a_damaged_file_and_a_poster_keeps_a_deleted_take_s_picture(studio, watch, duo, tmp_path):
    logs = tmp_path / "logs"
    Image.new("RGB", (9, 9), "teal").save(duo / "ann.png")
    (duo / "play.toml").write_text("puppets.ann.art = 'ann.png'")
    play_folder = read_play_folder(duo)
    play_folder.pictures.store(logs)
    Rehearsal(play_folder.play).play_until().save(logs / "night.jsonl")
    save_cut(logs, "night")
    (logs / "library.json").write_text("{")
    asked = []

    def hold_the_picture(page):
        page.route(re.compile(r"/art/.*take="), lambda route: asked.append(route))

    page = watch(f"{studio().url}&q=duo", size=(900, 400), prepare=hold_the_picture, until="() => true").page
    page.get_by_role("button", name="Move it away and start afresh").click()
    page.get_by_text("as library-set-aside.json").wait_for()
    eventually(lambda: page.wait_for_timeout(50) or asked)
    deleted, other = ("night", "film") if asked[0].request.url.endswith("night") else ("film", "night")
    page.locator(f'[data-take="{deleted}"]').get_by_role("button", name="Delete").click()
    page.get_by_text(f"“{deleted}” is in the bin").wait_for()
    asked[0].continue_()
    eventually(lambda: page.wait_for_timeout(50) or asked[1:])
    with page.expect_response(f"**/art/*take={other}") as picture:
        asked[1].continue_()
    assert picture.value.ok


def test_the_stored_formats_are_still_read_and_written(keeper, library, logs):
    golden = json.loads((GOLDEN / "library-1.json").read_bytes()) | {"from a later release": 1}
    (logs / "library.json").write_text(json.dumps(golden))
    (entry := logs / "deleted-takes" / "20260504-093000000000-abcd").mkdir(parents=True)
    shutil.copy(GOLDEN / "deleted-1.json", entry / "deleted.json")
    shutil.copy(GOLDEN / "take-1.jsonl", entry / "opening.jsonl")
    assert library.marks.read().of("night").name == "The one with the café"
    assert keeper.put_back(entry.name) == {"take": "opening"}
    golden["takes"]["opening"] = {"name": "Opening night", "favourite": True}
    assert json.loads((logs / "library.json").read_bytes()) == golden


def test_the_bin_keeps_all_that_belongs_to_a_take_through_a_prune(keeper, logs):
    keeper.name(Naming(take=TAKE, name="Kept"))
    before = files_in(logs)
    deleted = [delete(keeper, take)["entry"] for take in (TAKE, "torn")]
    assert (list(entries(keeper)), prune(logs, 0).folders) == (["sample", "spaceship"], [])
    for entry in deleted:
        keeper.put_back(entry)
    assert files_in(logs) == before
    with pytest.raises(InputError, match="no longer in the bin"):
        keeper.put_back(deleted[0])
    seen, unseen = (delete(keeper, take)["entry"] for take in (TAKE, "torn"))
    keeper.destroy([seen])
    assert [path.name for path in (logs / "deleted-takes").iterdir()] == [unseen]


def test_a_cut_that_comes_back_replaces_no_newer_cut_of_its_name(keeper, logs):
    save_cut(logs, TAKE, "pause:1")
    save_cut(logs, TAKE, "pause:2")
    keeper.name(Naming(take="film", name="The old one"))
    entry = delete(keeper, "film")["entry"]
    save_cut(logs)
    newer = (logs / "film.jsonl").read_bytes()
    assert keeper.put_back(entry) == {"take": "film-2"}
    assert [entries(keeper)[take]["name"] for take in ("film", "film-2")] == ["", "The old one"]
    assert (logs / "film.jsonl").read_bytes() == newer
    assert [path.name for path in logs.glob("earlier-cuts/*.jsonl")] == ["film-2.1.jsonl"]


def test_a_take_that_any_process_is_recording_cannot_be_deleted_until_that_has_gone(keeper, take, duo):
    recording = take(duo, "--open-seat", "ann")
    [live] = eventually(lambda: [name for name, entry in entries(keeper).items() if entry["recording"]])
    with pytest.raises(InputError, match="still being recorded"):
        delete(keeper, live)
    recording.process.kill()
    eventually(lambda: not entries(keeper)[live]["recording"])
    delete(keeper, live)


def test_a_star_on_a_line_of_a_cut_is_carried_to_the_take_that_it_came_from(library, logs):
    save_cut(logs, "pause:1", TAKE)
    elsewhere = {"take": "another folder's", "id": 1, "place": 0}
    carry_over(library, BrowserStars(stars=[speeches(library, "film")[0], elsewhere]))
    assert list_stars(library) == [speeches(library, TAKE)[0] | {"digest": None}]


def test_a_search_wants_every_word_and_a_quoted_phrase_whole(keeper, library):
    keeper.name(Naming(take="torn", name="Thisbe\u2019s Première"))
    search = Search(library)

    def found(query):
        return list(eventually(lambda: not (answer := search.find(query))["unread"] and answer)["found"])

    assert found("thisbe's premiere") == ["torn"]
    assert found("pyramus-dies") == found("shelves STARVELING") == found("“liked doing shelves”") == ["sample"]
    assert found('"shelves doing"') == found("shelves toaster") == []
    assert found("yard ann understudy") == [TAKE]
