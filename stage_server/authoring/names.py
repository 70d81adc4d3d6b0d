"""Words that stand where a speaker's name might and are none, unless the script shows that they are."""

import re
from collections import Counter

_ROMAN = r"(?=[ivxlc])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
_CALLINGS = "page|figure|author|editor|translator|subject|contact|source|sir"
_NOT_NAMES = re.compile(
    r"(act|scene|chapter|part|step|section|table|enter|exit|exeunt|re-enter|cut-to|fade|end-of|int|ext|est)(-.*)?"
    rf"|(page|figure)-(\d.*|{_ROMAN}|one|two|three|four|five|six|seven|eight|nine|ten)"
    r"|(the-)?(end|curtain|cast|time|place|setting|characters|persons|song|tableau|contents)|finis|blackout|at-rise"
    r"|title|by|date|release-date|language|credit|copyright|draft-date|(the-)?\w+(st|nd|rd|th)-(book|part|canto)"
    r"|notes?|n-b|example|warning|error|info|debug|todo|from|to|cc|re|https?|e-?mail|tel|usage|synopsis"
    r"|argument|introduction|induction|preface|footnotes|props|fx|grams|dumb-show|alarums?|sennet"
    r"|pause|beat|silence|lights?(-.*)?|sound|music|sfx|aside|dies|sings|reads|within|flourish|intermission|interval"
    rf"|yes|no|oh?|ah|well|good|now|come|why|what|nay|ay|never|thanks|indeed|so|ok|okay|stop|wait|sorry|hello|{_CALLINGS}"
    r"|[\d-]+"
)
_CALLED_ON = re.compile(
    rf"[\s_*]*(?:({_CALLINGS.upper()})[_*]*\s*(?:[.(\[\u2014-]|$)|(?i:({_CALLINGS}|{_ROMAN}))[_*]*(?: ?\(.*\))? ?:)"
)


def may_be_a_name(key: str, *, shouted: bool) -> bool:
    """Liv and Vi are people, and LIV and VI are numbers."""
    return 0 < len(key) <= 40 and not (_NOT_NAMES.fullmatch(key) or (shouted and re.fullmatch(_ROMAN, key)))


def persons_in(lines: list[str]) -> set[str]:
    """Those that a direction brings on, such as Silence or Time, and any Page or Editor who is called on twice."""
    entrances = (clause for line in lines for clause in re.findall(r"\b(?:Enter|ENTER|Re-enter) ([^.\])]*)", line))
    entering = {word.lower() for clause in entrances for word in re.findall(r"\b[A-Z][A-Za-z]+\b(?! [A-Z])", clause)}
    called = Counter((found[1] or found[2]).lower() for line in lines if (found := _CALLED_ON.match(line)))
    return {word for word in entering if not re.fullmatch(_ROMAN, word)} | {word for word in called if called[word] > 1}
