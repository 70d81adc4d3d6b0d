"""Read a play that is encoded in TEI, where `<sp>` is a speech and `<stage>` a direction."""

import re
from collections.abc import Iterator

from stage_server.authoring.document import Document, Kind, Paragraph
from stage_server.authoring.formats.tei_speakers import TeiSpeakers, label_of
from stage_server.authoring.formats.xml_tree import Element, line_of, tidy, words_in
from stage_server.authoring.headings import heading_in
from stage_server.authoring.line_kinds import split_label

_LEFT_OUT = {
    **dict.fromkeys(("teiHeader", "standOff", "facsimile", "sourceDoc"), "header"),
    **dict.fromkeys(("note", "bibl", "desc", "figDesc", "argument", "witDetail"), "note"),
    **dict.fromkeys(("castList", "listPerson"), "cast list"),
    **dict.fromkeys(("titlePage", "docTitle"), "title page"),
    **dict.fromkeys(("del", "rdg", "rdgGrp"), "other reading"),
    "fw": "page number or running head",
    "trailer": "closing words",
}
_OUTSIDE = {"front": "before the play", "back": "after the play"}
_DIRECTIONS = ("stage", "set", "view", "camera", "sound", "caption", "tech")
_BLOCKS = ("p", "l", "ab", "lg", "item", "speaker")
_EDITED = ("corr", "reg", "expan")
"""Of the readings in a `<choice>`, those that are performed."""
_DIVISION = re.compile(r"div\d?")
_ACTS = ("act", "acte", "akt", "acto", "atto", "jornada")
_SCENES = ("scene", "scène", "szene", "escena", "scena", "auftritt")


def read_tei(root: Element) -> Document:
    """Read the parsed XML of a TEI file."""
    _settle_choices(root)
    _close_up_words(root)
    reader = _TeiReader(root)
    credits: dict[Element, Kind] = {}
    for statement in root.findall(".//titleStmt")[:1]:
        titles = sorted(statement.findall("title"), key=lambda title: title.get("type") != "main")
        credits |= dict.fromkeys(titles[:1], "title")
        credits |= dict.fromkeys(statement.findall("author")[:1], "author")
    for element, kind in credits.items():
        name = element.find("persName") if kind == "author" else None
        source = element if name is None else name
        text = tidy(" ".join(source.itertext())) if kind == "author" else words_in(source)
        reader.paragraphs.append(Paragraph(kind, text, line_of(source)))
        source.clear(keep_tail=True)
    reader.read(root, "plain")
    reader.flush()
    return Document("TEI", reader.paragraphs)


def _settle_choices(root: Element) -> None:
    """Mark all but one of the readings in each `<choice>` or `<app>` as other readings."""
    for choice in list(root.iter("choice", "app")):
        readings = sorted(choice, key=lambda reading: reading.tag not in (*_EDITED, "lem"))
        choice.text = None
        for index, reading in enumerate(readings):
            reading.tag, reading.tail = "rdg" if index else "seg", None


def _close_up_words(root: Element) -> None:
    """Remove the spaces that only lay out the XML: in an edition that tags each word, and in a word that is broken."""
    has_tagged_spaces = any(space.text == " " for space in root.iter("c"))
    for element in root.iter("w", "c", "pc", "lb", "pb"):
        following = element.getnext()
        if element.get("break") == "no":
            element.tail = (element.tail or "").lstrip()
            before, parent = element.getprevious(), element.getparent()
            if before is not None:
                before.tail = (before.tail or "").rstrip()
            elif parent is not None:
                parent.text = (parent.text or "").rstrip()
        elif element.tag in ("w", "c", "pc") and (element.tail or "").isspace():
            is_closed_up = has_tagged_spaces or (following is not None and following.tag == "pc")
            element.tail = None if is_closed_up else " "


def _lines(element: Element) -> Iterator[tuple[str, str]]:
    """Yield the text in an element and its place, in a piece for each paragraph or entry."""
    if (element.text or "").strip() or any((child.tail or "").strip() for child in element) or element.tag in _BLOCKS:
        yield words_in(element), line_of(element)
    else:
        for child in element:
            yield from _lines(child)


class _TeiReader:
    """Walks the elements in order, and gathers their text into `paragraphs`."""

    def __init__(self, root: Element) -> None:
        self.paragraphs: list[Paragraph] = []
        self._speakers = TeiSpeakers(root)
        self._with_speeches = {root}
        for speech in root.iter("sp"):
            for ancestor in (speech, *speech.iterancestors()):
                if ancestor in self._with_speeches:
                    break
                self._with_speeches.add(ancestor)
        self._pieces: list[str] = []
        self._kind: Kind = "plain"
        self._place = "1"
        self._acts = self._scenes = 0

    def flush(self) -> None:
        """End the paragraph that is being gathered."""
        text = tidy("".join(self._pieces))
        if text and (self._kind != "plain" or re.search(r"\w", text)):
            self.paragraphs.append(Paragraph(self._kind, text, self._place))
        self._pieces = []

    def _add(self, text: str | None, kind: Kind, element: Element) -> None:
        if text and (self._pieces or text.strip()):
            if not self._pieces:
                self._kind, self._place = kind, line_of(element)
            self._pieces.append(text)

    def _leave_out(self, element: Element, note: str) -> None:
        self.paragraphs += [Paragraph("left out", text, place, note) for text, place in _lines(element) if text]

    def read(self, element: Element, kind: Kind, outside: str = "") -> None:
        """Add what is inside an element, whose own text is of this kind.

        `outside` is the note for front or back matter, of which only the parts that have speeches are performed.
        """
        self._add(element.text, kind, element)
        for child in element:
            note = _OUTSIDE.get(str(child.tag), outside)
            if child.tag in _LEFT_OUT or (note and child not in self._with_speeches):
                self._leave_out(child, _LEFT_OUT.get(str(child.tag), note))
            else:
                self._read_child(child, kind, note if child.tag in _OUTSIDE else "")
            self._add(child.tail, kind, child)

    def _read_child(self, element: Element, kind: Kind, outside: str) -> None:
        tag = str(element.tag)
        if tag == "gap":  # which may be in the middle of a word
            self._add("...", kind, element)
            self._leave_out(element, "note")
            return
        if tag in ("lb", "pb", "cb", "space"):
            self._add("" if element.get("break") == "no" else " ", kind, element)
        is_division = bool(_DIVISION.fullmatch(tag))
        is_block = is_division or tag in (*_BLOCKS, *_DIRECTIONS, "sp", "head")
        if not is_block or kind in ("direction", "parenthetical", "heading"):
            self._add(" " if tag in _BLOCKS else "", kind, element)
            self.read(element, kind, outside)
            return
        self.flush()
        if tag == "sp":
            self._read_speech(element, kind)
        elif is_division:
            self._read_division(element, kind)
        elif tag in (*_DIRECTIONS, "head", "speaker"):
            self.read(element, "parenthetical" if kind == "speech" and _has_more_words(element) else "direction")
        else:
            self.read(element, kind)
        self.flush()

    def _read_speech(self, speech: Element, outer: Kind) -> None:
        label = speech.find("speaker")
        name, doubt = self._speakers.name_for(speech)
        self.paragraphs.append(Paragraph("speaker", name or "?", line_of(speech), doubt))
        if label is not None:
            if direction := split_label(label_of(speech))[2]:
                self.paragraphs.append(Paragraph("parenthetical", direction, line_of(label)))
            for inner in label.iter("stage", *_LEFT_OUT):
                if inner.tag == "stage":
                    self.paragraphs.append(Paragraph("parenthetical", words_in(inner), line_of(inner)))
                elif inner.getparent() is label:
                    self._leave_out(inner, _LEFT_OUT[str(inner.tag)])
            label.clear(keep_tail=True)
        self.read(speech, "speech")
        self.flush()
        around = next(speech.iterancestors("sp"), None)
        if outer == "speech" and around is not None and _has_more_words(speech):
            self.paragraphs.append(Paragraph("speaker", self._speakers.name_for(around)[0], line_of(speech)))

    def _read_division(self, division: Element, kind: Kind) -> None:
        """Start an act or a scene, if the division is one or has a heading, and read what is in it."""
        head, start = division.find("head"), len(self.paragraphs)
        if head is not None:
            self.read(head, "heading")
            self.flush()
            head.clear(keep_tail=True)
        words = self.paragraphs.pop().text if self.paragraphs[start:] and self.paragraphs[-1].kind == "heading" else ""
        sort = (division.get("subtype") or division.get("type") or "").lower()
        number = ""
        if sort in _ACTS:
            self._acts, self._scenes = self._acts + 1, 0
            number = f"Act {self._acts}. "
        elif sort in _SCENES:
            self._scenes += 1
            number = f"Scene {self._scenes}. "
        if heading := words if heading_in(words) else number + words:
            self.paragraphs.append(Paragraph("heading", heading, line_of(division)))
        self.read(division, kind)


def _has_more_words(element: Element) -> bool:
    """Whether anything follows an element within its speech."""
    for each in (element, *element.iterancestors()):
        if each.tag == "sp" and each is not element:
            break
        following = each.getnext()
        if (each.tail or "").strip() or (following is not None and following.tag not in (*_DIRECTIONS, "lb", "pb")):
            return True
    return False
