"""Write a cut's file without losing the cut that was there, which is kept in `earlier-cuts/` beside it."""

import os
import re
import unicodedata
from collections.abc import Collection
from pathlib import Path

from filelock import FileLock

from stage_server.errors import ConflictError, InputError, TheaterError
from stage_server.files import digest_of, replacing, write_file
from stage_server.limits import LOG_BYTES
from stage_server.log.finding import id_of
from stage_server.log.reader import read_log
from stage_server.log.take import Take
from stage_server.play.art import copy_pictures
from stage_server.text import one_line
from stage_server.text_files import read_bytes, size_past_limit

EARLIER_CUTS = "earlier-cuts"
_LIKE_A_SLASH, _LIKE_A_DOT = "\N{DIVISION SLASH}", "\N{ONE DOT LEADER}"
_NAME_BYTES = 180
"""The longest name for a cut. A file's name may have 255 bytes, and suffixes need some."""


class CutFile:
    """The file that a cut is saved as, and the earlier cuts that it has held."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._folder = path.parent / EARLIER_CUTS

    def digest(self) -> str | None:
        """The `cut_digest` of the cut in the file. None if the file does not hold a cut."""
        return cut_digest(cut) if (cut := self._read()) else None

    def find_save(self, digest: str) -> Path | None:
        """Find the save that has this digest: the file itself, or one of the earlier cuts."""
        saves = [self.path, *reversed(self.earlier().values())]
        return next((path for path in saves if CutFile(path).digest() == digest), None)

    def earlier(self) -> dict[int, Path]:
        """The cuts that were replaced, by their numbers, oldest first: `earlier-cuts/film.1.jsonl` and so on."""
        pattern = re.compile(rf"{re.escape(self.path.stem)}\.([0-9]{{1,9}}){re.escape(self.path.suffix)}")
        found = ((pattern.fullmatch(path.name), path) for path in self._folder.glob("*"))
        return dict(sorted((int(match[1]), path) for match, path in found if match and path.is_file()))

    def write(self, cut: Take, replaceable: Collection[str] | None = None) -> Path | None:
        """Write a cut into the file, with its pictures beside it. Returns where the cut that it replaced is kept.

        `replaceable` has the digests of the cuts that may be replaced, and None allows any. For another cut, this
        raises ConflictError, and for a file that is not a cut, InputError. Nothing is kept, and None is returned, if
        the file was absent or empty, or held this same cut.
        """
        data = log_bytes(cut)
        if len(data) > LOG_BYTES:
            raise InputError(f"This cut would be {size_past_limit(len(data), LOG_BYTES)}.")
        if not self._would_lose(data, replaceable):
            self._replace(data, cut)
            return None
        try:
            self._folder.mkdir(exist_ok=True)
            with FileLock(self._folder / ".lock"):
                # Another command may have saved here while this one waited for the lock.
                old = self._would_lose(data, replaceable)
                kept = self._keep(old) if old else None
                self._replace(data, cut)
        except OSError as error:
            raise TheaterError(
                f"{self.path} is left as it was, since it cannot be kept in {self._folder}: {error.strerror}."
            ) from error
        return kept

    def _read(self) -> Take | None:
        """Read the cut that the file holds. None if there is no file, or it is a take or anything else."""
        try:
            take = read_log(self.path)
        except InputError:
            return None
        return None if take.opening.cut_from is None else take

    def _would_lose(self, data: bytes, replaceable: Collection[str] | None) -> Take | None:
        """Return the cut that would be lost if `data` were written, if any. Raises as `write` does."""
        if not self.path.exists() or (self.path.is_file() and not self.path.stat().st_size):
            return None
        if not (old := self._read()):
            raise InputError(f"{self.path}: this exists and is not a cut, so it is left alone. Name another file.")
        if read_bytes(self.path, LOG_BYTES) == data:
            return None
        if replaceable is not None and (present := cut_digest(old)) not in replaceable:
            raise ConflictError(f"There is already a cut named “{self.path.stem}”.", present)
        return old

    def _keep(self, old: Take) -> Path:
        """Copy the file, with its date and its pictures, among the earlier cuts, unless one of them is the same."""
        data, earlier = read_bytes(self.path, LOG_BYTES), self.earlier()
        copy_pictures(old.play.pictures(), self.path.parent, self._folder)
        for path in earlier.values():
            if path.stat().st_size == len(data) and path.read_bytes() == data:
                return path
        kept = self._folder / f"{self.path.stem}.{max(earlier, default=0) + 1}{self.path.suffix}"
        saved = self.path.stat()
        write_file(kept, data)
        os.utime(kept, ns=(saved.st_atime_ns, saved.st_mtime_ns))
        return kept

    def _replace(self, data: bytes, cut: Take) -> None:
        """Write `data` as the file, whole or not at all, and copy the cut's pictures beside it."""
        with replacing(self.path) as scratch:
            scratch.write_bytes(data)
            copy_pictures(cut.play.pictures(), cut.path.parent, self.path.parent)


def saved_as(path: Path) -> str:
    """The id under which a log was saved. For an earlier cut, that is the id of the file that it was kept from."""
    if path.parent.name == EARLIER_CUTS:
        path = path.with_stem(re.sub(r"(?<=.)\.[0-9]+$", "", path.stem))
    return id_of(path)


def looks_like_a_cut(path: Path) -> bool:
    """Whether a log begins as a cut does, which is quicker to tell than reading it. False if it cannot be opened."""
    try:
        with path.open("rb") as log:
            return b'"cut_from"' in log.readline(LOG_BYTES)
    except OSError:
        return False


def file_stem(typed: str) -> str:
    """Turn whatever a person has typed as a cut's name into a file's name, less its suffix, that looks the same."""
    name = re.sub(r"(?i)\.(jsonl|mp4)$", "", one_line(unicodedata.normalize("NFC", typed))).replace("/", _LIKE_A_SLASH)
    name = re.sub(r"^\.+", lambda dots: _LIKE_A_DOT * len(dots[0]), name)  # or the file would be hidden
    return name.encode()[:_NAME_BYTES].decode(errors="ignore").strip() or "film"


def log_bytes(cut: Take) -> bytes:
    """The content of a cut's file: one line of JSON for each event."""
    return "".join(f"{event.line()}\n" for event in cut.events).encode()


def cut_digest(cut: Take) -> str:
    """A hash of a cut's events, which tells one save from another."""
    return digest_of(log_bytes(cut))
