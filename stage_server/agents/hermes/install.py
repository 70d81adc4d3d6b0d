"""Find Hermes, or install it. It pins an older MCP SDK than the stage uses, so it needs an environment of its own."""

import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from stage_server.agents.hermes.process import ask_hermes
from stage_server.errors import InputError, TheaterError
from stage_server.installer import InstallError, cache_folder, install_once, installing, is_installed, run_uv
from stage_server.messages import Message

HERMES_VARIABLE = "THEATER_HERMES"
"""The environment variable with which a user chooses a Hermes of their own."""
_PACKAGE = "hermes-agent[anthropic,mcp]"
_PINS = Path(__file__).with_name("requirements.txt")


def pinned_version() -> str:
    """The release of Hermes that the theater installs."""
    return _PINS.read_text().partition("hermes-agent==")[2].split()[0]


def has_hermes() -> bool:
    """Whether Hermes can be used without installing it first."""
    folder = cache_folder("hermes", _PINS)
    return bool(os.environ.get(HERMES_VARIABLE)) or is_installed(folder, folder / "bin" / "python")


def hermes_python(tell: Callable[[Message], None]) -> Path:
    """Find the interpreter that Hermes runs under. Installs Hermes if need be, and `tell`s the user of that."""
    if chosen := os.environ.get(HERMES_VARIABLE):
        return _interpreter_of(chosen)
    folder = cache_folder("hermes", _PINS)
    python = folder / "bin" / "python"

    def install() -> None:
        tell(installing("Hermes Agent", 150, folder))
        run_uv("venv", "--clear", "--python", sys.executable if sys.version_info < (3, 14) else "3.13", folder)
        run_uv("pip", "install", "--compile-bytecode", "--python", python, "--requirements", _PINS)

    try:
        install_once(folder, python, install)
    except InstallError as error:
        advice = f"Check the network and try again, or install {_PACKAGE} yourself and point {HERMES_VARIABLE} at it."
        raise TheaterError("Hermes could not be installed.", hint=error.with_advice(advice)) from error
    return python


def working_hermes(tell: Callable[[Message], None]) -> Path:
    """Find Hermes's interpreter as `hermes_python` does, and check that a user's own Hermes can be driven.

    Raises InputError, naming the release, if it lacks what the driver needs.
    """
    python = hermes_python(tell)
    if not os.environ.get(HERMES_VARIABLE):
        return python
    found = ask_hermes(python, {"inspect": True})
    version = pinned_version()
    advice = f"Unset {HERMES_VARIABLE} to have {version} installed for you, or install {_PACKAGE}=={version}"
    if found["version"] is None and found["missing"]:
        raise InputError(f"{HERMES_VARIABLE} leads to {python}, and Hermes Agent is not installed there. {advice}")
    if found["missing"]:
        raise InputError(
            f"{HERMES_VARIABLE} leads to Hermes Agent {found['version']}, which the theater cannot drive: it has no "
            f"{', '.join(found['missing'][:3])}. {advice}"
        )
    return python


def _interpreter_of(chosen: str) -> Path:
    """Find the Python interpreter that `chosen`, the value of `THEATER_HERMES`, leads to, or raise InputError.

    The value may name an interpreter, the `hermes` command, or the folder that Hermes is installed in.
    """
    path = Path(shutil.which(chosen) or chosen).expanduser().absolute()
    if path.is_dir():
        candidates = [path / inner / "bin" / "python" for inner in (".", "venv", ".venv")]
    elif path.name.startswith("python"):
        candidates = [path]
    else:
        candidates = [path.resolve().with_name("python")]
    if python := next((candidate for candidate in candidates if os.access(candidate, os.X_OK)), None):
        return python
    raise InputError(
        f"{HERMES_VARIABLE} is {chosen}, and there is no Python there. Name the python that Hermes runs under."
    )
