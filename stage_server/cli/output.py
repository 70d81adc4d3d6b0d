"""What a command prints. With `--json`, standard output holds only JSON, and words go to standard error."""

import json
import sys
from typing import TextIO

from rich.console import Console, RenderableType
from rich.text import Text

from stage_server.cli.flags import as_flag
from stage_server.cli.undecodable import with_bytes_shown
from stage_server.progress import Progress, Remark

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130
"""The exit statuses for work that failed, for input that cannot be used, and for Ctrl-C."""
_PIPE_COLUMNS = 140


def _console(stream: TextIO) -> Console:
    """Make a console for the stream that prints text as it is, with no markup, highlighting or emoji codes."""
    return Console(file=stream, markup=False, highlight=False, emoji=False)


def _print(console: Console, words: str, style: str = "") -> None:
    """Print a line without its control characters. A byte that is not UTF-8 is shown by its number."""
    from stage_server.text import printable

    line = printable(with_bytes_shown(words))
    if console.is_terminal:
        console.print(Text(line, style), soft_wrap=True)
    else:  # there is nothing to style, and an actor waits while its line is printed
        print(line, file=console.file, flush=True)


def complain(message: str) -> None:
    """Print an error on standard error."""
    _print(_console(sys.stderr), f"theater: {message}", "red")


class Output:
    """Prints a command's text, tables and JSON. JSON needs `as_json`, which moves the rest to standard error."""

    def __init__(self, *, as_json: bool) -> None:
        self._as_json = as_json
        self.console = _console(sys.stderr if as_json else sys.stdout)

    def tell(self, words: str, style: str = "") -> None:
        """Print a line for a person to read, in a Rich `style`, without its control characters."""
        _print(self.console, words, style)

    @property
    def width(self) -> int:
        """The terminal's width in columns, or a fixed width when output is piped."""
        return self.console.width if self.console.is_terminal else _PIPE_COLUMNS

    def show(self, sheet: RenderableType) -> None:
        """Print a table, or anything else that Rich can draw."""
        self.console.width = self.width
        self.console.print(sheet)

    def warn(self, warnings: list[str]) -> None:
        """Print each warning on standard error."""
        for warning in warnings:
            _print(_console(sys.stderr), f"warning: {warning}", "yellow")

    def on_progress(self, event: Progress) -> None:
        """Print a progress event if it is a `Remark` (a message for the user). Other kinds are left to each command."""
        if isinstance(event, Remark):
            words = event.message.spelt(as_flag)
            if event.level == "warning":
                self.warn([words])
            else:
                self.tell(words, "yellow" if event.level == "trouble" else "")

    def record(self, kind: str, /, **fields: object) -> None:
        """If `--json` was given, print one line of JSON: an object with these fields, and with `kind` as its `type`."""
        if self._as_json:
            print(json.dumps({"type": kind, **fields}), file=sys.stdout, flush=True)
