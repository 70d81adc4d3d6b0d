"""Progress events, which long-running work passes to its caller's callback, since nothing below `cli/` prints."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from stage_server.messages import Message


@dataclass(frozen=True)
class Progress:
    """The base class of every event that an `on_progress` callback receives. Each kind of work defines its own."""


OnProgress = Callable[[Progress], None]


@dataclass(frozen=True)
class Remark(Progress):
    """A progress event that carries a message to show the user: information, a warning, or news of trouble."""

    level: Literal["info", "warning", "trouble"]
    """A `warning` is about the user's input. `trouble` is a problem that the work survives, such as a rate limit."""
    message: Message

    @property
    def text(self) -> str:
        """The message as a string, with any option that it mentions spelt as a Python keyword argument."""
        return self.message.spelt()


def check_callback(on_progress: OnProgress | None) -> None:
    """Raise TypeError if the callback is an async function, which would never run because nothing awaits it."""
    if inspect.iscoroutinefunction(on_progress):
        raise TypeError("on_progress must be an ordinary function, and not an async one.")


class Reporter:
    """Passes progress to the caller's callback, if there is one, with shorthands for the three kinds of remark."""

    def __init__(self, on_progress: OnProgress | None = None) -> None:
        check_callback(on_progress)
        self._on_progress = on_progress

    def __call__(self, event: Progress) -> None:
        """Pass a progress event to the callback, if there is one."""
        if self._on_progress:
            self._on_progress(event)

    def info(self, text: str | Message, advice: str = "") -> None:
        """Send the callback a `Remark` of level `info`. `advice` may mention options, as `Message` explains."""
        self(Remark("info", Message(text, advice=advice) if isinstance(text, str) else text))

    def warn(self, warnings: Iterable[str | Message]) -> None:
        """Send the callback a `Remark` of level `warning` for each of the warnings."""
        for warning in warnings:
            self(Remark("warning", Message(warning) if isinstance(warning, str) else warning))

    def trouble(self, text: str) -> None:
        """Send the callback a `Remark` of level `trouble`: a problem that the work survives, such as a rate limit."""
        self(Remark("trouble", Message(text)))
