"""The defaults that the command line and the Python API share. It imports nothing heavy, since `--help` shows them."""

from pathlib import Path

DEFAULT_LOGS = Path("logs")
DEFAULT_PATIENCE = 45
"""Seconds to wait for a cue to be taken."""
