"""Check, without drawing it, that a picture is one that a browser can draw in reasonable time and memory.

A small file can declare a billion pixels, or be an SVG whose parts each repeat the one before ten times.
"""

import base64
import binascii
import json
import re
from dataclasses import dataclass
from urllib.parse import unquote, unquote_to_bytes
from xml.parsers import expat

from stage_server.limits import MB, PICTURE_BYTES, PICTURE_PIXELS, PICTURE_SIDE, SVG_ELEMENTS, SVG_NESTING
from stage_server.play.raster_size import raster_size

SAVE_IT = "Save the picture as a PNG or a JPEG."
SHRINK_IT = "Save a copy at most 4,000 pixels on its longer side, which is more than the stage can show."
_FLATTEN_IT = "Simplify it, or save it as a PNG."
_MOST_SVGS_DEEP = 3
"""How many SVGs may be embedded one inside another."""
_LOCAL_URL = re.compile(r"""url\(\s*+["']?#([^\s"'()]++)""")
_DATA_URL_IN_STYLE = re.compile(r"""(?i)"\s*+(data:[^"]*+)|'\s*+(data:[^']*+)|\(\s*+(data:[^)]*+)""")
_UNMEASURED_RASTER = re.compile(rb"(?s)BM|....ftyp|\0\0[\1\2]\0|\xff\x0a|....JXL |\x89PNG|\xff\xd8|GIF8|RIFF")
"""The start of a picture that a browser may draw though `raster_size` cannot measure it, such as a BMP or an AVIF."""
_DRAWN_FOR_EACH_USER = ("mask", "pattern", "marker", "clipPath", "filter")
"""The elements whose content is drawn again for each element that names them in a `url(#id)`."""


class UnfitPicture(Exception):
    """Raised for a picture that must not be given to a browser. `line` is the line of an SVG that is at fault."""

    def __init__(self, problem: str, advice: str, line: int | None = None) -> None:
        super().__init__(f"{problem}. {advice}")
        self.problem, self.advice, self.line = problem, advice, line


class NotAPicture(UnfitPicture):
    """Raised for data that is damaged or is no picture at all, rather than past a limit."""


def check_picture(data: bytes) -> None:
    """Raise UnfitPicture unless the data is a PNG, JPEG, WebP, GIF or SVG that is within the limits."""
    if size := raster_size(data):
        check_pixels(*size, "this is")
    else:
        _Svg(data, _Totals(), 1).check()


def check_pixels(width: int, height: int, subject: str, line: int | None = None) -> None:
    """Raise UnfitPicture, with a sentence that starts with `subject`, if a raster of this size is too large."""
    size = f"{subject} {width:,} by {height:,} pixels"
    if width * height > PICTURE_PIXELS:
        raise UnfitPicture(f"{size}, {width * height:,} in all, and the limit is {PICTURE_PIXELS:,}", SHRINK_IT, line)
    if max(width, height) > PICTURE_SIDE:
        raise UnfitPicture(f"{size}, and the limit for a side is {PICTURE_SIDE:,}", SHRINK_IT, line)


@dataclass
class _Totals:
    """What has been counted so far in an SVG and all that is embedded in it."""

    elements: int = 0
    pixels: int = 0
    characters: int = 0


@dataclass(slots=True)
class _Element:
    """An SVG element, as the ranges of the file's elements and references that are it or are inside it."""

    tag: str
    first_element: int
    first_reference: int
    end_element: int = 0
    end_reference: int = 0
    drawn: int | None = None
    """How many elements are drawn for one copy of it, once that has been worked out."""


class _Svg:
    """Reads one SVG as a stream, and raises UnfitPicture as soon as it passes a limit.

    Its declared size does not matter, since `web/js/art/cutouts.js` draws it at a size of its own choosing.
    """

    def __init__(self, data: bytes, totals: _Totals, svgs_deep: int) -> None:
        self._data, self._totals, self._svgs_deep = data, totals, svgs_deep
        self._ampersands = data.count(b"&")
        self._count = 0
        self._open: list[_Element] = []
        self._by_id: dict[str, _Element] = {}
        self._references: list[tuple[str, bool, int]] = []
        """Each reference to an element: its id, whether it is a copy such as `<use>` makes, and the line."""
        self._style: list[str] = []
        self._parser = expat.ParserCreate("utf-8")
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._text
        self._parser.EntityDeclHandler = self._entity

    def check(self) -> None:
        """Read the SVG, and then count the copies that its references ask for."""
        try:
            self._parser.Parse(in_utf8(self._data), True)
        except expat.ExpatError as error:
            if not self._count and b"<svg" not in self._data:
                raise NotAPicture("this holds no picture", "Save it again.") from error
            problem = f"this is not valid SVG: {expat.ErrorString(error.code)}"
            raise NotAPicture(problem, "Save it again.", error.lineno) from error
        for name, is_copy, line in self._references:
            self._add_elements(self._drawn(name, is_copy, line, 1), line)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag, line = name.rpartition(":")[2], self._parser.CurrentLineNumber
        if not self._count and tag != "svg":
            raise NotAPicture("this holds no picture", "Save it again.")
        element = _Element(tag, self._count, len(self._references))
        self._count += 1
        self._open.append(element)
        self._add_elements(1, line)
        self._check_depth(len(self._open), line)
        for key, value in attributes.items():
            self._add_characters(len(value))
            if key == "id":
                self._by_id.setdefault(value, element)
            elif key.endswith(("href", "src")):
                self._link(tag, value.strip(), line)
            elif "(" in value:
                self._scan_style(value, line)

    def _end(self, _: str) -> None:
        element = self._open.pop()
        element.end_element, element.end_reference = self._count, len(self._references)
        if element.tag == "style":
            self._scan_style("".join(self._style), self._parser.CurrentLineNumber)
            self._style.clear()

    def _text(self, text: str) -> None:
        self._add_characters(len(text))
        if self._open[-1].tag == "style":
            self._style.append(text)

    def _entity(self, name: str, _: bool, value: str | None, *__: str | None) -> None:
        """Allow an entity that is plain text, as Illustrator writes them, unless its uses could be huge."""
        line = self._parser.CurrentLineNumber
        if re.search(r"&(?!(amp|lt|gt|quot|apos);|#)", value or ""):
            raise UnfitPicture(f"the entity {name[:60]!r} is made of other entities", _FLATTEN_IT, line)
        if len(value or "") * self._ampersands > PICTURE_BYTES:
            problem = f"the entity {name[:60]!r} could expand to more than {PICTURE_BYTES // MB} MB, which is the limit"
            raise UnfitPicture(problem, _FLATTEN_IT, line)

    def _link(self, tag: str, url: str, line: int) -> None:
        """Note what an `href` or a `src` names: another element, or an embedded file."""
        if url.startswith("#"):
            self._refer(url[1:], tag in ("use", "feImage"), line)
        elif re.sub(r"\s", "", url[:100]).lower().startswith("data:"):
            self._embedded(url, line)

    def _scan_style(self, style: str, line: int) -> None:
        """Note the elements and the embedded files that a piece of CSS names."""
        for found in _LOCAL_URL.finditer(style):
            self._refer(found[1], False, line)
        for found in _DATA_URL_IN_STYLE.finditer(style):
            self._embedded(found[1] or found[2] or found[3], line)

    def _refer(self, name: str, is_copy: bool, line: int) -> None:
        self._references.append((unquote(name), is_copy, line))
        if len(self._references) > SVG_ELEMENTS:
            raise UnfitPicture(f"this has more than {SVG_ELEMENTS:,} references, which is the limit", _FLATTEN_IT, line)

    def _embedded(self, url: str, line: int) -> None:
        """Count the picture in a `data:` URL towards this SVG's limits. Anything else, such as a font, is let be."""
        self._add_elements(1, line)
        data = data_in(url)
        if size := raster_size(data):
            check_pixels(*size, "a picture inside this is", line)
            self._totals.pixels += size[0] * size[1]
            if self._totals.pixels > PICTURE_PIXELS:
                problem = f"the pictures inside this have more than {PICTURE_PIXELS:,} pixels, which is the limit"
                raise UnfitPicture(problem, "Shrink them, or save the whole as a PNG.", line)
        elif _UNMEASURED_RASTER.match(data):
            raise UnfitPicture("a picture inside this is not a sound PNG, JPEG, WebP or GIF", _FLATTEN_IT, line)
        elif b"<" in data[:1000]:
            self._embedded_svg(data, line)

    def _embedded_svg(self, data: bytes, line: int) -> None:
        try:
            if self._svgs_deep > _MOST_SVGS_DEEP:
                raise UnfitPicture(f"SVGs are embedded more than {_MOST_SVGS_DEEP} deep, which is the limit", "")
            _Svg(data, self._totals, self._svgs_deep + 1).check()
        except NotAPicture:
            pass  # a browser leaves it out, and draws the rest
        except UnfitPicture as error:
            raise UnfitPicture(error.problem, _FLATTEN_IT, line) from error

    def _drawn(self, name: str, is_copy: bool, line: int, depth: int) -> int:
        """Count the elements that one reference causes to be drawn, following the references inside them."""
        element = self._by_id.get(name)
        if element is None or not (is_copy or element.tag in _DRAWN_FOR_EACH_USER):
            return 0
        if element.drawn is None:
            self._check_depth(depth, line)
            element.drawn = 0  # a browser draws nothing for a reference that leads back to itself
            drawn = element.end_element - element.first_element
            for inner, inner_is_copy, _ in self._references[element.first_reference : element.end_reference]:
                drawn += self._drawn(inner, inner_is_copy, line, depth + 1)
                if drawn > SVG_ELEMENTS:
                    break
            element.drawn = drawn
        return element.drawn

    def _add_elements(self, count: int, line: int) -> None:
        self._totals.elements += count
        if self._totals.elements > SVG_ELEMENTS:
            problem = f"this has more than {SVG_ELEMENTS:,} elements, counting each copy, which is the limit"
            raise UnfitPicture(problem, _FLATTEN_IT, line)

    def _add_characters(self, count: int) -> None:
        self._totals.characters += count
        if self._totals.characters > 2 * PICTURE_BYTES:
            problem = f"this expands to more than {2 * PICTURE_BYTES // MB} MB, which is the limit"
            raise UnfitPicture(problem, _FLATTEN_IT, self._parser.CurrentLineNumber)

    def _check_depth(self, depth: int, line: int) -> None:
        if depth > SVG_NESTING:
            raise UnfitPicture(f"this is nested more than {SVG_NESTING} deep, which is the limit", _FLATTEN_IT, line)


def in_utf8(svg: bytes) -> bytes:
    """Recode an SVG for the XML parser. Only its structure matters, so letters in a legacy encoding may be lost."""
    return svg.decode(json.detect_encoding(svg), "replace").encode()


def data_in(url: str) -> bytes:
    """Decode the file in a `data:` URL. Empty if it is malformed."""
    kind, _, body = url.partition(",")
    # A megabyte at a time, since unquoting takes fifty times the memory of its text.
    data = b"".join(unquote_to_bytes(part[0]) for part in re.finditer(r"(?s).{1,1000000}[^%]*", body))
    try:
        return base64.b64decode(data + b"==") if kind.strip().lower().endswith("base64") else data
    except binascii.Error:
        return b""
