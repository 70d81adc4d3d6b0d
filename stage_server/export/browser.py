"""A headless Chromium, driven over the pipe of its debugging protocol.

Playwright would do this too. But it has the browser keep every request for inspection, which here is every sprite and
all the sound, and with its own process that came to a third of a gigabyte.
"""

import json
import os
import select
import signal
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from stage_server.errors import TheaterError
from stage_server.export import dependencies

FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
    # The same pixels on every run, and grey letters that can be laid over anything.
    *("--disable-gpu", "--disable-lcd-text", "--font-render-hinting=none", "--force-color-profile=srgb"),
    # Pages of its own that it would load, unseen, for every window.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
]
_OWN_FLAGS = [
    *("--headless", "--remote-debugging-pipe", "--no-startup-window", "--no-first-run", "--no-proxy-server"),
    *("--disable-extensions", "--disable-component-extensions-with-background-pages", "--disable-default-apps"),
    *("--disable-breakpad", "--disable-dev-shm-usage", "--password-store=basic", "--use-mock-keychain"),
    *("--disable-background-timer-throttling", "--disable-renderer-backgrounding", "--hide-scrollbars"),
    *("--in-process-gpu", "--js-flags=--expose-gc", "--disable-field-trial-config"),
]
_ON_THREE_AND_FOUR = 'exec "$@" 3<&0 4>&1 </dev/null 1>&2'
_PATIENCE = 300


class BrowserError(TheaterError):
    pass


class Browser:
    def __init__(self, process: subprocess.Popen[bytes], log: Path) -> None:
        assert process.stdin
        assert process.stdout
        self._orders, self._answers, self._log = process.stdin, process.stdout.fileno(), log
        self._unread, self._ids, self._turn = bytearray(), count(1), threading.Lock()

    def send(self, method: str, session: str | None = None, **params: object) -> dict[str, Any]:
        order = {"id": next(self._ids), "method": method, "params": params} | (
            {"sessionId": session} if session else {}
        )
        with self._turn:
            with suppress(BrokenPipeError):  # reading will find that it has gone, and say why
                self._orders.write(json.dumps(order).encode() + b"\0")
                self._orders.flush()
            while (message := self._read()).get("id") != order["id"]:
                if message.get("method") == "Inspector.targetCrashed":
                    raise BrowserError("The browser's page crashed. If memory ran out, try a smaller --size.")
        if "error" in message:
            raise BrowserError(f"The browser refused {method}: {message['error'].get('message')}")
        return dict(message["result"])

    def _read(self) -> dict[str, Any]:
        while (end := self._unread.find(0)) < 0:
            if not select.select([self._answers], [], [], _PATIENCE)[0]:
                raise BrowserError(f"The browser has not answered for {_PATIENCE} seconds.")
            if not (data := os.read(self._answers, 1 << 20)):
                said = self._log.read_text(errors="replace").strip().splitlines()[-2:]
                raise BrowserError(f"The browser stopped. {' '.join(said)[-400:]}".strip())
            self._unread += data
        message = json.loads(self._unread[:end])
        del self._unread[: end + 1]
        return dict(message)


class Tab:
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
        return self._browser.send(method, self._session, **params)

    def evaluate(self, expression: str) -> Any:
        answer = self.send("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
        if thrown := answer.get("exceptionDetails"):
            cause = str(thrown.get("exception", {}).get("description", thrown["text"])).partition("\n")[0]
            raise BrowserError(f"The page failed while it was being filmed: {cause[:300]}")
        return answer["result"].get("value")

    def close(self) -> None:
        self._browser.send("Target.closeTarget", targetId=self._target)


@contextmanager
def open_browser(tell: dependencies.Tell) -> Iterator[Browser]:
    """With its sandbox if it can have one. Root, and many containers, cannot."""
    fault = None
    for program in dependencies.browsers(tell):
        for flags in [["--no-sandbox"]] if os.geteuid() == 0 else [[], ["--no-sandbox"]]:
            with ExitStack() as stack:
                try:
                    browser = stack.enter_context(_launched(program, flags))
                except BrowserError as error:
                    fault = f"{program} did not start. {error}"
                else:
                    yield browser
                    return
    raise TheaterError(f"{fault}\n{dependencies.browser_advice()}")


@contextmanager
def _launched(program: str, flags: list[str]) -> Iterator[Browser]:
    """It exits by itself when its pipe closes, so it cannot outlive a kill."""
    with tempfile.TemporaryDirectory(prefix="theater-", ignore_cleanup_errors=True) as folder:
        log = Path(folder, "browser.log")
        command = [
            "/bin/sh",
            "-c",
            _ON_THREE_AND_FOUR,
            "sh",
            program,
            *FLAGS,
            *_OWN_FLAGS,
            *flags,
            f"--user-data-dir={folder}",
        ]
        # It makes a socket in the temporary folder, and dies if the path is too long for one.
        env = os.environ | ({"TMPDIR": "/tmp"} if len(tempfile.gettempdir()) > 50 else {})
        with log.open("wb") as words:
            pipe = subprocess.PIPE
            process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=words, env=env, start_new_session=True)
        try:
            browser = Browser(process, log)
            browser.send("Browser.getVersion")
            yield browser
        finally:
            with suppress(BrokenPipeError, subprocess.TimeoutExpired):
                process.communicate(timeout=3)
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
