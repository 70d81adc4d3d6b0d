"""Install large optional dependencies on demand: with uv, from pinned versions, into the user's cache folder."""

import hashlib
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path
from uv import find_uv_bin

from stage_server.errors import TheaterError
from stage_server.messages import Hint, Message

_FINISHED = "installed"
"""The file that marks an installation as complete."""


class InstallError(TheaterError):
    """An installation failed. The message is only the cause: the caller knows what was wanted, and what else to try."""

    def with_advice(self, advice: str) -> Hint:
        """The cause and this advice, for a terminal. A page is given only the cause's last line, which is its root."""
        root = str(self).rpartition("\n")[2].strip().rstrip(".")
        return Hint(f"{self}\n{advice}", f"Check the network and the disk, and try again. ({root})")


def user_cache() -> Path:
    """The theater's folder in the user's cache. All that is in it can be made again."""
    return user_cache_path("hermes-puppet-theater")


def cache_folder(name: str, pins: Path) -> Path:
    """The folder in the user's cache for the packages in the requirements file `pins`.

    The folder's name is `name` and a hash of that file, so changed requirements get a new folder.
    """
    return user_cache() / f"{name}-{hashlib.sha256(pins.read_bytes()).hexdigest()[:12]}"


def is_installed(folder: Path, expected: Path) -> bool:
    """Whether `install_once` has filled this folder, and the path `expected` is still there."""
    return (folder / _FINISHED).exists() and expected.exists()


def installing(what: str, megabytes: int, folder: Path) -> Message:
    """Make the message which says that something is being installed in this folder."""
    return Message(f"Installing {what} (about {megabytes} MB, only this once)", hint=Hint(f"in {folder} ...", "..."))


def install_once(folder: Path, expected: Path, install: Callable[[], None]) -> None:
    """Call `install` to fill a folder, unless an earlier call completed and the path `expected` is still there.

    Processes that want the same folder take turns. An installation that fails or is interrupted is deleted. Raises
    InstallError if the folder cannot be written.
    """
    finished = folder / _FINISHED
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / f"{folder.name}.lock"):
            if not is_installed(folder, expected):
                finished.unlink(missing_ok=True)
                try:
                    install()
                    finished.touch()
                except BaseException:
                    shutil.rmtree(folder, ignore_errors=True)
                    raise
    except OSError as error:
        raise InstallError(f"{folder.parent} cannot be written: {error.strerror}.") from error


def run_uv(*arguments: str | Path) -> None:
    """Run the package installer uv silently. If it fails, raise InstallError with the end of its error output."""
    done = subprocess.run(
        [find_uv_bin(), *arguments],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        cwd=Path(__file__).parent,  # so that a uv.toml in a stranger's play chooses no package index
        text=True,
        errors="replace",
        check=False,
    )
    if done.returncode:
        raise InstallError(done.stderr.strip()[-600:])
