"""Find or fetch what filming needs: the `film` extra's libraries, ffmpeg, and a browser."""

import importlib
import importlib.metadata
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from pathlib import Path

from stage_server.errors import TheaterError
from stage_server.installer import InstallError, cache_folder, install_once, installing, run_uv
from stage_server.progress import Reporter
from stage_server.scratch import temporary_folder

_PINS = Path(__file__).with_name("requirements.txt")
_IMPORTED_LIBRARIES = ("numpy", "cv2", "pygame", "imageio_ffmpeg")
"""The libraries that filming imports, each listed after those that it imports itself.

Playwright is not among them, since it only ever runs in a child process.
"""
_LOADING = threading.Lock()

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


def install_missing_libraries(reporter: Reporter) -> list[str]:
    """Install the `film` extra in the cache, once, if the user lacks any of its libraries. Return those they lack."""
    missing = [name for name in (*_IMPORTED_LIBRARIES, "playwright") if not _is_installed(name)]
    if missing:
        _install_libraries(reporter)
    return missing


def load_libraries(reporter: Reporter) -> None:
    """Import the `film` extra's libraries. Any that the user lacks come from the cache, and are installed there once.

    The user's Python environment, `sys.path` and `os.environ` are left as they are.
    """
    missing = install_missing_libraries(reporter)
    with _LOADING, _restoring_path_and_environment():
        os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # or it greets the user on standard output
        for name in _IMPORTED_LIBRARIES:
            if name in missing and name not in sys.modules:
                _import_from(_library_folder(), name)
            else:
                importlib.import_module(name)


def _is_installed(name: str) -> bool:
    """Whether a library can be imported. The original pygame does not count, since only pygame-ce has `fblits`."""
    if name == "pygame":
        return any(importlib.metadata.distributions(name="pygame-ce"))
    return find_spec(name) is not None


def _library_folder() -> Path:
    """The folder in the user's cache that holds the libraries for this Python."""
    return cache_folder(f"film-{sys.implementation.cache_tag}-{sysconfig.get_platform()}", _PINS)


def _install_libraries(reporter: Reporter) -> None:
    """Install the libraries for filming in the user's cache folder, unless they are there already."""
    folder = _library_folder()
    arguments = ("pip", "install", "--python", sys.executable, "--requirements", str(_PINS))

    def install() -> None:
        reporter.info(installing("what filming needs", 600, folder))
        run_uv(*arguments, "--target", folder, "--reinstall", "--compile-bytecode")

    try:
        install_once(folder, folder / "cv2", install)
    except InstallError as error:
        command = shlex.join([sys.executable, "-m", "uv", *arguments])
        hint = error.with_advice(f"Run: {command}")
        raise TheaterError("The libraries for filming could not be installed.", hint=hint) from error
    importlib.invalidate_caches()


def _import_from(folder: Path, name: str) -> None:
    """Import a package from a folder that is not on `sys.path`. Its submodules are then found through it."""
    spec = PathFinder.find_spec(name, [str(folder)])
    if not (spec and spec.loader):
        raise TheaterError(f"{folder} has lost {name}. Delete that folder, and it will be installed again.")
    sys.modules[name] = module = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        sys.modules.pop(name, None)
        raise


@contextmanager
def _restoring_path_and_environment() -> Iterator[None]:
    """Undo what the block does to `sys.path` and `os.environ`.

    As it is imported, OpenCV edits `sys.path`, puts a copy in its place, and sets LD_LIBRARY_PATH. pygame sets a
    variable too.
    """
    path_list = sys.path
    path_entries = list(sys.path)
    environment = dict(os.environ)
    try:
        yield
    finally:
        path_list[:] = path_entries
        sys.path = path_list
        for name in os.environ.keys() - environment.keys():
            del os.environ[name]
        os.environ.update(environment.items() - os.environ.items())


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
    fetch = _python_with_playwright("-m", "playwright", "install", "--with-deps", "--no-shell", "chromium")
    return f"Run one of these, then export again:\n  {_install_command('chromium')}\n  {shlex.join(fetch)}"


def _run_with_playwright(*arguments: str) -> str:
    """Run Python with these arguments where it can import Playwright, and return what it prints.

    In this process, Playwright would write to standard error, and would refuse to run inside an event loop.
    """
    command = _python_with_playwright(*arguments)
    with temporary_folder() as downloads:
        environment = os.environ | {"TMPDIR": str(downloads)}
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, env=environment, check=False)
    if done.returncode:
        without_stack = re.sub(r"(?m)^ +at .*", "", (done.stdout + done.stderr).decode(errors="replace"))
        said = " ".join(without_stack.split())
        raise TheaterError(f"A browser could not be fetched. {said[-400:]}".strip())
    return os.fsdecode(done.stdout)


def _python_with_playwright(*arguments: str) -> list[str]:
    """The command line that runs Python with these arguments, and lets it import Playwright.

    It sets PYTHONPATH if Playwright is outside Python's own packages, as it is when it was installed in the cache.
    """
    spec = find_spec("playwright")
    folder = Path(spec.origin).parent.parent if spec and spec.origin else _library_folder()
    command = [sys.executable, "-P", *arguments]
    if folder == Path(sysconfig.get_path("platlib")):
        return command
    return ["env", f"PYTHONPATH={folder}", *command]


def _install_command(package: str) -> str:
    """The command that installs a package with this system's package manager."""
    if sys.platform == "darwin":
        return f"brew install {'google-chrome' if package == 'chromium' else package}"
    managers = {"dnf": "dnf install", "pacman": "pacman -S", "zypper": "zypper install", "apk": "apk add"}
    install = next((command for manager, command in managers.items() if shutil.which(manager)), "apt install")
    return f"sudo {install} {package}"
