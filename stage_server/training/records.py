"""Save and load small JSON records, and lock them so that two commands do not use them at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from stage_server.errors import InputError, first_fault
from stage_server.files import write_file
from stage_server.limits import LOG_BYTES
from stage_server.play.structure import json_excess
from stage_server.text_files import decode, read_bytes

M = TypeVar("M", bound=BaseModel)


def save(path: Path, record: BaseModel) -> None:
    """Write a record as JSON. The file is replaced whole or not at all."""
    write_file(path, f"{record.model_dump_json(indent=2)}\n")


def load(path: Path, kind: type[M]) -> M:
    """Read a record of this kind from a JSON file. Raises InputError if it is unreadable, damaged or past a limit."""
    text = decode(read_bytes(path, LOG_BYTES), path)
    if excess := json_excess(text):
        raise InputError(f"{path}:{excess[0]}: {excess[1]} Mend the file.")
    try:
        return kind.model_validate_json(text)
    except ValidationError as error:
        raise InputError(f"{path}: {first_fault(error)}. Mend the file.") from error


@contextmanager
def lock_exclusively(path: Path, what: str) -> Iterator[None]:
    """Keep other commands from using a file or folder. Raises InputError, which names `what`, if one is using it.

    The lock is released when the process ends, however that happens.
    """
    lock = FileLock(path.with_name(f".{path.name}.lock"), blocking=False)
    try:
        lock.acquire()
    except Timeout as error:
        raise InputError(f"{what} is in use by another command. Wait for that to end.") from error
    try:
        yield
    finally:
        lock.release()
