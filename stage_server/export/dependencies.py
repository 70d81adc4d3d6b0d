"""Find or fetch what filming needs: the `film` extra's libraries, ffmpeg, and a browser."""

import importlib
import shlex
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path

from stage_server.errors import TheaterError
from stage_server.installer import FetchError, cache_for, once, uv

Tell = Callable[[str], None]

_PINS = Path(__file__).with_name("requirements.txt")
_LIBRARIES = ("numpy", "cv2", "playwright", "pygame", "imageio_ffmpeg")
_BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
)


def libraries(tell: Tell) -> None:
    """Make the extra importable. The environment that the theater runs in is the user's, and is left as it is."""
    if all(find_spec(name) for name in _LIBRARIES):
        return
    folder = cache_for(f"film-{sys.implementation.cache_tag}-{sysconfig.get_platform()}", _PINS)
    install = ("pip", "install", "--python", sys.executable, "--requirements", str(_PINS))

    def fetch() -> None:
        tell(f"Installing what filming needs in {folder} (about 600 MB, only this once) ...")
        uv(*install, "--target", folder, "--reinstall", "--compile-bytecode")

    try:
        once(folder, folder / "cv2", fetch)
    except FetchError as error:
        command = shlex.join([sys.executable, "-m", "uv", *install])
        raise TheaterError(f"The libraries for filming could not be installed. {error}\nRun: {command}") from error
    sys.path.insert(0, str(folder))
    importlib.invalidate_caches()


def ffmpeg() -> str:
    """The system's, if it has x264."""
    if found := shutil.which("ffmpeg"):
        encoders = subprocess.run([found, "-encoders"], stdin=subprocess.DEVNULL, capture_output=True, check=False)
        if b"libx264" in encoders.stdout:
            return found
    import imageio_ffmpeg

    try:
        return str(imageio_ffmpeg.get_ffmpeg_exe())
    except RuntimeError as error:
        raise TheaterError(f"There is no ffmpeg with x264 here. Run: {_package('ffmpeg')}") from error


def system_browser() -> str | None:
    return next((path for name in _BROWSERS if (path := shutil.which(name))), None)


def browsers(tell: Tell) -> Iterator[str]:
    """The system's, and then Playwright's own, which is fetched only if it is asked for."""
    if found := system_browser():
        yield found
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        own = playwright.chromium.executable_path
    if not Path(own).exists():
        tell("There is no Chromium or Chrome here that starts. Fetching one (about 180 MB, only this once) ...")
        command = playwright_command("install", "--no-shell", "chromium")
        if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.__stderr__, check=False).returncode:
            raise TheaterError(f"A browser could not be fetched. {browser_advice()}")
    yield own


def browser_advice() -> str:
    fetch = shlex.join(playwright_command("install", "--with-deps", "--no-shell", "chromium"))
    return f"Run one of these, then export again:\n  {_package('chromium')}\n  {fetch}"


def playwright_command(*arguments: str) -> list[str]:
    """Playwright may be in the cache, where a new interpreter would not look."""
    import playwright

    home = Path(playwright.__file__).parent.parent
    elsewhere = [] if home == Path(sysconfig.get_path("platlib")) else ["env", f"PYTHONPATH={home}"]
    return [*elsewhere, sys.executable, "-P", "-m", "playwright", *arguments]


def _package(name: str) -> str:
    if sys.platform == "darwin":
        return f"brew install {'google-chrome' if name == 'chromium' else name}"
    managers = {"dnf": "dnf install", "pacman": "pacman -S", "zypper": "zypper install", "apk": "apk add"}
    return f"sudo {next((verb for tool, verb in managers.items() if shutil.which(tool)), 'apt install')} {name}"
