"""A folder of many takes lists quickly and truly, and can be pruned without losing a take."""

import json
import os
import shutil
import time

import pytest

from stage_server.analysis import summaries
from stage_server.app.library import open_library
from tests.support.command import run
from tests.support.theater import ROOT

GOLDEN = ROOT / "tests" / "golden" / "take-1.jsonl"
IDS = [f"2026050{day}-190000-abcd" for day in range(1, 5)]


@pytest.fixture
def logs(tmp_path):
    (folder := tmp_path / "logs").mkdir()
    for age, take_id in enumerate(reversed(IDS)):
        shutil.copy(GOLDEN, folder / f"{take_id}.jsonl")
        os.utime(folder / f"{take_id}.jsonl", (time.time() - age,) * 2)
    return folder


@pytest.fixture
def read(monkeypatch):
    """The names of the logs that have been read."""
    names, real = [], summaries.read_log
    monkeypatch.setattr(summaries, "read_log", lambda log: names.append(log.stem) or real(log))
    return names


def listed(logs):
    return run("takes", "--json", "--logs", logs).records


def test_a_second_listing_reads_only_what_has_changed_and_says_the_same(logs, read):
    first = listed(logs)
    assert (listed(logs), read) == (first, IDS)
    edited = logs / f"{IDS[1]}.jsonl"
    before = edited.stat()
    edited.write_text(edited.read_text().replace("The Cup", "The Mug"))
    os.utime(edited, ns=(before.st_atime_ns, before.st_mtime_ns))  # the same size and date
    assert [row["title"] for row in listed(logs)] == ["The Cup", "The Mug", "The Cup", "The Cup"]
    assert read == [*IDS, IDS[1]]


@pytest.mark.parametrize("damage", [b"", b"{", b"\xff\xfe", b'{"fingerprint": 1}', b"[" * 9999])
def test_a_damaged_cache_is_made_again(logs, damage):
    first = listed(logs)
    for file in (logs / ".summaries").iterdir():
        file.write_bytes(damage)
    assert listed(logs) == first
    assert all("summary" in json.loads(file.read_bytes()) for file in (logs / ".summaries").iterdir())


def test_a_cache_from_other_code_or_from_a_stranger_is_not_believed(logs, tmp_path, read, monkeypatch):
    listed(logs)
    shutil.copytree(logs, tmp_path / "theirs")
    for file in (tmp_path / "theirs" / ".summaries").iterdir():
        file.write_text(file.read_text().replace("The Cup", "A lie"))
    assert {row["title"] for row in listed(tmp_path / "theirs")} == {"The Cup"}
    monkeypatch.setattr(summaries, "_code_version", lambda: "the next release")
    listed(logs)
    assert len(read) == 3 * len(IDS)


def test_a_cache_that_cannot_be_written_or_is_a_link_is_done_without(logs, tmp_path):
    (logs / ".summaries").touch()
    assert len(listed(logs)) == len(IDS)
    (logs / ".summaries").unlink()
    (mine := tmp_path / "mine").mkdir()
    (mine / "precious.json").touch()
    (logs / ".summaries").symlink_to(mine)
    assert len(listed(logs)) == len(IDS)
    assert [file.name for file in mine.iterdir()] == ["precious.json"]


def test_a_deleted_take_leaves_the_cache(logs):
    listed(logs)
    (logs / f"{IDS[0]}.jsonl").unlink()
    assert len(listed(logs)) == len(list((logs / ".summaries").iterdir())) == len(IDS) - 1


def test_the_lobby_gives_its_newest_take_before_it_has_read_the_rest_and_shares_the_cache(logs, read):
    cards = open_library(logs, None, public=False).listing()
    newest = next(cards)
    assert (newest["take"], read) == (IDS[-1], [IDS[-1]])
    assert [card["take"] for card in cards] == [*reversed(IDS[:-1]), "sample", "spaceship"]
    library = open_library(logs, None, public=False)
    assert next(library.listing()) == next(library.listing(after="deleted")) == newest
    assert [card["take"] for card in library.listing(after=IDS[1])] == [IDS[0], "sample", "spaceship"]
    listed(logs)
    assert len(read) == len(IDS) + 2


def leave_files(logs, *folders, hours_ago=0):
    for folder in folders:
        (logs / folder).mkdir(parents=True)
        (logs / folder / "file").write_text("12345")
        for path in (logs / folder / "file", logs / folder):
            os.utime(path, (time.time() - hours_ago * 3600,) * 2)


def files_in(logs):
    return {str(path.relative_to(logs)) for path in logs.rglob("*") if path.is_file() and ".summ" not in str(path)}


def test_pruning_deletes_only_old_homes_and_transcripts(logs, tmp_path):
    deleted_take, council = "20250101-120000-0000", "council-20250101-120000-0000"
    old = [f"{kind}/{each}" for each in (deleted_take, *IDS[:3]) for kind in ("homes", "transcripts")]
    kept = [f"homes/{IDS[3]}", "homes/bottom", "companies/globe/homes/ann", "auditions/a/homes/1", "art"]
    leave_files(logs, *old, *kept, "councils/council-20260101-120000-0000")
    leave_files(logs, f"councils/{council}", hours_ago=2)
    leave_files(tmp_path, "elsewhere", hours_ago=2)
    (logs / "homes" / "20240101-120000-0000").symlink_to(tmp_path / "elsewhere")
    before = files_in(logs)

    (dry,) = run("prune", "--keep", 1, "--dry-run", "--json", "--logs", logs).records
    assert files_in(logs) == before
    assert run("prune", "--keep", 1, "--json", "--logs", logs).records == [dry | {"dry_run": False}]
    assert before - files_in(logs) == {f"{folder}/file" for folder in (*old, f"councils/{council}")}
    assert (dry["bytes"], (tmp_path / "elsewhere" / "file").exists()) == (5 * 9, True)
    assert "nothing to prune" in run("prune", "--keep", 1, "--logs", logs).output


def test_pruning_spares_a_take_that_may_still_be_running_but_not_one_that_was_killed(logs):
    running, killed = (logs / f"{take_id}.jsonl" for take_id in IDS[:2])
    for log in (running, killed):
        log.write_text("".join(GOLDEN.read_text().splitlines(keepends=True)[:-1]))
        leave_files(logs, f"homes/{log.stem}", hours_ago=2)
    os.utime(killed, (time.time() - 7200,) * 2)
    run("prune", "--keep", 0, "--logs", logs)
    assert [folder.name for folder in (logs / "homes").iterdir()] == [running.stem]
