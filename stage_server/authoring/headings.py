"""Recognise the heading of an act or a scene, as playwrights write it in nine languages, and in old editions' Latin."""

import unicodedata
from dataclasses import dataclass

import regex

from stage_server.play.fountain_parser import SCENE_HEADING

_ACT_WORDS = "act|actus|acte|acto|jornada|akt|aufzug|atto|ato|действие|акт"
_SCENE_WORDS = "sc[eè]ne|sc[ao]?ena|tableau|escena|cuadro|szene|auftritt|bild|quadro|cena|сцена|явление|картина"
_ORDINALS = (
    "one|first|premi[eè]re?|prim(?:[oa]|us|er[oa]?|eir[oa])|erste[rs]?|перв(?:ое|ая|ый)",
    "two|second[eoa]?|deuxi[eè]me|se[cg]und(?:[oa]|us)|zwe[iy]te[rs]?|втор(?:ое|ая|ой)",
    "three|third|troisi[eè]me|terti(?:a|us)|tercer[oa]?|terceir[oa]|terz[oa]|dritte[rs]?|трет(?:ье|ья|ий)",
    "four|fourth|quatri[eè]me|[qc]uart(?:[oa]|us)|vierte[rs]?|четв[её]рт(?:ое|ая|ый)",
    "five|fifth|cinqui[eè]me|quint(?:[oa]|us)|fünfte[rs]?|пят(?:ое|ая|ый)",
    "six|sixth|sixi[eè]me|se[xs]t(?:[oa]|us)|sechste[rs]?|шест(?:ое|ая|ой)",
    "seven|seventh|septi[eè]me|s[eé][pt]?tim(?:[oa]|us)|sieb(?:en)?te[rs]?|седьм(?:ое|ая|ой)",
    "eight|eighth|huiti[eè]me|o[cti]tav(?:[oa]|us)|achte[rs]?|восьм(?:ое|ая|ой)",
    "nine|ninth|neuvi[eè]me|no(?:ve)?n[oa]|neunte[rs]?|девят(?:ое|ая|ый)",
    "ten|tenth|dixi[eè]me|d[eé]cim[oa]|zehnte[rs]?|десят(?:ое|ая|ый)",
)
"""The words for the first to the tenth."""
_LATER_ORDINAL = (
    r"[\p{L}-]+(?:i[eè]me|[eé][sc]im[oa]|(?:zehn|zigs|ßigs)te[rs]?|дцат(?:ое|ая|ый))|elfte[rs]?|zwölfte[rs]?"
    r"|eleven|twelve|[a-z]+teen|last|final|derni[eè]re?|unique|[uú](?:ltim|nic)[oa]|letzte[rs]?|последн(?:ее|яя|ий)"
)
"""A word for a later place, or for the last or only one. Such a scene is numbered by counting."""
_WORD = "|".join([*_ORDINALS, _LATER_ORDINAL])
_KIND = rf"(?:(?P<act>{_ACT_WORDS})|{_SCENE_WORDS})"
_ENDS = r"(?=\s*$|\s*[^\w\s']|\s\s|\t)"
_IN_LETTERS = regex.compile(
    rf"(?i)[\s_*#\[]*(?:{_KIND}\.? +(?:the )?(?P<number>\d{{1,3}}|[ivxl]{{1,7}}|(?:{_WORD})(?: (?:{_WORD}))?)"
    rf"(?:[º°ª]|re|er)?(?:{_ENDS}|(?=\s+(?:{_SCENE_WORDS})\b))"
    rf"|(?:the |der )?(?:(?P<number>{_WORD})|(?P<number>\d{{1,2}})[.º°]) {_KIND}(?=[\s_*]*(?:$|[.:,]))"
    r"|(?:scene|setting)(?=[_*]*\s*(?:$|[:.\u2014-])))[\s_*]*[.:,\u2014\u2013 -]*(?P<rest>.*)"
)
_NUMERALS = r"[\d一二三四五六七八九十两〇零]{1,4}"
_IN_CHARACTERS = regex.compile(
    rf"[\s#【〔\[●○◯■]*(?:第\s*(?P<number>{_NUMERALS})\s*(?:(?P<act>幕)|[场場景折出齣])"
    rf"|(?P<number>{_NUMERALS})(?:(?P<act>幕)|[場场景])|(?:シーン|场景|場面)\s*(?P<number>{_NUMERALS})|(?P<act>序幕|終幕))"
    r"(?=$|[\s\p{P}]|第)[\s】〕\]:：、.。\u2014-]*(?P<rest>.*)"
)
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}


@dataclass(frozen=True)
class NumberedHeading:
    """The heading of an act, a scene or both. A number is 0 if the heading has that part and does not number it."""

    act: int | None
    scene: int | None
    rest: str
    """What follows on the heading's line, such as the setting."""


def heading_in(line: str) -> NumberedHeading | None:
    """Read a line as the heading of an act or a scene, if it is one."""
    opening = line.lstrip(" \t_*#[")[:1]
    match = None if opening.islower() else _IN_LETTERS.match(line) or _IN_CHARACTERS.match(line)
    if not match:
        return None
    number, rest = _parse_number(match["number"] or ""), match["rest"]
    if not match["act"]:
        return NumberedHeading(None, number, rest)
    inner = heading_in(rest[:1].upper() + rest[1:100])
    if inner and inner.act is None:
        return NumberedHeading(number, inner.scene, inner.rest + rest[100:])
    return NumberedHeading(number, None, rest)


def is_slug_line(line: str) -> bool:
    """Whether a line is plainly a screenplay's scene heading, such as "INT. LIFT". The French "est là" is none."""
    start = SCENE_HEADING.match(line)
    return bool(start and (line.upper() == line or regex.match(r"(?i:int|ext)\.|INT|EXT", line)))


def _parse_number(text: str) -> int:
    """Read a number that is written in words, digits, or Roman or Chinese numerals. It is 0 if it cannot be read."""
    word = text.lower()
    if word.isdecimal():
        return int(word)
    if regex.fullmatch("[ivxl]+", word):
        values = [_ROMAN[letter] for letter in word]
        return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))
    if regex.fullmatch(_NUMERALS, word):
        tens, has_ten, units = word.replace("两", "二").rpartition("十")
        digits = ["".join(str(int(unicodedata.numeric(each))) for each in part) for part in (tens, units)]
        return (int(digits[0] or 1) * 10 if has_ten else 0) + int(digits[1] or 0)
    return next((place for place, words in enumerate(_ORDINALS, 1) if regex.fullmatch(words, word)), 0)
