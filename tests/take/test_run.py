"""A take that fails leaves a whole log or none, and says why in plain words."""

import errno
import os

import pytest

from stage_server import TheaterError, read_take, run_take
from stage_server.take import supervisor


async def test_a_take_whose_first_write_fails_leaves_no_log_to_become_the_latest(duo, tmp_path, monkeypatch):
    good = await run_take(duo, logs=tmp_path)

    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "pwrite", full)
    with pytest.raises(TheaterError, match=r"cannot be started in .*No space left"):
        await run_take(duo, logs=tmp_path)
    assert read_take("latest", logs=tmp_path).path == good.log


def test_a_take_whose_guest_s_home_cannot_be_written_leaves_no_log(duo, tmp_path, take):
    (tmp_path / "homes" / "ann" / "PROMPT.md").mkdir(parents=True)
    running = take(duo, "--open-seat", "ann", "--homes", "homes", "--model", "ann=a/b")
    assert running.finish() == 2
    assert "PROMPT.md: Is a directory" in running.words
    assert running.output == ""
    assert list((tmp_path / "logs").glob("*.jsonl")) == []


async def test_an_understudy_s_failure_is_told_by_its_own_cause(duo, tmp_path, monkeypatch):
    async def forget(*_):
        raise RuntimeError("the script is upside down")

    monkeypatch.setattr(supervisor, "perform", forget)
    result = await run_take(duo, logs=tmp_path, open_seats=["bob"])
    assert result.cause == "cast-lost"
    assert result.failures == ["The understudy for ann failed: RuntimeError: the script is upside down"]
