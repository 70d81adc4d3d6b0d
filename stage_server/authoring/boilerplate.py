"""Remove page numbers, line numbers and other clutter that a printer, a web site or a broadcaster added to a script."""

import re

_LINE_NUMBER = re.compile(r"\s{3,}\d{1,4}$|^\s*FTLN \d+")
_NOT_THE_PLAY = re.compile(r"\s*(([=*_~-] ?){3,}|-\s*\d+\s*-|\[?(?i:page|pg) \d+\]?|[^|.!?]+( \| [^|.!?]+)+)\s*$")
_CUE_NUMBER = re.compile(r"^\s*\d{1,3}[.)]?\s+(?=[A-Z][A-Z .'()-]+:)")
_BRACES = re.compile(r"^([^{}]{1,40})\}([^{}]*)\{?")


def without_boilerplate(lines: list[str]) -> list[str]:
    """Remove line and page numbers, rules, links, radio cue numbers, and braces round joint speakers.

    Every line keeps its place, so that messages can give its number.
    """
    cue_numbers = sum(bool(_CUE_NUMBER.match(line)) for line in lines)
    has_cue_numbers = cue_numbers > max(3, sum(":" in line for line in lines) / 2)
    bare = [_bare_line(line) for line in lines]
    return [_CUE_NUMBER.sub("", line) for line in bare] if has_cue_numbers else bare


def _bare_line(line: str) -> str:
    """Strip a line of its printed number and braces, or blank it if it is a divider, page number or row of links."""
    if _NOT_THE_PLAY.match(line):
        return ""
    return _BRACES.sub(r"\1\2", _LINE_NUMBER.sub("", line.rstrip()))
