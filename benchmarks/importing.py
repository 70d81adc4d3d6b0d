"""Compare the time that `theater new` takes on a script, in each format, with that on one ten times as long.

Run: .venv/bin/python -m benchmarks.importing
"""

import sys
import tempfile
import time
from pathlib import Path

from stage_server.app.new_play import new_play
from tests.authoring.test_pdf import page, pdf_of
from tests.support.documents import TALK, each, in_every_format

SPEECHES = 160
"""How many speeches the short script has."""
MOST_RATIO = 12
TRIES = 2


def scripts(speeches: int) -> dict[str, bytes]:
    """The bytes of a script with so many speeches, by its format."""
    talk = [(name, f"{words} I said so {number} times.") for number in range(speeches // 4) for name, words in TALK]
    printed = each(" " * 22 + "{name}\n" + " " * 10 + "{words}\n\n", talk).replace("é", "e").split("\n")
    pages = ["\n".join(["INT. PORCH - DAY", "", *printed[at : at + 48]]) for at in range(0, len(printed) - 1, 48)]
    texts = {
        "Fountain": each("INT. PORCH - DAY\n\n{name}\n{words}\n\n", talk),
        "Plain text": each("{name}: {words}\n\n", talk),
        "A printed screenplay": "".join(f"{text}\n{number}.\n\n" for number, text in enumerate(pages, 2)),
    }
    files = {name: text.encode() for name, text in texts.items()}
    return {**files, "PDF": pdf_of(*map(page, pages)), **in_every_format(talk)}


def seconds_to_import(data: bytes, speeches: int) -> float:
    """The least time that it takes to make a play's folder from a script. Starting Python is not counted."""
    times = []
    for _ in range(TRIES):
        with tempfile.TemporaryDirectory() as folder:
            (script := Path(folder, "script")).write_bytes(data)
            began = time.perf_counter()
            assert new_play(Path(folder, "play"), script).speakers.total() == speeches
            times.append(time.perf_counter() - began)
    return min(times)


def main() -> None:
    """Time every format, and exit with an error if any misses the target."""
    short, long = scripts(SPEECHES), scripts(10 * SPEECHES)
    ratios = []
    for name in short:
        brief, lengthy = seconds_to_import(short[name], SPEECHES), seconds_to_import(long[name], 10 * SPEECHES)
        ratios.append(lengthy / brief)
        print(f"{name}: {ratios[-1]:.1f} times as long ({lengthy:.2f} s and {brief:.2f} s).", flush=True)
    sys.exit(0 if max(ratios) <= MOST_RATIO else f"Missed: each ratio must be at most {MOST_RATIO}.")


if __name__ == "__main__":
    main()
