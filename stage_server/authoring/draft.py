"""From the text of a script, in whatever layout, to Fountain and a word on what was found."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from stage_server.authoring.boilerplate import without_boilerplate
from stage_server.authoring.decoding import decode_script
from stage_server.authoring.layout import Layout, between_licences, find_layout
from stage_server.authoring.marks import CAST_LIST, STOP, heading_in
from stage_server.authoring.speeches import Direction, Item, Reader, Scene, Speech, tidy
from stage_server.errors import InputError
from stage_server.play.faults import Faults
from stage_server.play.labels import is_everyone, joint_parts
from stage_server.play.script import parse_script
from stage_server.text import identifier, shorten

_FOUNTAIN = re.compile(r"^(?:(?:INT|EXT)\.|\.[A-Z]|@\w|FADE IN:)|\[\[.*\]\]", re.MULTILINE)
_DOUBTS_SHOWN = 4


@dataclass(frozen=True)
class Draft:
    fountain: str
    layout: str
    encoding: str
    doubts: list[str] = field(default_factory=list)


def draft_from(data: bytes, path: Path) -> Draft:
    text, encoding = decode_script(data, path)
    if path.suffix.lower() in (".fountain", ".spmd") or _FOUNTAIN.search(text):
        spoken = parse_script(text, path, Faults(go_on=True)).speakers().total()
        # One stray line can make plain text look like Fountain.
        layout = find_layout(text.split("\n"))
        if spoken and (path.suffix.lower() == ".fountain" or not layout or spoken >= 0.8 * len(layout.labels)):
            return Draft(f"{text.strip(chr(10))}\n", "Fountain", encoding)
    lines = without_boilerplate(text.split("\n"))
    layout = find_layout(lines)
    reader = layout and Reader(lines, layout)
    if not (layout and reader and any(isinstance(item, Speech) for item in reader.items)):
        raise InputError(
            f"{path}: this does not look like a script: no speakers take turns in it. "
            "Start each speech with its speaker, as in 'ANN: Good morning.'"
        )
    title, author = _title_and_author(lines, layout)
    page = [f"Title: {title or tidy(re.sub('[-_]', ' ', path.stem)).title()}", *[f"Author: {author}"] * bool(author)]
    fountain = "\n\n".join(["\n".join(page), *map(_written, reader.items)]) + "\n"
    return Draft(fountain, layout.style, encoding, _doubts(path, lines, layout, reader))


def _title_and_author(lines: list[str], layout: Layout) -> tuple[str, str]:
    keyed = {
        key.lower(): tidy(value)
        for key, value in re.findall(r"(?im)^(title|author): *(.+)", "\n".join(lines[: layout.start]))
    }
    front = [
        tidy(line).strip("#*= ")
        for line in lines[between_licences(lines).start : layout.start]
        if re.search(r"\w", line)
    ]
    by = next((at for at, line in enumerate(front[:12]) if re.match(r"(?i)(a \w+ )?by\b ?\w*", line)), None)
    title = front[by - 1] if by and by > 2 else front[0] if front else ""
    if len(title) > 70 or CAST_LIST.match(title) or heading_in(title):
        title = ""
    author = "" if by is None else re.sub(r"(?i)^(a \w+ )?by\b:? ?", "", front[by]) or "".join(front[by + 1 : by + 2])
    banner = re.match(r"(?i)\s*The Project Gutenberg e\w+(?: of|,) ([^,\n]+)", "\n".join(lines[:3]))
    title = title or (banner[1] if banner else "")
    title, author = keyed.get("title", title), keyed.get("author", shorten(author, 70))
    return _capitalised(title), _capitalised(author)


def _capitalised(text: str) -> str:
    if not text.isupper():
        return text
    words = text.lower().split()
    small = ("a", "an", "and", "in", "of", "on", "or", "the", "to")
    title = " ".join(word if at and word in small else word.capitalize() for at, word in enumerate(words))
    return re.sub(r"(?<= )[IVX][ivx]+\b", lambda numeral: numeral[0].upper(), title)


def _inert(text: str) -> str:
    """With nothing in it that Fountain would obey."""
    return re.sub(r"^(?:[~@!>#=]|\.(?=\w))+\s*", "", re.sub(r"\[(?=\[)|/(?=\*)|\*", "", text))


def _written(item: Item) -> str:
    if isinstance(item, Scene):
        return f".{item.title}"
    if isinstance(item, Direction):
        text = _inert(item.text)
        return f"!{text}" if text.upper() == text or re.match(r"(?i)(int|ext|est|i/e)\b|.*TO:$", text) else text
    label = (
        item.label
        if re.fullmatch(r"[A-Z][A-Z0-9 .'-]*", item.label) and not re.match(r"(INT|EXT|EST)\b", item.label)
        else f"@{item.label}"
    )
    parts = (f"({_inert(part.text)})" if isinstance(part, Direction) else _spoken(part) for part in item.parts)
    return "\n".join([label, *parts])


def _spoken(line: str) -> str:
    line = _inert(line) or "..."
    return line.replace("(", "").replace(")", "") or "..." if line.startswith("(") and line.endswith(")") else line


def _doubts(path: Path, lines: list[str], layout: Layout, reader: Reader) -> list[str]:
    def some(indexes: list[int], doubt: str) -> list[str]:
        shown = [
            f"{path}:{index + 1}: {doubt}: {shorten(lines[index].strip(), 60)}" for index in indexes[:_DOUBTS_SHOWN]
        ]
        return shown + [f"... and {len(indexes) - _DOUBTS_SHOWN} more like that."] * (len(indexes) > _DOUBTS_SHOWN)

    speeches = [item for item in reader.items if isinstance(item, Speech)]
    counts = Counter(identifier(speech.label) for speech in speeches)
    joint = {speech.line for speech in speeches if is_everyone(speech.label) or joint_parts(speech.label, counts)}
    first = {identifier(speech.label): speech.line - 1 for speech in reversed(speeches) if speech.line not in joint}
    once = [line for key, line in first.items() if counts[key] == 1 and len(speeches) > 12]
    ending = re.compile(r"s-voice|-\D+" + r"|\w+" * (layout.style == STOP))  # the last for Ham. and Hamlet.
    longer = [
        line
        for key, line in first.items()
        if any(key[:length] in first and ending.fullmatch(key, length) for length in range(len(key)))
    ]
    return [
        *some(sorted(longer), "may be another name for a speaker"),
        *some(sorted(line - 1 for line in joint), "one of them speaks for all"),
        *some(sorted(once), "speaks only once, and may not be a speaker"),
        *some([index for index in layout.passed_over if not lines[index - 1].strip()], "not taken for a speaker"),
        *some(reader.guessed, "taken for a direction"),
    ]
