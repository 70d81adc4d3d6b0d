"""Keep deleted takes in `deleted-takes/` beside the others, until the user puts them back or empties it.

Each has a folder there, which is laid out as the folder of takes is, with `deleted.json` added.
"""

import os
import re
import secrets
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from pydantic import AwareDatetime, BaseModel

from stage_server.app.library_marks import FORMAT, Marks
from stage_server.editing.cut_file import CutFile
from stage_server.errors import InputError
from stage_server.files import making_folder, write_file
from stage_server.limits import LOG_BYTES
from stage_server.play.model import Shown
from stage_server.text import numbered
from stage_server.text_files import read_bytes

_ENTRY = re.compile(r"[0-9]{8}-[0-9]{12}-[0-9a-f]{4}")
"""The name of a deleted take's folder. They sort by age. Anything else in the bin is the user's own."""
_RECORD = "deleted.json"


class Deleted(BaseModel):
    """The stored record of a deleted take."""

    format: int = FORMAT
    title: Shown = ""
    when: AwareDatetime | None = None
    bytes: int = 0
    marks: Marks = Marks()


class Bin:
    """The deleted takes of one folder. Whoever changes it must hold the library's lock."""

    def __init__(self, logs: Path) -> None:
        self._logs, self._folder = logs, logs / "deleted-takes"

    def logs(self) -> dict[str, Path]:
        """The deleted logs, by the names of their entries, the last deleted first."""
        if self._folder.is_symlink():
            return {}
        found = sorted(self._folder.glob("*/*.jsonl"), reverse=True)
        return {
            log.parent.name: log for log in found if _ENTRY.fullmatch(log.parent.name) and not log.parent.is_symlink()
        }

    def record(self, entry: str) -> Deleted:
        """What was recorded of a deleted take. If that is damaged it is blank, so that the take can still come back."""
        with suppress(InputError, ValueError):
            return Deleted.model_validate_json(read_bytes(self._folder / entry / _RECORD, LOG_BYTES))
        return Deleted()

    def add(self, log: Path, title: str, marks: Marks) -> str:
        """Move a log and all that belongs to it into the bin, and return its entry's name."""
        if self._folder.is_symlink():  # in a stranger's folder it could lead anywhere
            raise InputError(f"{self._folder} is a link, so nothing is put there. Move it away, and try again.")
        now = datetime.now(UTC)
        folder = self._folder / f"{now:%Y%m%d-%H%M%S%f}-{secrets.token_hex(2)}"
        moves = _moves(log, folder / log.name)
        size = sum(each.lstat().st_size for path in moves for each in (path, *path.rglob("*")) if not each.is_dir())
        record = Deleted(title=title, when=now, bytes=size, marks=marks)
        write_file(folder / _RECORD, record.model_dump_json(indent=1))
        _move_all(moves)
        return folder.name

    def put_back(self, entry: str) -> Path:
        """Move a deleted take back, and return its log. If its file's name has been taken, it gets one like it."""
        log = self.logs().get(entry)
        if log is None:
            raise InputError("That is no longer in the bin. It has been put back, or deleted for good.")
        choices = (_moves(log, self._logs / f"{stem}{log.suffix}") for stem in numbered(log.stem))
        moves = next(moves for moves in choices if not any(map(os.path.lexists, moves.values())))
        _move_all(moves)
        shutil.rmtree(log.parent, ignore_errors=True)
        return moves[log]

    def destroy(self, entries: list[str]) -> None:
        """Delete these entries for good. One that has gone already is no error."""
        for entry in self.logs().keys() & entries:
            shutil.rmtree(self._folder / entry)


def _moves(log: Path, target: Path) -> dict[Path, Path]:
    """Where a log's transcripts, homes and earlier cuts go, and lastly the log itself, if it is to become `target`.

    Pictures stay, since takes share them.
    """
    moves = {
        folder: target.parent / kind / target.stem
        for kind in ("transcripts", "homes")
        if log.stem.strip(".") and (folder := log.parent / kind / log.stem).is_dir()  # `..` would be every take
    }
    for number, earlier in CutFile(log).earlier().items():
        moves[earlier] = target.parent / earlier.parent.name / f"{target.stem}.{number}{target.suffix}"
    return moves | {log: target}


def _move_all(moves: dict[Path, Path]) -> None:
    """Move each file or folder. If one cannot be moved, the others are moved back."""
    done = []
    try:
        for source, target in moves.items():
            with making_folder(target.parent):
                shutil.move(source, target)
            done.append(source)
    except OSError:
        for source in done:
            shutil.move(moves[source], source)
        raise
