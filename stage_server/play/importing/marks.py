"""What one line of plain text may be: a label in some style, a heading, or a piece of a play's front matter."""

from dataclasses import dataclass

import regex

from stage_server.text import identifier

_TITLE = r"(?i:mrs?|ms|dr|st|sr|jr|rev|hon|mme|mlle|prof|capt|col|gen|lt|sgt|[1-9](?:st|nd|rd|th)?|m)\."
_WORD = rf"(?:{_TITLE}|[\p{{Lu}}\d#][\p{{L}}\p{{M}}\d'\u2019#-]*(?<!-))"
_NAME = rf"{_WORD}(?:(?:,? |/)(?:(?:and|of|the|de|la|le|du|van|von|in|&|/) ){{0,2}}{_WORD}){{0,5}}"
_ANY_NAME = r"\p{L}[\p{L}\p{M}\d'\u2019._-]*(?: [\p{L}\p{M}\d'\u2019.-]+){0,2}"
_CAPITALS = r"[\p{Lu}\d][\p{Lu}\d'\u2019-]+\.?"
_SHOUTED = rf"{_CAPITALS}(?:(?: |(?<!\.)(?:,? (?:and |& )?|/)){_CAPITALS}){{0,3}}"
_ASIDE = r"(?P<aside>[ ,]*[_*]*(?:\([^()]*\)|\[[^\[\]]*\])[_*]*)?"


def _style(name: str, after: str) -> regex.Pattern[str]:
    return regex.compile(rf"\s*[_*]{{0,2}}(?P<label>{name})[_*]{{0,2}}{after}")


COLON, DASH, ALONE = "NAME: line", "NAME - line", "a name alone above its speech"
STYLES = {
    COLON: _style(f"{_NAME}|{_ANY_NAME}", rf"{_ASIDE} ?[:\uff1a][_*]{{0,2}}(?!//|\d\d)\s*(?P<rest>\S.*)"),
    ALONE: _style(_NAME, rf"[.:]?{_ASIDE}[.:]?[_*]{{0,2}}\s*(?P<rest>)$"),
    "Name. line": _style(
        _NAME,
        rf"(?<!\b{_TITLE}|\b(?i:mrs?|ms|dr|st|rev|hon)){_ASIDE}\.[_*]{{0,2}}(?:\s+|--|\u2014|(?=[\[(]))(?P<rest>\S.*)",
    ),
    DASH: _style(_NAME, rf"{_ASIDE}\s*(?:-\s|--|[\u2013\u2014])\s*(?P<rest>\S.*)"),
    "NAME line": _style(_SHOUTED, rf"{_ASIDE}\s+(?P<rest>(?=.*\p{{Ll}})[^\p{{Ll}}\p{{Pd}}\s:].*)"),
}
"""In order of trust."""
_BEFORE_A_DIRECTION = _style(_NAME, r"(?P<aside>)\.?\s*(?P<rest>[\[(].*)")
_RUN_IN = _style(_NAME, rf"{_ASIDE}(?:\s\s+|\t)(?P<rest>\S.*)")

_NOT_NAMES = regex.compile(
    r"(act|scene|chapter|page|part|step|section|figure|table|enter|exit|exeunt|re-enter|cut-to|fade|end-of|int|ext|est)(-.*)?"
    r"|(the-)?(end|curtain|cast|time|place|setting|characters|persons|song|tableau|contents)|finis|blackout|at-rise"
    r"|title|author|by|date|release-date|language|source|credit|contact|copyright|translator|editor|draft-date"
    r"|notes?|n-b|example|warning|error|info|debug|todo|subject|from|to|cc|re|https?|e-?mail|tel|usage|synopsis"
    r"|argument|introduction|preface|footnotes|props|fx|grams"
    r"|pause|beat|silence|lights?(-.*)?|sound|music|sfx|aside|dies|sings|reads|within|flourish|intermission|interval"
    r"|yes|no|oh?|ah|well|good|now|come|why|what|nay|ay|never|thanks|sir|indeed|so|ok|okay|stop|wait|sorry|hello|i"
    r"|[ivxl]+|[\d-]+"
)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_NUMBER = rf"\d{{1,3}}|[ivxl]{{1,6}}|{'|'.join(_NUMBERS)}|(?:the )?(?:{'|'.join(_ORDINALS)})"
_HEADING = regex.compile(
    rf"(?i)[\s_*#\[]*(?:(?P<kind>act|scene)\.? +(?P<number>{_NUMBER})(?=\s*$|\s*[^\w\s']|\s+scene\b|\s\s)"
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


def label_in(line: str, style: str | None) -> Label | None:
    """With no style, a name that only a direction or a wide space parts from its speech."""
    head = line[:400]
    match = STYLES[style].match(head) if style else _RUN_IN.match(head) or _BEFORE_A_DIRECTION.match(head)
    if not match or heading_in(line):
        return None
    rest = f"{match['aside'] or ''} {line[match.start('rest') :]}"
    label = Label(match["label"].rstrip("."), rest.lstrip(" ,\t").rstrip())
    plain = regex.fullmatch(r"[ivxl]+", label.key) and not label.shouted  # Liv, Vi
    return label if 0 < len(label.key) <= 40 and (plain or not _NOT_NAMES.fullmatch(label.key)) else None


@dataclass(frozen=True)
class Heading:
    act: int | None
    scene: int | None
    rest: str


def heading_in(line: str) -> Heading | None:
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
