"""Install what is too heavy for every user to need: with uv, from pinned versions, into the user's cache."""

import hashlib
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path
from uv import find_uv_bin

from stage_server.errors import TheaterError


class FetchError(TheaterError):
    """Carries the cause alone. The caller knows what was wanted, and what else to try."""


def cache_for(name: str, pins: Path) -> Path:
    """New pins get a new folder."""
    return user_cache_path("hermes-puppet-theater") / f"{name}-{hashlib.sha256(pins.read_bytes()).hexdigest()[:12]}"


def once(folder: Path, proof: Path, install: Callable[[], None]) -> None:
    """Run `install` unless it has run to its end before and `proof` is still there."""
    finished = folder / "installed"
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / f"{folder.name}.lock"):
            if not (finished.exists() and proof.exists()):
                install()
                finished.touch()
    except OSError as error:
        raise FetchError(f"{folder.parent} cannot be written: {error.strerror}.") from error


def uv(*arguments: str | Path) -> None:
    # On a terminal uv draws its own progress. Elsewhere its output is kept for the error message.
    done = subprocess.run(
        [find_uv_bin(), *arguments],
        stdout=subprocess.DEVNULL,
        stderr=None if sys.stderr.isatty() else subprocess.PIPE,
        cwd=Path(__file__).parent,  # so that a uv.toml in a stranger's play chooses no package index
        text=True,
        check=False,
    )
    if done.returncode:
        raise FetchError((done.stderr or "").strip()[-600:])
