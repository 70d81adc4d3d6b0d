"""A file's name need not be UTF-8. Words that are not UTF-8 are refused, since they would be misread."""

import os
import subprocess
from pathlib import Path

import pytest

from stage_server.app import new_play
from stage_server.app.load_play import load_play
from stage_server.export.report_page import write_report
from stage_server.log.reader import read_log
from tests.support.command import run
from tests.support.theater import THEATER

CAFE = os.fsdecode("café".encode("latin-1"))


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_script_s_name_becomes_the_title_and_json_leads_back_to_the_folder():
    Path(f"{CAFE}.txt").write_text("ANN: Good morning.\nBOB: Is it?\nANN: It was.\nBOB: Quite.\n")
    ran = run("new", CAFE, "--script", f"{CAFE}.txt", "--json")
    assert r"Read caf\xe9.txt" in ran.words
    assert 'title = "Café"' in Path(ran.records[0]["play"], "play.toml").read_text("utf-8")


def test_a_report_s_page_can_name_such_a_take():
    write_report(Path("report.html"), "council", "Which?", {"takes": {CAFE: [CAFE]}}, {})
    assert '"takes":{"café":["café"]}' in Path("report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "place"),
    [
        (["cut", "sample", f"card:2:{CAFE}", "-o", "a.jsonl"], "PIECE"),
        (["take", "--company", "globe", "--note", f"bottom={CAFE}"], "--note"),
        (["council", CAFE], "QUESTION"),
    ],
    ids=["card", "note", "question"],
)
def test_words_that_are_not_utf_8_are_refused_with_their_place(arguments, place):
    words = run(*arguments, status=2).words
    assert words.startswith(f"theater: {place}: ")
    assert r"caf\xe9' is not UTF-8 text" in words
    assert list(Path().iterdir()) == []


def test_a_name_that_cannot_be_recorded_is_named(monkeypatch):
    monkeypatch.setattr(new_play, "new_play", lambda folder, *_, **__: str(folder).encode())
    assert r"theater: caf\xe9: this name is not UTF-8" in run("new", CAFE, status=2).words


def test_a_name_that_the_locale_cannot_write_is_named():
    Path("a.txt").write_text("JOSÉ: Good morning.\nBOB: Is it?\nJOSÉ: It was.\nBOB: Quite.\n", "utf-8")
    ran = subprocess.run(
        [THEATER, "new", "play", "--script", "a.txt"],
        env={**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert ran.returncode == 2
    assert ran.stderr.startswith(r"theater: jos\xe9.md: this name cannot be written in ascii")
    assert not Path("play").exists()


def test_a_play_a_cut_and_a_log_with_no_opening_are_called_after_such_a_name(duo):
    (duo / "script.fountain").write_text("ANN\nHello.\n\nBOB\nGoodbye.\n")
    assert load_play(duo.rename(CAFE)).play.title == "café"
    log = Path(f"{CAFE}.jsonl")
    run("cut", "sample@1-20", "-o", log)
    assert read_log(log).opening.take == "café"
    log.write_text(log.read_text().partition("\n")[2])
    run("export", log, "-o", "a.md")
    assert "Take café" in Path("a.md").read_text("utf-8")
