"""The studio's exports: their queue, their files and their page."""

import json
import shlex
import shutil

import httpx2
import psutil
import pytest
from PIL import Image
from playwright.sync_api import expect

from stage_server.app.cut_takes import cut_takes
from stage_server.app.studio.exports.commands import equivalent_commands
from stage_server.app.studio.exports.request import ExportRequest
from stage_server.app.studio.exports.shelf import ExportRecord, ExportShelf
from stage_server.app.studio.exports.suggestions import suggest_passages
from stage_server.bundled import SAMPLE
from tests.support.command import run
from tests.support.theater import eventually

LION, WALL = "sample@177-192", "sample@108-117"


def start(running, **wanted):
    return running.http.post("studio/exports/start", json={"take": "sample", "kind": "page"} | wanted)


def files_in(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != ".records")


def test_a_cut_is_exported_as_it_was_when_asked_for_and_is_sent_only_as_an_attachment(studio, tmp_path):
    cut = cut_takes([LION], tmp_path / "logs" / "My film.jsonl").log
    running = studio()
    digest = running.http.get("studio/exports/take", params={"take": "My film"}).json()["digest"]
    first = start(running, take="My film", digest=digest).json()["job"]
    cut_takes([WALL], cut)
    assert start(running, take="My film", digest=digest).status_code == 409
    second = start(running, take="My film").json()["job"]
    cut.unlink()

    lion, wall = (f"{running.base}exports/{running.ended(job)['details']['export']}" for job in (first, second))
    assert files_in(tmp_path / "logs" / "exports") == ["my-film-page-2.html", "my-film-page.html"]
    page = httpx2.get(lion, trust_env=False)
    assert "SHELVES" in page.text
    assert "SHELVES" not in httpx2.get(wall, trust_env=False).text
    assert page.headers["content-disposition"] == 'attachment; filename="my-film-page.html"'
    assert page.headers["content-security-policy"].startswith("sandbox;")
    assert "html" not in page.headers["content-type"]
    part = httpx2.get(lion, headers={"Range": "bytes=5-14"}, trust_env=False)
    assert (part.status_code, part.content) == (206, page.content[5:15])
    assert running.http.get("exports/my-film-page.html").status_code == 404

    for path in ("", "/take?take=sample", "/passages?take=sample"):
        assert httpx2.get(f"{running.base}studio/exports{path}", trust_env=False).status_code == 401
    for path in ("start", "delete", "commands"):
        assert httpx2.post(f"{running.base}studio/exports/{path}", json={}, trust_env=False).status_code == 401
    for wanted, words in [
        ({"start": "soon"}, "“From”: 'soon' is not a time"),
        ({"start": "1:00", "end": "0:30"}, "must come after “From”"),
        ({"start": "59:00"}, "“From”: the take ends at"),
        ({"fit": "0"}, "“Fit to”: it should be more than 0"),
        ({"kind": "loop", "end": "5:00"}, "up to 60 seconds"),
        ({"kind": "thumbnail", "line": 99999}, "not in this take"),
        ({"take": str(SAMPLE)}, "There is no take"),
    ]:
        assert words in start(running, **wanted).json()["fault"]
    assert len(files_in(tmp_path / "logs" / "exports")) == 2


def test_exports_take_turns_at_low_priority_with_no_key_and_leave_nothing_when_stopped(studio, tmp_path):
    (temporary := tmp_path / "tmp").mkdir()
    running = studio(env={"OPENROUTER_API_KEY": "sk-secret", "MY_ENDPOINT": "sk-secret", "TMPDIR": str(temporary)})
    first, second, third = (start(running, kind="film", draft=True).json()["job"] for _ in range(3))
    eventually(lambda: len(running.command.children()) > 2)  # the browser is starting
    (worker,) = psutil.Process(running.command.process.pid).children()
    assert worker.nice() > psutil.Process().nice()
    assert "sk-secret" not in worker.environ().values()

    children = running.command.children()
    for job in (second, first):
        running.http.post("studio/stop", json={"job": job})
        assert running.ended(job)["state"] == "stopped"
    (waiting,) = (job for job in running.jobs() if job["state"] == "running")
    assert waiting["id"] == third
    children += eventually(running.command.children)
    running.command.ctrl_c()
    assert running.command.finish() == 130
    eventually(lambda: not any(each.is_running() and each.status() != "zombie" for each in children), 5)
    assert files_in(tmp_path / "logs" / "exports") == files_in(temporary) == []


def test_the_commands_for_a_suggestion_of_several_pieces_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    passage = next(each for each in suggest_passages(SAMPLE, for_loop=False) if len(each["pieces"]) > 1)
    wanted = ExportRequest(take="sample", kind="page", pieces=passage["pieces"], tags=False, music=False, start="1.5")
    for line in equivalent_commands(wanted, SAMPLE, tmp_path / "my takes", "It's a play"):
        run(*shlex.split(line)[1:])
    assert "French ambassador" in (tmp_path / "its-a-play-page.html").read_text()


def test_a_loop_of_a_suggestion_stops_before_the_curtain(tmp_path):
    best = suggest_passages(SAMPLE, for_loop=True)[0]
    cut = cut_takes([f"sample@{first}-{last}" for first, last in best["pieces"]], tmp_path / "loop.jsonl")
    assert 4 < best["seconds"] < cut.running_time_s - 1


@pytest.mark.parametrize("name", ["link.png", "notes.txt", "damaged.png"])
def test_a_stranger_s_record_opens_no_other_file(tmp_path, name):
    shelf, record = ExportShelf(tmp_path), ExportRecord(take="a", title="A", kind="thumbnail", seconds=0, size=None)
    (records := shelf.folder / ".records").mkdir(parents=True)
    (records / f"{name}.json").write_text(json.dumps({}) if name == "damaged.png" else record.model_dump_json())
    if name == "link.png":
        (shelf.folder / name).symlink_to(SAMPLE)
    else:
        shutil.copy(SAMPLE, shelf.folder / name)
    assert shelf.listing() == []


def test_a_thumbnail_is_made_in_the_page_and_downloaded_and_deleted_after_a_restart(studio, undrawn_page, tmp_path):
    cut_takes([LION], tmp_path / "logs" / "lion.jsonl")
    running = studio()
    page = undrawn_page(running.page("export?take=gone"))
    page.get_by_text("There is no take 'gone' here").wait_for()
    page.get_by_role("link", name="lion").click()
    page.set_viewport_size({"width": 390, "height": 700})
    page.get_by_role("textbox", name="To", exact=True).fill("soon")
    page.keyboard.press("Enter")
    expect(page.get_by_text("“To”: 'soon' is not a time")).to_be_in_viewport(timeout=60_000)
    page.set_viewport_size({"width": 1366, "height": 657})
    page.get_by_label("Upright clip").check()
    page.locator(".passage :checked").wait_for()
    expect(page.get_by_role("button", name="Make the upright clip")).to_be_in_viewport(ratio=1)

    page.get_by_label("Thumbnail").check()
    page.get_by_label("Title").fill("<b>Roar</b>")
    page.reload()
    page.get_by_text("The same, as a command").click()
    page.get_by_text("--title '<b>Roar</b>'").wait_for()
    page.get_by_role("button", name="Make the thumbnail").click()
    page.get_by_role("img", name="lion-thumbnail.png").wait_for()

    page.get_by_label("Film", exact=True).check()
    expect(page.get_by_role("textbox", name="To", exact=True)).to_have_value("soon")
    page.get_by_label("All of it").check()
    page.get_by_role("button", name="Make the film").click()
    page.get_by_role("button", name="Cancel").wait_for()
    running.restart(page)
    page.get_by_role("button", name="Dismiss").wait_for()
    page.reload()
    link = page.locator(".shelf").get_by_role("link", name="Download lion-thumbnail.png")
    with page.expect_download() as download:
        link.click()
    assert download.value.suggested_filename == "lion-thumbnail.png"
    assert running.token not in download.value.url
    with Image.open(download.value.path()) as picture:
        assert picture.size == (1280, 720)
    page.get_by_role("button", name="Delete lion-thumbnail.png").click()
    page.get_by_role("button", name="Yes, delete").click()
    page.get_by_text("None yet").wait_for()
    assert files_in(tmp_path / "logs" / "exports") == []


def test_watching_a_suggestion_of_several_pieces_leaves_out_what_lies_between(studio, undrawn_page):
    running = studio()
    page = undrawn_page(running.page("export?take=sample"))
    page.get_by_label("Upright clip").check()
    row = page.locator(".passage", has_text="pieces").first
    runs = json.loads(row.locator("input").get_attribute("value"))
    row.get_by_role("link", name="Watch").click()
    page.wait_for_url("**/?take=preview*")
    preview = httpx2.URL(page.url).params["take"]
    sources = running.http.get("lobby/open", params={"take": preview}).json()["sources"].values()
    kept = {source["event"]["id"] for source in sources}
    assert [any(first <= each <= last for each in kept) for first, last in runs] == [True] * len(runs)
    assert [each for each in kept if not any(first <= each <= last for first, last in runs)] == []
