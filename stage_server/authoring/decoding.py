"""Turn the bytes of a script that is being imported into clean text, in a named encoding or a detected one."""

import codecs
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import chardet

from stage_server.errors import InputError
from stage_server.limits import TEXT_FILE_BYTES
from stage_server.messages import Message
from stage_server.text import shorten, without_controls
from stage_server.text_files import COLOUR_CODE, line_of_bad_byte

_CERTAIN_ENCODINGS = ("ascii", "utf-")
"""The prefixes of the names of encodings that can be detected for certain. Any other encoding is a guess."""
_CANDIDATES = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac-roman", "cp1250", "cp1251", "koi8-r", "cp1253", "cp1254", "cp932", "gb18030", "big5", "cp949"),
)
"""The encodings that may be detected. With rarer ones among them, a short script in cp1252 is often misread."""
_INVISIBLE = re.compile("[\u00ad\u200b\ufeff]")
"""The characters that print nothing, other than controls."""
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f]")


@dataclass(frozen=True)
class DecodedScript:
    """A script's decoded text, the encoding that was used, and a warning if that encoding was a guess."""

    text: str
    """The text, with plain line feeds and spaces, and nothing invisible."""
    encoding: str
    warning: Message | None
    """A warning that the encoding was guessed, with a line to check and how to name another. None if it was not."""


def decode_script(data: bytes, path: Path, encoding: str | None = None) -> DecodedScript:
    """Decode a script, detecting its encoding unless one is named. `path` is for messages.

    Raises InputError for a file that is not plain text, or is not in the named encoding.
    """
    data = re.sub(COLOUR_CODE.encode(), b"", data)  # or the detector would think the file binary
    chosen = encoding
    if chosen is None:
        found = chardet.detect(data, max_bytes=TEXT_FILE_BYTES, include_encodings=_CANDIDATES, no_match_encoding=None)
        chosen = found["encoding"]
    if chosen is None:
        raise InputError(
            f"{path}: this is not a script, or its encoding cannot be worked out.",
            advice="If it is text, name the encoding, as in {encoding:utf-8}, to see any line that does not fit.",
        )
    text = _decode_as(chosen, data, path)
    if len(re.findall("[\x00-\x08\ufffd]", text)) > len(text) / 50:
        raise InputError(f"{path}: this is not text, so it is not a script.")
    text = cleaned(text)
    name = codecs.lookup(chosen).name
    guessed = encoding is None and not name.startswith(_CERTAIN_ENCODINGS)
    return DecodedScript(text, name, _guess_warning(text, name, path) if guessed else None)


def cleaned(text: str) -> str:
    """Give text plain line feeds and spaces, join its accents to their letters, and remove all that is invisible."""
    text = "\n".join(unicodedata.normalize("NFC", text).splitlines())
    return _ODD_SPACE.sub(" ", _INVISIBLE.sub("", without_controls(text)))


def _decode_as(encoding: str, data: bytes, path: Path) -> str:
    """Decode `data` in this encoding. Raises InputError if the encoding is unknown, or a byte is invalid in it."""
    try:
        return data.decode(codecs.lookup(encoding).name)
    except UnicodeDecodeError as error:
        raise InputError(
            f"{path}:{line_of_bad_byte(error, encoding)}: this line is not {encoding} text.",
            field="encoding",
            advice="Mend the line, or name another encoding.",
        ) from error
    except (LookupError, ValueError) as error:
        raise InputError(
            f"there is no text encoding {encoding[:60]!r}.",
            field="encoding",
            advice="Common ones are utf-8, utf-16, cp1252, mac-roman, cp1250, cp1251, shift-jis and gbk.",
        ) from error


def _guess_warning(text: str, encoding: str, path: Path) -> Message:
    """Make the warning that the encoding is a guess. It quotes a line with a non-ASCII character, to be checked."""
    words = f"{path} is not UTF-8 or UTF-16, as far as can be told, and {encoding} is a guess."
    if found := re.search(r"[^\W\x00-\x7f]", text) or re.search(r"[^\x00-\x7f]", text):
        line = text.count("\n", 0, found.start()) + 1
        line_start = text.rfind("\n", 0, found.start()) + 1
        excerpt = text[max(line_start, found.start() - 40) :].partition("\n")[0].strip()
        words += f' Line {line} was read as "{shorten(excerpt, 80)}".'
    return Message(
        words, advice="If that is wrong, import it afresh with {encoding:NAME}, such as utf-8, cp1252 or mac-roman."
    )
