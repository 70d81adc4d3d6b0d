"""Parse a stranger's XML within limits, fetching nothing."""

import html
from pathlib import Path
from typing import TypeAlias

from lxml import etree

from stage_server.authoring.decoding import cleaned, decode_script
from stage_server.errors import InputError
from stage_server.limits import ENTITY_CHARACTERS, MARKUP_BYTES, MARKUP_TAGS, MB, TEXT_FILE_BYTES, XML_NESTING
from stage_server.text import one_line, shorten
from stage_server.text_files import size_past_limit

Element: TypeAlias = etree._Element  # noqa: SLF001 (it is lxml's public name for the class)
_TOO_DEEP = f"this is nested more than {XML_NESTING} deep, which is the limit."


def check_markup_size(data: bytes, path: Path) -> None:
    """Raise InputError if this XML, HTML or JSON has too many bytes or tags to be parsed."""
    if len(data) > MARKUP_BYTES:
        raise InputError(f"{path}: this is {size_past_limit(len(data), MARKUP_BYTES)}.")
    if data.count(b"<") > MARKUP_TAGS:
        raise InputError(f"{path}: this has more than {MARKUP_TAGS:,} tags, which is the limit.")


def check_text_size(root: Element, path: Path) -> None:
    """Raise InputError if a parsed file has more text than a script may, not counting spaces or a page's code."""
    texts = (text for each in root.iter() for text in (each.tag not in ("script", "style") and each.text, each.tail))
    if (size := sum(len(text.strip()) for text in texts if text)) > TEXT_FILE_BYTES:
        raise InputError(f"{path}: the text in this is {size_past_limit(size, TEXT_FILE_BYTES)}.")


def parse_xml(data: bytes, path: Path, encoding: str | None = None) -> Element:
    """Parse XML in the encoding that it declares, unless one is named. Tags lose their namespaces.

    Raises InputError if it is not well formed, or is past a limit.
    """
    check_markup_size(data, path)
    if encoding:
        data = decode_script(data, path, encoding).text.encode()
    parser = etree.XMLParser(
        encoding="utf-8" if encoding else None,
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise _explained(error, path) from error
    _write_out_entities(root, path)
    depth = 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        depth += 1 if event == "start" else -1
        if depth > XML_NESTING:
            raise InputError(f"{path}:{element.sourceline}: {_TOO_DEEP}")
        if event == "end":
            element.tag = str(element.tag).rpartition("}")[2].rpartition(":")[2]
    check_text_size(root, path)
    return root


def _explained(error: etree.XMLSyntaxError, path: Path) -> InputError:
    place, reason = f"{path}:{error.lineno}", shorten(one_line(str(error.msg)), 120)
    if "Excessive depth" in reason:
        return InputError(f"{place}: {_TOO_DEEP}")
    if "amplification" in reason or "entity reference loop" in reason:
        return InputError(f"{place}: this file's entities stand for other entities, or for more text than the limit.")
    if "encoding" in reason.lower():
        advice = "Name its encoding, as in {encoding:cp1252}."
        return InputError(f"{place}: this XML is not in the encoding that it declares.", advice=advice)
    return InputError(f"{place}: this XML is damaged: {reason}. Mend it, or save it again.")


def _write_out_entities(root: Element, path: Path) -> None:
    """Replace each entity, such as `&mdash;`, with the short text that the file or HTML gives it."""
    declarations = root.getroottree().docinfo.internalDTD
    declared = {each.name: each.content for each in declarations.iterentities()} if declarations else {}
    total = 0
    for parent in dict.fromkeys(entity.getparent() for entity in root.iter(etree.Entity)):
        assert parent is not None
        texts: dict[Element, list[str]] = {parent: [parent.text or ""]}
        pieces = texts[parent]
        for child in parent:
            if not isinstance(child, etree._Entity):  # noqa: SLF001
                pieces = texts[child] = [child.tail or ""]
                continue
            text = declared.get(child.name, html.unescape(f"&{child.name};"))
            is_nested = child.name in declared and any(mark in (text or "") for mark in "&<")
            total += len(text or "")
            if text is None or is_nested or len(text) > ENTITY_CHARACTERS or total > TEXT_FILE_BYTES:
                raise InputError(
                    f"{path}:{parent.sourceline}: the entity &{shorten(child.name, 40)}; stands for another file, for "
                    f"markup, or for more text than the limit of {ENTITY_CHARACTERS} characters each and "
                    f"{TEXT_FILE_BYTES // MB} MB in all. Write its text in its place."
                )
            pieces += [text, child.tail or ""]
        parent.text = "".join(texts.pop(parent))
        for child in list(parent):
            if child in texts:
                child.tail = "".join(texts[child])
            else:
                parent.remove(child)


def tidy(text: str) -> str:
    """Clean text that was taken from markup, and put it on one line with single spaces."""
    return " ".join(cleaned(text).split())


def words_in(element: Element) -> str:
    """All the text inside an element, on one line."""
    return tidy("".join(element.itertext()))


def line_of(element: Element) -> str:
    """An element's place in its file."""
    return str(element.sourceline or 1)
