"""The rates on which the page and the film exporter must agree."""

IDLE_PERIOD = 4
"""The seconds in which every idle movement repeats, which lets a film reuse the frames of one period in the next."""

SAMPLE_RATE = 48_000
"""Samples of sound a second."""
