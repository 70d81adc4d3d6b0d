"""A company in one zip file: souls, memory and skills as Markdown, and nothing else. Archives come from strangers."""

import io
import stat
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from stage_server.errors import InputError
from stage_server.files import replacing
from stage_server.limits import ARCHIVE_BYTES, ARCHIVE_FILES, MB, TEXT_FILE_BYTES
from stage_server.text import decode, read_bytes
from stage_server.training.company import FORMAT, KEPT, Charter, Company

_MARK = b"hermes-puppet-theater company "
_LITTER = {"__MACOSX", ".DS_Store", "Thumbs.db"}
_LONGEST_NAME = 200


def export_company(company: Company, path: Path) -> int:
    """Gives the number of files. The same company makes the same bytes."""
    files = company.files()
    if not files:
        raise InputError(f"{company.name} has not played yet, so there is nothing to export.")
    with replacing(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        archive.comment = _MARK + str(FORMAT).encode()
        for name, text in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return len(files)


def import_company(path: Path, company: Company) -> int:
    """One entry that does not belong refuses the whole archive, before anything is written."""
    try:
        with zipfile.ZipFile(io.BytesIO(read_bytes(path, ARCHIVE_BYTES))) as archive:
            version = archive.comment.removeprefix(_MARK)
            if archive.comment.startswith(_MARK) and version.isdigit() and int(version[:9]) > FORMAT:
                raise InputError(f"{path}: this is from a later release. Upgrade the theater.")
            files = _read(archive, path)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError) as error:
        raise InputError(f"{path}: this is not a zip file that can be read ({error}).") from error
    company.found(Charter(own_souls=True), files, "imported")
    return len(files)


def _read(archive: zipfile.ZipFile, path: Path) -> dict[str, str]:
    entries = [each for each in archive.infolist() if not (each.is_dir() or _LITTER & set(each.filename.split("/")))]
    if not entries:
        raise InputError(f"{path}: there is no company in this archive.")
    if len(entries) > ARCHIVE_FILES or sum(entry.file_size for entry in entries) > ARCHIVE_BYTES:
        raise InputError(f"{path}: a company may have {ARCHIVE_FILES:,} files and {ARCHIVE_BYTES // MB} MB.")
    wrapper, files = _wrapper([entry.filename for entry in entries]), {}
    for entry in entries:
        name = entry.filename.removeprefix(wrapper)
        if fault := _fault(entry, name):
            raise InputError(f"{path}: {entry.filename[:120]!r} {fault}. Nothing was imported.")
        with archive.open(entry) as file:
            files[name] = decode(file.read(TEXT_FILE_BYTES), path / name)
    taken = {name.casefold() for name in files}
    if len(taken) < len(entries) or any(str(above) in taken for name in taken for above in PurePosixPath(name).parents):
        raise InputError(f"{path}: two of its entries have the same name. Nothing was imported.")
    return files


def _wrapper(names: list[str]) -> str:
    """Someone who unpacks an archive, edits it and zips it again often zips the folder round it."""
    top = f"{names[0].partition('/')[0]}/"
    wrapped = top[0].isalnum() and all(name.startswith(top) for name in names) and not KEPT.fullmatch(names[0])
    return top if wrapped else ""


def _fault(entry: zipfile.ZipInfo, name: str) -> str | None:
    if stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG):
        return "is a link or a device"
    if len(name.encode(errors="replace")) > _LONGEST_NAME or not KEPT.fullmatch(name):
        return "is not ROLE/SOUL.md, ROLE/memories/MEMORY.md or Markdown under ROLE/skills/"
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the others unpack without a limit
        return "is compressed in an unusual way"
    return f"is over {TEXT_FILE_BYTES // MB} MB" if entry.file_size > TEXT_FILE_BYTES else None
