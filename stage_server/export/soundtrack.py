"""Make a video's sound: the browser's mix, with the user's own music if there is any, at the loudness of the web."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from stage_server.export.encoder import Arguments
from stage_server.export.film_reader import FilmReader
from stage_server.export.footage import Footage
from stage_server.export.loudness import RawSound, gain_to_reach
from stage_server.export.music import music_for_video

_SECONDS_AT_A_TIME = 10
"""How much sound the browser is asked for at once."""
_LOUDNESS = -16.0
"""The LUFS that every video is brought to."""
_MOST_GAIN = 14.0
"""The most decibels that are added. A whole take needs about 5, and a passage of only room tone should stay quiet."""
_LIMITER = "alimiter=limit=0.74:attack=2:release=60:level=0"
"""Holds the samples under -2.6 dB. That leaves room for the peaks between them, and for those that AAC adds."""


@dataclass(frozen=True)
class Soundtrack:
    """ffmpeg's arguments for putting a video's sound into it."""

    input: Arguments
    """The arguments that read it, as one input."""
    encoding: Arguments


def write_soundtrack(
    ffmpeg: str, footage: Footage, film_reader: FilmReader, seconds: float, folder: Path
) -> Soundtrack:
    """Write so many seconds of sound, from the footage's start, in a scratch folder.

    Raises InputError if the user's music cannot be read.
    """
    music = footage.presentation.music
    stretches: Iterable[bytes] = (
        film_reader.sound(footage.start + first, footage.start + min(first + _SECONDS_AT_A_TIME, seconds))
        for first in range(0, int(seconds) + 1, _SECONDS_AT_A_TIME)
    )
    sound = RawSound(folder / "sound.raw", "f32le", channels=2 if isinstance(music, Path) else 1)
    if isinstance(music, Path):
        stretches = _over_music(stretches, music_for_video(ffmpeg, music, seconds, folder))
    with sound.path.open("wb") as file:
        file.writelines(stretches)

    gain = gain_to_reach(ffmpeg, sound, _LOUDNESS, most=_MOST_GAIN)
    filters = [f"volume={gain:.1f}dB", _LIMITER, *(["pan=stereo|c0=c0|c1=c0"] if sound.channels == 1 else [])]
    return Soundtrack(sound.input, ["-af", ",".join(filters), "-c:a", "aac", "-aac_coder", "fast", "-b:a", "128k"])


def _over_music(stretches: Iterable[bytes], music: RawSound) -> Iterator[bytes]:
    """Add music, which goes round and round, to each stretch of the browser's sound, and yield it in stereo.

    A stretch has the play's samples, and then the level that the music should have at each.
    """
    recording = np.memmap(music.path, "<i2", "r").reshape(-1, 2)
    played = 0
    for stretch in stretches:
        play, levels = np.frombuffer(stretch, "<f4").reshape(2, -1, 1) if stretch else np.empty((2, 0, 1), "<f4")
        passage = recording[np.arange(played, played + len(play)) % len(recording)]
        played += len(play)
        yield (play + passage * levels / 2**15).astype("<f4").tobytes()
