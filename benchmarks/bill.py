"""A whole production take, with real Hermes and the stand-in model, beside the same with the prompter off.

Run: .venv/bin/python -m benchmarks.bill
"""

import sys
import tempfile
from pathlib import Path
from typing import Any

from tests.support.stand_in import StandIn
from tests.support.theater import Theater

MOST_CALLS = 200
MOST_DOLLARS = 1.5
MOST_TOKENS = 1 / 5
"""Of those that the take reads with the prompter off."""


def usage_of(prompter: str, folder: Path) -> dict[str, Any]:
    with StandIn() as model:
        options = ["--headless", "--json", "--port", "0", "--prompter", prompter, "--max-cost", "100"]
        running = Theater(folder, "take", *options, env=model.environment())
        try:
            usage: dict[str, Any] = running.curtain()["usage"]
        finally:
            running.close()
    print(f"--prompter {prompter}: {usage['calls']} calls, {usage['input_tokens']:,} tokens in, ${usage['cost']:.2f}")
    print(f"  {running.words.splitlines()[0]}")
    return usage


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        cued, unprompted = usage_of("cues", Path(folder)), usage_of("off", Path(folder))
    share = cued["input_tokens"] / unprompted["input_tokens"]
    print(f"Input tokens with cues, as a share of those with the prompter off: {share:.3f}")
    met = cued["calls"] <= MOST_CALLS and cued["cost"] <= MOST_DOLLARS and share <= MOST_TOKENS
    sys.exit(0 if met else f"Missed: at most {MOST_CALLS} calls, ${MOST_DOLLARS:.2f} and a share of {MOST_TOKENS}.")


if __name__ == "__main__":
    main()
