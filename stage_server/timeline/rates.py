"""The constants on which the browser and the film exporter must agree: the idle period and the audio sample rate."""

IDLE_PERIOD = 4
"""The seconds after which every idle animation, such as swaying, repeats, so that a film can reuse its frames."""

SAMPLE_RATE = 48_000
"""Samples of sound a second."""
