"""The default values of options that the command line and the Python API share.

This module imports nothing heavy, since `--help` shows the values.
"""

from pathlib import Path

DEFAULT_LOGS = Path("logs")
DEFAULT_PATIENCE = 45
"""How many seconds the stage waits for an actor to answer its cue."""
DEFAULT_MINUTES = 2.0
"""How long a play that is written from an idea runs."""
