"""Take the words and their places out of a PDF, with PDFium.

This is a program of its own, so that a file which hangs or crashes the library, or swells without end, costs only this
process. It reads the PDF from standard input, and writes JSON: the `pages`, or else the `fault` that stopped it.
"""

import ctypes
import json
import math
import re
import sys
import unicodedata
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from stage_server.authoring.formats.pdf_lines import Line, Page, Word
from stage_server.limits import PDF_MEMORY_BYTES, PDF_PAGES, PDF_SECONDS, TEXT_FILE_BYTES
from stage_server.posix import limit_this_process

_ITALIC_FONT = re.compile(r"(?i:ital|obli|slant|kursiv)|-(?:Bold)?It\b|^(?:CM|SF|EC)(?:BX|SS)?(?:TI|SL|SI|BI|IT)\d")
_ITALIC_FLAG = 64
_ACCENTS = dict(zip("´`¨ˆ˜¸ˇ˘˚˙˝", "\u0301\u0300\u0308\u0302\u0303\u0327\u030c\u0306\u030a\u0307\u030b", strict=True))
"""The combining form of each accent that TeX prints as a character of its own, over a letter."""
_LEFT_TO_RIGHT = re.compile(r"[A-Za-z0-9]+")
_BACKWARD_BRACKET = re.compile(r"^[)\]]\w|\w[.!?]*[(\[]\W*$")
_MIRRORED = str.maketrans("()[]", ")(][")
_UNKNOWN = "\ufffd"
_TEX_SIGNS = {16: "“", 17: "”", 19: "«", 20: "»", 21: "–", 22: "—", 27: "ff", 28: "fi", 29: "fl", 30: "ffi", 31: "ffl"}
"""What TeX's bitmap fonts, which do not name their characters, have in place of control characters."""


class _Style(NamedTuple):
    font: str
    size: float
    is_italic: bool
    angle: int
    is_faint: bool


class _Glyph(NamedTuple):
    text: str
    x: float
    y: float
    width: float
    style: _Style
    follows_space: bool
    owner: bytes
    """Identifies the piece of text that it was drawn in."""


def extract(data: bytes) -> dict[str, object]:
    """Read a PDF's pages, or name the fault that prevents it: "locked", "damaged", "pages" or "text"."""
    try:
        document = pypdfium2.PdfDocument(data)
        if len(document) > PDF_PAGES:
            return {"fault": "pages"}
        pages, characters = [], 0
        for number, page in enumerate(document, 1):
            text = page.get_textpage()
            characters += text.count_chars()
            if characters > TEXT_FILE_BYTES:
                return {"fault": "text"}
            pages.append(_read_page(number, page, _glyphs(text)))
            page.close()
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        return {"fault": "locked" if is_locked else "damaged"}
    return {"pages": pages}


def _glyphs(text: pypdfium2.PdfTextPage) -> list[_Glyph]:
    """List a page's characters other than spaces, in the file's order. `y` grows down the page."""
    handle, glyphs, follows_space = text.raw, list[_Glyph](), False
    x, y, box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
    styles: dict[bytes, _Style] = {}
    for index in range(text.count_chars()):
        letter = _character(handle, index)
        if letter.isspace():
            follows_space = letter not in "\r\n"
            continue
        owner = bytes(raw.FPDFText_GetTextObject(handle, index))
        if owner not in styles:
            styles[owner] = _style(handle, index)
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        style = styles[owner]
        width = {90: box.top - y.value, 180: x.value - box.left, 270: y.value - box.bottom}.get(
            style.angle, box.right - x.value
        )
        if math.isfinite(x.value + y.value + width + style.size):
            glyphs.append(_Glyph(letter, x.value, -y.value, abs(width), style, follows_space, owner))
        follows_space = False
    return glyphs


def _character(handle: object, index: int) -> str:
    code = raw.FPDFText_GetUnicode(handle, index)
    if code in (2, 0xAD, 0xFFFE):  # a hyphen at the end of a line
        return "-"
    if code > sys.maxunicode or (code != 32 and raw.FPDFText_HasUnicodeMapError(handle, index) == 1 and code < 32):
        return _TEX_SIGNS.get(code, _UNKNOWN)
    letter = chr(code)
    if 0xFB00 <= code <= 0xFDFF or 0xFE70 <= code <= 0xFEFC or 0x2F00 <= code <= 0x2FDF:  # ligatures and radicals
        return unicodedata.normalize("NFKC", letter)
    return _UNKNOWN if unicodedata.category(letter) in ("Cc", "Co", "Cn") and not letter.isspace() else letter


def _style(handle: object, index: int) -> _Style:
    name, flags, matrix = ctypes.create_string_buffer(200), ctypes.c_int(), raw.FS_MATRIX()
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    raw.FPDFText_GetFontInfo(handle, index, name, len(name), flags)
    raw.FPDFText_GetMatrix(handle, index, matrix)
    has_colour = raw.FPDFText_GetFillColor(handle, index, red, green, blue, alpha)
    font = name.value.decode("latin-1").rpartition("+")[2]
    scale = math.hypot(matrix.c, matrix.d)
    is_sheared = abs(matrix.a * matrix.c + matrix.b * matrix.d) > 0.1 * scale * math.hypot(matrix.a, matrix.b)
    size = abs(raw.FPDFText_GetFontSize(handle, index)) * scale
    angle = math.degrees(math.atan2(matrix.b, matrix.a))
    return _Style(
        font,
        size if size > 2 else 10,  # a bitmap font does not give its size
        bool(is_sheared or flags.value & _ITALIC_FLAG or _ITALIC_FONT.search(font)),
        round(angle / 10) * 10 % 360 if math.isfinite(angle) else 0,
        bool(has_colour) and (alpha.value < 160 or min(red.value, green.value, blue.value) > 150),
    )


def _read_page(number: int, source: pypdfium2.PdfPage, glyphs: list[_Glyph]) -> Page:
    """Gather a page's characters into lines. Those that are slanting, or large and faint, are a watermark."""
    styles = Counter(glyph.style for glyph in glyphs)
    angles = Counter(style.angle for style in styles.elements() if style.angle % 90 == 0)
    angle = max(angles, key=lambda each: angles[each], default=0)
    marks = {style for style in styles if style.angle != angle or (style.is_faint and style.size > 24)}
    upright = [glyph for glyph in glyphs if glyph.style not in marks]
    width, height = source.get_size()
    if (angle + source.get_rotation()) % 180:
        width, height = height, width
    if angle == 0 and _runs_down(upright):
        sizes = {glyph.style.size for glyph in upright if not glyph.text.isascii()}
        marks |= {style for style in styles if style.size not in sizes}  # a head or a foot that runs across
        upright = _in_columns([glyph for glyph in upright if glyph.style not in marks])
        angle, width, height = 270, height, width
    for _ in range(angle // 90):
        upright = [glyph._replace(x=-glyph.y, y=glyph.x) for glyph in upright]
    is_mirrored = sum(map(_is_right_to_left, upright)) > len(upright) / 2
    if is_mirrored:
        upright = [glyph._replace(x=-glyph.x - glyph.width, follows_space=False) for glyph in upright]
    shift_x = width if angle in (180, 270) or is_mirrored else 0
    shift_y = height if angle in (0, 270) else 0
    page = Page(width, height, is_picture=len(upright) < 200 and _is_picture(source))
    for row in _rows(upright):
        size = Counter(glyph.style.size for glyph in row).most_common(1)[0][0]
        runs_left = is_mirrored and any(map(_is_right_to_left, row))
        if is_mirrored and not runs_left:  # a line in another alphabet
            row = [glyph._replace(x=-glyph.x - glyph.width - width) for glyph in row]
        words = _words(sorted(row, key=lambda glyph: glyph.x), shift_x, shift_y, runs_left)
        page.lines.append(Line(number, row[len(row) // 2].y + shift_y, size, words))
    if marks:
        mark = "".join(" " * glyph.follows_space + glyph.text for glyph in glyphs if glyph.style in marks)
        page.lines.append(
            Line(number, height, 1, [Word(_mended(mark).strip(), 0, 0, "", False, height, 1)]).leave_out("watermark")
        )
    return page


def _is_right_to_left(glyph: _Glyph) -> bool:
    return unicodedata.bidirectional(glyph.text[0]) in ("R", "AL")


def _runs_down(glyphs: list[_Glyph]) -> bool:
    """Whether upright characters follow each other down the page, as Japanese ones may."""
    down = sum(abs(one.x - other.x) < 1 < other.y - one.y for one, other in pairwise(glyphs) if one.text > "\u3000")
    return down > len(glyphs) / 2


def _in_columns(glyphs: list[_Glyph]) -> list[_Glyph]:
    """Set each character squarely under the one before it. Punctuation is printed in a corner of its square."""
    placed: list[_Glyph] = []
    for glyph in glyphs:
        size = glyph.style.size
        above = placed[-1] if placed else None
        if above and abs(glyph.x - above.x) < 0.9 * size and abs(glyph.y - above.y) < 1.8 * size:
            glyph = glyph._replace(x=above.x, y=above.y + size)
        placed.append(glyph._replace(width=size, follows_space=False))
    return placed


def _is_picture(page: pypdfium2.PdfPage) -> bool:
    """Whether pictures cover much of a page, or it has so many shapes that they are probably letters."""
    covered = shapes = 0.0
    for each in page.get_objects(max_depth=1):
        if each.type in (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM):
            left, bottom, right, top = each.get_bounds()
            covered += (right - left) * (top - bottom)
        shapes += each.type == raw.FPDF_PAGEOBJ_PATH
    return bool(covered > 0.4 * page.get_width() * page.get_height() or shapes > 200)


def _rows(glyphs: list[_Glyph]) -> list[list[_Glyph]]:
    rows: list[list[_Glyph]] = []
    for glyph in sorted(glyphs, key=lambda each: round(each.y, 1)):
        if rows and glyph.y - rows[-1][0].y < 0.45 * min(glyph.style.size, 14):
            rows[-1].append(glyph)
        else:
            rows.append([glyph])
    return rows


def _words(row: list[_Glyph], shift_x: float, shift_y: float, is_mirrored: bool) -> list[Word]:
    """Split a row of characters, which is in reading order, at its spaces."""
    groups = [[row[0]]]
    for glyph in row[1:]:
        last = groups[-1][-1]
        overlaps = glyph.x < last.x + last.width / 2
        gap = (glyph.x - last.x - last.width) / glyph.style.size
        if overlaps and glyph.text == last.text and glyph.owner != last.owner:  # printed twice, to look bold
            continue
        if overlaps and last.text in _ACCENTS:
            groups[-1][-1] = glyph._replace(text=glyph.text.replace("ı", "i") + _ACCENTS[last.text])
        elif overlaps and glyph.text in _ACCENTS:
            groups[-1][-1] = last._replace(text=last.text.replace("ı", "i") + _ACCENTS[glyph.text])
        elif glyph.follows_space or gap > (0.45 if glyph.text > "\u3000" else 0.18):
            groups.append([glyph])
        else:
            groups[-1].append(glyph)
    words = []
    for group in groups:
        text = _mended("".join(glyph.text for glyph in group))
        if is_mirrored:
            text = _LEFT_TO_RIGHT.sub(lambda run: run[0][::-1], text)
            text = text.translate(_MIRRORED) if _BACKWARD_BRACKET.search(text) else text
        style = next((glyph for glyph in group if glyph.text.isalnum()), group[0]).style
        left, right = group[0].x + shift_x, group[-1].x + group[-1].width + shift_x
        words.append(Word(text, left, right, style.font, style.is_italic, group[0].y + shift_y, style.size))
    return words


def _mended(text: str) -> str:
    """Join surrogate pairs, and accents to their letters."""
    return unicodedata.normalize("NFC", text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


if __name__ == "__main__":
    limit_this_process(PDF_MEMORY_BYTES, PDF_SECONDS + 1)
    sys.stdout.write(json.dumps(extract(sys.stdin.buffer.read()), default=vars))
