"""Append to a take's log. There is one writer, and each event is on the disk before actors or viewers hear of it."""

import asyncio
import os
import secrets
import tempfile
from datetime import datetime
from pathlib import Path
from typing import Self

import aiofiles
from aiofiles.threadpool.binary import AsyncFileIO

from stage_server import posix
from stage_server.errors import InputError
from stage_server.log.events import Event


def check_writable(logs: Path, contents: str = "Takes", field: str = "logs") -> None:
    """Make the folder `logs` if need be, and check that a file can be written in it.

    Raises InputError if not. Its message calls the files `contents`, and advises changing the option `field`.
    """
    try:
        logs.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=logs, buffering=0) as probe:
            probe.write(b"\n")
    except OSError as error:
        reason = "it is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(
            f"{contents} cannot be written in {logs}: {reason}.", advice=f"Choose another folder with {{{field}:DIR}}."
        ) from error


def is_being_written(log: Path) -> bool:
    """Whether a take is being recorded in this log, by any process. One that was killed is not."""
    return posix.is_locked(log)


class LogWriter:
    """Appends events to a new log file, and syncs them to the disk. A log has only one writer."""

    def __init__(self, path: Path, file: AsyncFileIO) -> None:
        self.path = path
        self._file = file
        self._size = 0
        posix.lock_until_closed(file.fileno())

    @classmethod
    async def create(cls, logs: Path) -> Self:
        """Make a new, empty log in the folder, named for the local time. It never writes over another."""
        while True:
            path = logs / f"{datetime.now().astimezone():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}.jsonl"
            try:
                return cls(path, await aiofiles.open(path, "xb", buffering=0))
            except FileExistsError:
                continue

    async def append(self, events: list[Event]) -> None:
        """Write the events and sync them to the disk. If that raises OSError, none of them is in the log."""
        data = "".join(f"{event.line()}\n" for event in events).encode()
        await asyncio.to_thread(self._write, data)
        self._size += len(data)

    def _write(self, data: bytes) -> None:
        """Write and sync the bytes at the end of the log. On failure, truncate the file to its earlier size."""
        # One trip to a thread for the write and its sync together: an actor is waiting.
        descriptor = self._file.fileno()
        try:
            posix.write_at(descriptor, data, self._size)
            os.fsync(descriptor)
        except OSError:
            os.ftruncate(descriptor, self._size)
            raise

    async def close(self) -> None:
        """Close the file."""
        await self._file.close()
