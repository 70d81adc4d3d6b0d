"""Take off a text what a page, a web site or a studio put round the play. Every line keeps its place."""

import re

_MARGIN = re.compile(r"\s{3,}\d{1,4}$|^\s*FTLN \d+")
_NOT_THE_PLAY = re.compile(r"\s*(([=*_~-] ?){3,}|-\s*\d+\s*-|\[?(?i:page|pg) \d+\]?|[^|.!?]+( \| [^|.!?]+)+)\s*$")
_CUE_NUMBER = re.compile(r"^\s*\d{1,3}[.)]?\s+(?=[A-Z][A-Z .'()-]+:)")
_BRACES = re.compile(r"^([^{}]{1,40})\}([^{}]*)\{?")


def without_boilerplate(lines: list[str]) -> list[str]:
    """Line and page numbers, rules, links, radio cue numbers, and the braces round those who speak at once."""
    numbered = sum(bool(_CUE_NUMBER.match(line)) for line in lines) > max(3, sum(":" in line for line in lines) / 2)
    bare = ("" if _NOT_THE_PLAY.match(line) else _BRACES.sub(r"\1\2", _MARGIN.sub("", line.rstrip())) for line in lines)
    return [_CUE_NUMBER.sub("", line) if numbered else line for line in bare]
