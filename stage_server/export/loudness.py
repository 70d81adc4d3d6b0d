"""Measure how loud raw samples are, by the standard EBU R 128."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from stage_server.errors import TheaterError
from stage_server.export.encoder import Arguments
from stage_server.timeline.rates import SAMPLE_RATE


@dataclass(frozen=True)
class RawSound:
    """A file of samples with no header."""

    path: Path
    layout: str
    """ffmpeg's name for the form of a sample, such as `f32le`."""
    channels: int
    """1 or 2. One channel is played through both speakers."""

    @property
    def form(self) -> Arguments:
        """ffmpeg's arguments that describe the samples, for reading or writing them."""
        return ["-f", self.layout, "-ar", str(SAMPLE_RATE), "-ac", str(self.channels)]

    @property
    def input(self) -> Arguments:
        """ffmpeg's arguments that read the file."""
        return [*self.form, "-i", self.path]


def gain_to_reach(ffmpeg: str, sound: RawSound, lufs: float, *, most: float) -> float:
    """The decibels to add to a sound to make its loudness `lufs`. It is at most `most`, so near silence stays quiet."""
    meter = ["-af", "ebur128=dualmono=1:framelog=verbose", "-f", "null", "-"]
    command = [ffmpeg, "-hide_banner", "-nostats", *sound.input, *meter]
    said = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False).stderr
    readings = re.findall(rb"I: +(-?[\d.]+) LUFS", said)
    if not readings:
        raise TheaterError(f"ffmpeg could not measure the sound: {said.decode(errors='replace').strip()[-600:]}")
    return min(lufs - float(readings[-1]), most)
