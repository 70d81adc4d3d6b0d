"""What a speech costs to import, to take and to replay, in a long play over a short one.

Run: .venv/bin/python -m benchmarks.plays SHORT.txt LONG.txt
"""

import json
import sys
import tempfile
import time
from pathlib import Path

from websockets.sync.client import connect

from tests.support.theater import Theater

MOST = 2


def seconds_a_speech(script: Path) -> dict[str, float]:
    """Each is the whole command, its start included. A replay is timed until a viewer has every event."""
    with tempfile.TemporaryDirectory() as name:
        folder, marks, serving = Path(name), [time.perf_counter()], ("--headless", "--json", "--port", "0")
        speeches = sum(Theater(folder, "new", "play", "--script", script, "--json").curtain()["speakers"].values())
        marks.append(time.perf_counter())
        assert Theater(folder, "take", "play", *serving).curtain()["cause"] == "finished"
        marks.append(time.perf_counter())
        replay = Theater(folder, "replay", "latest", *serving)
        with connect(replay.record()["ws"], proxy=None, max_size=None) as socket:
            assert [json.loads(message) for message in socket][-1]["event"]["tool"] == "curtain"
        marks.append(time.perf_counter())
        replay.close()
    spent = {step: marks[at + 1] - marks[at] for at, step in enumerate(("import", "take", "replay"))}
    print(f"{script.name}, {speeches} speeches: {', '.join(f'{step} {took:.1f} s' for step, took in spent.items())}")
    return {step: took / speeches for step, took in spent.items()}


def main() -> None:
    short, long = (seconds_a_speech(Path(name).absolute()) for name in sys.argv[1:3])
    ratios = {step: long[step] / short[step] for step in short}
    print(
        f"A speech of the long, over one of the short: {', '.join(f'{s} {ratio:.2f}' for s, ratio in ratios.items())}"
    )
    sys.exit(0 if max(ratios.values()) <= MOST else f"Missed: each ratio must be at most {MOST}.")


if __name__ == "__main__":
    main()
