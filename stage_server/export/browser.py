"""Start a headless Chromium, trying each that the machine has until one works."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from stage_server import posix
from stage_server.errors import TheaterError
from stage_server.export import programs
from stage_server.export.devtools import Browser, BrowserError
from stage_server.limits import MB
from stage_server.progress import Reporter
from stage_server.scratch import NoTemporaryRoomError, scratch_folder, temporary_folder

FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
    # The same pixels on every run, and grey letters that can be laid over anything.
    *("--disable-gpu", "--disable-lcd-text", "--font-render-hinting=none", "--force-color-profile=srgb"),
    # Turn off the pages of its own that Chromium would load, unseen, for every window.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
]
"""The flags that every browser here is started with, the tests' too, so that all draw alike."""
_LAUNCH_FLAGS = [
    *("--headless", "--remote-debugging-pipe", "--no-startup-window", "--no-first-run", "--no-proxy-server"),
    *("--disable-extensions", "--disable-component-extensions-with-background-pages", "--disable-default-apps"),
    *("--disable-breakpad", "--disable-dev-shm-usage", "--password-store=basic", "--use-mock-keychain"),
    *("--disable-background-timer-throttling", "--disable-renderer-backgrounding", "--hide-scrollbars"),
    "--disable-field-trial-config",
    # Save memory: fewer processes, and a small heap for the short-lived objects of which frames are made.
    *("--in-process-gpu", "--enable-features=NetworkServiceInProcess2"),
    "--js-flags=--expose-gc --max-semi-space-size=4",
]
"""The flags, besides `FLAGS`, with which this module starts a browser: headless, and driven over a pipe."""
_EXIT_SECONDS = 3
"""How long a browser is given to exit, before it is killed."""
_ROOM_BYTES = 100 * MB
"""A browser that fails with less room than this in the temporary folder is taken to have failed for lack of it."""
_LONGEST_TMPDIR_BYTES = 50
"""Chromium makes a socket under its TMPDIR, and dies if the path is too long."""


class Launch:
    """One try at starting a browser, with a new, empty profile. It does not wait for the browser until asked to.

    The browser exits by itself when its pipe closes, so it cannot outlive a kill of this process. Its own temporary
    files go in a scratch folder too, since it leaves them behind if it is killed.
    """

    def __init__(self, owner: ExitStack, program: str, *, has_sandbox: bool) -> None:
        """When `owner` closes, the browser is ended and its folders are deleted."""
        self.program, self.has_sandbox = program, has_sandbox
        self._stack = owner.enter_context(ExitStack())
        profile = browser_tmpdir = self._stack.enter_context(temporary_folder())
        if len(os.fsencode(profile)) > _LONGEST_TMPDIR_BYTES:
            browser_tmpdir = self._stack.enter_context(scratch_folder(Path("/tmp"), hidden=False))
        flags = [*FLAGS, *_LAUNCH_FLAGS, *([] if has_sandbox else ["--no-sandbox"]), f"--user-data-dir={profile}"]
        command = posix.with_pipes_on_3_and_4([program, *flags])
        environment = os.environ | {"TMPDIR": str(browser_tmpdir)}
        error_log = profile / "browser.log"
        with error_log.open("wb") as errors, posix.deferring_signals():
            process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, env=environment, **posix.DETACHED
            )
            self._stack.callback(_end, process)
        self.browser = Browser(process, error_log)

    def wait(self) -> None:
        """Wait until the browser has started. If it does not, end it and raise BrowserError."""
        try:
            self.browser.version()
        except BrowserError:
            self._stack.close()
            raise


@contextmanager
def start_browser_early() -> Iterator[Launch | None]:
    """Start the machine's best browser, so that it gets ready while Python does, and end it after the block.

    This never waits, fetches or fails. It yields None if there is no browser to start, and what it yields may not work:
    `open_browser` finds that out, and tries the others.
    """
    with ExitStack() as stack:
        launch = None
        with suppress(TheaterError, OSError):
            if found := programs.system_browsers():
                launch = Launch(stack, found[0], has_sandbox=not posix.is_root())
        yield launch


@contextmanager
def open_browser(reporter: Reporter, early: Launch | None = None) -> Iterator[Browser]:
    """Start the first browser that works, and end it after the block. If none does, the error names them all.

    `early`, from `start_browser_early`, counts as the first try. It cannot be used again.
    """
    with ExitStack() as stack:
        browser = _start_any(stack, reporter, early).browser
        stack.callback(browser.disconnect)
        try:
            yield browser
        except BrowserError:
            _check_room()
            raise


def working_browser(reporter: Reporter) -> str:
    """Try starting each installed browser, and return the path of the first that works, having closed it again.

    This is for a caller that will drive the browser some other way.
    """
    with ExitStack() as stack:
        launch = _start_any(stack, reporter, None)
        launch.browser.disconnect()
        return launch.program


def _start_any(stack: ExitStack, reporter: Reporter, early: Launch | None) -> Launch:
    """Try each browser in turn, and return the launch of the first that starts. `stack` ends it."""
    faults = []
    try:
        for program in programs.browsers(reporter):
            try:
                return _start(stack, program, early)
            except BrowserError as error:
                _check_room()
                faults.append(f"{program} did not start. {error}")
    except NoTemporaryRoomError:
        raise
    except TheaterError as error:  # Playwright's browser, the last resort, could not be fetched
        faults.append(str(error))
    raise TheaterError("\n".join([*faults, programs.browser_advice()]))


def _check_room() -> None:
    """Raise NoTemporaryRoomError if the temporary folder is nearly full. A browser never gives that as its reason."""
    folder = Path(tempfile.gettempdir())
    if (free := shutil.disk_usage(folder).free) < _ROOM_BYTES:
        raise NoTemporaryRoomError(folder, f"the browser failed with {free // MB} MB free there")


def _start(stack: ExitStack, program: str, early: Launch | None) -> Launch:
    """Start one browser and wait for it, with its sandbox if it can have one. Root, and many containers, cannot."""

    def started(*, has_sandbox: bool) -> Launch:
        if early and (early.program, early.has_sandbox) == (program, has_sandbox):
            launch = early
        else:
            launch = Launch(stack, program, has_sandbox=has_sandbox)
        launch.wait()
        return launch

    if not posix.is_root():
        with suppress(BrowserError):
            return started(has_sandbox=True)
    return started(has_sandbox=False)


def _end(process: subprocess.Popen[bytes]) -> None:
    """Kill a browser. One that has been disconnected is first given a moment to finish exiting by itself."""
    assert process.stdin
    assert process.stdout
    try:
        if process.stdin.closed:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_EXIT_SECONDS)
    finally:
        posix.kill_process_group(process.pid)
        process.wait()
        process.stdout.close()
        with suppress(BrokenPipeError):
            process.stdin.close()
