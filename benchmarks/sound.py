"""How loud a video is, and how much of it is dead silence, measured on the encoded file.

Run: .venv/bin/python -m benchmarks.sound
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from stage_server import export_take
from stage_server.export.programs import find_ffmpeg
from stage_server.timeline.rates import SAMPLE_RATE

DEAD_SILENCE = -50
"""The decibels below full scale under which a tenth of a second counts as dead silence."""


def ffmpeg(*arguments: str | Path) -> subprocess.CompletedProcess[bytes]:
    """Run ffmpeg, and return what it printed."""
    return subprocess.run([find_ffmpeg(), "-nostdin", "-y", *arguments], capture_output=True, check=True)


def meets_targets(name: str, video: Path) -> bool:
    """Print a video's loudness, true peak and share of dead silence, and say whether all three meet their targets."""
    said = ffmpeg("-i", video, "-map", "0:a", "-af", "ebur128=peak=true:framelog=verbose", "-f", "null", "-").stderr
    loudness, peak = (float(re.findall(label + rb": +(\S+) ", said)[-1]) for label in (rb" I", rb"Peak"))
    samples = np.frombuffer(ffmpeg("-i", video, "-af", "pan=mono|c0=c0", "-f", "f32le", "-").stdout, "<f4")
    tenth = SAMPLE_RATE // 10
    power = (samples[: len(samples) // tenth * tenth].reshape(-1, tenth) ** 2).mean(axis=1)
    silence = float((power < 10 ** (DEAD_SILENCE / 10)).mean())
    print(f"{name}: {loudness} LUFS, true peak {peak} dB, {silence:.1%} dead silence")
    return abs(loudness + 16) <= 1 and peak < -1 and silence < 0.01


def misses(folder: Path) -> list[str]:
    """Export each case with a tiny picture, and return the names of those that miss a target."""
    loud, video = folder / "loud.wav", folder / "film.mp4"
    ffmpeg("-f", "lavfi", "-i", "aevalsrc=sgn(sin(2*PI*220*t)):d=7", loud)
    cases: dict[str, tuple[float | None, float | None, Path | str | None]] = {
        "the whole sample": (None, None, None),
        "five seconds with a roar": (478, 483, None),
        "a full-scale square wave as music": (180, 210, loud),
        "no music": (580, 590, "off"),
    }
    missed = []
    for name, (start, end, music) in cases.items():
        export_take("sample", video, start=start, end=end, music=music, size=(160, 90), draft=True, camera="wide")
        if not meets_targets(name, video):
            missed.append(name)
    return missed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        missed = misses(Path(scratch))
    sys.exit(f"Missed: {'; '.join(missed)}." if missed else 0)
