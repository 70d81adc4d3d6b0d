"""The stage under load: round trips, a long take, a full house. Run: .venv/bin/python -m benchmarks.stage"""

import asyncio
import json
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from statistics import median
from typing import Any

import psutil
import websockets

from stage_server.agents.understudy import Call, take_seat
from stage_server.limits import MB
from tests.support.theater import Theater, eventually

LINE = "O grim-look'd night! O night with hue so black!\nO night, which ever art when day is not!"
VIEWERS = 500


class Stage:
    """A fresh `theater serve` with its curtain up, and a way to speak as Bottom."""

    def __init__(self, running: Theater) -> None:
        self.address: dict[str, Any] = running.record()
        self._process = psutil.Process(running.process.pid)

    async def seat(self, stack: AsyncExitStack) -> Call:
        calls = {}
        for role, token in self.address["seats"].items():
            calls[role] = await stack.enter_async_context(take_seat(self.address["mcp"], token))
            await calls[role]("observe", {"timeout": 0})
        return calls["bottom"]

    @property
    def megabytes(self) -> float:
        return float(self._process.memory_info().rss / MB)


@contextmanager
def serving(folder: Path) -> Iterator[Stage]:
    running = Theater(
        folder, "serve", "--headless", "--json", "--port", "0", "--max-events", "99999", "--patience", "9999"
    )
    try:
        yield Stage(running)
    finally:
        running.close()


@contextmanager
def bare_server(folder: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([sys.executable, "-m", "benchmarks.bare_server", str(port), folder / "bare.jsonl"]) as server:
        try:
            eventually(lambda: any(c.status == "LISTEN" for c in psutil.Process(server.pid).net_connections()))
            yield f"http://127.0.0.1:{port}/mcp"
        finally:
            server.kill()


async def in_turn(calls: list[Call], rounds: int, text: str = LINE) -> list[float]:
    """The median milliseconds of a `say` through each, taken turn about so that all meet the same machine."""
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(rounds):
        for call, taken in zip(calls, times, strict=True):
            began = time.perf_counter()
            assert await call("say", {"text": text}) == "ok"
            taken.append((time.perf_counter() - began) * 1000)
    return [median(taken) for taken in times]


def verdict(measure: str, value: float, most: float) -> bool:
    print(f"{measure}: {value:.2f}, against at most {most}{'' if value <= most else '. MISSED'}")
    return value <= most


async def acts(folder: Path) -> list[bool]:
    with serving(folder) as old, serving(folder) as young, bare_server(folder) as url:
        async with AsyncExitStack() as stack:
            long_take, short_take = await old.seat(stack), await young.seat(stack)
            bare = await stack.enter_async_context(take_seat(url, "none"))
            await in_turn([long_take, bare], 50)
            ours, theirs = await in_turn([long_take, bare], 400)
            await in_turn([long_take], 4500)
            late, early = await in_turn([long_take, short_take], 100)
            return [
                verdict(f"An act ({ours:.2f} ms) over a bare tool ({theirs:.2f} ms)", ours / theirs, 1.5),
                verdict(f"Acts 4,951 to 5,050 ({late:.2f} ms) over 1 to 100 ({early:.2f} ms)", late / early, 1.2),
                verdict("Megabytes after 5,000 events", old.megabytes, 150),
            ]


async def read_until(viewer: websockets.ClientConnection, last_words: str) -> list[int]:
    ids = []
    async for message in viewer:
        event = json.loads(message)["event"]
        ids.append(event["event_id"])
        if event["args"].get("text") == last_words:
            break
    return ids


async def audience(folder: Path) -> list[bool]:
    with serving(folder) as watched, serving(folder) as unwatched:
        async with AsyncExitStack() as stack:
            calls = [await watched.seat(stack), await unwatched.seat(stack)]

            def connect(**options: Any) -> Any:
                return websockets.connect(
                    watched.address["ws"], proxy=None, ping_interval=None, close_timeout=0, **options
                )

            # Long speeches, so that far more is owed to it than its socket's buffers can take. They must be done
            # within 40 seconds, after which the server hangs up on a viewer that has not answered its ping.
            stalled = await stack.enter_async_context(connect(max_queue=1))
            with_stalled, without = await in_turn(calls, 200, LINE * 40)
            held = watched.megabytes - unwatched.megabytes
            await calls[0]("say", {"text": "Here."})
            caught_up = await read_until(stalled, "Here.")

            since = f"{watched.address['ws']}?since={caught_up[-1]}"
            watched.address["ws"] = since
            viewers = [await stack.enter_async_context(connect()) for _ in range(VIEWERS)]
            readers = [asyncio.create_task(read_until(viewer, "The end.")) for viewer in viewers]
            await in_turn(calls[:1], 100)
            await calls[0]("say", {"text": "The end."})
            expected = list(range(caught_up[-1] + 1, caught_up[-1] + 102))
            missed = sum(
                ids != expected for ids in [*await asyncio.gather(*readers), await read_until(stalled, "The end.")]
            )
            missed += caught_up != list(range(1, len(caught_up) + 1))
            return [
                verdict(f"Viewers, of {VIEWERS} and a stalled one, who missed an event", missed, 0),
                verdict(
                    f"An act with a stalled viewer ({with_stalled:.2f} ms) over one with none",
                    with_stalled / without,
                    1.2,
                ),
                verdict("Megabytes held for the stalled viewer", held, 5),
            ]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        met = asyncio.run(acts(Path(folder))) + asyncio.run(audience(Path(folder)))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
