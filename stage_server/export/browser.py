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


@contextmanager
def start_browser_early() -> Iterator[Browser | None]:
    """Start the machine's best browser, so that it gets ready while Python does, and end it after the block.

    This never waits, fetches or fails. It yields None if there is no browser to start, and what it yields may not work:
    `open_browser` finds that out, and tries the others.
    """
    with ExitStack() as stack:
        browser = None
        with suppress(TheaterError, OSError):
            if found := programs.system_browsers():
                browser = stack.enter_context(_running(found[0], has_sandbox=not posix.is_root()))
        yield browser


@contextmanager
def open_browser(reporter: Reporter, early: Browser | None = None) -> Iterator[Browser]:
    """Start the first browser that works, and end it after the block. If none does, the error names them all.

    `early` is one from `start_browser_early`, which is used if it works.
    """
    with ExitStack() as stack:
        browser = early if early and _works(early) else _start_any(stack, reporter)[1]
        stack.callback(browser.disconnect)
        try:
            yield browser
        except BrowserError:
            _check_room()
            raise


def _works(browser: Browser) -> bool:
    """Wait for a browser to start, and say whether it has."""
    try:
        return bool(browser.version)
    except BrowserError:
        return False


def working_browser(reporter: Reporter) -> str:
    """Try starting each installed browser, and return the path of the first that works, having closed it again.

    This is for a caller that will drive the browser some other way.
    """
    with ExitStack() as stack:
        program, _ = _start_any(stack, reporter)
        return program


def _start_any(stack: ExitStack, reporter: Reporter) -> tuple[str, Browser]:
    """Try each browser in turn, and return the path of the first that starts, and its connection. `stack` ends it."""
    faults = []
    try:
        for program in programs.browsers(reporter):
            try:
                return program, _start(stack, program)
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


def _start(stack: ExitStack, program: str) -> Browser:
    """Start one browser and wait for it, with its sandbox if it can have one. Root, and many containers, cannot."""
    if not posix.is_root():
        browser = stack.enter_context(_running(program, has_sandbox=True))
        if _works(browser):
            return browser
    browser = stack.enter_context(_running(program, has_sandbox=False))
    browser.send("Browser.getVersion")
    return browser


@contextmanager
def _running(program: str, *, has_sandbox: bool) -> Iterator[Browser]:
    """Run a browser with a new, empty profile for the length of the block.

    It exits by itself when its pipe closes, so it cannot outlive a kill of this process. Its own temporary files go in
    a scratch folder too, since it leaves them behind if it is killed.
    """
    with ExitStack() as stack:
        profile = browser_tmpdir = stack.enter_context(temporary_folder())
        if len(os.fsencode(profile)) > _LONGEST_TMPDIR_BYTES:
            browser_tmpdir = stack.enter_context(scratch_folder(Path("/tmp"), hidden=False))
        flags = [*FLAGS, *_LAUNCH_FLAGS, *([] if has_sandbox else ["--no-sandbox"]), f"--user-data-dir={profile}"]
        command = posix.with_pipes_on_3_and_4([program, *flags])
        environment = os.environ | {"TMPDIR": str(browser_tmpdir)}
        error_log = profile / "browser.log"
        with error_log.open("wb") as errors, posix.deferring_signals():
            process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, env=environment, **posix.DETACHED
            )
            stack.callback(_end, process)
        yield Browser(process, error_log)


def _end(process: subprocess.Popen[bytes]) -> None:
    """Close a browser's pipes, give it a moment to exit by itself, and then kill whatever is left of it."""
    assert process.stdin
    assert process.stdout
    try:
        with suppress(BrokenPipeError):
            process.stdin.close()
        with process.stdout, suppress(TimeoutError):
            while posix.read_pipe(process.stdout.fileno(), MB, _EXIT_SECONDS):
                pass
    finally:
        posix.kill_process_group(process.pid)
        process.wait()
