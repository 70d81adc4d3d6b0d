"""Small records on disk, and the locks that keep two commands from sharing them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from stage_server.errors import InputError, first_fault
from stage_server.files import replacing
from stage_server.limits import LOG_BYTES
from stage_server.text import decode, read_bytes

M = TypeVar("M", bound=BaseModel)


def save(path: Path, record: BaseModel) -> None:
    with replacing(path) as scratch:
        scratch.write_text(f"{record.model_dump_json(indent=2)}\n", "utf-8")


def load(path: Path, kind: type[M]) -> M:
    try:
        return kind.model_validate_json(decode(read_bytes(path, LOG_BYTES), path))
    except ValidationError as error:
        raise InputError(f"{path}: {first_fault(error)}. Mend the file.") from error


@contextmanager
def exclusively(path: Path, what: str) -> Iterator[None]:
    """The lock goes with the process, however that ends."""
    lock = FileLock(path.with_name(f".{path.name}.lock"), blocking=False)
    try:
        lock.acquire()
    except Timeout as error:
        raise InputError(f"{what} is in use by another command. Wait for that to end.") from error
    try:
        yield
    finally:
        lock.release()
