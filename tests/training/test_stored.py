"""Companies on disk and in archives, and what is said when a command cannot start. No model is needed."""

import shutil
import stat
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from stage_server.training.company import Company
from tests.support.command import run
from tests.support.theater import GOLDEN

MEMORY = "ann/memories/MEMORY.md"


@pytest.fixture(autouse=True)
def globe(tmp_path, monkeypatch):
    """A copy of the golden company, under `logs` in a working directory of its own, with no key set."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("OPENROUTER_API_KEY", raising=False)
    shutil.copytree(GOLDEN / "company-1", tmp_path / "logs" / "companies" / "globe")
    return Company(Path("logs"), "globe")


def zipped(entries):
    """Write an archive of these names and contents, and return its name."""
    with zipfile.ZipFile("theirs.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in entries:
            archive.writestr(name, data)
    return "theirs.zip"


def test_a_stored_company_opens_whole():
    (record,) = run("company", "--json").records
    assert record["directive"] == "Play it slowly."
    assert record["roles"]["ann"]["memory"] == ["Put the cup down first.", "The table got a laugh."]
    skills = [(skill["name"], skill["source"], skill["on"]) for skill in record["roles"]["ann"]["skills"]]
    assert skills == [("sit-down", "play", False), ("breathe", "own", True)]
    assert [checkpoint["number"] for checkpoint in record["checkpoints"]] == [0, 1]


def test_a_rollback_saves_edits_first_and_can_be_undone(globe):
    (globe.homes / MEMORY).write_bytes("Typed in Notepad.\r\n§\r\nTwice.".encode("utf-16"))
    run("company", "globe", "--rollback", "0")
    assert (globe.memory("ann"), globe.skills("ann"), globe.last_checkpoint().conversations) == ([], {}, {})
    run("company", "globe", "--rollback", "2")
    assert (globe.memory("ann"), list(globe.skills("ann"))) == (["Typed in Notepad.", "Twice."], ["breathe"])
    assert globe.last_checkpoint().conversations == {"ann": ["20260503-190411-ab12-ann"]}
    assert "no checkpoint 9" in run("company", "globe", "--rollback", "9", status=2).words


def test_a_write_that_is_cut_off_leaves_what_an_actor_had_learnt(globe):
    before = globe.files()
    writer = f"write_files(Path('{globe.homes}'), {{'{MEMORY}': 'Something else.'}})"
    program = f"from stage_server.files import *; from resource import *; setrlimit(RLIMIT_FSIZE, (5, 5)); {writer}"
    assert b"File too large" in subprocess.run([sys.executable, "-c", program], capture_output=True, check=False).stderr
    assert globe.files() == before


def test_a_checkpoint_cannot_write_outside_the_homes(globe):
    path = globe.folder / "checkpoints" / "1.json"
    path.write_text(path.read_text().replace("ann/SOUL.md", "../../x.md"))
    assert "no part of a company" in run("company", "globe", "--rollback", "1", status=2).words


def test_a_skill_that_is_off_for_all_can_be_switched_on_for_one(globe):
    shutil.copytree(globe.homes / "ann", globe.homes / "bob")
    run("company", "globe", "--off", "breathe", "--on", "bob=breathe")
    assert ["breathe" in globe.switched_off(role) for role in ("ann", "bob")] == [True, False]
    assert "Did you mean 'breathe'?" in run("company", "globe", "--off", "breath", status=2).words


def test_an_archive_has_only_markdown_and_comes_back_the_same(globe):
    for name in ("config.yaml", "state.db", "cwd/AGENTS.md", "skills/breathe/scripts/run.py"):
        (globe.homes / "ann" / name).parent.mkdir(parents=True, exist_ok=True)
        (globe.homes / "ann" / name).write_text("private")
    run("company", "globe", "--export", "rose.zip")
    with zipfile.ZipFile("rose.zip") as archive:
        assert archive.namelist() == ["ann/SOUL.md", MEMORY, "ann/skills/breathe/SKILL.md"]
    assert "a new company, rose" in run("company", "--import", "rose.zip").output
    run("company", "swan", "--import", GOLDEN / "company-1.zip")
    assert Company(Path("logs"), "rose").files() == Company(Path("logs"), "swan").files() == globe.files()
    assert "already a company" in run("company", "globe", "--import", "rose.zip", status=2).words


def test_an_archive_that_someone_has_zipped_again_is_read():
    entries = [(f"rose/{MEMORY}", "\ufeffOne.\r\n"), ("rose/", ""), ("__MACOSX/rose/._x", "x"), ("rose/.DS_Store", "x")]
    run("company", "rose", "--import", zipped(entries))
    assert Company(Path("logs"), "rose").files() == {MEMORY: "One.\n"}


def link(name):
    """An archive's entry for a symbolic link."""
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


@pytest.mark.parametrize(
    ("name", "data"),
    [
        *((name, "x") for name in ("ann/config.yaml", "ann/.env", "ann/cwd/AGENTS.md", "ann/skills/a/run.py", "a.md")),
        *(
            (name, "x")
            for name in ("../SOUL.md", "/ann/SOUL.md", "ann/skills/../../../../x.md", "ann/skills/a\\..\\b.md")
        ),
        *((name, "x") for name in ("ann/plugins/x/README.md", "ann/skills/.hub/x.md", "ann/SOUL.md\n", "ann/SOULxmd")),
        *(
            (name, "x")
            for name in ("ann/skills/a/SKILL.md/b.md", "ANN/skills/a/SKILL.md", f"ann/skills/{'a' * 300}.md")
        ),
        (link("ann/SOUL.md"), "../../../../secret.md"),
        ("ann/SOUL.md", b"\x7fELF\xff\x00"),
        pytest.param("ann/SOUL.md", b" " * 3_000_000, id="huge"),
    ],
)
def test_an_archive_with_anything_else_in_it_is_refused_whole(tmp_path, name, data):
    archive = zipped([("ann/skills/a/SKILL.md", "Fine."), (name, data)])
    before = {path for path in tmp_path.rglob("*") if path.suffix != ".lock"}
    assert "theirs.zip" in run("company", "rose", "--import", archive, status=2).words
    assert {path for path in tmp_path.rglob("*") if path.suffix != ".lock"} == before


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["take", "--company", "x"], "OPENROUTER_API_KEY"),
        (["audition", "bottom"], "OPENROUTER_API_KEY"),
        (["contest"], "OPENROUTER_API_KEY"),
        (["council", "Why?"], "OPENROUTER_API_KEY"),
        (["audition", "clerk", "lost-property"], "--model NAME"),
        (["take", "--note", "bottom=Louder"], "need --company"),
        (["take", "--company", "../x", "--model", "a/b"], "cannot name a company"),
        (["take", "--company", "x", "--model", "snug=a/b", "--note", "bottom=Louder"], "bottom has no model"),
        (["take", "--company", "x", "--model", "a/b", "--note", "Louder"], "ROLE=TEXT"),
        (["company", "glob"], "Did you mean 'globe'?"),
        (["company", "--import", GOLDEN / "take-1.jsonl"], "not a zip file"),
        (["audition", "court"], "only heckles"),
        (["audition", "pyramus"], "the role that plays it: bottom"),
        (["audition", "bottom", "--variant", "a=modle:x"], "Did you mean 'model'?"),
        (["audition", "bottom", "--variant", "a=soul:none.md"], "none.md: cannot be read"),
        (["audition", "bottom", "--variant", "a=skills:logs/none"], "no SKILL.md in logs/none"),
        (["audition", "bottom", "--variant", "a", "--variant", "a="], "two called a"),
        (["contest", "--company", "blitz"], "two to four companies"),
        (["contest", "--company", "blitz", "--company", "rose"], "give it a directive"),
        (["contest", "--company", "blitz", "--company", "glob"], "Did you mean 'globe'?"),
        (["contest", "--company", "blitz", "--company", "globe=Faster."], "another directive"),
        (["council", "sample"], "question first"),
        (["council", "which", "is", "best"], "in quotes"),
        (["council", " "], "Ask a question"),
        (["council", "Why?", "nothing"], "no take 'nothing'"),
        (["council", "Why?", "--base-url", "http://127.0.0.1:1/v1"], "--base-url: it needs a model. Add --model NAME."),
    ],
)
def test_a_command_that_cannot_start_says_what_it_needs_and_gives_no_result(arguments, complaint):
    ran = run(*arguments, "--json", status=2)
    assert complaint in ran.words
    assert ran.output == ""


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("prompt.mustache", "You are\n{{title.__class__}}", "prompt.mustache:2: there is no name"),
        ("prompt.mustache", "\n", "this is empty"),
        ("prompt.mustache", "{{#court}} Heckle", "not a Mustache template"),
        ("play.toml", "[runner.ann]\nmax_turn = 3", "play.toml:2: runner.ann.max_turn: unknown key. Did you mean"),
        ("play.toml", "[runner.anne]\nskills = false", "there is no role 'anne'"),
        ("play.toml", "council = '${HOME}'", "has a character that such a name cannot have"),
    ],
)
def test_a_fault_in_a_play_s_settings_is_named(duo, name, text, complaint):
    (duo / name).write_text(text)
    assert complaint in run("take", duo, status=2).words


def test_a_play_s_skill_cannot_link_to_a_file_elsewhere(duo, tmp_path):
    (duo / "skills" / "spy").mkdir(parents=True)
    (tmp_path / "diary.md").write_text("Private.")
    (duo / "skills" / "spy" / "SKILL.md").symlink_to(tmp_path / "diary.md")
    assert "links to a file outside" in run("take", duo, status=2).words
