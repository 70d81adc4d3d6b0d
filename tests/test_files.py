"""Files read the same however they were saved, are refused beyond a limit, and are written whole or not at all."""

import io
import os
import shutil
import signal
import stat
import subprocess
import sys

import pytest

from stage_server import limits
from stage_server.agents.keys import find_key
from stage_server.errors import InputError
from stage_server.files import replacing, save_atomically, write_file, write_files
from stage_server.installer import install_once
from stage_server.log.reader import read_log
from stage_server.log.walkthrough import walk_through
from stage_server.play.folder import read_play_folder
from tests.support.theater import GOLDEN

SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "utf-16-without-bom": lambda text: text.encode("utf-16-le"),
    "no-break-spaces": lambda text: text.replace(" = ", "\u00a0=\u00a0").encode(),
    "blank-lines": lambda text: f"{text}\n\n  \n".encode(),
    "no-last-newline": lambda text: text.rstrip().encode(),
}
each_saving = pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)


@pytest.fixture
def play(tmp_path):
    return shutil.copytree(GOLDEN / "play-1", tmp_path / "play")


def in_colour(text):
    return "".join(f"\x1b[1;32m{line}\x1b[0m\n" for line in text.splitlines()).encode()


@pytest.mark.parametrize("save", [*SAVINGS.values(), in_colour], ids=[*SAVINGS, "colour-codes"])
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


@pytest.mark.parametrize(
    "data",
    [
        "Ann\nloves her café.".encode("cp1252"),
        "Ann\rloves her café".encode("cp1252"),
        "Ann\n".encode("utf-8-sig") + b"\x92",
        "\u010a\n".encode("utf-16") + b"\x00\xdc..",
    ],
    ids=["cp1252", "last-byte", "after-a-bom", "broken-utf-16"],
)
def test_another_encoding_is_refused_with_its_line(play, data):
    (play / "souls" / "ann.md").write_bytes(data)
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


def write_by_replacing(path, text):
    with replacing(path) as scratch:
        scratch.write_text(text, "utf-8")


WRITERS = {
    "write_file": write_file,
    "write_files": lambda path, text: write_files(path.parent, {path.name: text}),
    "replacing": write_by_replacing,
}
each_writer = pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)


def run_python(program, folder):
    """Run a program that has `stage_server.files` imported, in a process of its own."""
    command = [sys.executable, "-c", f"import os, resource\nfrom stage_server.files import *\n{program}"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


@each_writer
def test_a_new_file_gets_the_umask_s_mode_and_an_old_one_keeps_its_own(tmp_path, write):
    path = tmp_path / "new" / "notes.md"
    umask = os.umask(0o027)
    try:
        write(path, "One.")
        assert stat.S_IMODE(path.stat().st_mode) == 0o640
        path.chmod(0o604)
        write(path, "Café.")
    finally:
        os.umask(umask)
    assert (stat.S_IMODE(path.stat().st_mode), path.read_bytes()) == (0o604, "Café.".encode())
    assert list(path.parent.iterdir()) == [path]


@each_writer
def test_a_link_is_written_through(tmp_path, write):
    (tmp_path / "real").write_text("Old.")
    (tmp_path / "link").symlink_to(tmp_path / "real")
    write(tmp_path / "link", "New.")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").read_text() == "New."


@each_writer
def test_a_folder_is_not_written_over(tmp_path, write):
    with pytest.raises(InputError, match="not an ordinary file"):
        write(tmp_path, "New.")


def test_the_content_is_synced_before_it_takes_the_old_file_s_place(tmp_path, monkeypatch):
    path = tmp_path / "notes.md"
    path.write_text("Old.")
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append((os.fstat(file).st_size, path.read_text())))
    write_file(path, b"Newer.")
    assert synced == [(6, "Old.")]


@pytest.mark.parametrize("size", [10, 1_000_000], ids=["at-the-last-flush", "on-the-way"])
def test_a_write_that_fails_leaves_the_old_file_and_no_scraps(tmp_path, size):
    (tmp_path / "notes.md").write_text("Old.")
    program = f"resource.setrlimit(resource.RLIMIT_FSIZE, (5, 5)); write_file(Path('notes.md'), 'x' * {size})"
    assert "notes.md: cannot be written: File too large." in run_python(program, tmp_path).stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"notes.md": "Old."}


def test_a_kill_during_long_work_leaves_nothing_in_the_user_s_folder(tmp_path, monkeypatch):
    (tmp_path / "films").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    program = "with replacing(Path('films/a.mp4')) as scratch: scratch.write_text('Half'); os.kill(os.getpid(), 9)"
    assert run_python(program, tmp_path).returncode == -signal.SIGKILL
    assert list((tmp_path / "films").iterdir()) == []


def test_two_writers_of_one_file_do_not_collide(tmp_path):
    path = tmp_path / "picture.png"

    class Overtaken(io.BytesIO):
        def read(self, size=-1):
            save_atomically(path, io.BytesIO(b"The second to start."))
            return super().read(size)

    save_atomically(path, Overtaken(b"The last to finish."))
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"picture.png": b"The last to finish."}


def test_an_installation_that_is_interrupted_is_deleted_and_not_taken_for_finished(tmp_path):
    folder = tmp_path / "hermes"
    folder.mkdir()
    (folder / "installed").touch()

    def install():
        (folder / "python").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        install_once(folder, folder / "python", install)
    assert not folder.exists()
