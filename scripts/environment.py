"""Make the checkout's `.venv` when it is missing or stale. Uses the standard library alone.

Usage: environment.py run|dev
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"


def run(*command: str | Path, advice: str) -> None:
    """Run one step of the setup, or exit with the advice if it fails."""
    # Standard output belongs to the command the user asked for, which may be printing JSON.
    if subprocess.run(command, stdout=sys.stderr, check=False).returncode:
        sys.exit(f"Could not set up {VENV}. {advice}")


def main(purpose: str) -> None:
    """Install the pins for this purpose in `.venv`, unless they are there already."""
    pins = ROOT / "requirements" / f"{purpose}.txt"
    wanted = hashlib.sha256(os.fsencode(ROOT) + pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"{purpose}.stamp"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Setting up {VENV} (only this once) ...", file=sys.stderr)
    online = "Check the network connection and run this again."
    if not (PYTHON.exists() and (VENV / "bin" / "uv").exists()):
        run(sys.executable, "-m", "venv", "--clear", VENV, advice="On Debian or Ubuntu: apt install python3-venv")
        uv = next(line for line in pins.read_text().splitlines() if line.startswith("uv=="))
        run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", uv, advice=online)
    install = (PYTHON, "-m", "uv", "pip", "install", "--quiet", "--compile-bytecode", "--python", PYTHON)
    run(*install, "--requirements", pins, advice=online)
    run(*install, "--no-deps", "--reinstall", "--editable", ROOT, advice=online)
    stamp.write_text(wanted)


if __name__ == "__main__":
    main(sys.argv[1])
