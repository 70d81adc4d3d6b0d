"""Make a video's sound."""

from dataclasses import dataclass
from pathlib import Path

from stage_server.export.encoder import Arguments
from stage_server.export.film_tab import FilmTab
from stage_server.export.footage import Footage
from stage_server.timeline.rates import SAMPLE_RATE

_SECONDS_AT_A_TIME = 10
"""How much sound the browser is asked for at once."""


@dataclass(frozen=True)
class Soundtrack:
    """ffmpeg's arguments for putting a video's sound into it."""

    input: Arguments
    """The arguments that read it, as one input."""
    encoding: Arguments


def write_soundtrack(footage: Footage, film_tab: FilmTab, seconds: float, folder: Path) -> Soundtrack:
    """Write so many seconds of sound, from the footage's start, in a scratch folder."""
    raw = folder / "sound.raw"
    with raw.open("wb") as file:
        for first in range(0, int(seconds) + 1, _SECONDS_AT_A_TIME):
            last = min(first + _SECONDS_AT_A_TIME, seconds)
            file.write(film_tab.sound(footage.start + first, footage.start + last))
    return Soundtrack(
        input=["-f", "f32le", "-ar", str(SAMPLE_RATE), "-ac", "1", "-i", raw],
        encoding=["-af", "pan=stereo|c0=c0|c1=c0", "-c:a", "aac", "-aac_coder", "fast", "-b:a", "128k"],
    )
