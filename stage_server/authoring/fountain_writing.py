"""Write an imported script's scenes, directions and speeches as Fountain, so that each is read back as what it is."""

import re

from stage_server.authoring.items import DraftDirection, DraftItem, DraftScene, DraftSpeech, Reading
from stage_server.authoring.markup import LOOSE_UNDERSCORE, without_emphasis
from stage_server.play.fountain_parser import SCENE_HEADING, AnyAlphabetParser
from stage_server.text import one_line, shorten

_LONGEST_NAME = 50
_FORCING = re.compile(r"[~@!>#=]|\.(?=\w)")
"""Matches a mark with which a line of Fountain forces its kind, such as `@` for a name."""


def as_fountain(reading: Reading) -> str:
    """Write a whole script, with its title page."""
    page = {"Title": reading.title, "Author": reading.author}
    title_page = "\n".join(f"{key}: {_plain(one_line(value))}" for key, value in page.items() if _plain(value))
    return "\n\n".join(filter(None, [title_page, *map(_item, _without_silent_last_scenes(reading.items))])) + "\n"


def _without_silent_last_scenes(items: list[DraftItem]) -> list[DraftItem]:
    """Make a direction of each heading after the last speech, or a play would drop that scene."""
    spoken = max((at for at, item in enumerate(items) if isinstance(item, DraftSpeech)), default=0)
    return [
        DraftDirection(item.title) if at > spoken and isinstance(item, DraftScene) else item
        for at, item in enumerate(items)
    ]


def _plain(text: str) -> str:
    """Remove from a name or a title what Fountain would read as markup, such as a leading `@` or `!`, or any `*`."""
    return re.sub(rf"^(?:{_FORCING.pattern}|\s)+", "", re.sub(r"\[(?=\[)", "", text.replace("*", "")))


def _escaped(text: str) -> str:
    """Write words so that Fountain keeps them whole, apart from any emphasis, or Markdown's mark for a quotation."""
    words = re.sub(r"^\s*(?:>+\s++(?!\d)|#+\s++(?![a-z\d]))*", "", without_emphasis(text))
    words = re.sub(r"\[(?=\[)", "", words)
    mistakable = r"[*_]|\\(?=[\\*_])" if "\\" in words else rf"\*|{LOOSE_UNDERSCORE}"
    return re.sub(mistakable, lambda marks: "".join(f"\\{mark}" for mark in marks[0]), words)


def _item(item: DraftItem) -> str:
    """Write a scene heading, a direction or a speech, marked with `.`, `!` or `@` where it needs that."""
    if isinstance(item, DraftScene):
        title = re.sub(r"^[\W_]+", "", _plain(item.title)) or "SCENE"
        return title if SCENE_HEADING.match(title) else f".{title}"
    if isinstance(item, DraftSpeech):
        return "\n".join([_name(item), *filter(None, map(_part, item.parts))])
    text = _escaped(item.text)
    is_mistakable = text.upper() == text or _FORCING.match(text) or SCENE_HEADING.match(text) or text.endswith("TO:")
    return f"!{text}" if text and is_mistakable else text


def _name(speech: DraftSpeech) -> str:
    name = shorten(re.sub(r"[()^]", "", _plain(speech.label)), _LONGEST_NAME)
    if not any(letter.isalpha() for letter in name):  # as with a phone number, which Fountain would take for action
        name = f"Number {name}"
    first = speech.parts[0] if speech.parts else None
    opens_like_a_name = isinstance(first, str) and len(speech.parts) > 1 and AnyAlphabetParser.looks_like_a_name(first)
    is_fountain_name = re.fullmatch(r"[A-Z][A-Z0-9 .'-]*", name) and not SCENE_HEADING.match(f"{name} ")
    mark = "" if is_fountain_name and name != "FADE OUT." and not opens_like_a_name else "@"
    return f"{mark}{name} ({speech.extension})" if speech.extension else f"{mark}{name}"


def _part(part: str | DraftDirection) -> str:
    """Write a line of a speech, in a form that Fountain cannot take for a blank line, a direction or a heading."""
    if isinstance(part, DraftDirection):
        return f"({text})" if (text := _escaped(part.text)) else ""
    line = _escaped(part) or "..."
    if line.startswith("(") and line.endswith(")"):
        line = line.replace("(", "").replace(")", "").strip() or "..."
    is_mistakable = _FORCING.match(line) or SCENE_HEADING.match(line) or line.endswith(("TO:", "FADE IN:", "FADE OUT."))
    return f"~{line}" if is_mistakable else line
