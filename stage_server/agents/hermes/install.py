"""Find Hermes, or install it. It pins an older MCP SDK than the stage uses, so it needs an environment of its own."""

import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from stage_server.agents.hermes.process import look_up
from stage_server.errors import InputError, TheaterError
from stage_server.installer import InstallError, cache_folder, install_once, run_uv

OVERRIDE = "THEATER_HERMES"
_PACKAGE = "hermes-agent[anthropic,mcp]"
_PINS = Path(__file__).with_name("requirements.txt")


def pinned_version() -> str:
    return _PINS.read_text().partition("hermes-agent==")[2].split()[0]


def hermes_python(tell: Callable[[str], None]) -> Path:
    """The interpreter that Hermes is installed under."""
    if chosen := os.environ.get(OVERRIDE):
        return _interpreter_of(chosen)
    folder = cache_folder("hermes", _PINS)
    python = folder / "bin" / "python"

    def install() -> None:
        tell(f"Installing Hermes Agent in {folder} (about 150 MB, only this once) ...")
        run_uv("venv", "--clear", "--python", sys.executable if sys.version_info < (3, 14) else "3.13", folder)
        run_uv("pip", "install", "--compile-bytecode", "--python", python, "--requirements", _PINS)

    try:
        install_once(folder, python, install)
    except InstallError as error:
        raise TheaterError(
            f"Hermes could not be installed. {error}\n"
            f"Check the network and try again, or install {_PACKAGE} yourself and point {OVERRIDE} at it."
        ) from error
    return python


def working_hermes(tell: Callable[[str], None]) -> Path:
    """Hermes's interpreter. Raises InputError, naming the release, if the user's own Hermes lacks what is needed."""
    python = hermes_python(tell)
    if not os.environ.get(OVERRIDE):
        return python
    found = look_up(python, {"inspect": True})
    advice = f"Unset {OVERRIDE} to have {pinned_version()} installed for you, or install {_PACKAGE}=={pinned_version()}"
    if found["version"] is None and found["missing"]:
        raise InputError(f"{OVERRIDE} leads to {python}, and Hermes Agent is not installed there. {advice}")
    if found["missing"]:
        raise InputError(
            f"{OVERRIDE} leads to Hermes Agent {found['version']}, which the theater cannot drive: it has no "
            f"{', '.join(found['missing'][:3])}. {advice}"
        )
    return python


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
