"""Convert a script in any layout to Fountain, and say what was uncertain."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from stage_server.authoring.boilerplate import without_boilerplate
from stage_server.authoring.decoding import decode_script
from stage_server.authoring.layout import Layout, between_licences, find_layout
from stage_server.authoring.line_kinds import CAST_LIST, STOP, heading_in
from stage_server.authoring.speeches import (
    DraftDirection,
    DraftItem,
    DraftScene,
    DraftSpeech,
    PlainScriptReader,
    without_markup,
)
from stage_server.errors import InputError
from stage_server.messages import Message
from stage_server.play.faults import Faults
from stage_server.play.labels import is_everyone, joint_parts
from stage_server.play.script import parse_script
from stage_server.text import identifier, shorten

_FOUNTAIN = re.compile(r"^(?:(?:INT|EXT)\.|\.[A-Z]|@\w|FADE IN:)|\[\[.*\]\]", re.MULTILINE)
_DOUBTS_SHOWN = 4
"""How many script lines are quoted to the user for each kind of possible misreading."""


@dataclass(frozen=True)
class Draft:
    """An imported script converted to Fountain, with the original's layout and encoding, and any doubts about them."""

    fountain: str
    layout: str
    """How the original marks its speakers, in words for the user."""
    encoding: str
    doubts: list[str]
    """A message for each line that may have been misread, with its file, its line number and the reason."""
    warnings: list[Message]
    """A warning that the encoding was a guess, if it was."""


def draft_from(data: bytes, path: Path, encoding: str | None = None) -> Draft:
    """Convert the bytes of a script to Fountain. The encoding is detected unless it is named.

    `path` is for messages, and for its suffix and a last-resort title. Raises InputError if this is not a script.
    """
    decoded = decode_script(data, path, encoding)
    warnings = [decoded.warning] if decoded.warning else []
    if _is_fountain(decoded.text, path):
        return Draft(decoded.text.strip("\n") + "\n", "Fountain", decoded.encoding, [], warnings)
    lines = without_boilerplate(decoded.text.split("\n"))
    layout = find_layout(lines)
    reader = PlainScriptReader(lines, layout) if layout else None
    if not (layout and reader and any(isinstance(item, DraftSpeech) for item in reader.items)):
        complaint = (
            f"{path}: this does not look like a script: no speakers take turns in it. "
            "Start each speech with its speaker, as in 'ANN: Good morning.'"
        )
        if decoded.warning:  # a wrong guess may be the cause
            raise InputError(f"{complaint} {decoded.warning.text}", advice=decoded.warning.advice)
        raise InputError(complaint)
    fountain = "\n\n".join([_title_page(lines, layout, path), *map(_as_fountain, reader.items)]) + "\n"
    return Draft(fountain, layout.style, decoded.encoding, _doubts(path, lines, layout, reader), warnings)


def _is_fountain(text: str, path: Path) -> bool:
    """Whether a script is Fountain already, by its suffix or its syntax, and has speeches when it is read so."""
    suffix = path.suffix.lower()
    if suffix not in (".fountain", ".spmd") and not _FOUNTAIN.search(text):
        return False
    speeches = parse_script(text, path, Faults(collect_all=True)).speakers().total()
    if not speeches:
        return False
    if suffix == ".fountain":
        return True
    # One stray line can make plain text look like Fountain.
    layout = find_layout(text.split("\n"))
    return not layout or speeches >= 0.8 * len(layout.labels)


def _title_page(lines: list[str], layout: Layout, path: Path) -> str:
    """Write Fountain's title page. A script with no title is called after its file."""
    title, author = _title_and_author(lines, layout)
    title = title or without_markup(re.sub("[-_]", " ", path.stem)).title()
    return f"Title: {title}\nAuthor: {author}" if author else f"Title: {title}"


def _title_and_author(lines: list[str], layout: Layout) -> tuple[str, str]:
    """Find the title and the author in the lines before the play. Either may be empty."""
    keyed = {
        key.lower(): without_markup(value)
        for key, value in re.findall(r"(?im)^(title|author): *(.+)", "\n".join(lines[: layout.start]))
    }
    front = [
        without_markup(line).strip("#*= ")
        for line in lines[between_licences(lines).start : layout.start]
        if re.search(r"\w", line)
    ]
    by = next((at for at, line in enumerate(front[:12]) if re.match(r"(?i)(a \w+ )?by\b ?\w*", line)), None)
    title = front[0] if front else ""
    if by is not None and by > 2:
        title = front[by - 1]
    if len(title) > 70 or CAST_LIST.match(title) or heading_in(title):
        title = ""
    author = ""
    if by is not None:
        author = re.sub(r"(?i)^(a \w+ )?by\b:? ?", "", front[by]) or "".join(front[by + 1 : by + 2])
    banner = re.match(r"(?i)\s*The Project Gutenberg e\w+(?: of|,) ([^,\n]+)", "\n".join(lines[:3]))
    if banner and not title:
        title = banner[1]
    return _capitalised(keyed.get("title", title)), _capitalised(keyed.get("author", shorten(author, 70)))


def _capitalised(text: str) -> str:
    """Turn text that is all in capitals into title case, and leave any other as it is."""
    if not text.isupper():
        return text
    words = text.lower().split()
    small = ("a", "an", "and", "in", "of", "on", "or", "the", "to")
    title = " ".join(word if at and word in small else word.capitalize() for at, word in enumerate(words))
    return re.sub(r"(?<= )[IVX][ivx]+\b", lambda numeral: numeral[0].upper(), title)


def _without_fountain_syntax(text: str) -> str:
    """Remove the characters that Fountain would read as markup, such as a leading `@` or `!`, or any `*`."""
    return re.sub(r"^(?:[~@!>#=]|\.(?=\w))+\s*", "", re.sub(r"\[(?=\[)|/(?=\*)|\*", "", text))


def _as_fountain(item: DraftItem) -> str:
    """Return a scene heading, a direction or a speech as Fountain, marked with `.`, `!` or `@` where it needs that."""
    if isinstance(item, DraftScene):
        return f".{item.title}"
    if isinstance(item, DraftDirection):
        text = _without_fountain_syntax(item.text)
        return f"!{text}" if text.upper() == text or re.match(r"(?i)(int|ext|est|i/e)\b|.*TO:$", text) else text
    is_fountain_name = re.fullmatch(r"[A-Z][A-Z0-9 .'-]*", item.label) and not re.match(r"(INT|EXT|EST)\b", item.label)
    label = item.label if is_fountain_name else f"@{item.label}"
    parts = (
        f"({_without_fountain_syntax(part.text)})" if isinstance(part, DraftDirection) else _as_dialogue(part)
        for part in item.parts
    )
    return "\n".join([label, *parts])


def _as_dialogue(line: str) -> str:
    """Return a spoken line in a form that Fountain cannot take for a blank line or a bracketed stage direction."""
    line = _without_fountain_syntax(line) or "..."
    if line.startswith("(") and line.endswith(")"):
        return line.replace("(", "").replace(")", "") or "..."
    return line


def _doubts(path: Path, lines: list[str], layout: Layout, reader: PlainScriptReader) -> list[str]:
    """List messages about the lines that the import may have misread, such as a doubtful speaker, a few per kind."""

    def describe(indexes: list[int], doubt: str) -> list[str]:
        shown = [
            f"{path}:{index + 1}: {doubt}: {shorten(lines[index].strip(), 60)}" for index in indexes[:_DOUBTS_SHOWN]
        ]
        if len(indexes) > _DOUBTS_SHOWN:
            shown.append(f"... and {len(indexes) - _DOUBTS_SHOWN} more like that.")
        return shown

    speeches = [item for item in reader.items if isinstance(item, DraftSpeech)]
    counts = Counter(identifier(speech.label) for speech in speeches)
    joint = {speech.line for speech in speeches if is_everyone(speech.label) or joint_parts(speech.label, counts)}
    first = {identifier(speech.label): speech.line - 1 for speech in reversed(speeches) if speech.line not in joint}
    once = [line for key, line in first.items() if counts[key] == 1 and len(speeches) > 12]
    # What may follow one speaker's id to make another name for that speaker. `\w+` is for "Ham." and "Hamlet.".
    ending = re.compile(r"s-voice|-\D+|\w+" if layout.style == STOP else r"s-voice|-\D+")
    longer = [
        line
        for key, line in first.items()
        if any(key[:length] in first and ending.fullmatch(key, length) for length in range(len(key)))
    ]
    return [
        *describe(sorted(longer), "may be another name for a speaker"),
        *describe(sorted(line - 1 for line in joint), "one of them speaks for all"),
        *describe(sorted(once), "speaks only once, and may not be a speaker"),
        *describe([index for index in layout.passed_over if not lines[index - 1].strip()], "not taken for a speaker"),
        *describe(reader.guessed_directions, "taken for a direction"),
    ]
