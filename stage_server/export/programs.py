"""Find or fetch the programs that filming runs: ffmpeg, and a browser."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from stage_server.errors import TheaterError
from stage_server.export.libraries import load_libraries, python_with_playwright
from stage_server.progress import Reporter
from stage_server.scratch import temporary_folder

_BROWSER_COMMANDS = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    *("microsoft-edge", "microsoft-edge-stable", "brave-browser", "brave"),
)
_MAC_BROWSERS = ("Google Chrome", "Chromium", "Microsoft Edge", "Brave Browser")
_MAC_FOLDERS = ("/Applications", "~/Applications")
_PRINT_PLAYWRIGHT_BROWSER = """\
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)
"""


def find_ffmpeg() -> str:
    """The path of an ffmpeg that has x264: the system's, or else the one in the `film` extra."""
    if found := _system_ffmpeg():
        return found
    import imageio_ffmpeg

    try:
        return str(imageio_ffmpeg.get_ffmpeg_exe())
    except RuntimeError as error:
        raise TheaterError(f"There is no ffmpeg with x264 here. Run: {_install_command('ffmpeg')}") from error


def find_or_fetch_ffmpeg(reporter: Reporter) -> str:
    """The path of ffmpeg, for an export that has not loaded the libraries. They are loaded only if it is among them."""
    if found := _system_ffmpeg():
        return found
    load_libraries(reporter)
    return find_ffmpeg()


def _system_ffmpeg() -> str | None:
    """The path of the ffmpeg on `PATH`, if there is one and it has x264."""
    if found := shutil.which("ffmpeg"):
        encoders = subprocess.run([found, "-encoders"], stdin=subprocess.DEVNULL, capture_output=True, check=False)
        if b"libx264" in encoders.stdout:
            return found
    return None


def system_browsers() -> list[str]:
    """The paths of the Chromium-based browsers on this machine, best first. A program with several names comes once."""
    candidates = [os.path.join(folder, name) for name in _BROWSER_COMMANDS for folder in os.get_exec_path()]  # noqa: PTH118
    for name in _MAC_BROWSERS:
        for folder in _MAC_FOLDERS:
            candidates.append(os.path.expanduser(f"{folder}/{name}.app/Contents/MacOS/{name}"))  # noqa: PTH111
    programs: dict[Path, str] = {}
    for path in filter(None, map(shutil.which, candidates)):
        program = Path(path).resolve()
        if program.name == "snap":  # every snap is a link to this launcher, which goes by the name of the link
            program /= Path(path).name
        programs.setdefault(program, path)
    return list(programs.values())


def browsers(reporter: Reporter) -> Iterator[str]:
    """Yield the path of each browser to try: the system's, and then Playwright's own.

    Playwright's is fetched only if the caller gets that far. Raises TheaterError if it cannot be.
    """
    found = system_browsers()
    yield from found
    own = _run_with_playwright("-c", _PRINT_PLAYWRIGHT_BROWSER).strip()
    if not Path(own).exists():
        reporter.info(
            "There is no Chromium or Chrome here that starts. Fetching one (about 180 MB, only this once) ..."
        )
        _run_with_playwright("-m", "playwright", "install", "--no-shell", "chromium")
    if Path(own).resolve() not in (Path(path).resolve() for path in found):
        yield own


def browser_advice() -> str:
    """What to tell a user who has no browser that starts: two commands, either of which installs one."""
    fetch = python_with_playwright("-m", "playwright", "install", "--with-deps", "--no-shell", "chromium")
    return f"Run one of these, then export again:\n  {_install_command('chromium')}\n  {shlex.join(fetch)}"


def _run_with_playwright(*arguments: str) -> str:
    """Run Python with these arguments where it can import Playwright, and return what it prints.

    In this process, Playwright would write to standard error, and would refuse to run inside an event loop.
    """
    command = python_with_playwright(*arguments)
    with temporary_folder() as downloads:
        environment = os.environ | {"TMPDIR": str(downloads)}
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, env=environment, check=False)
    if done.returncode:
        without_stack = re.sub(r"(?m)^ +at .*", "", (done.stdout + done.stderr).decode(errors="replace"))
        said = " ".join(without_stack.split())
        raise TheaterError(f"A browser could not be fetched. {said[-400:]}".strip())
    return os.fsdecode(done.stdout)


def _install_command(package: str) -> str:
    """The command that installs a package with this system's package manager."""
    if sys.platform == "darwin":
        return f"brew install {'google-chrome' if package == 'chromium' else package}"
    managers = {"dnf": "dnf install", "pacman": "pacman -S", "zypper": "zypper install", "apk": "apk add"}
    install = next((command for manager, command in managers.items() if shutil.which(manager)), "apt install")
    return f"sudo {install} {package}"
