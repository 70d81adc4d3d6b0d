"""A headless Chromium, driven over the pipe of its debugging protocol.

Playwright would do this too. But it has the browser keep every request for inspection, which here is every sprite and
all the sound, and with its own process that came to a third of a gigabyte. Its raw protocol session keeps nothing, and
still adds 110 to 160 MB, which is about all the room that a long film has under the target for memory.
"""

import json
import os
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from stage_server import posix
from stage_server.errors import TheaterError
from stage_server.export import programs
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
_ANSWER_SECONDS = 300
"""How long the browser may stay silent before it is given up on."""
_ROOM_BYTES = 100 * MB
"""A browser that fails with less room than this in the temporary folder is taken to have failed for lack of it."""
_LONGEST_TMPDIR_BYTES = 50
"""Chromium makes a socket under its TMPDIR, and dies if the path is too long."""


class BrowserError(TheaterError):
    """The browser stopped, fell silent or refused a request, or its page failed."""


class Browser:
    """A connection to a running browser. Any thread may use it, and requests take turns."""

    def __init__(self, process: subprocess.Popen[bytes], error_log: Path) -> None:
        assert process.stdin
        assert process.stdout
        self._requests = process.stdin
        self._answers = process.stdout.fileno()
        self._error_log = error_log
        self._unread = bytearray()
        self._ids = count(1)
        self._lock = threading.Lock()
        self.version = str(self.send("Browser.getVersion")["product"])
        """Its name and release. Asking for them also waits until it has started."""

    def send(self, method: str, session: str | None = None, **params: object) -> dict[str, Any]:
        """Send a request of the debugging protocol, to the browser or to one tab's session, and return its result."""
        request = {"id": next(self._ids), "method": method, "params": params}
        if session:
            request["sessionId"] = session
        with self._lock:
            with suppress(BrokenPipeError):  # reading will find that it has gone, and say why
                self._requests.write(json.dumps(request).encode() + b"\0")
                self._requests.flush()
            while (message := self._read_message()).get("id") != request["id"]:
                if message.get("method") == "Inspector.targetCrashed":
                    raise BrowserError("The browser's page crashed.", advice="If memory ran out, try a smaller {size}.")
        if "error" in message:
            raise BrowserError(f"The browser refused {method}: {message['error'].get('message')}")
        return dict(message["result"])

    def _read_message(self) -> dict[str, Any]:
        """Wait for the browser's next answer or event. Each is JSON, and ends with a zero byte."""
        while (end := self._unread.find(0)) < 0:
            try:
                data = posix.read_pipe(self._answers, MB, _ANSWER_SECONDS)
            except TimeoutError:
                raise BrowserError(f"The browser has not answered for {_ANSWER_SECONDS} seconds.") from None
            if not data:
                last_lines = self._error_log.read_text(errors="replace").strip().splitlines()[-2:]
                raise BrowserError(f"The browser stopped. {' '.join(last_lines)[-400:]}".strip())
            self._unread += data
        message = json.loads(self._unread[:end])
        del self._unread[: end + 1]
        return dict(message)


class Tab:
    """One page, open and loaded, in a window of a given size."""

    def __init__(self, browser: Browser, url: str, width: int, height: int) -> None:
        self._browser = browser
        self._target = browser.send("Target.createTarget", url="about:blank", newWindow=True)["targetId"]
        self._session = browser.send("Target.attachToTarget", targetId=self._target, flatten=True)["sessionId"]
        self.send("Inspector.enable")
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)
        if fault := self.send("Page.navigate", url=url).get("errorText"):
            raise BrowserError(f"The browser could not open the stage at 127.0.0.1: {fault}")
        self.evaluate(
            'document.readyState === "complete" || new Promise((done) => addEventListener("load", () => done()))'
        )

    def send(self, method: str, **params: object) -> dict[str, Any]:
        """Send a request of the debugging protocol to this tab, and return its result."""
        return self._browser.send(method, self._session, **params)

    def evaluate(self, expression: str) -> Any:
        """Run JavaScript in the page, and return its value. A promise is waited for."""
        answer = self.send("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
        if thrown := answer.get("exceptionDetails"):
            cause = str(thrown.get("exception", {}).get("description", thrown["text"])).partition("\n")[0]
            raise BrowserError(f"The page failed while it was being filmed: {cause[:300]}")
        return answer["result"].get("value")

    def close(self) -> None:
        """Close the tab, and leave the browser running."""
        self._browser.send("Target.closeTarget", targetId=self._target)


@contextmanager
def open_browser(reporter: Reporter, meanwhile: Callable[[], object] = lambda: None) -> Iterator[Browser]:
    """Start the first browser that works, and end it after the block. If none does, the error names them all.

    `meanwhile` is work that can be done while a browser is starting. It is called for each that is tried.
    """
    with ExitStack() as stack:
        _, browser = _start_any(stack, reporter, meanwhile)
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
        program, _ = _start_any(stack, reporter, lambda: None)
        return program


def _start_any(stack: ExitStack, reporter: Reporter, meanwhile: Callable[[], object]) -> tuple[str, Browser]:
    """Try each browser in turn, and return the path of the first that starts, and its connection. `stack` ends it."""
    faults = []
    try:
        for program in programs.browsers(reporter):
            try:
                return program, _start(stack, program, meanwhile)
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


def _start(stack: ExitStack, program: str, meanwhile: Callable[[], object]) -> Browser:
    """Start one browser, with its sandbox if it can have one. Root, and many containers, cannot."""
    if not posix.is_root():
        with suppress(BrowserError):
            return stack.enter_context(_running(program, [], meanwhile))
    return stack.enter_context(_running(program, ["--no-sandbox"], meanwhile))


@contextmanager
def _running(program: str, flags: list[str], meanwhile: Callable[[], object]) -> Iterator[Browser]:
    """Run a browser with a new, empty profile for the length of the block.

    It exits by itself when its pipe closes, so it cannot outlive a kill of this process. Its own temporary files go in
    a scratch folder too, since it leaves them behind if it is killed.
    """
    with ExitStack() as folders:
        profile = browser_tmpdir = folders.enter_context(temporary_folder())
        if len(os.fsencode(profile)) > _LONGEST_TMPDIR_BYTES:
            browser_tmpdir = folders.enter_context(scratch_folder(Path("/tmp"), hidden=False))
        command = posix.with_pipes_on_3_and_4([program, *FLAGS, *_LAUNCH_FLAGS, *flags, f"--user-data-dir={profile}"])
        environment = os.environ | {"TMPDIR": str(browser_tmpdir)}
        error_log = profile / "browser.log"
        with error_log.open("wb") as errors:
            process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, env=environment, **posix.DETACHED
            )
        try:
            meanwhile()
            yield Browser(process, error_log)
        finally:
            try:
                with suppress(BrokenPipeError, subprocess.TimeoutExpired):
                    process.communicate(timeout=3)
            finally:
                posix.kill_process_group(process.pid)
                process.wait()
