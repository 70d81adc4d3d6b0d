"""The text of a file whose encoding nobody has said."""

import codecs
import re
import unicodedata
from pathlib import Path

from charset_normalizer import from_bytes

from stage_server.errors import InputError

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_DOCUMENTS = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a Word or zip file",
    b"{\\rtf": "rich text",
    b"\xd0\xcf\x11\xe0": "a Word file",
    b"<!doctype html": "a web page",
    b"<html": "a web page",
    b"<?xml": "XML",
}
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\ufeff\u202a-\u202e\u2066-\u2069]")


def decode_script(data: bytes, path: Path) -> tuple[str, str]:
    """The text, with plain line feeds and spaces, and the name of its encoding."""
    for opening, kind in _DOCUMENTS.items():
        if data.removeprefix(codecs.BOM_UTF8).lstrip().lower().startswith(opening.lower()):
            raise InputError(f"{path}: this is {kind}. Copy the play's text from it into a plain text file.")
    encoding = _encoding(data)
    text = data.decode(encoding, errors="replace")
    if len(re.findall("[\x00-\x08\ufffd]", text)) > len(text) / 50:
        raise InputError(f"{path}: this is not text, so it is not a script.")
    text = _INVISIBLE.sub("", "\n".join(unicodedata.normalize("NFC", text).splitlines()))
    return re.sub("[\u00a0\u2000-\u200a\u202f]", " ", text), encoding


def _encoding(data: bytes) -> str:
    if marked := next((name for mark, name in _MARKS.items() if data.startswith(mark)), None):
        return marked
    if data.count(0) > len(data) / 4:
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    high = re.findall(rb"[\x80-\xff]+", data)
    if data.decode(errors="replace").count("\ufffd") <= len(high) / 10:
        return "utf-8"
    # In a western language the odd letters come singly, and there is too little of them for statistics to go on.
    if sum(map(len, high)) < 1.6 * len(high):
        mac_quotes = len(re.findall(rb"[a-z.,!?][\xd3\xd5]|\xd2[A-Za-z]", data))
        return "mac-roman" if mac_quotes > len(re.findall(rb"[\x91-\x94]", data)) else "cp1252"
    guess = from_bytes(data).best()
    return guess.encoding if guess else "cp1252"
