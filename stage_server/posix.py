"""Everything that needs Linux or macOS: process groups, signals, and low-level files and pipes.

A port to Windows would start here. Importing this module is cheap, so the command line may do it at any time.
"""

import fcntl
import os
import resource
import select
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop


class _SessionOptions(TypedDict):
    start_new_session: bool


DETACHED: _SessionOptions = {"start_new_session": True}
"""Keyword arguments that start a child in a session of its own, as in `subprocess.Popen(command, **DETACHED)`.

Ctrl-C at the terminal does not reach such a child, and `kill_process_group` ends it with all that it has started.
"""


@contextmanager
def deferring_signals() -> Iterator[None]:
    """Put off Python's handling of Ctrl-C, a kill or a closed terminal until the end of a short block.

    An interrupt just as a child is started would otherwise leave it running, with nobody to end it.
    """
    is_main = threading.current_thread() is threading.main_thread()  # no other is interrupted
    handlers = {number: now for number in stopping_signals() if is_main and callable(now := signal.getsignal(number))}
    received: list[signal.Signals] = []
    for number in handlers:
        signal.signal(number, lambda number, _: received.append(signal.Signals(number)))
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in received:
            handlers[number](number, None)


def kill_process_group(pid: int) -> None:
    """Kill a child that was started `DETACHED`, and its own children. A group that has already ended is no error."""
    with suppress(ProcessLookupError, PermissionError):  # macOS gives the second for a group of zombies
        os.killpg(pid, signal.SIGKILL)


def lower_priority(pid: int) -> None:
    """Have a child that has just started, and all that it starts, give way to this process."""
    with suppress(OSError):  # it has ended already
        os.setpriority(os.PRIO_PROCESS, pid, os.getpriority(os.PRIO_PROCESS, 0) + 10)


def is_running(pid: int) -> bool:
    """Whether a process with this id is running and belongs to this user."""
    try:
        os.kill(pid, 0)
    except OSError:  # another user's process has the number, or nobody's does
        return False
    return True


def is_root() -> bool:
    """Whether this process runs as the superuser."""
    return os.geteuid() == 0


def usable_cores() -> int:
    """How many of the processor's cores this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def memory_bytes() -> int:
    """How much memory the machine has."""
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def limit_this_process(memory: int, seconds: int) -> None:
    """Limit this process to so many bytes of memory and seconds of processor time, and let it dump no core."""
    for kind, most in ((resource.RLIMIT_AS, memory), (resource.RLIMIT_CPU, seconds), (resource.RLIMIT_CORE, 0)):
        with suppress(ValueError, OSError):  # the limit is lower already, or macOS will not limit memory
            resource.setrlimit(kind, (most, most))


def stopping_signals() -> list[signal.Signals]:
    """The signals that should stop a command tidily: SIGINT, SIGTERM and, unless it is ignored as by nohup, SIGHUP."""
    signals = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signals.append(signal.SIGHUP)
    return signals


def on_signals(loop: "AbstractEventLoop", signals: Iterable[signal.Signals], callback: Callable[[], object]) -> None:
    """Have an event loop call `callback` whenever one of the signals arrives. Only the main thread may ask for this."""
    for number in signals:
        loop.add_signal_handler(number, callback)


@contextmanager
def locking_folder(folder: Path) -> Iterator[None]:
    """Hold an exclusive lock on one of this user's folders for the block, or until this process dies.

    Raises BlockingIOError if it is locked already, and another OSError for a link, a file or another user's folder.
    """
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        if os.fstat(descriptor).st_uid != os.geteuid():
            raise PermissionError(f"{folder} belongs to another user.")
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)


def lock_until_closed(descriptor: int) -> None:
    """Lock an open file, so that `is_locked` is true until it is closed or this process dies."""
    with suppress(OSError):  # its file system has no locks
        fcntl.flock(descriptor, fcntl.LOCK_EX)


def is_locked(path: Path) -> bool:
    """Whether any process, this one included, holds the file by `lock_until_closed`."""
    try:
        with path.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def write_at(descriptor: int, data: bytes, offset: int) -> None:
    """Write all of `data` into a file, starting at `offset`. After an OSError, part of it may have been written."""
    written = 0
    while written < len(data):
        written += os.pwrite(descriptor, data[written:], offset + written)


def read_pipe(descriptor: int, most_bytes: int, timeout_s: float) -> bytes:
    """Read what a pipe holds, which is empty once its writer has gone. Raises TimeoutError if nothing comes in time."""
    readable, _, _ = select.select([descriptor], [], [], timeout_s)
    if not readable:
        raise TimeoutError
    return os.read(descriptor, most_bytes)


def widen_pipe(descriptor: int, size_bytes: int) -> None:
    """Let a pipe hold more before its writer must wait. Only Linux can, and elsewhere this does nothing."""
    with suppress(AttributeError, OSError):
        fcntl.fcntl(descriptor, fcntl.F_SETPIPE_SZ, size_bytes)


def with_pipes_on_3_and_4(command: Sequence[str]) -> list[str]:
    """Wrap a command so that it finds its standard input on descriptor 3 and its standard output on descriptor 4.

    Whatever it prints goes to standard error. `subprocess` cannot choose a child's descriptors, so a shell does.
    """
    return ["/bin/sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null 1>&2', "sh", *command]


def release_freed_memory() -> None:
    """Return freed memory to the system, which glibc would otherwise keep. Without glibc this does nothing."""
    if malloc_trim := _find_malloc_trim():
        malloc_trim(0)


@cache
def _find_malloc_trim() -> Callable[[int], object] | None:
    import ctypes

    return getattr(ctypes.CDLL(None), "malloc_trim", None)
