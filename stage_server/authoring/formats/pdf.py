"""Read a script from a PDF, by where its words stand on the page and how they are set."""

import json
import subprocess
import sys
from pathlib import Path

import regex

from stage_server.authoring.document import Document
from stage_server.authoring.formats.pdf_front import mark_front_matter
from stage_server.authoring.formats.pdf_lines import Line, Page, Word, body_of, mark_spacing
from stage_server.authoring.formats.pdf_margins import mark_page_matter
from stage_server.authoring.formats.pdf_paragraphs import plain_paragraphs, typed_paragraphs
from stage_server.authoring.formats.pdf_screenplay import as_screenplay_lines
from stage_server.authoring.formats.pdf_stage_play import as_stage_play_lines
from stage_server.errors import InputError
from stage_server.limits import MB, PDF_MEMORY_BYTES, PDF_PAGES, PDF_SECONDS, TEXT_FILE_BYTES
from stage_server.messages import NO_HINT, Hint, Message

_EXTRACTOR = "stage_server.authoring.formats.pdf_extraction"
_EXPORT_AGAIN = "Export it again from the program that it was written in, or import that program's own file."
_RECOGNISE = "Have its text recognised (OCR), or import the file that it was made from."
_OCR_HINT = Hint("`ocrmypdf --force-ocr` does OCR.")
_FAULTS = {
    "locked": "this PDF is locked. Open it with its password, save or print a copy that has none, and import that.",
    "damaged": f"this PDF is damaged or incomplete, and cannot be opened. {_EXPORT_AGAIN}",
    "pages": f"this PDF has more than {PDF_PAGES:,} pages, which is the limit. Save only the play's pages as a PDF.",
    "text": f"this PDF has more than {TEXT_FILE_BYTES:,} characters, which is the limit. Save only the play's pages.",
    "time": f"this PDF takes more than {PDF_SECONDS} seconds to read, which is the limit. {_EXPORT_AGAIN}",
    "crash": f"this PDF is damaged, or needs more than {PDF_MEMORY_BYTES // MB:,} MB of memory. {_EXPORT_AGAIN}",
    "scanned": f"this PDF is scanned: its pages are pictures, with no text to read. {_RECOGNISE}",
    "empty": f"this PDF has no text in it. {_EXPORT_AGAIN}",
    "codes": f"this PDF's text is unreadable: its fonts give glyph codes in place of letters. {_RECOGNISE}",
}
_READABLE_WORD = regex.compile(
    r"\p{P}*(?:(?:\p{Lu}?[\p{Ll}\p{M}]+|[\p{Lu}\p{M}]+|\d+)(?:\p{P}+|$))+|.*\p{Lo}.*|[-.*_\u2013\u2014…«»!?:;]+"
)


def read_pdf(data: bytes, path: Path) -> Document:
    """Read a PDF's paragraphs. Raises InputError if it is locked, damaged, scanned, unreadable or past a limit."""
    pages = _extract(data, path)
    lines = mark_page_matter(pages)
    body = body_of(lines)
    warnings = _check_text(pages, body, path)
    mark_spacing(body)
    typed = as_screenplay_lines(lines) or as_stage_play_lines(lines)
    if typed:
        return Document("PDF", mark_front_matter(typed) + typed_paragraphs(typed), warnings=warnings)
    return Document("PDF", plain_paragraphs(lines), warnings=warnings)


def _refusal(path: Path, fault: str) -> InputError:
    return InputError(f"{path}: {_FAULTS[fault]}", hint=_OCR_HINT if fault in ("scanned", "codes") else NO_HINT)


def _extract(data: bytes, path: Path) -> list[Page]:
    """Get a PDF's pages from a process whose time and memory are limited."""
    command = [sys.executable, "-P", "-m", _EXTRACTOR]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=PDF_SECONDS, check=True)
    except subprocess.TimeoutExpired:
        raise _refusal(path, "time") from None
    except subprocess.CalledProcessError as error:
        if b"ModuleNotFoundError" in error.stderr:
            raise InputError(f"{path}: reading a PDF needs pypdfium2. Install the theater again to get it.") from None
        raise _refusal(path, "crash") from None
    answer = json.loads(done.stdout)
    if "fault" in answer:
        raise _refusal(path, answer["fault"])
    for page in answer["pages"]:
        page["lines"] = [Line(**line | {"words": [Word(*word) for word in line["words"]]}) for line in page["lines"]]
    return [Page(**page) for page in answer["pages"]]


def _check_text(pages: list[Page], body: list[Line], path: Path) -> list[Message]:
    """Warn of pages that are scanned or unreadable. Raises InputError if most are.

    The lines of an unreadable page are left out, and taken out of `body`.
    """
    words: dict[int, list[str]] = {number: [] for number in range(1, len(pages) + 1)}
    for line in body:
        words[line.page] += [word.text for word in line.words]
    scanned = [number for number, page in enumerate(pages, 1) if page.is_picture and len(words[number]) < 8]
    unreadable = {number for number in words if _is_unreadable(words[number])}
    if scanned and not any(len(found) >= 8 for found in words.values()):
        raise _refusal(path, "scanned")
    if not body:
        raise _refusal(path, "empty")
    if sum(len(words[number]) for number in unreadable) > sum(map(len, words.values())) / 2:
        raise _refusal(path, "codes")
    for line in body:
        if line.page in unreadable:
            line.leave_out("unreadable glyph codes")
    body[:] = body_of(body)
    holed = sorted({line.page for line in body if "\ufffd" in line.text})
    faults = {
        "are scanned or are pictures, and any words in them are missing from the play": scanned,
        "have glyph codes in place of letters, and are left out": sorted(unreadable),
        "have characters that could not be read, which are shown as \ufffd": holed,
    }
    return [
        Message(f"{path}: some pages of this PDF ({_ranges(numbers)}) {fault}. {_RECOGNISE}", hint=_OCR_HINT)
        for fault, numbers in faults.items()
        if numbers
    ]


def _is_unreadable(words: list[str]) -> bool:
    """Whether most of a page's characters are in words that no language has."""
    odd = sum(len(word) for word in words if not _READABLE_WORD.fullmatch(word[:40]))
    total = sum(map(len, words))
    return total > 20 and odd > 0.6 * total


def _ranges(numbers: list[int]) -> str:
    """Write rising numbers briefly, as in "2, 5-9"."""
    given = set(numbers)
    runs = zip((n for n in numbers if n - 1 not in given), (n for n in numbers if n + 1 not in given), strict=True)
    return ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in runs)
