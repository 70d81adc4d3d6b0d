"""However a command is cut short, it leaves no scraps, and its status and its message say what happened."""

import errno
import multiprocessing
import os
import shutil
import signal
import subprocess
import tempfile
import warnings
from pathlib import Path

import pytest

from stage_server import posix
from stage_server.scratch import scratch_folder, sweep
from tests.support.command import run
from tests.support.theater import GOLDEN, THEATER, environment

COMMANDS = {
    "new": ("new", "plays/mine"),
    "cut": ("cut", "sample@1-20", "-o", "cuts/film.jsonl"),
    "export": ("export", GOLDEN / "take-1.jsonl", "-o", "films/film.srt"),
    "import": ("company", "globe", "--import", GOLDEN / "company-1.zip"),
}
each_command = pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)


@pytest.fixture(autouse=True)
def tmpdir(tmp_path, monkeypatch):
    """Work in an empty folder, with a temporary folder of the test's own inside it."""
    (folder := tmp_path / "tmp").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", None)
    return folder


def left_behind():
    """All that is in the test's folder, but for a company's lock, which is taken before its import begins."""
    return {str(path) for path in Path().rglob("*")} - {"tmp", "logs", "logs/companies", "logs/companies/.globe.lock"}


def at_the_last_move(monkeypatch, command, act):
    """Call `act` as the command is about to move a finished file into place: for a play, its third."""
    module, name, last = (shutil, "move", 3) if command[0] == "new" else (os, "rename", 1)
    moves, rename = [], getattr(module, name)

    def move(*paths):
        moves.append(paths)
        if len(moves) == last:
            act()
        rename(*paths)

    monkeypatch.setattr(module, name, move)


@each_command
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda number: number.name)
def test_a_signal_leaves_nothing_and_the_command_can_be_run_again(monkeypatch, command, number):
    earlier = signal.signal(number, lambda *_: pytest.fail("the command did not handle the signal"))
    try:
        at_the_last_move(monkeypatch, command, lambda: signal.raise_signal(number))
        assert run(*command, status=130).words == ""
    finally:
        signal.signal(number, earlier)
    assert left_behind() == set()
    run(*command)


@each_command
def test_a_full_disk_leaves_nothing(monkeypatch, command):
    def full():
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    at_the_last_move(monkeypatch, command, full)
    assert "No space left on device" in run(*command, status=2 if command[0] == "new" else 1).words
    assert left_behind() == set()


@each_command
def test_what_a_kill_leaves_is_swept_by_the_next_run(monkeypatch, command):
    def be_killed():
        at_the_last_move(monkeypatch, command, lambda: os.kill(os.getpid(), signal.SIGKILL))
        run(*command)

    killed = multiprocessing.get_context("fork").Process(target=be_killed)
    with warnings.catch_warnings(
        action="ignore", category=DeprecationWarning
    ):  # of pytest's threads, which it never uses
        killed.start()
    killed.join()
    assert killed.exitcode == -signal.SIGKILL
    assert [path for path in left_behind() if "theater-" in path]
    run(*command)
    assert [path for path in left_behind() if "theater-" in path] == []


def test_a_sweep_takes_only_scratch_that_nobody_holds(tmp_path, tmpdir):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "notes.md").touch()
    (link := tmpdir / "theater-000000000000.scratch").symlink_to(tmp_path / "mine")
    (own := tmpdir / "theater-projects").mkdir()
    with scratch_folder(tmpdir) as held:
        (tmpdir / "theater-111111111111.scratch" / "profile").mkdir(parents=True)
        sweep(tmpdir)
        assert set(tmpdir.iterdir()) == {link, own, held}
    assert (link / "notes.md").exists()


def test_a_scratch_folder_that_is_swept_before_it_is_locked_is_made_again(tmpdir, monkeypatch):
    locking = posix.locking_folder

    def too_late(folder):
        monkeypatch.setattr(posix, "locking_folder", locking)
        sweep(tmpdir)
        return locking(folder)

    monkeypatch.setattr(posix, "locking_folder", too_late)
    with scratch_folder(tmpdir) as folder:
        assert list(tmpdir.iterdir()) == [folder]


@pytest.mark.parametrize("name", ["new", "export"])
def test_a_full_temporary_folder_is_named(tmpdir, monkeypatch, name):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "write_text", full)
    monkeypatch.setattr(Path, "write_bytes", full)
    words = run(*COMMANDS[name], status=1).words
    assert f"The temporary folder {tmpdir} is too full: No space left on device." in words
    assert left_behind() == set()


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (f"report {GOLDEN}/take-1.jsonl --json > /dev/full", "No space left on device"),
        ("--help > /dev/full", "No space left on device"),
        ("--help >&-", "Bad file descriptor"),
    ],
    ids=["json", "help", "closed"],
)
def test_lost_output_is_a_failure_and_is_said_once(arguments, reason):
    done = subprocess.run(f"{THEATER} {arguments}", shell=True, env=environment(), capture_output=True, check=False)
    assert (done.returncode, done.stderr.decode()) == (1, f"theater: standard output cannot be written: {reason}.\n")


def test_a_reader_that_has_gone_is_no_failure():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([THEATER, "--help"], stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("library", ["typer", "pydantic"])
def test_ctrl_c_while_the_libraries_load_gives_no_traceback(tmp_path, library):
    """It comes inside a finalizer, where Python would print the interrupt and carry on."""
    (tmp_path / f"{library}.py").write_text(
        "import signal, time\n"
        "class Pressed:\n"
        "    def __del__(self): signal.raise_signal(signal.SIGINT)\n"
        "Pressed()\n"
        "time.sleep(60)\n"
    )
    done = subprocess.run(
        [THEATER, "takes"], env=environment(PYTHONPATH=str(tmp_path)), capture_output=True, check=False
    )
    assert (done.returncode, done.stderr) == (130, b"")
