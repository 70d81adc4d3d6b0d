"""Keep finished exports in `exports/` beside the takes, each with a record in `exports/.records/` of what it is."""

import os
import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock
from pydantic import Field

from stage_server.app.studio.exports.request import SUFFIXES, ExportKind
from stage_server.errors import InputError
from stage_server.files import write_file
from stage_server.play.model import Frozen
from stage_server.scratch import sweep
from stage_server.text import numbered
from stage_server.text_files import read_text


class ExportRecord(Frozen):
    """What is stored about one finished export."""

    id: str = Field(default_factory=lambda: secrets.token_urlsafe(18), pattern=r"^[A-Za-z0-9_-]{16,64}$")
    """It cannot be guessed, so whoever has it may download this one file with no token."""
    take: str
    title: str
    kind: ExportKind
    seconds: float
    size: tuple[int, int] | None
    warnings: list[str] = []


class ExportShelf:
    """The finished exports of the takes in one folder. It blocks, so call it off the event loop."""

    def __init__(self, logs: Path) -> None:
        self.folder = logs / "exports"
        self._records = self.folder / ".records"

    def add(self, made: Path, record: ExportRecord) -> None:
        """Move in a file from the same disk. If its name is taken, it gets a number, as in `duo-film-2.mp4`."""
        self._records.mkdir(parents=True, exist_ok=True)
        with FileLock(self._records / ".lock"):  # another studio may have the same folder
            names = (stem + made.suffix for stem in numbered(made.stem))
            name = next(name for name in names if not os.path.lexists(self.folder / name))
            write_file(self._records / f"{name}.json", record.model_dump_json())
            made.rename(self.folder / name)

    def listing(self) -> list[dict[str, Any]]:
        """Each export's record, with its file's `name`, `bytes` and `made_at`, newest first."""
        sweep(self.folder)  # of what a studio that was killed had begun
        entries = []
        for file, record in self._exports():
            with suppress(FileNotFoundError):
                found = file.stat()
                entries.append(
                    record.model_dump() | {"name": file.name, "bytes": found.st_size, "made_at": found.st_mtime}
                )
        return sorted(entries, key=lambda entry: -entry["made_at"])

    def file(self, export_id: str) -> Path:
        """The file of the export with this id. Raises InputError if there is none."""
        for file, record in self._exports():
            if secrets.compare_digest(record.id.encode(), export_id.encode(errors="replace")):
                return file
        raise InputError("That export has been deleted or moved.")

    def delete(self, export_id: str) -> None:
        """Delete an export. One that has already gone is no error."""
        with suppress(InputError):
            file = self.file(export_id)
            file.unlink(missing_ok=True)
            (self._records / f"{file.name}.json").unlink(missing_ok=True)

    def _exports(self) -> Iterator[tuple[Path, ExportRecord]]:
        """Yield each file that has a sound record. A link is left out, since a stranger's could lead anywhere."""
        for path in self._records.glob("*.json"):
            file = self.folder / path.stem
            try:
                record = ExportRecord.model_validate_json(read_text(path))
            except (InputError, ValueError):
                continue
            if file.suffix == SUFFIXES[record.kind] and file.is_file() and not file.is_symlink():
                yield file, record
