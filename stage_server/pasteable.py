"""Write a `theater` command that the user can paste into a shell."""

import os
import shlex
import shutil
import sys
from pathlib import Path


def pasteable_command(words: list[str]) -> str:
    """Write a `theater` command so that it can be pasted into a shell, in this folder, however it was installed."""
    return shlex.join([_program(), *words])


def _program() -> str:
    """What to type to run this theater: its name if that finds it, or else the path of a clone's script or its own."""
    own, found = Path(sys.executable).with_name("theater"), shutil.which("theater")
    if not own.exists() or (found and own.samefile(found)):
        return "theater"
    script = Path(__file__).resolve().parents[1] / "scripts" / "theater"
    if not script.is_file():
        return str(own)
    return "scripts/theater" if os.path.realpath("scripts/theater") == str(script) else str(script)
