"""Compare the time that a speech takes to import, to perform and to replay in a long play and in a short one.

Run: .venv/bin/python -m benchmarks.plays SHORT.txt LONG.txt
"""

import json
import sys
import tempfile
import time
from pathlib import Path

from websockets.sync.client import connect

from tests.support.theater import Theater

MAX_RATIO = 2
"""The target: how many times longer a speech may take in the long play than in the short one."""


def seconds_a_speech(script: Path) -> dict[str, float]:
    """Time the import, a take and a replay of a script, and return each in seconds for one speech.

    Each is the whole command, its start included. A replay is timed until a viewer has every event.
    """
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        serving = ("--headless", "--json", "--port", "0")
        times = [time.perf_counter()]
        speeches = sum(Theater(folder, "new", "play", "--script", script, "--json").curtain()["speakers"].values())
        times.append(time.perf_counter())
        assert Theater(folder, "take", "play", *serving).curtain()["cause"] == "finished"
        times.append(time.perf_counter())
        replay = Theater(folder, "replay", "latest", *serving)
        with connect(replay.record()["ws"], proxy=None, max_size=None) as socket:
            assert [json.loads(message) for message in socket][-1]["event"]["tool"] == "curtain"
        times.append(time.perf_counter())
        replay.close()
    spent = {step: times[at + 1] - times[at] for at, step in enumerate(("import", "take", "replay"))}
    print(f"{script.name}, {speeches} speeches: {', '.join(f'{step} {took:.1f} s' for step, took in spent.items())}")
    return {step: took / speeches for step, took in spent.items()}


def main() -> None:
    """Time the two scripts on the command line, and exit with an error if the target is missed."""
    short, long = (seconds_a_speech(Path(name).absolute()) for name in sys.argv[1:3])
    ratios = {step: long[step] / short[step] for step in short}
    listing = ", ".join(f"{step} {ratio:.2f}" for step, ratio in ratios.items())
    print(f"A speech of the long, over one of the short: {listing}")
    sys.exit(0 if max(ratios.values()) <= MAX_RATIO else f"Missed: each ratio must be at most {MAX_RATIO}.")


if __name__ == "__main__":
    main()
