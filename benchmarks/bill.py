"""What whole takes cost, with real Hermes and the stand-in model, and whether the bill that is reported is true.

Run: .venv/bin/python -m benchmarks.bill
Add --paced for the prototype cast under a limit of 20 calls a minute, which takes about six minutes.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count, cycle
from pathlib import Path
from typing import Any

from stage_server.play.folder import find_play, read_play_folder
from tests.support.acting import OBSERVE, Reply, act, one_call_a_reply
from tests.support.catalogue import MISTRAL
from tests.support.stand_in import StandIn
from tests.support.theater import Theater, logged

LONG_PLAY_SPEECHES = 600


@dataclass(frozen=True)
class Take:
    """One take, as the theater reported it and as the stand-in served it."""

    usage: dict[str, Any]
    served: int
    bill: float
    largest_call: int
    lost: int
    """Seats that changed hands, and beats that were missed."""


def play(
    name: str,
    *options: str | Path,
    decide: Callable[[Any], Reply] = act,
    caching: bool = False,
    calls_per_minute: int | None = None,
) -> Take:
    """Run one take to its curtain, and print its figures."""
    with StandIn() as model, tempfile.TemporaryDirectory() as folder:
        model.decide, model.meter.caching, model.calls_per_minute = decide, caching, calls_per_minute
        began, usual = time.monotonic(), ["--headless", "--json", "--port", "0", "--max-cost", "100"]
        running = Theater(Path(folder), "take", *usual, *options, env=model.environment())
        try:
            curtain = running.curtain()
        finally:
            running.close()
        seats = [seat["role"] for seat in logged(curtain["log"], "seat")]
        lost = len(seats) - len(set(seats)) + len(logged(curtain["log"], "missed"))
        usage, largest = curtain["usage"], max(call.input_tokens for call in model.served)
        passes = sum(call.reply.calls == [OBSERVE] for call in model.served)
        print(
            f"{name}: {usage['calls']} calls ({passes} passes), {usage['input_tokens']:,} tokens, ${usage['cost']:.2f}"
        )
        print(f"  Largest call {largest:,}. Refused {usage.get('refused', 0)}. {time.monotonic() - began:.0f} s.")
        print(f"  {running.words.splitlines()[0]}")
        return Take(usage, len(model.served), model.bill, largest, lost)


def truncating() -> Callable[[Any], Reply]:
    """A sound actor, whose every tenth reply is cut off at the limit on its length."""
    numbers = count(1)
    return lambda request: Reply(act(request).calls, ending="whole" if next(numbers) % 10 else "truncated")


def write_long_play(folder: Path) -> Path:
    """Four speakers share the speeches of Pyramus and Thisbe, again and again, in scenes of fifty."""
    beats = read_play_folder(find_play("pyramus")).play.beats
    speeches = cycle(" ".join(beat.lines) for beat in beats if beat.kind == "speech")
    speakers = cycle(["ANN", "BOB", "CAT", "DAN"])
    parts = [
        (f".SCENE {n // 50 + 1}\n\n" if n % 50 == 0 else "") + f"{next(speakers)}\n{next(speeches)}\n"
        for n in range(LONG_PLAY_SPEECHES)
    ]
    (folder / "script.fountain").write_text("\n".join(parts), "utf-8")
    return folder


def targets() -> dict[str, bool]:
    """Play each take, and say of each target whether it was met."""
    if "--paced" in sys.argv:
        paced = play("prototype, at 20 calls a minute", "--cast", "prototype", calls_per_minute=20)
        return {"no seat or beat lost": paced.lost == 0}
    play_folder, thrifty = play("production"), play("thrifty", "--cast", "thrifty")
    play("production, cached", caching=True)
    single = play("one call a reply", decide=one_call_a_reply)
    cut_off = play("a tenth of replies truncated", decide=truncating(), caching=True)
    unprompted = play("--prompter off", "--prompter", "off")
    with tempfile.TemporaryDirectory() as folder:
        long = play(f"{LONG_PLAY_SPEECHES} speeches", write_long_play(Path(folder)), "--model", MISTRAL, caching=True)
    calls, dollars = cut_off.usage["calls"] / cut_off.served, cut_off.usage["cost"] / cut_off.bill
    share = play_folder.usage["input_tokens"] / unprompted.usage["input_tokens"]
    print(f"Reported over served, with truncations: calls {calls:.6f}, dollars {dollars:.6f}")
    print(f"Input tokens with cues, as a share of those with the prompter off: {share:.2f}")
    return {
        "550,000 tokens": play_folder.usage["input_tokens"] <= 550_000,
        "$0.70": play_folder.usage["cost"] <= 0.70,
        "$0.35 for thrifty": thrifty.usage["cost"] <= 0.35,
        "8,000 tokens in a long play's largest call": long.largest_call <= 8000,
        "220 calls at one a reply": single.usage["calls"] <= 220,
        "a true bill": calls == 1 and abs(dollars - 1) < 1e-6,
        "a fifth of the tokens of --prompter off": share <= 0.2,
    }


if __name__ == "__main__":
    missed = [target for target, met in targets().items() if not met]
    sys.exit(f"Missed: {'; '.join(missed)}." if missed else 0)
