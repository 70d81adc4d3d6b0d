"""The driver's connection to its supervisor: reports go out as JSON lines, and permits come back."""

import json
import threading
from queue import SimpleQueue
from typing import Any, TextIO


class Stop(BaseException):
    """The base of the exceptions that leave Hermes's loop.

    Hermes swallows an ordinary exception from middleware, and would go on to make the call.
    """


class Halted(Stop):
    """The job is over: the supervisor has said so, or the curtain has fallen."""


class Declined(Stop):
    """No model call is wanted now, so this turn on stage is over."""


class Crashed(Stop):
    """The driver's own code failed inside Hermes's loop. The cause is chained."""


class Channel:
    """Sends one job's reports to the supervisor, and receives its permits."""

    write_lock = threading.Lock()
    """The lock on the output, which every job shares so that each report is written whole."""

    def __init__(self, output: TextIO) -> None:
        self.halted = threading.Event()
        self._output = output
        self._answers = SimpleQueue[dict[str, Any] | None]()

    def report(self, kind: str, /, **fields: object) -> None:
        """Send the supervisor one report, as a line of JSON."""
        with self.write_lock:
            print(json.dumps({"type": kind, **fields}, ensure_ascii=False, default=str), file=self._output, flush=True)

    def ask(self, purpose: str, tokens: int) -> str:
        """Wait for a permit to call the model, and return the beats of the script that come with it.

        Raises Declined if the call is not wanted, and Halted if the job is over.
        """
        self.stop_if_halted()
        self.report("asking", purpose=purpose, tokens=tokens)
        permit = self._answers.get()
        if permit is None:
            self.stop_if_halted()
            raise Declined
        return str(permit["script"])

    def answer(self, permit: dict[str, Any] | None) -> None:
        """Hand the supervisor's answer to `ask`."""
        self._answers.put(permit)

    def halt(self) -> None:
        """Refuse every further call."""
        self.halted.set()
        self._answers.put(None)

    def stop_if_halted(self) -> None:
        """Raise Halted if the job is over."""
        if self.halted.is_set():
            raise Halted
