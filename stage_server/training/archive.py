"""Export a company to a zip file, and import one from it.

An archive holds souls, memory and skills as Markdown, and nothing else. It may come from a stranger, so each entry is
checked.
"""

import io
import stat
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from stage_server.errors import InputError
from stage_server.files import FileKind, replacing
from stage_server.limits import ARCHIVE_BYTES, ARCHIVE_FILES, MB, TEXT_FILE_BYTES
from stage_server.play.faults import Faults
from stage_server.play.front_matter import read_front_matter
from stage_server.play.skills import SKILL
from stage_server.text_files import decode, read_bytes
from stage_server.training.company import COMPANY_FILE, FORMAT, Charter, Company

_COMMENT_PREFIX = b"hermes-puppet-theater company "
"""How an archive's zip comment begins. The number of its format follows."""
_SYSTEM_FILES = {"__MACOSX", ".DS_Store", "Thumbs.db"}
"""What macOS and Windows add to a folder that is zipped. An import ignores them."""
_LONGEST_NAME_BYTES = 200


def export_company(company: Company, path: Path) -> int:
    """Write a company to a zip file, and return the number of files in it. Equal companies give equal bytes.

    An earlier export is replaced. For any other file at `path`, this raises InputError.
    """
    files = company.files()
    if not files:
        raise InputError(f"{company.name} has not played yet, so there is nothing to export.")
    with (
        replacing(path, FileKind("an exported company", _is_archive)) as scratch,
        zipfile.ZipFile(scratch, "w") as archive,
    ):
        archive.comment = _COMMENT_PREFIX + str(FORMAT).encode()
        for name, text in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return len(files)


def _is_archive(file: BinaryIO) -> bool:
    """Whether a file is a zip that `export_company` wrote, going by its comment."""
    try:
        with zipfile.ZipFile(file) as archive:
            return archive.comment.startswith(_COMMENT_PREFIX)
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return False


def import_company(path: Path, company: Company) -> int:
    """Create `company` on disk from the zip file at `path`, and return how many files were imported.

    If any entry is not an acceptable soul, memory or skill, this raises InputError before anything is written.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(read_bytes(path, ARCHIVE_BYTES))) as archive:
            version = archive.comment.removeprefix(_COMMENT_PREFIX)
            if archive.comment.startswith(_COMMENT_PREFIX) and version.isdigit() and int(version[:9]) > FORMAT:
                raise InputError(f"{path}: this is from a later release. Upgrade the theater.")
            files = _read_files(archive, path)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError) as error:
        raise InputError(f"{path}: this is not a zip file that can be read ({error}).") from error
    company.create(Charter(own_souls=True), files, "imported")
    return len(files)


def _read_files(archive: zipfile.ZipFile, path: Path) -> dict[str, str]:
    """Read an archive's files, and return each one's text by its path under the company's `homes/` folder.

    Raises InputError if there are none, too many or too much, if two names clash, or if `_fault_in` refuses an entry.
    """
    entries = [entry for entry in archive.infolist() if not _is_ignored(entry)]
    if not entries:
        raise InputError(f"{path}: there is no company in this archive.")
    if len(entries) > ARCHIVE_FILES or sum(entry.file_size for entry in entries) > ARCHIVE_BYTES:
        raise InputError(f"{path}: a company may have {ARCHIVE_FILES:,} files and {ARCHIVE_BYTES // MB} MB.")
    outer_folder = _outer_folder([entry.filename for entry in entries])
    files = {}
    for entry in entries:
        name = entry.filename.removeprefix(outer_folder)
        if fault := _fault_in(entry, name):
            raise InputError(f"{path}: {entry.filename[:120]!r} {fault}. Nothing was imported.")
        with archive.open(entry) as file:
            files[name] = decode(file.read(TEXT_FILE_BYTES), path / name)
        if PurePosixPath(name).name == SKILL:
            read_front_matter(files[name], path / name, Faults())  # raises if it is past a limit
    caseless_names = {name.casefold() for name in files}
    folders = (str(folder) for name in caseless_names for folder in PurePosixPath(name).parents)
    if len(caseless_names) < len(entries) or any(folder in caseless_names for folder in folders):
        raise InputError(f"{path}: two of its entries have the same name. Nothing was imported.")
    return files


def _is_ignored(entry: zipfile.ZipInfo) -> bool:
    """Whether an import skips this zip entry, as a folder or as clutter that macOS or Windows added."""
    return entry.is_dir() or not _SYSTEM_FILES.isdisjoint(entry.filename.split("/"))


def _outer_folder(names: list[str]) -> str:
    """The extra folder that holds every entry, with its slash, or an empty string if there is none.

    Someone who unpacks an archive, edits it and zips it again often zips the folder round it.
    """
    top = f"{names[0].partition('/')[0]}/"
    holds_everything = top[0].isalnum() and all(name.startswith(top) for name in names)
    return top if holds_everything and not COMPANY_FILE.fullmatch(names[0]) else ""


def _fault_in(entry: zipfile.ZipInfo, name: str) -> str | None:
    """Why an entry cannot be imported, as words to follow its name. None if it can be."""
    if stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG):
        return "is a link or a device"
    if len(name.encode(errors="replace")) > _LONGEST_NAME_BYTES or not COMPANY_FILE.fullmatch(name):
        return "is not ROLE/SOUL.md, ROLE/memories/MEMORY.md or Markdown under ROLE/skills/"
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the others unpack without a limit
        return "is compressed in an unusual way"
    if entry.file_size > TEXT_FILE_BYTES:
        return f"is over {TEXT_FILE_BYTES // MB} MB"
    return None
