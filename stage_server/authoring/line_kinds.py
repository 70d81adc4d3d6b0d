"""Recognise what one line of a plain-text script may be: a label, a heading, a cast list's title or an ending.

A label is the speaker's name that opens a speech, as in "ANN: Hello".
"""

from collections.abc import Container
from dataclasses import dataclass

import regex

from stage_server.authoring.names import may_be_a_name
from stage_server.text import identifier

_TITLE = r"(?i:mrs?|ms|dr|st|sr|jr|rev|hon|mme|mlle|prof|capt|col|gen|lt|sgt|[1-9](?:st|nd|rd|th)?|m)\."
_WORD = rf"(?:{_TITLE}|(?:\p{{Lu}}\.(?=\p{{Lu}}\p{{Ll}}))?[\p{{Lu}}\d#][\p{{L}}\p{{M}}\d'\u2019#-]*(?<!-))"
_NAME = rf"{_WORD}(?:(?:,? |/)(?:(?:and|of|the|de|la|le|du|van|von|in|&|/) ){{0,2}}{_WORD}){{0,5}}"
_ANY_NAME = r"\p{L}[\p{L}\p{M}\d'\u2019._-]*(?: [\p{L}\p{M}\d'\u2019.-]+){0,2}"
_CAPITALS = r"[\p{Lu}\d][\p{Lu}\d'\u2019-]+\.?"
_NAME_IN_CAPITALS = rf"{_CAPITALS}(?:(?: |(?<!\.)(?:,? (?:and |& )?|/)){_CAPITALS}){{0,3}}"
_BRACKETED = r"(?P<bracketed>[ ,]*[_*]*(?:\([^()]*\)|\[[^\[\]]*\])[_*]*)?"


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
STYLES = {
    COLON: _style(f"{_NAME}|{_ANY_NAME}", rf"{_BRACKETED} ?[:\uff1a][_*]{{0,2}}(?!//|\d\d)\s*(?P<rest>\S.*)"),
    ALONE: _style(_NAME, rf"[.:]?{_BRACKETED}[.:]?[_*]{{0,2}}\s*(?P<rest>)$"),
    STOP: _style(
        _NAME,
        rf"(?<!\b{_TITLE}|\b(?i:mrs?|ms|dr|st|rev|hon)){_BRACKETED}"
        rf"\.[_*]{{0,2}}(?:\s+|--|\u2014|(?=[\[(]))(?P<rest>\S.*)",
    ),
    DASH: _style(_NAME, rf"{_BRACKETED}\s*(?:-\s|--|[\u2013\u2014])\s*(?P<rest>\S.*)"),
    TAB: _style(_NAME, rf"{_BRACKETED} *\t\s*(?P<rest>\S.*)"),
    SPACE: _style(_NAME_IN_CAPITALS, rf"{_BRACKETED}\s+(?P<rest>(?=.*\p{{Ll}})[^\p{{Ll}}\p{{Pd}}\s:].*)"),
}
"""The regex for each way of marking a speaker, such as "NAME: line", by its description. The most trusted is first."""
_BEFORE_A_DIRECTION = _style(_NAME, r"(?P<bracketed>)\.?\s*(?P<rest>[\[(].*)")
"""A speaker's name that is followed directly by a bracketed stage direction."""
_RUN_IN = _style(_NAME, rf"{_BRACKETED}(?:\s\s+|\t)(?P<rest>\S.*)")
"""A speaker's name that only a tab or several spaces part from the speech."""

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_LATIN = ("prim", "secund", "terti", "quart", "quint", "sext", "septim", "octa")
_IN_LATIN = regex.compile(rf"(?i)\b(?:(actus)|sc[ao]?ena) +({'|'.join(_LATIN)})\w*")
_NUMBER = rf"\d{{1,3}}|[ivxl]{{1,6}}|{'|'.join(_NUMBERS)}|(?:the )?(?:{'|'.join(_ORDINALS)})"
_HEADING = regex.compile(
    rf"(?i)[\s_*#\[]*(?:(?P<kind>act|scene)\.? +(?P<number>{_NUMBER})(?=\s*$|\s*[^\w\s']|\s+scene\b|\s\s|\t)"
    rf"|(?:the )?(?P<number>{'|'.join(_ORDINALS)}) (?P<kind>act|scene)(?=[\s._*]*$)"
    r"|(?P<kind>scene|setting)(?=[_*]*\s*(?:$|[:.\u2014-])))[\s_*]*[.:,\u2014\u2013-]*\s*(?P<rest>.*)"
)
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}
CAST_LIST = regex.compile(
    r"(?i)[\s_*#]*(the )?(dramatis person\w+|persons?( (represented|(of|in) the \w+))?|(list|cast) of characters"
    r"|characters( (of|in) the \w+)?|cast|roles|people( in the play)?)[\s_*.:]*$"
)
"""The title of a list of characters."""
CLOSING = regex.compile(
    r"(?i)[\s_*(\[]*((the )?(end|curtain)( (falls|of .*))?|finis|tableau|act drop|blackout|song|[ivx]+)[\s_*.)\]]*$"
)
"""A line that closes an act or the play, or marks a song or a stanza, and is not performed."""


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
    if not match or heading_in(line):
        return None
    rest = f"{match['bracketed'] or ''} {line[match.start('rest') :]}"
    label = Label(match["label"].rstrip("."), rest.lstrip(" ,\t").rstrip())
    return label if label.key in known_speakers or may_be_a_name(label.key, in_capitals=label.in_capitals) else None


@dataclass(frozen=True)
class NumberedHeading:
    """The heading of an act, a scene or both, with whichever numbers it gives."""

    act: int | None
    scene: int | None
    rest: str
    """What follows on the heading's line, such as the setting."""


def heading_in(line: str) -> NumberedHeading | None:
    """Read a line as the heading of an act or a scene, if it is one."""
    line = _IN_LATIN.sub(_in_english, line)
    match = _HEADING.match(line)
    if not match or not line.lstrip(" \t_*#[")[:1].isupper():
        return None
    number = _parse_number(match["number"]) if match["number"] else None
    if match["kind"].lower() != "act":
        return NumberedHeading(None, number, match["rest"])
    inner = heading_in(match["rest"][:1].upper() + match["rest"][1:])
    return NumberedHeading(number, inner.scene, inner.rest) if inner else NumberedHeading(number, None, match["rest"])


def _in_english(latin: regex.Match[str]) -> str:
    """Translate a heading such as "Actus Secundus" into "Act 2"."""
    kind = "Act" if latin[1] else "Scene"
    return f"{kind} {_LATIN.index(latin[2].lower()) + 1}"


def _parse_number(text: str) -> int:
    """Read a number that is written in words, digits or Roman numerals."""
    word = text.lower().removeprefix("the ")
    for words in (_NUMBERS, _ORDINALS):
        if word in words:
            return words.index(word) + 1
    if word.isdecimal():
        return int(word)
    values = [_ROMAN.get(letter, 1) for letter in word]
    return sum(
        -value if value < following else value for value, following in zip(values, [*values[1:], 0], strict=True)
    )
