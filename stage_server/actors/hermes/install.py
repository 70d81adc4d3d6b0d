"""Find Hermes, or install it. It pins an older MCP SDK than the stage uses, so it needs an environment of its own."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path
from uv import find_uv_bin

from stage_server.errors import InputError, TheaterError

OVERRIDE = "THEATER_HERMES"
_PINS = Path(__file__).with_name("requirements.txt")


def pinned_version() -> str:
    return _PINS.read_text().partition("hermes-agent==")[2].split()[0]


def hermes_python(tell: Callable[[str], None]) -> Path:
    """The interpreter that Hermes is installed under."""
    if chosen := os.environ.get(OVERRIDE):
        return _interpreter_of(chosen)
    folder = user_cache_path("hermes-puppet-theater") / f"hermes-{hashlib.sha256(_PINS.read_bytes()).hexdigest()[:12]}"
    python, finished = folder / "bin" / "python", folder / "installed"
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not (finished.exists() and python.exists()):
                tell(f"Installing Hermes Agent in {folder} (about 150 MB, only this once) ...")
                _uv(
                    "venv", "--clear", "--python", sys.executable if sys.version_info < (3, 14) else "3.13", str(folder)
                )
                _uv("pip", "install", "--compile-bytecode", "--python", str(python), "--requirements", str(_PINS))
                finished.touch()
    except OSError as error:
        raise TheaterError(
            f"Hermes cannot be installed in {folder.parent}: {error.strerror}. Point {OVERRIDE} at one of your own."
        ) from error
    return python


def _uv(*arguments: str) -> None:
    # On a terminal uv draws its own progress. Elsewhere its output is kept for the error message.
    shown = sys.stderr.isatty()
    done = subprocess.run(
        [find_uv_bin(), *arguments],
        stdout=subprocess.DEVNULL,
        stderr=None if shown else subprocess.PIPE,
        cwd=_PINS.parent,  # so that a uv.toml in a stranger's play chooses no package index
        text=True,
        check=False,
    )
    if done.returncode:
        raise TheaterError(
            f"Hermes could not be installed. {(done.stderr or '').strip()[-600:]}\n"
            f"Check the network and try again, or install hermes-agent[mcp] yourself and point {OVERRIDE} at it."
        )


def _interpreter_of(chosen: str) -> Path:
    """The variable may name an interpreter, the `hermes` command, or the folder that Hermes is installed in."""
    path = Path(shutil.which(chosen) or chosen).expanduser().absolute()
    if path.is_dir():
        candidates = [path / inner / "bin" / "python" for inner in (".", "venv", ".venv")]
    else:
        candidates = [path] if path.name.startswith("python") else [path.resolve().with_name("python")]
    if python := next((candidate for candidate in candidates if os.access(candidate, os.X_OK)), None):
        return python
    raise InputError(f"{OVERRIDE} is {chosen}, and there is no Python there. Name the python that Hermes runs under.")
