"""Compare the cost of listing 300 takes with that of 3, in the terminal and in the lobby.

Run: .venv/bin/python -m benchmarks.listing
"""

import resource
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import httpx2

from stage_server.analysis.summaries import CACHE_FOLDER
from stage_server.bundled import SAMPLE
from tests.support.theater import Theater

FEW, MANY = 3, 300
MAX_RATIO = 2
"""The target: how many times more a second listing of many takes may cost than one of a few."""


def folder_of(count: int, parent: Path) -> Path:
    """Make a folder whose `logs` has so many copies of the sample."""
    (logs := parent / str(count) / "logs").mkdir(parents=True)
    for number in range(count):
        shutil.copy(SAMPLE, logs / f"20260503-190000-{number:04x}.jsonl")
    return logs.parent


def cpu_seconds(folder: Path, *options: str) -> float:
    """The processor time of one whole `theater takes`."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    running = Theater(folder, "takes", *options)
    assert running.finish() == 0
    running.close()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def lobby_seconds(folder: Path) -> tuple[float, float]:
    """How long the lobby's list takes to give its first take, and its last."""
    replay = Theater(folder, "replay", "--headless", "--json", "--port", "0")
    try:
        url, after, arrivals = f"{replay.record()['url']}lobby/takes", "", []
        with httpx2.Client(trust_env=False, timeout=60) as http:
            began = time.perf_counter()
            while cards := http.get(url, params={"after": after}).json():
                arrivals.append(time.perf_counter() - began)
                after = cards[-1]["take"]
        return arrivals[0], arrivals[-1]
    finally:
        replay.close()


def main() -> None:
    """Print each figure, and exit with an error if a target is missed."""
    with tempfile.TemporaryDirectory() as name:
        few, many = (folder_of(count, Path(name)) for count in (FEW, MANY))
        assert not (many / "logs" / CACHE_FOLDER).exists()
        (first_of_few, _), (first, last) = lobby_seconds(few), lobby_seconds(many)
        print(f"The lobby, with nothing cached: the newest of {MANY} in {first:.2f} s, and all in {last:.1f} s")
        ratios = [first / first_of_few]
        print(f"Its newest of {MANY}, over its newest of {FEW} ({first_of_few:.2f} s): {ratios[-1]:.2f}")
        print(f"The lobby again: all {MANY} in {lobby_seconds(many)[1]:.2f} s")
        for options in ([], ["--json"]):
            rounds = [(cpu_seconds(few, *options), cpu_seconds(many, *options)) for _ in range(7)]
            small, large = (median(each) for each in zip(*rounds, strict=True))
            ratios.append(large / small)
            command = " ".join(["takes", *options])
            print(
                f"A second `{command}` of {MANY} ({large:.2f} s), over one of {FEW} ({small:.2f} s): {ratios[-1]:.2f}"
            )
    sys.exit(0 if max(ratios) <= MAX_RATIO else f"Missed: each ratio must be at most {MAX_RATIO}.")


if __name__ == "__main__":
    main()
