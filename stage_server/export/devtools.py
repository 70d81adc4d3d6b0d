"""Drive a running Chromium, and its tabs, over the pipe of its debugging protocol.

Playwright would do this too. But it has the browser keep every request for inspection, which here is every sprite and
all the sound, and with its own process that came to a third of a gigabyte. Its raw protocol session keeps nothing, and
still adds 110 to 160 MB, which is about all the room that a long film has under the target for memory.
"""

import json
import subprocess
import threading
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from stage_server import posix
from stage_server.errors import TheaterError
from stage_server.limits import MB

_ANSWER_SECONDS = 300
"""How long the browser may stay silent before it is given up on."""
_LOADED = 'new Promise((done) => document.readyState === "complete" ? done() : addEventListener("load", () => done()))'


class BrowserError(TheaterError):
    """The browser stopped, fell silent or refused a request, or its page failed."""


class Request(NamedTuple):
    """A request that has been sent, and whose answer can be waited for once."""

    id: int
    method: str


class Browser:
    """A connection to a browser, which may still be starting. Any thread may use it."""

    def __init__(self, process: subprocess.Popen[bytes], error_log: Path) -> None:
        assert process.stdin
        assert process.stdout
        self._requests = process.stdin
        self._messages = process.stdout.fileno()
        self._error_log = error_log
        self._unread = bytearray()
        self._answers: dict[int, dict[str, Any]] = {}
        """The answers that have been read and not yet asked for, by their requests' ids."""
        self._ids = count(1)
        self._lock = threading.Lock()
        self._spare_window: Request | None = self._ask_for_window()
        """The first window is slow to open, so it is asked for before it is wanted."""

    def version(self) -> str:
        """Ask its name and release. That waits until it has started, and raises BrowserError if it does not."""
        return str(self.send("Browser.getVersion")["product"])

    def new_window(self) -> str:
        """Open a window on a blank page, and return the id of that page."""
        with self._lock:
            spare, self._spare_window = self._spare_window, None
        return str(self.answer(spare or self._ask_for_window())["targetId"])

    def _ask_for_window(self) -> Request:
        return self.ask("Target.createTarget", url="about:blank", newWindow=True)

    def send(self, method: str, session: str | None = None, **params: object) -> dict[str, Any]:
        """Send a request of the debugging protocol, to the browser or to one tab's session, and return its result."""
        return self.answer(self.ask(method, session, **params))

    def ask(self, method: str, session: str | None = None, **params: object) -> Request:
        """Send a request as `send` does, without waiting for its result."""
        request = Request(next(self._ids), method)
        message = {"id": request.id, "method": method, "params": params} | ({"sessionId": session} if session else {})
        with self._lock, suppress(BrokenPipeError):  # reading will find that it has gone, and say why
            self._requests.write(json.dumps(message).encode() + b"\0")
            self._requests.flush()
        return request

    def answer(self, request: Request) -> dict[str, Any]:
        """Wait for a request's result. Raises BrowserError if it is refused, or if a page or the browser fails."""
        with self._lock:
            while request.id not in self._answers:
                message = self._read_message()
                if "id" in message:
                    self._answers[message["id"]] = message
                elif message.get("method") == "Inspector.targetCrashed":
                    raise BrowserError("The browser's page crashed.", advice="If memory ran out, try a smaller {size}.")
            answer = self._answers.pop(request.id)
        if "error" in answer:
            raise BrowserError(f"The browser refused {request.method}: {answer['error'].get('message')}")
        return dict(answer["result"])

    def disconnect(self) -> None:
        """Close the pipe, at which the browser starts to exit. This does not wait for it."""
        with suppress(BrokenPipeError):
            self._requests.close()

    def _read_message(self) -> dict[str, Any]:
        """Wait for the browser's next answer or event. Each is JSON, and ends with a zero byte."""
        while (end := self._unread.find(0)) < 0:
            try:
                data = posix.read_pipe(self._messages, MB, _ANSWER_SECONDS)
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
    """One page, in a window of a given size. It may still be loading, but JavaScript is not run until it has loaded."""

    def __init__(self, browser: Browser, url: str, width: int, height: int) -> None:
        self._browser = browser
        self._target = browser.new_window()
        self._session = browser.send("Target.attachToTarget", targetId=self._target, flatten=True)["sessionId"]
        self.send("Inspector.enable")
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)
        if fault := self.send("Page.navigate", url=url).get("errorText"):
            raise BrowserError(f"The browser could not open the stage at 127.0.0.1: {fault}")

    def send(self, method: str, **params: object) -> dict[str, Any]:
        """Send a request of the debugging protocol to this tab, and return its result."""
        return self._browser.send(method, self._session, **params)

    def evaluate(self, expression: str) -> Any:
        """Run a JavaScript expression in the page, and return its value. A promise is waited for."""
        return self.value_of(self.start(expression))

    def start(self, expression: str) -> Request:
        """Have the page run a JavaScript expression, without waiting for it. `value_of` waits."""
        code = f"{_LOADED}.then(() => ({expression}))"
        return self._browser.ask(
            "Runtime.evaluate", self._session, expression=code, awaitPromise=True, returnByValue=True
        )

    def value_of(self, started: Request) -> Any:
        """Wait for the value of an expression that has been started. Raises BrowserError if it throws."""
        answer = self._browser.answer(started)
        if thrown := answer.get("exceptionDetails"):
            cause = str(thrown.get("exception", {}).get("description", thrown["text"])).partition("\n")[0]
            raise BrowserError(f"The page failed while it was being filmed: {cause[:300]}")
        return answer["result"].get("value")

    def close(self) -> None:
        """Close the tab, and leave the browser running."""
        self._browser.send("Target.closeTarget", targetId=self._target)
