"""Recognise what one line of a plain-text script may be: a label, a cast list's title, a transition or an ending.

A label is the speaker's name that opens a speech, as in "ANN: Hello".
"""

from collections.abc import Container
from dataclasses import dataclass

import regex

from stage_server.authoring.headings import heading_in
from stage_server.authoring.markup import without_brackets
from stage_server.authoring.names import may_be_a_name
from stage_server.text import identifier

_TITLE = (
    r"(?i:mrs?|ms|dr|st|sra?|srta|jr|rev|hon|mme|mlle|sig|dott|hr|prof|capt|col|gen|lt|sgt|[1-9](?:st|nd|rd|th)?|m)\."
)
_IN_A_WORD = r"[\p{L}\p{M}\d'\u2019#・·-]"
_WORD = rf"(?:{_TITLE}|(?:\p{{Lu}}\.(?=\p{{Lu}}\p{{Ll}})|[dl]['\u2019])?[\p{{Lu}}\p{{Lo}}\d#]{_IN_A_WORD}*(?<!-))"
_SMALL_WORD = "(?:and|of|the|de|del|des|di|da|do|la|le|du|van|von|der|in|et|und|y|e|и|&|/)"
_NAME = rf"{_WORD}(?:(?:,? |/)(?:{_SMALL_WORD} ){{0,2}}{_WORD}){{0,5}}"
_ANY_NAME = r"\p{L}[\p{L}\p{M}\d'\u2019._・·、-]*(?: (?:& )?[\p{L}\p{M}\d'\u2019.-]+){0,2}"
_CAPITALS = r"[\p{Lu}\d][\p{Lu}\d'\u2019-]+\.?"
_NAME_IN_CAPITALS = rf"{_CAPITALS}(?:(?: |(?<!\.)(?:,? (?:and |& )?|/)){_CAPITALS}){{0,3}}"
_UNSPACED_NAME = r"[\p{Han}\p{Hiragana}\p{Katakana}ー々][\p{Han}\p{Hiragana}\p{Katakana}ー々・·、\dA-ZＡ-Ｚ]{0,11}"
_BRACKETED = (
    r"(?P<bracketed>[ ,]*[_*]*(?:\([^()]*\)|\[[^\[\]]*\]|（[^（）]*）)[_*]*"
    r"|(?<=\p{Lu}\p{Lu}), [_*]*\p{Ll}[^.:()\u2013\u2014]{0,120})?"
)
"""A direction between a name and its speech: in brackets or, as in "ODILE, à part.", after a comma."""
_EXTENSION = r"(?i:(?P<voice>V\.? ?O\.?|O\.? ?[SC]\.?)|cont(?:['\u2019]?d|inued|inuing)?\.?|suite)"
LEADING_EXTENSIONS = regex.compile(rf"^(?:\s*\({_EXTENSION}\))+\s*")
"""What screenplays put after a speaker's name that is no direction, such as "(V.O.) (CONT'D)"."""


def _style(name: str, after: str) -> regex.Pattern[str]:
    """Compile the regex for one way of marking a speaker, from patterns for the name and for what follows it."""
    return regex.compile(rf"\s*[_*]{{0,2}}(?P<label>{name})[_*]{{0,2}}{after}")


# The styles of label. Each value is how the style is described to the user.
COLON = "NAME: line"
STOP = "Name. line"
DASH = "NAME - line"
ALONE = "a name alone above its speech"
TAB = "a name, a tab and its speech"
SPACE = "NAME line"
QUOTED = "名前「line」"
UNSPACED = "a Chinese or Japanese name, a space and its speech"
STYLES = {
    COLON: _style(f"{_NAME}|{_ANY_NAME}", rf"{_BRACKETED} ?[:\uff1a][_*]{{0,2}}(?!//|\d\d)\s*(?P<rest>\S.*)"),
    ALONE: _style(_NAME, rf"[.:]?{_BRACKETED}[.:]?[_*]{{0,2}}\s*(?P<rest>)$"),
    STOP: _style(
        _NAME,
        rf"(?<!\b{_TITLE}|\b(?i:mrs?|ms|dr|st|rev|hon)){_BRACKETED}"
        rf"[_*]{{0,2}}\.[_*]{{0,2}}(?:\s*(?:--|[\u2013\u2014]|-\s)\s*|\s+|(?=[\[(]))(?P<rest>\S.*)",
    ),
    DASH: _style(_NAME, rf"{_BRACKETED}\s*(?:-\s|--|[\u2013\u2014])\s*(?P<rest>\S.*)"),
    TAB: _style(_NAME, rf"{_BRACKETED} *\t\s*(?P<rest>\S.*)"),
    SPACE: _style(_NAME_IN_CAPITALS, rf"{_BRACKETED}\s+(?P<rest>(?=.*\p{{Ll}})[^\p{{Ll}}\p{{Pd}}\s:].*)"),
    QUOTED: _style(f"{_UNSPACED_NAME}|{_NAME}", rf"{_BRACKETED}\s*(?P<rest>「.*)"),
    UNSPACED: _style(_UNSPACED_NAME, rf"{_BRACKETED}\s+(?P<rest>\S.*)"),
}
"""The regex for each way of marking a speaker, such as "NAME: line", by its description. The most trusted is first."""
_BEFORE_A_DIRECTION = _style(_NAME, r"(?P<bracketed>)\.?\s*(?P<rest>[\[(].*)")
"""A speaker's name that is followed directly by a bracketed stage direction."""
_RUN_IN = _style(_NAME, rf"{_BRACKETED}(?:\s\s+|\t)(?P<rest>\S.*)")
"""A speaker's name that only a tab or several spaces part from the speech."""
_DESCRIPTION = r"\p{Lu}\p{Ll}+(?: \p{Ll}+){1,2}"
_DESCRIPTIONS = {
    STOP: _style(_DESCRIPTION, rf"{_BRACKETED}\.[_*]{{0,2}}\s+(?P<rest>\S.*)"),
    ALONE: _style(_DESCRIPTION, rf"{_BRACKETED}:?\s*(?P<rest>)$"),
}
"""A speaker's name of which only the first word has a capital, as in "First merchant. Good day"."""

CAST_LIST = regex.compile(
    r"(?i)[\s_*#【]*(?:the |les |las )?(?:dramatis person\w+|persons?(?: (?:represented|(?:of|in) the \w+))?"
    r"|(?:list|cast) of characters|characters(?: (?:of|in) the \w+)?|cast|roles|people(?: in the play)?"
    r"|personnages|acteurs|personajes|personas|reparto|personen|personaggi|personagens|действующие лица|лица"
    r"|(?:主な|主要)?(?:登場|登场|出场|剧中)?人物(?:表)?|配役)[\s_*.:：】]*(?:$|(?<=[:：]\s*)(?P<names>\S.*))"
)
"""The title of a list of characters, with their `names` if those are on the same line."""
THE_END = r"(?:the )?end|end of (?:the )?play|finis|fin|ende|fine|fim|конец|全?[剧劇]终|完|終|おわり|了"
CURTAIN = r"(?:the )?curtain(?: falls)?|rideau|telón|vorhang|der vorhang fällt|sipario|pano|занавес|幕落?|幕下"
CLOSING = regex.compile(
    rf"(?i)[\s_*(\[（—-]*(?:{THE_END}|{CURTAIN}|(?:the )?end of .*"
    r"|(?:fin|fine|fim|ende|конец) (?:d|п|в|т|ч)\w+ .{0,25}"
    r"|tableau|act drop|blackout|song|[ivx]+)[\s_*.。)\]）—-]*$"
)
"""A line that closes an act or the play, or marks a song or a stanza, and is not spoken."""
TRANSITION = regex.compile(
    r"[\p{Lu} ]+ (?:TO|IN|OUT|BLACK):|BLACK ?OUT[:.]"
    r"|(?:\p{Lu}+ )?(?:FADE|CUT|DISSOLVE|IRIS|WIPE|ZOOM)S? (?:IN|OUT|UP|TO(?: BLACK| WHITE)?)[:.]?"
)
"""A screenplay's transition, such as "CUT TO:". It is for `fullmatch`."""
PERSONAL = regex.compile(r"(?i:\b(?:I|me|my|we|us|our|you|your|thou|thee|thy|(?:it|that)\Ws|\w+n\Wt)\b|[?!])")
"""A sign that words are spoken and not a direction: the first or second person, a question or a cry."""
CONTINUED = r"\(MORE\)|\(?CONTINUED\)?:?"
"""A pattern for what a printed screenplay has where a speech or a scene runs over a page."""
BLACKOUT = regex.compile(r"(?i)[\W_]*(?:black[ -]?out|(?:fade|cut) to black)[\W_]*$")
"""A line that may close an act, and is performed all the same."""


@dataclass(frozen=True)
class Label:
    """A speaker's name at the start of a line."""

    name: str
    rest: str
    """The rest of the line after the name. In "ANN (softly): Go", it is "(softly) Go"."""

    @property
    def key(self) -> str:
        """The name's id, which is the same however it is capitalised or punctuated."""
        return identifier(self.name)

    @property
    def in_capitals(self) -> bool:
        """Whether the name is in capitals, apart from pieces such as "Mc", "Mrs" and "and"."""
        letters = [letter for letter in regex.sub(r"\b(and|Mc|Mac|Mrs?|Dr|\d\w\w)", "", self.name) if letter.isalpha()]
        return bool(letters) and all(letter.isupper() for letter in letters)


def label_in(line: str, style: str | None, known_speakers: Container[str]) -> Label | None:
    """Read the speaker's name that opens a line, marked in `style` (a key of `STYLES`), or return None.

    With no style, look for a name that only a direction or a wide space parts from its speech. The ids in
    `known_speakers` are accepted however unlikely they are as names.
    """
    head = line[:400]
    match = STYLES[style].match(head) if style else _RUN_IN.match(head) or _BEFORE_A_DIRECTION.match(head)
    label = _label_of(match, line) if match else None
    if label and (label.key in known_speakers or may_be_a_name(label.key, in_capitals=label.in_capitals)):
        return None if heading_in(line) else label
    return None


def description_in(line: str, style: str) -> Label | None:
    """Read the opening of a line such as "First merchant. Good day" as a label. Most such lines are only speech."""
    match = _DESCRIPTIONS[style].match(line[:400]) if style in _DESCRIPTIONS else None
    return _label_of(match, line) if match else None


def _label_of(match: regex.Match[str], line: str) -> Label:
    """Make the label that one of the styles has matched at the start of `line`."""
    direction = (match["bracketed"] or "").lstrip(" ,\t")
    if direction.lstrip("_*")[:1].isalpha():
        direction = f"[{direction}]"
    return Label(match["label"].rstrip("."), f"{direction} {line[match.start('rest') :]}".strip())


def split_label(text: str) -> tuple[str, str, str]:
    """Split a speaker's line, such as "UNA (V.O.) (softly)", into the name, where the voice is, and any direction."""
    name, *rest = regex.split(r"(?=[(（\[])|(?<=\p{Lu}\p{Lu}), (?=\p{Ll})|, (?=\p{Ll}+ )", text)
    extensions = [LEADING_EXTENSIONS.match(part) for part in rest]
    voice = next((found["voice"] for found in extensions if found and found["voice"]), "")
    direction = " ".join(part for part, found in zip(rest, extensions, strict=True) if not found)
    return name.strip(" .:：,^"), voice.upper(), without_brackets(direction).strip(" .:")


def opens_paragraph(lines: list[str], index: int) -> bool:
    """Whether the line at this index is the first, or follows a blank line."""
    return not index or not lines[index - 1].strip()


def indent_of(line: str) -> int:
    """Count the spaces and tabs that a line begins with."""
    return len(line) - len(line.lstrip())
