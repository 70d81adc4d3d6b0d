"""Load the `film` extra's libraries, and install any that the user lacks in their cache."""

import importlib
import importlib.metadata
import os
import shlex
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

_PINS = Path(__file__).with_name("requirements.txt")
_IMPORTED_LIBRARIES = ("numpy", "cv2", "pygame", "imageio_ffmpeg")
"""The libraries that filming imports, each listed after those that it imports itself.

Playwright is not among them, since it only ever runs in a child process.
"""
_LOADING = threading.Lock()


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


def python_with_playwright(*arguments: str) -> list[str]:
    """The command line that runs Python with these arguments, and lets it import Playwright.

    It sets PYTHONPATH if Playwright is outside Python's own packages, as it is when it was installed in the cache.
    """
    spec = find_spec("playwright")
    folder = Path(spec.origin).parent.parent if spec and spec.origin else _library_folder()
    command = [sys.executable, "-P", *arguments]
    if folder == Path(sysconfig.get_path("platlib")):
        return command
    return ["env", f"PYTHONPATH={folder}", *command]
