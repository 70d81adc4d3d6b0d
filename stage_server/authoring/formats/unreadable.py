"""Name a document whose format cannot be imported, and say what to save it as."""

import codecs
import re
from pathlib import Path

from stage_server.errors import InputError

_AS_WORD = "Save it as Word (.docx) or as plain text."
_OTHER_DOCUMENTS = {
    b"{\\rtf": f"rich text (.rtf), which cannot be read. {_AS_WORD}",
    b"\xd0\xcf\x11\xe0": "an old Word file (.doc), or a locked one. Save it as .docx, with no password.",
    b"\xffWPC": f"a WordPerfect file, which cannot be read. {_AS_WORD}",
    b"bplist00": "an Apple file such as Safari's web archive, which cannot be read. Save the page as Page Source.",
    b"\x1f\x8b": "a gzip archive. Unpack it first.",
    b"7z\xbc\xaf": "a 7-Zip archive. Unpack it first.",
    b"Rar!\x1a": "a RAR archive. Unpack it first.",
    b"SQLite format 3": "a database, such as a writing program's project. Export it as Fountain or Final Draft.",
    b"\x89PNG": "a picture. Its words must first be recognised (OCR) and saved as text.",
    b"\xff\xd8\xff": "a picture. Its words must first be recognised (OCR) and saved as text.",
}
"""What a file that cannot be read is, and what to do with it, by its first bytes."""
_AS_SCREENPLAY = "which cannot be read. Export it as Final Draft (.fdx) or Fountain."
_OTHER_ARCHIVES = {
    r"META-INF/container\.xml": "an EPUB book, which cannot be read. Convert it to Word (.docx) or plain text.",
    r"content\.xml": f"an OpenDocument file (.odt), which cannot be read. {_AS_WORD}",
    r"(.*/)?Index(/Document\.iwa|\.zip)|index\.xml": "a Pages file, which cannot be read. Export it as Word (.docx).",
    r"project\.rdf": "a Celtx project, which cannot be read. Export the script as plain text or PDF.",
    r"document\.xml": f"a Fade In file, {_AS_SCREENPLAY}",
    r".*\.scrivx": f"a Scrivener project, {_AS_SCREENPLAY}",
    r".*\.textbundle/.*": f"a Highland file, {_AS_SCREENPLAY}",
    r"xl/workbook\..*": "an Excel workbook, which cannot be read. Save it as tab-delimited text.",
    r"ppt/presentation\.xml": "a PowerPoint file, which cannot be read. Copy the script into a plain text file.",
}
"""The same for a zip archive, by a pattern for the name of a file in it."""
_OTHER_SUFFIXES = {
    ".fdr": f"an old Final Draft file, {_AS_SCREENPLAY}",
    ".mmsw": f"a Movie Magic Screenwriter file, {_AS_SCREENPLAY}",
    ".scw": f"a Movie Magic Screenwriter file, {_AS_SCREENPLAY}",
    ".wdz": f"a WriterDuet file, {_AS_SCREENPLAY}",
}
"""The same for a file whose content does not tell, by its suffix."""


def refuse_documents(data: bytes, path: Path) -> None:
    """Raise InputError for a document of a kind that cannot be read, saying which it is and what to save it as."""
    opening = data[:4096].removeprefix(codecs.BOM_UTF8).lstrip()
    for signature, what in _OTHER_DOCUMENTS.items():
        if opening.startswith(signature):
            raise InputError(f"{path}: this is {what}")
    if b"\0\0" in opening and path.suffix.lower() in _OTHER_SUFFIXES:
        raise InputError(f"{path}: this is {_OTHER_SUFFIXES[path.suffix.lower()]}")


def refuse_archives(names: list[str], path: Path) -> None:
    """Raise InputError if a zip archive that has files of these names is a document that cannot be read."""
    for pattern, what in _OTHER_ARCHIVES.items():
        if any(re.fullmatch(pattern, name) for name in names):
            raise InputError(f"{path}: this is {what}")
