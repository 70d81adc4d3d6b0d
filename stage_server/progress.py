"""What long work tells its caller as it goes. Nothing below the front ends prints: it reports one of these."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from stage_server.messages import Message


@dataclass(frozen=True)
class Progress:
    """The base of every progress event. Each use case defines the kinds that are its own."""


OnProgress = Callable[[Progress], None]


@dataclass(frozen=True)
class Remark(Progress):
    """Something that a person would want to read."""

    level: Literal["info", "warning", "trouble"]
    """A `warning` is about what the user gave. `trouble` is what the work is riding out, such as a rate limit."""
    message: Message

    @property
    def text(self) -> str:
        """The words, with any option spelt as it is in Python."""
        return self.message.spelt()


def check_callback(on_progress: OnProgress | None) -> None:
    """Raise TypeError for a callback that would never run, because nothing awaits it."""
    if inspect.iscoroutinefunction(on_progress):
        raise TypeError("on_progress must be an ordinary function, and not an async one.")


class Reporter:
    """Passes progress to the caller's callback, if there is one, with shorthands for the three kinds of remark."""

    def __init__(self, on_progress: OnProgress | None = None) -> None:
        check_callback(on_progress)
        self._on_progress = on_progress

    def __call__(self, event: Progress) -> None:
        """Report one event."""
        if self._on_progress:
            self._on_progress(event)

    def info(self, text: str, advice: str = "") -> None:
        """Say what is going on. `advice` may mention options, as `Message` explains."""
        self(Remark("info", Message(text, advice=advice)))

    def warn(self, warnings: Iterable[str | Message]) -> None:
        """Report each warning."""
        for warning in warnings:
            self(Remark("warning", Message(warning) if isinstance(warning, str) else warning))

    def trouble(self, text: str) -> None:
        """Report trouble that does not stop the work."""
        self(Remark("trouble", Message(text)))
