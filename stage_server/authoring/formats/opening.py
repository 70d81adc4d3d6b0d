"""Find a script file's format from its content, whatever it is called, and open it with that format's reader."""

from pathlib import Path

from stage_server.authoring.decoding import decode_script
from stage_server.authoring.document import Document, Paragraph
from stage_server.errors import InputError
from stage_server.limits import TEXT_FILE_BYTES
from stage_server.text import size_past_limit

TEXT = "text"
"""The format of a file that is only lines of text, which may be Fountain."""


def open_document(data: bytes, path: Path, encoding: str | None = None) -> Document:
    """Open the bytes of a script's file. `path` is for messages, and `encoding` overrules the one that is detected.

    Raises InputError, saying what to do, if the file is damaged, past a limit, or in a format that cannot be read.
    """
    if len(data) > TEXT_FILE_BYTES:
        raise InputError(f"{path}: this is {size_past_limit(len(data), TEXT_FILE_BYTES)}.")
    decoded = decode_script(data, path, encoding)
    lines = [Paragraph("plain", line, str(number)) for number, line in enumerate(decoded.text.split("\n"), 1)]
    return Document(TEXT, lines, decoded.encoding, [decoded.warning] if decoded.warning else [])
