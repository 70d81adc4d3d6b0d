"""Files as editors and Windows save them read the same as clean ones, and those beyond a limit are refused at once."""

import os
import shutil
from pathlib import Path

import pytest

from stage_server import limits
from stage_server.agents.keys import find_key
from stage_server.errors import InputError
from stage_server.log.reader import read_log
from stage_server.log.walkthrough import walk_through
from stage_server.play.folder import read_play_folder

GOLDEN = Path(__file__).parent / "golden"
SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "no-break-spaces": lambda text: text.replace(" = ", "\u00a0=\u00a0").encode(),
    "blank-lines": lambda text: f"{text}\n\n  \n".encode(),
    "no-last-newline": lambda text: text.rstrip().encode(),
}
each_saving = pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)


@pytest.fixture
def play(tmp_path):
    return shutil.copytree(GOLDEN / "play-1", tmp_path / "play")


@each_saving
def test_a_play_reads_the_same(play, save):
    for name in ("play.toml", "script.fountain", "souls/ann.md"):
        (play / name).write_bytes(save((play / name).read_text()))
    saved, clean = read_play_folder(play), read_play_folder(GOLDEN / "play-1")
    assert (saved.play, saved.souls, saved.casts) == (clean.play, clean.souls, clean.casts)


@each_saving
def test_a_log_reads_the_same(tmp_path, save):
    (tmp_path / "take.jsonl").write_bytes(save((GOLDEN / "take-1.jsonl").read_text()))
    saved = read_log(tmp_path / "take.jsonl")
    assert (saved.events, saved.warnings) == (read_log(GOLDEN / "take-1.jsonl").events, [])


@each_saving
@pytest.mark.parametrize(
    "line",
    [
        "{}=sk-1",
        '{}="sk-1"',
        "{} = 'sk-1' # mine",
        "export {}=sk-1",
        "{}=\u201csk-1\u201d",
        '"{}=sk-1"',
        "{}=sk-1\u00a0",
    ],
)
def test_a_key_reads_the_same(tmp_path, monkeypatch, save, line):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_bytes(save(f"\n{line.format('SOME_API_KEY')}\n"))
    assert find_key("SOME_API_KEY") == "sk-1"


def test_a_dotenv_line_that_names_the_key_but_does_not_set_it_is_not_passed_over(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_text("# SOME_API_KEY=old\nSOME_API_KEY: sk-1\n")
    with pytest.raises(InputError, match=r"\.env:2: write this line as SOME_API_KEY=") as caught:
        find_key("SOME_API_KEY")
    assert "sk-1" not in str(caught.value)


def test_another_encoding_is_refused_with_its_line(play):
    (play / "souls" / "ann.md").write_bytes("Ann\nloves her café.".encode("cp1252"))
    with pytest.raises(InputError, match=r"ann\.md:2: this is not UTF-8"):
        read_play_folder(play)


@pytest.mark.parametrize(
    ("name", "size", "complaint"),
    [
        ("art/ann.svg", limits.PICTURE_BYTES, "the limit is 20 MB"),
        ("script.fountain", limits.TEXT_FILE_BYTES, "the limit is 2 MB"),
        ("souls/ann.md", limits.SOUL_CHARACTERS, "a soul may have 20,000"),
    ],
)
def test_a_play_s_file_beyond_its_limit_is_refused(play, name, size, complaint):
    os.truncate(play / name, size + 1)
    with pytest.raises(InputError, match=complaint):
        read_play_folder(play)


def test_a_log_beyond_its_limit_or_without_an_end_is_refused_unread(tmp_path):
    (tmp_path / "huge.jsonl").touch()
    os.truncate(tmp_path / "huge.jsonl", 2**36)
    os.mkfifo(tmp_path / "pipe.jsonl")
    with pytest.raises(InputError, match="the limit is 32 MB"):
        read_log(tmp_path / "huge.jsonl")
    with pytest.raises(InputError, match="not an ordinary file"):
        read_log(tmp_path / "pipe.jsonl")


def test_a_speech_longer_than_one_call_can_carry_is_given_in_several(duo):
    (duo / "script.fountain").write_text("ANN\n" + "On and on and on I go, and never stop.\n" * 300)
    play = read_play_folder(duo).play
    walk_through(play)
    assert [len(beat.lines) for beat in play.beats] == [300]
