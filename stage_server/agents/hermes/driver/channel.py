"""The driver's link to the theater's process, its supervisor: reports go out as JSON lines, and permits come back."""

import json
import threading
from queue import SimpleQueue
from typing import Any, TextIO


class Stop(BaseException):
    """The base of the exceptions with which the driver breaks out of Hermes's loop of model calls and tool calls.

    Hermes swallows an ordinary exception from middleware, and would go on to make the call.
    """


class Halted(Stop):
    """Raised to end the job, once the theater's process has told the driver to halt."""


class Declined(Stop):
    """Raised to end an actor's turn when no further model call is wanted. The driver then waits for the next cue."""


class Crashed(Stop):
    """The driver's own code failed inside Hermes's loop. The cause is chained."""


class Channel:
    """Sends one job's reports to the theater's process, and receives its permits to call the model."""

    write_lock = threading.Lock()
    """The lock on the output, which every job shares so that each report is written whole."""

    def __init__(self, output: TextIO) -> None:
        self.halted = threading.Event()
        self._output = output
        self._answers = SimpleQueue[dict[str, Any] | None]()

    def report(self, kind: str, /, **fields: object) -> None:
        """Send the theater's process one report of this kind, as a line of JSON."""
        with self.write_lock:
            print(json.dumps({"type": kind, **fields}, ensure_ascii=False, default=str), file=self._output, flush=True)

    def ask(self, purpose: str, tokens: int) -> str:
        """Ask for a permit to call the model, wait for it, and return the excerpt of the script that comes with it.

        `purpose` is why the call is needed, and `tokens` is about how long the request is. Raises Declined if the call
        is not wanted, and Halted if the job is over.
        """
        self.stop_if_halted()
        self.report("asking", purpose=purpose, tokens=tokens)
        permit = self._answers.get()
        if permit is None:
            self.stop_if_halted()
            raise Declined
        return str(permit["script"])

    def answer(self, permit: dict[str, Any] | None) -> None:
        """Pass a permit from the theater's process to the thread waiting in `ask`. None declines the model call."""
        self._answers.put(permit)

    def halt(self) -> None:
        """Mark the job as over, so that `ask` raises Halted from now on, even if it is already waiting."""
        self.halted.set()
        self._answers.put(None)

    def stop_if_halted(self) -> None:
        """Raise Halted if the job is over."""
        if self.halted.is_set():
            raise Halted
