"""What one line of plain text may be: a label in some style, a heading, or a piece of a play's front matter."""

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
_SHOUTED = rf"{_CAPITALS}(?:(?: |(?<!\.)(?:,? (?:and |& )?|/)){_CAPITALS}){{0,3}}"
_ASIDE = r"(?P<aside>[ ,]*[_*]*(?:\([^()]*\)|\[[^\[\]]*\])[_*]*)?"


def _style(name: str, after: str) -> regex.Pattern[str]:
    return regex.compile(rf"\s*[_*]{{0,2}}(?P<label>{name})[_*]{{0,2}}{after}")


COLON, STOP, DASH, ALONE = "NAME: line", "Name. line", "NAME - line", "a name alone above its speech"
TAB = "a name, a tab and its speech"
STYLES = {
    COLON: _style(f"{_NAME}|{_ANY_NAME}", rf"{_ASIDE} ?[:\uff1a][_*]{{0,2}}(?!//|\d\d)\s*(?P<rest>\S.*)"),
    ALONE: _style(_NAME, rf"[.:]?{_ASIDE}[.:]?[_*]{{0,2}}\s*(?P<rest>)$"),
    STOP: _style(
        _NAME,
        rf"(?<!\b{_TITLE}|\b(?i:mrs?|ms|dr|st|rev|hon)){_ASIDE}\.[_*]{{0,2}}(?:\s+|--|\u2014|(?=[\[(]))(?P<rest>\S.*)",
    ),
    DASH: _style(_NAME, rf"{_ASIDE}\s*(?:-\s|--|[\u2013\u2014])\s*(?P<rest>\S.*)"),
    TAB: _style(_NAME, rf"{_ASIDE} *\t\s*(?P<rest>\S.*)"),
    "NAME line": _style(_SHOUTED, rf"{_ASIDE}\s+(?P<rest>(?=.*\p{{Ll}})[^\p{{Ll}}\p{{Pd}}\s:].*)"),
}
"""In order of trust."""
_BEFORE_A_DIRECTION = _style(_NAME, r"(?P<aside>)\.?\s*(?P<rest>[\[(].*)")
_RUN_IN = _style(_NAME, rf"{_ASIDE}(?:\s\s+|\t)(?P<rest>\S.*)")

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
CLOSING = regex.compile(
    r"(?i)[\s_*(\[]*((the )?(end|curtain)( (falls|of .*))?|finis|tableau|act drop|blackout|song|[ivx]+)[\s_*.)\]]*$"
)


@dataclass(frozen=True)
class Label:
    name: str
    rest: str
    """What follows it on its line, with any direction that stood before its stop."""

    @property
    def key(self) -> str:
        return identifier(self.name)

    @property
    def shouted(self) -> bool:
        letters = [letter for letter in regex.sub(r"\b(and|Mc|Mac|Mrs?|Dr|\d\w\w)", "", self.name) if letter.isalpha()]
        return bool(letters) and all(letter.isupper() for letter in letters)


def label_in(line: str, style: str | None, persons: Container[str]) -> Label | None:
    """With no style, a name that only a direction or a wide space parts from its speech. `persons` are sure names."""
    head = line[:400]
    match = STYLES[style].match(head) if style else _RUN_IN.match(head) or _BEFORE_A_DIRECTION.match(head)
    if not match or heading_in(line):
        return None
    rest = f"{match['aside'] or ''} {line[match.start('rest') :]}"
    label = Label(match["label"].rstrip("."), rest.lstrip(" ,\t").rstrip())
    return label if label.key in persons or may_be_a_name(label.key, shouted=label.shouted) else None


@dataclass(frozen=True)
class Heading:
    act: int | None
    scene: int | None
    rest: str


def heading_in(line: str) -> Heading | None:
    line = _IN_LATIN.sub(lambda old: f"{'Act' if old[1] else 'Scene'} {_LATIN.index(old[2].lower()) + 1}", line)
    match = _HEADING.match(line)
    if not match or not line.lstrip(" \t_*#[")[:1].isupper():
        return None
    number = _number(match["number"]) if match["number"] else None
    if match["kind"].lower() != "act":
        return Heading(None, number, match["rest"])
    inner = heading_in(match["rest"][:1].upper() + match["rest"][1:])
    return Heading(number, inner.scene, inner.rest) if inner else Heading(number, None, match["rest"])


def _number(text: str) -> int:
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
