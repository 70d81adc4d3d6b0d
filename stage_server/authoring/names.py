"""Tell a speaker's name from the other words that may stand in its place, such as SCENE, NOTE or a numeral."""

import re
from collections import Counter

_ROMAN = r"(?=[ivxlc])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
_AMBIGUOUS_NAMES = "page|figure|author|editor|translator|subject|contact|source|sir"
"""Words that are mostly front matter, and sometimes a part in the play."""
_NOT_NAMES = re.compile(
    r"(act|scene|chapter|part|step|section|table|enter|exit|exeunt|re-enter|cut-to|fade|end-of|int|ext|est)(-.*)?"
    rf"|(page|figure)-(\d.*|{_ROMAN}|one|two|three|four|five|six|seven|eight|nine|ten)"
    r"|(the-)?(end|curtain|cast|time|place|setting|characters|persons|song|tableau|contents)|finis|blackout|at-rise"
    r"|title|by|date|release-date|language|credit|copyright|draft-date|(the-)?\w+(st|nd|rd|th)-(book|part|canto)"
    r"|notes?|n-b|example|warning|error|info|debug|todo|from|to|cc|re|https?|e-?mail|tel|usage|synopsis"
    r"|argument|introduction|induction|preface|footnotes|props|fx|grams|dumb-show|alarums?|sennet"
    r"|pause|beat|silence|lights?(-.*)?|sound|music|sfx|aside|dies|sings|reads|within|flourish|intermission|interval"
    r"|yes|no|oh?|ah|well|good|now|come|why|what|nay|ay|never|thanks|indeed|so|ok|okay|stop|wait|sorry|hello"
    r"|(\w+-){0,3}by|(authors|translators|directors|production)-notes?|starring|genre|running-time|fin|fim|ende"
    r"|personnages|personajes|personen|personaggi|personagens|rideau|telón|vorhang|sipario|décor|конец|занавес"
    r"|действующие-лица|(登場|登场)?人物|时间|時間|地点|地點|場所|场景|布景|作者?|脚本|编剧|幕"
    rf"|{_AMBIGUOUS_NAMES}"
    r"|[\d-]+"
)
_AMBIGUOUS_LABEL = re.compile(
    rf"[\s_*]*(?:({_AMBIGUOUS_NAMES.upper()})[_*]*\s*(?:[.(\[\u2014-]|$)"
    rf"|(?i:({_AMBIGUOUS_NAMES}|{_ROMAN}))[_*]*(?: ?\(.*\))? ?:)"
)


def may_be_a_name(key: str, *, in_capitals: bool) -> bool:
    """Whether a word or phrase, given as its id `key`, could be a speaker's name, unlike SCENE or NOTE.

    `in_capitals` is how the script writes it: Liv and Vi are people, and LIV and VI are numbers.
    """
    return 0 < len(key) <= 40 and not (_NOT_NAMES.fullmatch(key) or (in_capitals and re.fullmatch(_ROMAN, key)))


def known_speakers(lines: list[str]) -> set[str]:
    """Find the ids that the script shows to be people, however unlikely they are as names.

    They are the names after "Enter", such as Silence or Time, and any ambiguous word, such as Page or Editor, that
    opens a speech at least twice.
    """
    entrances = (clause for line in lines for clause in re.findall(r"\b(?:Enter|ENTER|Re-enter) ([^.\])]*)", line))
    entering = {word.lower() for clause in entrances for word in re.findall(r"\b[A-Z][A-Za-z]+\b(?! [A-Z])", clause)}
    labelled = Counter((found[1] or found[2]).lower() for line in lines if (found := _AMBIGUOUS_LABEL.match(line)))
    recurring = {word for word, count in labelled.items() if count > 1}
    return {word for word in entering if not re.fullmatch(_ROMAN, word)} | recurring
