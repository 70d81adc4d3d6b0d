"""Read a saved web page, as HTML or as one MHTML file. Nothing that it links to is fetched, and no script is run."""

import email
import re
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from lxml import etree

from stage_server.authoring.decoding import decode_script
from stage_server.authoring.document import Document, Kind, Paragraph
from stage_server.authoring.formats.chat_page import read_chat_page
from stage_server.authoring.formats.styled_lines import Run, StyledLine, kind_of_style
from stage_server.authoring.formats.styled_reading import as_paragraphs
from stage_server.authoring.formats.styled_speakers import find_names
from stage_server.authoring.formats.xml_tree import Element, check_markup_size, check_text_size, line_of
from stage_server.authoring.headings import heading_in
from stage_server.authoring.line_kinds import indent_of
from stage_server.errors import InputError
from stage_server.limits import HTML_NESTING, MAIL_PARTS

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_SPACED = {"p", "blockquote", "pre", "table", "tr", "dl", "dt", "ul", "ol", "hr", "center", *_HEADINGS}
_BLOCKS = {"div", "td", "th", "dd", "li", "section", "article", "main", "header", "body", "caption", *_SPACED}
_CODE = ("script", "style", "template", "svg", "xml")
_NOTE_BY_TAG = {
    **dict.fromkeys(("nav", "aside", "footer", "button", "select", "textarea", "noscript"), "navigation"),
    **dict.fromkeys(("del", "strike", "s"), "struck out"),
    "title": "the page's title",
    "rt": "reading aid",
    "rp": "reading aid",
    "figcaption": "caption",
}
_NOTE_BY_CLASS = {
    "navigation": re.compile(r"nav(?:bar|igation|box)?|menu|sidebar|(?:site-|page-)?footer|breadcrumbs?|toc|comments"),
    "page or line number": re.compile(r"page-?(?:num|no)\w*|line-?(?:num|no)\w*|ftln|ws-pagenum"),
    "note": re.compile(r"(?:foot|side|end)notes?|fnanchor|noteref|references?|mw-editsection"),
}
_AROUND = "the page around the script"
_TENTHS = {"in": 10, "cm": 3.94, "mm": 0.394, "pt": 0.139, "px": 0.104, "em": 1.67, "%": 0.65}
"""Tenths of an inch in each unit of CSS."""


def read_saved_page(data: bytes, path: Path, encoding: str | None) -> Document:
    """Read the page in an MHTML file. Raises InputError if it has none, or is past a limit."""
    too_many = InputError(f"{path}: this has more than {MAIL_PARTS:,} parts, or parts within parts within parts.")
    lowered = data.lower()
    if lowered.count(b"\ncontent-type:") > MAIL_PARTS or lowered.count(b"\n--") > 10 * MAIL_PARTS:
        raise too_many
    if len(re.findall(rb"\ncontent-type:\s*(?:multipart|message)/", lowered)) > 10:
        raise too_many
    for part in email.message_from_bytes(data).walk():
        if part.get_content_type() == "text/html" and isinstance(page := part.get_payload(decode=True), bytes):
            return read_web_page(page, path, encoding or part.get_content_charset())
    raise InputError(f"{path}: there is no web page in this file. Save the page again, as HTML.")


def read_web_page(data: bytes, path: Path, encoding: str | None) -> Document:
    """Read a page of HTML. Raises InputError if it is not text, or is past a limit."""
    check_markup_size(data, path)
    decoded = decode_script(data, path, encoding)
    root = _parse(decoded.text, path)
    document = read_chat_page(root) or Document("a web page", _paragraphs(root))
    return replace(document, encoding=decoded.encoding, warnings=[decoded.warning] if decoded.warning else [])


def _parse(text: str, path: Path) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True)
    text = re.sub(r"(?i)</(?:body|html) *>", "", text)  # browsers show what follows these, and lxml would drop it
    text = re.sub(r"(?i)<(script|title)\b[^<>]{0,500}/>", "", text)  # in XHTML, these have no end tag
    root: Element | None = etree.fromstring(text.encode(), parser)
    if root is None:
        raise InputError(f"{path}: this web page is empty.")
    depth = 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        depth += 1 if event == "start" else -1
        if depth > HTML_NESTING:
            raise InputError(f"{path}:{line_of(element)}: this is nested more than {HTML_NESTING:,} deep, the limit.")
    check_text_size(root, path)
    return root


def _paragraphs(root: Element) -> list[Paragraph]:
    """Read a page by how it is set or, if it is mostly preformatted, by that text's own spaces."""
    reader = _PageReader(root)
    lines = [line for line in reader.lines if not line.note]
    preformatted = [line for line in lines if id(line) in reader.preformatted]
    if sum(len(line.text) for line in preformatted) * 2 <= sum(len(line.text) for line in lines):
        return as_paragraphs(reader.lines)
    columns = _in_columns(preformatted)
    has_headings = sum(bool(re.search(r"\b(?:INT|EXT)\b", line.text[:20])) for line in columns) * 100 > len(columns)
    names = [] if has_headings else [at for at in find_names(columns) if at + 1 < len(columns)]
    if sum(columns[at].indent > columns[at + 1].indent for at in names) > len(names) / 2:
        around = [line for line in reader.lines if id(line) not in reader.preformatted]
        return as_paragraphs([*columns, *(replace(line, note=line.note or _AROUND) for line in around)])
    return [
        Paragraph("plain", line.typed, line.place)
        if not line.note and (id(line) in reader.preformatted or (line.kind == "heading" and heading_in(line.text)))
        else Paragraph("left out", line.text, line.place, line.note or _AROUND)
        for line in reader.lines
        if line.text or id(line) in reader.preformatted
    ]


def _in_columns(lines: list[StyledLine]) -> list[StyledLine]:
    """Join preformatted lines that have the same indent, as a screenplay with no scene headings needs."""
    paragraphs = []
    for indent, group in groupby(lines, _typed_indent):
        if indent is not None:
            joined = list(group)
            paragraphs.append(StyledLine([Run(" ".join(line.text for line in joined))], joined[0].place, indent=indent))
    return paragraphs


def _typed_indent(line: StyledLine) -> int | None:
    text = line.typed.expandtabs()
    return indent_of(text) if text else None


@dataclass(frozen=True)
class _Look:
    """How an element's text is set, with what it inherits."""

    kind: Kind = "plain"
    note: str = ""
    indent: int = 0
    cell: tuple[int, int] | None = None
    is_centred: bool = False
    is_marked: bool = False
    is_italic: bool = False
    is_direction: bool = False
    is_small_capitals: bool = False
    is_link: bool = False
    is_preformatted: bool = False


def _class_styles(root: Element) -> dict[str, str]:
    """Find the CSS that the page's own style sheets give to each class. Only the last class in a selector counts."""
    styles: dict[str, str] = {}
    for sheet in root.iter("style"):
        for rule in (sheet.text or "").split("}"):
            selectors, _, declarations = rule.rpartition("{")
            for selector in selectors.split(","):
                if found := re.search(r"(?:^|\s)\w*\.([\w-]+)$", selector.strip()[-100:]):
                    styles[found[1].lower()] = f"{styles.get(found[1].lower(), '')};{declarations}"[-1000:]
    return styles


class _PageReader:
    """Gathers a page's text into `lines`. The constructor does the work."""

    def __init__(self, root: Element) -> None:
        self.lines: list[StyledLine] = []
        self.preformatted: set[int] = set()
        """The `id` of each line that is inside a `<pre>`."""
        self._styles = _class_styles(root)
        self._line: StyledLine | None = None
        self._is_only_links = self._is_spaced = True
        self._runs_on = self._has_link = self._has_title = False
        self._row = self._column = self._number = 0
        self._main = next(root.iter("main"), None)
        looks = [_Look(note="" if self._main is None else _AROUND)]
        walk = etree.iterwalk(root, events=("start", "end"))
        for event, element in walk:
            tag = str(element.tag)
            if tag in _BLOCKS:
                self._end_line()
                self._runs_on, self._is_spaced = False, self._is_spaced or tag in _SPACED
            if event == "end":
                looks.pop()
                self._add(element.tail, looks[-1])
                continue
            self._number = max(self._number, element.sourceline or 0)
            looks.append(self._look(element, looks[-1]))
            if tag in _CODE:
                walk.skip_subtree()
                continue
            if tag == "br":
                self._break_line(looks[-1])
            self._add(element.text, looks[-1])
        self._end_line()

    def _look(self, element: Element, outer: _Look) -> _Look:
        """Work out how an element is set, inside one that is set as `outer`."""
        tag = str(element.tag)
        classes = f"{element.get('class', '')} {element.get('epub:type', '')}".split()[:20]
        css = ";".join([*(self._styles.get(name.lower(), "") for name in classes), element.get("style", "")[:1000]])
        pairs = (each.lower().partition(":") for each in css.split(";") if each)
        style = {name.strip(): value.strip() for name, _, value in pairs}
        kind: Kind = next((found for name in classes if (found := kind_of_style(name)) != "plain"), "plain")
        weight, slant = style.get("font-weight"), style.get("font-style")
        is_bold = weight in ("bold", "600", "700", "800") if weight else outer.is_marked or tag in ("b", "strong")
        is_name = "small-caps" in style.get("font-variant", "") or bool({"smcap", "sc"} & set(classes))
        is_inline = tag not in _BLOCKS
        is_italic = slant == "italic" if slant else outer.is_italic or tag in ("i", "em")
        is_direction = is_inline and (outer.is_direction or kind in ("direction", "parenthetical"))
        look = replace(
            outer,
            note="" if element is self._main else self._note(element, classes) or outer.note,
            is_marked=is_bold or is_name or (is_inline and kind == "speaker"),
            is_italic=is_italic or is_direction,
            is_direction=is_direction,
            is_small_capitals=is_name or outer.is_small_capitals,
            is_link=outer.is_link or (tag == "a" and "href" in element.attrib),
            is_preformatted=outer.is_preformatted or tag == "pre",
        )
        if is_inline:
            return look
        if tag == "tr":
            self._row, self._column = self._row + 1, 0
        elif tag in ("td", "th"):
            look, self._column = replace(look, cell=(self._row, self._column)), self._column + 1
        if tag in _HEADINGS and kind == "plain":
            kind = "title" if tag == "h1" and self._is_first_title() else "heading"
        margin = re.match(r"([0-9]{1,4}(?:\.[0-9]+)?)(in|cm|mm|pt|px|em|%)", style.get("margin-left", ""))
        indent = round(float(margin[1]) * _TENTHS[margin[2]]) if margin else 4 * (tag in ("blockquote", "dd"))
        alignment = style.get("text-align") or element.get("align", "").lower()
        is_centred = alignment in ("center", "right") if alignment and tag != "table" else outer.is_centred
        kind = outer.kind if kind == "plain" and outer.kind in ("direction", "speaker") and tag == "p" else kind
        return replace(look, kind=kind, indent=outer.indent + indent, is_centred=is_centred or tag == "center")

    def _is_first_title(self) -> bool:
        is_first, self._has_title = not self._has_title, True
        return is_first

    def _note(self, element: Element, classes: list[str]) -> str:
        """Say what an element is, if it is no part of any play."""
        if element.tag in ("html", "body"):
            return ""
        if "hidden" in element.attrib or re.search(r"display: ?none", element.get("style", "")):
            return "hidden text"
        names = [name.lower() for name in (*classes, element.get("id", ""), element.get("role", "")) if name]
        by_class = (note for note, pattern in _NOTE_BY_CLASS.items() if any(map(pattern.fullmatch, names)))
        return _NOTE_BY_TAG.get(str(element.tag)) or next(by_class, "")

    def _add(self, text: str | None, look: _Look) -> None:
        if not text:
            return
        if look.note:
            self.lines.append(StyledLine([Run(text)], str(self._number), note=look.note))
            return
        text = text.upper() if look.is_small_capitals and text.islower() else text
        pieces = text.split("\n") if look.is_preformatted else [re.sub(r"[ \t\n]+", " ", text)]
        for index, piece in enumerate(pieces):
            if index:
                self._break_line(look)
                self._number += 1
            if self._line is None and not look.is_preformatted:
                piece = piece.lstrip(" ")
            if piece:
                self._current(look).runs.append(Run(piece, look.is_marked, look.is_italic, look.is_direction))
                self._is_only_links = self._is_only_links and (look.is_link or not re.search(r"\w", piece))
                self._has_link = self._has_link or look.is_link

    def _current(self, look: _Look) -> StyledLine:
        """The line that is being gathered, which is started if there is none."""
        if self._line is None:
            self._line = StyledLine(
                [], str(self._number), look.kind, "", look.indent, look.is_centred, self._is_spaced, self._runs_on
            )
            self._line.cell = look.cell
            self._is_only_links, self._has_link = True, False
            self._is_spaced = False
            self.lines.append(self._line)
            if look.is_preformatted:
                self.preformatted.add(id(self._line))
        return self._line

    def _break_line(self, look: _Look) -> None:
        """End a line inside a paragraph. Two breaks together start a new paragraph."""
        if look.is_preformatted:
            self._current(look)
        self._runs_on = self._line is not None and bool(self._line.text)
        self._is_spaced = not self._runs_on
        self._end_line()

    def _end_line(self) -> None:
        line, self._line = self._line, None
        if line and self._is_only_links and self._has_link and line.kind not in ("heading", "title", "speaker"):
            line.note = "navigation"
