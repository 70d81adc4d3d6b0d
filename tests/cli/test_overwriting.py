"""A command replaces its own earlier output, and never a file of another kind, whatever that file is named."""

import shutil
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from stage_server.app.guest_homes import set_aside_own_files, write_guest_home
from stage_server.app.paid_run import check_report_file
from stage_server.app.plan_takes import BatchOptions, plan_takes
from stage_server.cli.parsing import cast_options
from stage_server.errors import InputError
from stage_server.export.cast_picture import draw_cast
from stage_server.export.exporters import EXPORTERS
from stage_server.export.file_kinds import KINDS
from stage_server.export.report_page import write_report
from stage_server.files import check_replaceable, replacing
from stage_server.play.folder import read_play_folder
from stage_server.progress import Reporter
from tests.support.command import run
from tests.support.rehearsal import Rehearsal
from tests.support.theater import GOLDEN

TAKE = GOLDEN / "take-1.jsonl"
COMMANDS = {
    **{f"out{suffix}": ("export", TAKE, "-o") for suffix in EXPORTERS},
    "out.jsonl": ("cut", TAKE, "-o"),
    "out.zip": ("company", "globe", "--export"),
}


@pytest.fixture(autouse=True)
def in_a_folder_with_a_company(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(GOLDEN / "company-1", "logs/companies/globe")


@pytest.mark.parametrize("name", COMMANDS)
def test_a_take_or_a_soul_is_left_alone_by_any_name_or_link(name):
    soul = GOLDEN / "play-1" / "souls" / "ann.md"
    for original, file, targets in ((TAKE, name, [name, f"logs/../{name}"]), (soul, "ann.md", [])):
        shutil.copy(original, file)
        Path(f"link-{name}").unlink(missing_ok=True)
        Path(f"link-{name}").symlink_to(file)
        for target in (*targets, f"link-{name}"):
            assert f"{target}: this exists and is not" in run(*COMMANDS[name], target, status=2).words
        assert Path(file).read_bytes() == original.read_bytes()


def test_subtitles_replace_any_file_of_their_suffix_but_a_transcript_spares_other_markdown():
    for name, status in (("out.srt", 0), ("out.vtt", 0), ("out.md", 2)):
        Path(name).write_text("Something else")
        run(*COMMANDS[name], name, status=status)
        assert (Path(name).read_text() == "Something else") == bool(status)


@pytest.mark.parametrize("name", ["out.html", "out.srt", "out.vtt", "out.md", "out.zip"])
def test_an_empty_file_and_a_command_s_own_output_are_replaced(name):
    Path(name).touch()
    run(*COMMANDS[name], name)
    first = Path(name).stat()
    run(*COMMANDS[name], name)
    assert Path(name).stat().st_size == first.st_size > 0
    assert Path(name).stat().st_ino != first.st_ino


def test_a_company_replaces_no_other_zip_and_no_take():
    with zipfile.ZipFile("photos.zip", "w") as archive:
        archive.writestr("a.txt", "Mine.")
    shutil.copy(TAKE, "take.jsonl")
    for name in ("photos.zip", "take.jsonl", "missing/../take.jsonl"):
        assert "is not an exported company" in run("company", "globe", "--export", name, status=2).words
    assert Path("take.jsonl").read_bytes() == TAKE.read_bytes()


def test_a_report_replaces_a_report_and_no_other_page():
    write_report(Path("report.html"), "council", "Which?", {}, {})
    check_report_file(Path("report.html"))
    assert "is not the page of an exported take" in run("export", TAKE, "-o", "report.html", status=2).words
    run("export", TAKE, "-o", "show.html")
    Path("index.html").write_text("<!doctype html><title>My site</title>")
    Path("link.html").symlink_to(shutil.copy(TAKE, "take.jsonl"))
    for name in ("show.html", "index.html", "link.html"):
        with pytest.raises(InputError, match="is not the report of an audition"):
            check_report_file(Path(name))


def test_a_still_replaces_a_still_and_none_of_a_play_s_pictures(duo):
    Image.new("RGB", (16, 9)).save("still.png")
    check_replaceable(Path("still.png"), KINDS[".png"])
    Image.new("RGBA", (9, 9)).save("puppet.png")
    (duo / "art").mkdir()
    Image.new("RGB", (9, 9)).save(duo / "art" / "kitchen.png")
    play_folder = read_play_folder(duo)
    play_folder.pictures.store(Path("logs"))
    log = Rehearsal(play_folder.play).play_until().save(Path("logs/take.jsonl"))
    for file, reason in (
        (Path("puppet.png"), "is not an opaque"),
        (duo / "art" / "kitchen.png", "the play's pictures"),
    ):
        assert reason in run("export", log, "-o", file, status=2).words
        with pytest.raises(InputError, match=reason):
            draw_cast(play_folder, file, Reporter())


def test_a_file_that_appears_during_the_work_is_left_alone():
    with (
        pytest.raises(InputError, match="is not an exported transcript"),
        replacing(Path("a.md"), KINDS[".md"]) as scratch,
    ):
        scratch.write_text("GIF89a")
        Path("a.md").write_text("Notes.")
    assert Path("a.md").read_text() == "Notes."


def test_a_guest_s_home_keeps_whatever_of_the_user_s_own_it_would_replace(duo):
    def write_home(folder):
        home, remarks = Path(folder, "ann"), []
        cast = cast_options(None, ["ann=a/b"], None, None, ["bob"], ["ann"])
        plan = plan_takes(str(duo), BatchOptions(logs=Path("logs"), cast=cast, homes=Path(folder)))
        set_aside_own_files(home, Reporter(remarks.append))
        write_guest_home(home, plan.take, "ann", plan.guest_models["ann"], "http://127.0.0.1/mcp", folder)
        return [remark.text for remark in remarks]

    assert write_home("homes") == write_home("homes") == []
    assert "Bearer homes" in Path("homes/ann/config.yaml").read_text()
    soul = Path("logs/companies/globe/homes/ann/SOUL.md")
    own = soul.read_text()
    Path("homes/ann/SOUL.md").unlink()
    Path("homes/ann/SOUL.md").symlink_to(soul.absolute())
    assert write_home("homes") == ["homes/ann/SOUL.md was not written for a guest, so it is kept as SOUL.md.kept-1."]
    assert soul.read_text() == own
    write_home("logs/companies/globe/homes")
    assert soul.with_name("SOUL.md.kept-1").read_text() == own != soul.read_text()
