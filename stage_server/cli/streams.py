"""Keep a command working when its output cannot be written, and remember that the output was lost."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast


class GuardedStream:
    """Stands in for standard output or standard error. After a write has failed, it discards the rest without raising.

    A full disk or a closed terminal must not end a take that is being paid for.
    """

    def __init__(self, stream: TextIO, name: str) -> None:
        self._stream = stream
        self._name = name
        self.is_lost = False
        """Whether a write has failed. A reader that closes its pipe, as `head` does, does not count."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        """Write the text if that can be done, and return its length."""
        with self._surviving_failure():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        """Flush the stream if that can be done."""
        with self._surviving_failure():
            self._stream.flush()

    @contextmanager
    def _surviving_failure(self) -> Iterator[None]:
        """On an OSError, send the stream to the null device from then on, and say so on standard error."""
        try:
            yield
        except OSError as error:
            with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), self._stream.fileno())
            if not isinstance(error, BrokenPipeError):
                self.is_lost = True
                print(f"theater: {self._name} cannot be written: {error.strerror}.", file=sys.stderr)


@contextmanager
def guarding_streams() -> Iterator[list[GuardedStream]]:
    """Put a `GuardedStream` in the place of standard output and of standard error for the block, and yield the two."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a dash that the terminal cannot show must not end a take
    # Python has None for a stream that was closed, as by `>&-`. That loses output, and only hides errors.
    output = GuardedStream(sys.stdout or _null_device(os.O_RDONLY), "standard output")
    errors = GuardedStream(sys.stderr or _null_device(os.O_WRONLY), "standard error")
    with redirect_stdout(cast(TextIO, output)), redirect_stderr(cast(TextIO, errors)):
        try:
            yield [output, errors]
        finally:
            output.flush()
            errors.flush()


def _null_device(access: int) -> TextIO:
    """A stream that discards what is written to it or, if `access` is read-only, fails to write it."""
    return os.fdopen(os.open(os.devnull, access), "w", errors="replace", closefd=False)
