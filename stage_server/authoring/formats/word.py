"""Read a Word file (.docx): its paragraphs with their styles, its tables, and its tracked changes as if accepted."""

import re
from collections.abc import Iterator
from dataclasses import replace

from stage_server.authoring.document import Document
from stage_server.authoring.formats.archive import Archive
from stage_server.authoring.formats.styled_lines import Run, StyledLine, kind_of_style
from stage_server.authoring.formats.styled_reading import as_paragraphs
from stage_server.authoring.formats.xml_tree import Element, parse_xml

MAIN_PART = re.compile(r"word/document\d*\.xml")
_OTHER_PART = re.compile(r"word/(header|footer|footnote|endnote|comment)s?\d*\.xml")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOT_SHOWN = {"del": "deleted in tracked changes", "moveFrom": "deleted in tracked changes", "rt": "reading aid"}
_USED = re.compile(r"(?:name|b|i|caps|smallCaps|vanish|jc)\.val|ind\.(?:left|start|hanging)|spacing\.(?:before|after)")
_TWIPS_IN_A_TENTH = 144
_MOST_STYLES_INHERITED = 20

Settings = dict[str, str]
"""Formatting, by tag and attribute, as in {"b.val": "1", "ind.left": "720"}."""


def read_word(archive: Archive) -> Document:
    """Read a Word file. Raises InputError if it is damaged or past a limit."""

    def part(name: str) -> Element:
        return parse_xml(archive.read(name), archive.path / name)

    reader = _WordReader(part("word/styles.xml") if "word/styles.xml" in archive.names else None)
    reader.read(part(next(name for name in archive.names if MAIN_PART.fullmatch(name))))
    for name in dict.fromkeys(archive.names):
        if other := _OTHER_PART.fullmatch(name):
            reader.read(part(name), note=other[1], place=other[1])
    return Document("Word", as_paragraphs(reader.lines))


def _attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def _settings(properties: Element | None) -> Settings:
    """Read a `pPr` or an `rPr`. A tag with no attribute, such as `<b/>`, is on."""
    children = () if properties is None else properties
    return {
        f"{tag.tag!s}.{name}": value for tag in children for name, value in (_attributes(tag) or {"val": "1"}).items()
    }


def _is_on(settings: Settings, tag: str) -> bool:
    return settings.get(f"{tag}.val", "0") not in ("0", "false", "off", "none")


def _number(settings: Settings, *keys: str) -> int:
    return next((int(settings[key]) for key in keys if re.fullmatch(r"-?[0-9]{1,6}", settings.get(key, ""))), 0)


def _run_text(run: Element) -> str:
    return "".join(
        each.text or "" if each.tag in ("t", "delText") else _CHARACTERS.get(str(each.tag), "") for each in run
    )


class _WordReader:
    """Gathers the paragraphs of a Word file's parts into `lines`."""

    def __init__(self, styles: Element | None) -> None:
        self.lines: list[StyledLine] = []
        self._own: dict[str, Settings] = {}
        self._inherited: dict[str, Settings] = {}
        self._usual_style = ""
        self._defaults = _settings(None if styles is None else styles.find("docDefaults/pPrDefault/pPr"))
        for style in () if styles is None else styles.iter("style"):
            about = _attributes(style)
            settings = _settings(style) | _settings(style.find("pPr")) | _settings(style.find("rPr"))
            self._own[about.get("styleId", "")] = settings
            if about.get("type") == "paragraph" and about.get("default") in ("1", "true"):
                self._usual_style = about.get("styleId", "")
        self._paragraphs = self._rows = 0
        self._has_gap = False

    def _style(self, style: str) -> Settings:
        """A style's settings, with those of the styles that it is based on."""
        if style not in self._inherited:
            settings, parent = {"name.val": style} | self._own.get(style, {}), style
            for _ in range(_MOST_STYLES_INHERITED):
                parent = self._own.get(parent, {}).get("basedOn.val", "")
                settings = self._own.get(parent, {}) | settings
            self._inherited[style] = {key: value for key, value in settings.items() if _USED.fullmatch(key)}
        return self._inherited[style]

    def read(self, parent: Element, cell: tuple[int, int] | None = None, note: str = "", place: str = "") -> None:
        """Add the paragraphs inside an element. With a `note`, they are left out as that."""
        for element in parent:
            if element.tag == "p":
                self._paragraphs += not note
                self._read_paragraph(element, cell, note, place or f"paragraph {self._paragraphs}")
            elif element.tag == "tr":
                self._rows += 1
                row = self._rows
                for column, inner in enumerate(element.findall("tc") or element.findall("sdt/sdtContent/tc")):
                    self.read(inner, (row, column), note, place)
            elif element.tag != "Fallback":  # which repeats its sibling for older programs
                self.read(element, cell, note, place)

    def _read_paragraph(self, paragraph: Element, cell: tuple[int, int] | None, note: str, place: str) -> None:
        own = _settings(paragraph.find("pPr"))
        style = self._style(own.get("pStyle.val", self._usual_style))
        settings, name = self._defaults | style | own, style["name.val"]
        line = StyledLine(
            [],
            place,
            kind_of_style(name),
            note or ("table of contents" if re.match(r"(?i)toc|contents \d", name) else ""),
            indent=max(0, _number(settings, "ind.left", "ind.start") - _number(settings, "ind.hanging"))
            // _TWIPS_IN_A_TENTH,
            is_centred=settings.get("jc.val") in ("center", "right", "end"),
            is_spaced=self._has_gap or _number(settings, "spacing.before") > 0,
            cell=cell,
        )
        self._has_gap = _number(settings, "spacing.after") > 0
        lines, aside = [line], list[tuple[str, str]]()
        for run in self._runs(paragraph, style, aside):
            first, *later = run.text.split("\n")
            lines[-1].runs.append(replace(run, text=first))
            lines += [replace(line, runs=[replace(run, text=text)], runs_on=True, is_spaced=False) for text in later]
        if line.text or len(lines) > 1 or not aside:
            self.lines += lines
        self.lines += [StyledLine([Run(text)], place, note=why) for text, why in aside]

    def _runs(self, parent: Element, style: Settings, aside: list[tuple[str, str]]) -> Iterator[Run]:
        """Yield the runs inside an element. Text that is not shown with them is added to `aside`, with what it is."""
        for element in parent:
            if element.tag in _NOT_SHOWN:
                aside.append(("".join(map(_run_text, element.iter("r"))), _NOT_SHOWN[str(element.tag)]))
            elif element.tag == "txbxContent":
                aside += [("".join(map(_run_text, each.iter("r"))), "text box") for each in element.iter("p")]
            elif element.tag not in ("Fallback", "pPr", "rPr", "t"):
                if element.tag == "r":
                    yield from self._run(element, style, aside)
                yield from self._runs(element, style, aside)

    def _run(self, run: Element, style: Settings, aside: list[tuple[str, str]]) -> Iterator[Run]:
        own, text = _settings(run.find("rPr")), _run_text(run)
        run_style = self._style(own.get("rStyle.val", ""))
        settings, kind = style | run_style | own, kind_of_style(run_style["name.val"])
        if _is_on(settings, "vanish"):
            aside.append((text, "hidden text"))
            return
        yield Run(
            text.upper() if _is_on(settings, "caps") and len(text) < 60 else text,
            is_marked=kind == "speaker" or _is_on(settings, "b") or _is_on(settings, "smallCaps"),
            is_italic=kind in ("direction", "parenthetical") or _is_on(settings, "i"),
            is_direction=kind in ("direction", "parenthetical"),
        )
