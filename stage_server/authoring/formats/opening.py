"""Find a script file's format from its content, whatever it is called, and open it with that format's reader.

The readers are imported only when they are needed, since their libraries are slow to load.
"""

import re
from dataclasses import replace
from pathlib import Path

from stage_server.authoring.decoding import decode_script
from stage_server.authoring.document import Document, Paragraph
from stage_server.authoring.formats.archive import Archive
from stage_server.authoring.formats.chat_text import as_chat
from stage_server.authoring.formats.unreadable import refuse_archives, refuse_documents
from stage_server.errors import InputError
from stage_server.limits import TEXT_FILE_BYTES
from stage_server.messages import Message
from stage_server.text import one_line, shorten
from stage_server.text_files import size_past_limit

TEXT = "text"
"""The format of a file that is only lines of text, which may be Fountain."""
_PROLOGUE = rb"(?:\s++|<\?[^>]*+>|<!--.*?-->)*+"
_WEB_PAGE = re.compile(
    _PROLOGUE + rb"<(?:!doctype\s+html|html[\s>]|(?:head|body|meta|title|link|script|style|div|pre|p|h[1-6]|table"
    rb"|center|font|span|b|section|article|main)[\s>](?=.*(?:</\w+>|<br|<p>)))",
    re.IGNORECASE | re.DOTALL,
)
_XML = re.compile(rb"\s*<\?xml|" + _PROLOGUE + rb"<(?:!DOCTYPE|FinalDraft|(?:\w+:)?(?:TEI|teiCorpus))\b", re.DOTALL)
_SAVED_PAGE = re.compile(rb"(?i)(?:[\w-]+:.*\n(?:[ \t].*\n)*+){0,20}?content-type:\s*(?:multipart/|text/html)")
_JSON = re.compile(rb'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
_CODE_FENCE = re.compile(r"\s*+`{3,}+ ?[\w-]*+\s*+")
"""A line of backticks, such as a chatbot puts above and below a script that it has written."""


def open_document(data: bytes, path: Path, encoding: str | None = None) -> Document:
    """Open the bytes of a script's file. `path` is for messages, and `encoding` overrules the one that is detected.

    Raises InputError, saying what to do, if the file is damaged, past a limit, or in a format that cannot be read.
    """
    if data.startswith(b"%PDF-") or (b"%PDF-" in data[:1024] and b"%%EOF" in data[-1024:]):  # rubbish may come first
        from stage_server.authoring.formats.pdf import read_pdf

        return read_pdf(data, path)
    refuse_documents(data, path)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        document = _open_archive(Archive(data, path), encoding)
    else:
        document = _open_file(data, path, encoding)
    has_speakers = any(paragraph.kind == "speaker" for paragraph in document.paragraphs)
    return document if has_speakers else as_chat(document) or document


def _open_file(data: bytes, path: Path, encoding: str | None) -> Document:
    """Open a file that is markup or text."""
    opening = data[:50_000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")  # ASCII, even from UTF-16
    if _WEB_PAGE.match(opening) or _SAVED_PAGE.match(opening):
        from stage_server.authoring.formats.web_page import read_saved_page, read_web_page

        return (read_web_page if _WEB_PAGE.match(opening) else read_saved_page)(data, path, encoding)
    if _XML.match(opening):
        return _open_xml(data, path, encoding)
    if _JSON.match(opening):
        from stage_server.authoring.formats.chat_json import read_chat_json

        return read_chat_json(data, path, encoding)
    if len(data) > TEXT_FILE_BYTES:
        raise InputError(f"{path}: this is {size_past_limit(len(data), TEXT_FILE_BYTES)}.")
    decoded = decode_script(data, path, encoding)
    lines = [_paragraph_of(line, str(number)) for number, line in enumerate(decoded.text.split("\n"), 1)]
    return Document(TEXT, lines, decoded.encoding, [decoded.warning] if decoded.warning else [])


def _paragraph_of(line: str, place: str) -> Paragraph:
    """Make a paragraph of one line of a text file."""
    if _CODE_FENCE.fullmatch(line):
        return Paragraph("left out", line, place, "code fence")
    return Paragraph("plain", line, place)


def _open_xml(data: bytes, path: Path, encoding: str | None) -> Document:
    from stage_server.authoring.formats.final_draft import read_final_draft
    from stage_server.authoring.formats.tei import read_tei
    from stage_server.authoring.formats.xml_tree import parse_xml

    root = parse_xml(data, path, encoding)
    if root.tag == "FinalDraft":
        return read_final_draft(root)
    if root.tag in ("TEI", "TEI.2", "teiCorpus") or root.find(".//sp") is not None:
        return read_tei(root)
    raise InputError(
        f"{path}: this is XML that starts with <{shorten(str(root.tag), 40)}>, and is neither Final Draft nor TEI. "
        "Save the script as Final Draft (.fdx), Word (.docx) or plain text."
    )


def _open_archive(archive: Archive, encoding: str | None) -> Document:
    """Open a Word file, a chat's export, or the only script in a zip archive."""
    from stage_server.authoring.formats.chat_json import SLACK_DAY, read_slack_archive
    from stage_server.authoring.formats.word import MAIN_PART, read_word

    if any(MAIN_PART.fullmatch(name) for name in archive.names):
        document = read_word(archive)
        unused = Message(f"{archive.path} is a Word file, which has its own encoding, so the one named was not used.")
        return replace(document, warnings=[unused]) if encoding else document
    refuse_archives(archive.names, archive.path)
    if any(SLACK_DAY.fullmatch(name) for name in archive.names):
        return read_slack_archive(archive, encoding)
    texts = [name for name in archive.names if name.lower().endswith((".txt", ".json", ".html", ".fdx", ".xml"))]
    chats = [name for name in texts if re.search(r"(?:^|/)(?:_chat\.txt|result\.json)$|WhatsApp[^/]*\.txt$", name)]
    if len(chats or texts) != 1:
        raise InputError(f"{archive.path}: this zip file is not Word, or one chat's export. Unpack the script from it.")
    name = (chats or texts)[0]
    return _open_file(archive.read(name), archive.path / shorten(one_line(name), 80), encoding)
