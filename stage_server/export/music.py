"""Read the user's choice of music for an export, and bring their own file to the band's loudness."""

import os
from pathlib import Path
from typing import Literal

from stage_server.errors import InputError, TheaterError
from stage_server.export import encoder
from stage_server.export.loudness import RawSound, gain_to_reach
from stage_server.export.programs import find_or_fetch_ffmpeg
from stage_server.progress import Reporter
from stage_server.timeline.rates import SAMPLE_RATE

PAGE_MUSIC_SECONDS = 240
"""The most music that a one-file page holds. That much makes the page 4 MB larger."""
_LOUDNESS = -25.0
"""The LUFS that music is brought to, before it gives way to speech. The cast's voices are about -21 at that point."""
_MOST_GAIN = 24.0
"""The most decibels by which a quiet file is made louder."""
_EDGE_SECONDS = 0.02
"""How long the fade at each end is, which keeps the music from clicking when it goes round."""
_FORMATS = "mp3,wav,w64,flac,ogg,aac,mov,aiff,caf,asf,matroska"
"""ffmpeg's names for the kinds of file that are read. A playlist is not one, since it could name any file or host."""


def read_music_option(music: object) -> Literal["off"] | Path:
    """Return "off", or the path of a sound file. Raises InputError if it is neither."""
    if music == "off":
        return "off"
    if not (isinstance(music, str | os.PathLike) and os.path.isfile(music)):  # noqa: PTH113 - a long name is no error
        raise InputError(f"{music!s:.200} is not a file. Name a sound file, or say off.", field="music")
    return Path(music)


def music_for_video(ffmpeg: str, file: Path, seconds: float, folder: Path) -> RawSound:
    """Write at most so many seconds of the user's music in a scratch folder, as 16-bit stereo at the band's loudness.

    Raises InputError if the file has no sound that can be read.
    """
    decoded = _decode(ffmpeg, file, seconds, folder)
    levelled = RawSound(folder / "music.raw", "s16le", 2)
    encoder.run(ffmpeg, [*_levelling(ffmpeg, decoded), *levelled.form], levelled.path)
    decoded.path.unlink()
    return levelled


def music_for_page(file: Path, seconds: float, folder: Path, reporter: Reporter) -> bytes:
    """Return at most so many seconds of the user's music as an MP3, which every browser plays, at the band's loudness.

    Raises InputError if the file has no sound that can be read.
    """
    ffmpeg = find_or_fetch_ffmpeg(reporter)
    decoded = _decode(ffmpeg, file, min(seconds, PAGE_MUSIC_SECONDS), folder)
    if seconds > PAGE_MUSIC_SECONDS and _seconds_in(decoded) > PAGE_MUSIC_SECONDS - 0.1:
        reporter.warn([f"A page holds only the first {PAGE_MUSIC_SECONDS // 60} minutes of {file}, and repeats them."])
    mp3 = folder / "music.mp3"
    encoder.run(ffmpeg, [*_levelling(ffmpeg, decoded), "-b:a", "96k"], mp3)
    return mp3.read_bytes()


def _decode(ffmpeg: str, file: Path, seconds: float, folder: Path) -> RawSound:
    """Write the first seconds of a file's first sound track as raw samples. Raises InputError if there are none."""
    decoded = RawSound(folder / "decoded.raw", "s16le", 2)
    unreadable = InputError(
        f"{file} has no sound that can be read. Give an MP3, WAV, FLAC, Ogg or M4A file.", field="music"
    )
    source = ["-protocol_whitelist", "file", "-format_whitelist", _FORMATS, "-i", f"file:{file.absolute()}"]
    try:
        encoder.run(ffmpeg, [*source, "-map", "0:a:0", "-t", f"{max(seconds, 1):.3f}", *decoded.form], decoded.path)
    except TheaterError as error:
        raise unreadable from error
    if _seconds_in(decoded) < 2 * _EDGE_SECONDS:
        raise unreadable
    return decoded


def _seconds_in(decoded: RawSound) -> float:
    return decoded.path.stat().st_size / (2 * decoded.channels * SAMPLE_RATE)


def _levelling(ffmpeg: str, decoded: RawSound) -> encoder.Arguments:
    """ffmpeg's arguments that read decoded music, set its loudness and fade its ends."""
    gain = gain_to_reach(ffmpeg, decoded, _LOUDNESS, most=_MOST_GAIN)
    fades = f"afade=d={_EDGE_SECONDS},afade=t=out:st={_seconds_in(decoded) - _EDGE_SECONDS:.4f}:d={_EDGE_SECONDS}"
    return [*decoded.input, "-af", f"volume={gain:.1f}dB,{fades}"]
