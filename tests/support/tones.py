"""A sound file to stand for a user's own music."""

import wave

import numpy as np


def write_tone(path, hertz):
    """Write a second of one pitch as a WAV, as loud as a file can be."""
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 44100, 0, "NONE", ""))
        file.writeframes((np.sin(np.arange(44100) / 44100 * 2 * np.pi * hertz) * 32767).astype("<i2").tobytes())
    return path
