"""Read files from a stranger's zip archive, in memory and within limits."""

import io
import struct
import zipfile
import zlib
from pathlib import Path

from stage_server.errors import InputError
from stage_server.limits import MARKUP_BYTES, ZIP_FILES
from stage_server.text_files import size_past_limit

_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, ValueError, OverflowError, NotImplementedError)
_ENTRY_MARK = b"PK\x01\x02"


class Archive:
    """A zip archive, such as a Word file. It raises InputError if it is damaged, locked or past a limit."""

    def __init__(self, data: bytes, path: Path) -> None:
        self.path = path
        self._unpacked = 0
        if data.count(_ENTRY_MARK) > ZIP_FILES:
            raise InputError(f"{path}: this holds more than {ZIP_FILES:,} files, which is the limit.")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise self._damaged() from error
        self.names = [name for name in self._zip.namelist() if not name.startswith("__MACOSX/")]

    def read(self, name: str) -> bytes:
        """Unpack one of the files. All that is unpacked counts towards one limit."""
        entry = self._zip.getinfo(name)
        self._unpacked += entry.file_size
        if self._unpacked > MARKUP_BYTES:
            raise InputError(f"{self.path}: unpacked, this is {size_past_limit(self._unpacked, MARKUP_BYTES)}.")
        if entry.flag_bits & 1:
            raise InputError(f"{self.path}: this is locked with a password. Unpack it, or save it without one.")
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others unpack with no bound
            raise InputError(f"{self.path}: this is packed in an unusual way. Unpack it, or save it again.")
        try:
            with self._zip.open(entry) as file:
                return file.read(entry.file_size)  # with no size, an entry that lies would be unpacked whole
        except _DAMAGE as error:
            raise self._damaged() from error

    def _damaged(self) -> InputError:
        return InputError(f"{self.path}: this Word or zip file is damaged or cut short. Save or download it again.")
