"""Nothing that was answered `ok` is lost, whatever becomes of the process or the disk."""

import asyncio
import errno
import os
import random
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import httpx2
import pytest

from stage_server.agents.understudy import perform
from stage_server.errors import TheaterError
from stage_server.log.events import Seat
from stage_server.log.reader import read_log
from stage_server.play.folder import read_play_folder
from tests.support.guest import Guest
from tests.support.live import open_take
from tests.support.theater import events_in, eventually, logged


@pytest.mark.parametrize("seed", range(3))
def test_every_act_answered_ok_survives_a_kill_under_seven_writers(theater, tmp_path, seed):
    running = theater("serve", "--headless", "--json", "--port", "0", "--max-events", "100000")
    stage, answered = running.record(), []

    def write(role):
        guest = Guest(stage, role)
        for n in count():
            try:
                answer = guest("heckle" if role == "court" else "say", text=f"{role} {n}")
            except (httpx2.HTTPError, ValueError):
                return
            assert answer == "ok"
            answered.append(f"{role} {n}")

    with ThreadPoolExecutor(7) as pool:
        writers = [pool.submit(write, role) for role in stage["seats"]]
        eventually(lambda: len(answered) > 20)
        time.sleep(random.Random(seed).uniform(0, 0.6))
        running.process.kill()
    assert [writer.result() for writer in writers] == [None] * 7
    events = read_log(tmp_path / stage["log"]).events
    assert set(answered) <= {event.args.get("text") for event in events}
    assert [event.event_id for event in events] == list(range(1, len(events) + 1))


async def opened(duo, folder, **settings):
    return await open_take(read_play_folder(duo).play, folder, **settings)


def fill_the_disk(monkeypatch, failing, how):
    """Make the writes whose numbers are `failing` fail: half-way through, or at the sync."""
    real, number = getattr(os, how), count()

    def fail(descriptor, *args):
        if next(number) not in failing:
            return real(descriptor, *args)
        if args:
            real(descriptor, args[0][: len(args[0]) // 2], args[1])
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, how, fail)


def assert_memory_is_as_the_disk(live):
    take = read_log(live.log)
    assert take.warnings == []
    assert take.folded[-1].after == live.performance._prompter.state
    assert [event.event_id for event in take.events] == list(range(1, live.performance.last_id + 1))
    assert len(live.feed.viewer_messages.messages) == len(take.events)


@pytest.mark.parametrize("how", ["pwrite", "fsync"])
@pytest.mark.parametrize("nth", range(9))
async def test_when_the_nth_write_fails_memory_and_disk_agree_and_the_actor_is_told(
    duo, tmp_path, monkeypatch, nth, how
):
    live, refusals = await opened(duo, tmp_path), []
    fill_the_disk(monkeypatch, {nth}, how)

    def seat(role):
        async def call(tool, args):
            while (answer := await live.call(role, tool, args)).startswith("Not done:"):
                refusals.append(answer)
            return answer

        return perform(live.performance.play, role, call)

    cause, *_ = await asyncio.gather(live.run(), seat("ann"), seat("bob"))
    assert cause == "finished"
    assert_memory_is_as_the_disk(live)
    assert [event["tool"] for event in events_in(live.log)].count("say") == 4
    is_an_act = nth % 2  # the stage's own writes and the actors' alternate
    assert refusals == ["Not done: the stage could not write its log (No space left on device). Try again."] * is_an_act


async def test_a_disk_that_stays_full_ends_the_take_with_the_cause_and_a_log_that_opens(duo, tmp_path, monkeypatch):
    live = await opened(duo, tmp_path)
    fill_the_disk(monkeypatch, range(10**6), "pwrite")
    polls = asyncio.gather(*(live.call(role, "observe", {}) for role in ("ann", "bob")))
    with pytest.raises(TheaterError, match="can no longer be written: No space left"):
        await live.run()
    assert all(answer.startswith("Curtain:") for answer in await polls)
    assert_memory_is_as_the_disk(live)


async def test_a_handover_whose_write_fails_is_tried_again(duo, tmp_path, monkeypatch):
    live = await opened(duo, tmp_path)
    fill_the_disk(monkeypatch, range(3), "pwrite")
    await live.record(Seat(role="ann", player="understudy"))
    assert logged(live.log, "seat")[-1]["player"] == live.performance.player("ann") == "understudy"
    assert live.performance.ending is None
    await live.discard()


async def test_a_handover_that_cannot_be_written_at_all_ends_the_take_and_says_why(duo, tmp_path, monkeypatch):
    live = await opened(duo, tmp_path)
    fill_the_disk(monkeypatch, range(5), "pwrite")
    running = asyncio.create_task(live.run())
    await live.record(Seat(role="ann", player="understudy"))
    with pytest.raises(TheaterError, match="can no longer be written: No space left"):
        await running
    assert events_in(live.log)[-1]["args"] == {"state": "down", "cause": "interrupted"}


async def test_a_caller_who_hangs_up_in_mid_write_leaves_memory_and_disk_agreeing(duo, tmp_path):
    live = await opened(duo, tmp_path)
    running = asyncio.create_task(live.run())
    for turns in range(8):
        call = asyncio.create_task(live.call("ann", "say", {"text": "Hello?"}))
        for _ in range(turns):
            await asyncio.sleep(0)
        call.cancel()
    live.stop("interrupted")
    await running
    assert_memory_is_as_the_disk(live)
    assert logged(live.log, "say")


async def test_an_act_over_the_limit_ends_the_take_though_its_caller_has_hung_up(duo, tmp_path):
    live = await opened(duo, tmp_path, max_events=1)
    running = asyncio.create_task(live.run())
    call = asyncio.create_task(live.call("ann", "say", {"text": "An entrance and a line are two."}))
    await asyncio.sleep(0)
    call.cancel()
    assert await running == "events"


def test_two_takes_at_once_in_one_folder_do_not_collide(theater, duo):
    (duo / "ann.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"><circle r="9"/></svg>')
    (duo / "play.toml").write_text("puppets.ann.art = 'ann.svg'")
    both = [theater("take", duo, "--headless", "--json", "--count", "5") for _ in range(2)]
    logs = [running.record()["log"] for running in both for _ in range(10)]
    assert [running.finish() for running in both] == [0, 0]
    assert len(set(logs)) == 10
    assert {events_in(log)[-1]["args"]["cause"] for log in logs} == {"finished"}
