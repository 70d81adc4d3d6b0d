"""Turn a chat's messages into a script's paragraphs, whichever program exported them."""

import re
import unicodedata
from collections.abc import Iterator

from stage_server.authoring.decoding import cleaned
from stage_server.authoring.document import Paragraph

_MARKS = re.compile("[\u200e\u200f]")
_NOT_SAID = re.compile(
    r"(?i)<(?:[^<>]{0,30}(?:omit|omis|ausgeschlossen|weggelaten|oculta|omess|медиа|省略)[^<>]{0,30}|attached: .*)>"
    r"|(?:.{0,100} )?(?:image|video|audio|sticker|gif|document|contact card) omitted|.{1,100} \(file attached\)"
    r"|(?:this message was deleted|you deleted this message|missed (?:voice|video) call)\.?|null"
    r"|(?:location: )?https?://\S+|messages and calls are end-to-end encrypted.*"
)
_EDITED = re.compile(r"(?:<This message was edited>|\(edited\))$")


def left_out(text: str, place: str, note: str) -> Iterator[Paragraph]:
    """Yield this text as a paragraph that is left out, unless it is empty."""
    if text := _MARKS.sub("", cleaned(text)).strip():
        yield Paragraph("left out", text, place, note)


def message(name: str, words: str, place: str) -> Iterator[Paragraph]:
    """Yield a message as a speaker and a speech. Lines that only stand for a picture, a link or a call are left out."""
    said = []
    for line in cleaned(words).split("\n"):
        is_notice = line.startswith("\u200e")  # WhatsApp on iOS marks its own words so, in every language
        line = _MARKS.sub("", line).strip()
        if edited := _EDITED.search(line):
            yield from left_out(edited[0], place, "system message")
            line = line[: edited.start()].strip()
        if is_notice or _NOT_SAID.fullmatch(line):
            yield from left_out(f"{name}: {line}", place, "media, link or deleted message")
        elif line:
            said.append(line)
    if said:
        yield Paragraph("speaker", _as_name(name), place)
        yield Paragraph("speech", "\n".join(said).translate(str.maketrans("[]", "()")), place)


def _as_name(name: str) -> str:
    """Make a contact's name fit to be a speaker's. One that is only a symbol is given the symbol's name."""
    name = " ".join(re.sub(r"[()\[\]（）,~]|#\d{4}$", " ", _MARKS.sub("", cleaned(name))).split())
    if re.search(r"[^\W_]", name):
        return name
    return (unicodedata.name(name[0], "").title() if name else "") or "Someone"
