"""Remove page numbers, line numbers and other clutter that a printer, a web site or a broadcaster added to a script."""

import re

import regex

from stage_server.authoring.line_kinds import CONTINUED

_LINE_NUMBER = re.compile(r"(?<!\s)\s{3,}+\d{1,4}$|^\s*FTLN \d+")
_NOT_THE_PLAY = re.compile(
    r"\s*(([=*_~-] ?){3,}|-\s*\d+\s*-|\[?(?i:page|pg) \d+(?: of \d+)?\]?"
    rf"|{CONTINUED}|[^|.!?:]+( \| [^|.!?]+)+)\s*$"
)
_CUE_NUMBER = re.compile(r"^\s*\d{1,3}[.)]?\s+(?=[A-Z][A-Z .'()-]+:)")
_SPACED_NAME = regex.compile(r"(?<=^\s*)\p{Lu}(?: \p{L}){2,}(?:  +\p{L}(?: \p{L})+)*(?= ?[.(:]|$)")
"""A name with a space after each letter, as Russian and German editions print it."""
_NAME_BETWEEN_DASHES = regex.compile(r"^\s*[-\u2013\u2014] (\p{Lu}[^.!?]{1,40}) [-\u2013\u2014]\s*$")
_BRACES = re.compile(r"^([^{}]{1,40})\}([^{}]*)\{?")


def without_boilerplate(lines: list[str]) -> list[str]:
    """Remove line and page numbers, rules, links, radio cue numbers, and braces round joint speakers.

    Every line keeps its place, so that messages can give its number.
    """
    cue_numbers = sum(bool(_CUE_NUMBER.match(line)) for line in lines)
    has_cue_numbers = cue_numbers > max(3, sum(":" in line for line in lines) / 2)
    pages = _page_numbers(lines)
    lines = [line.rstrip() for line in lines]
    numbered = [found for line in lines if (found := _LINE_NUMBER.search(line))]
    ends_a_sentence = len(numbered) == 1 and numbered[0].string[: numbered[0].start()][-1:].isalpha()  # "It is   250"
    if not ends_a_sentence:
        lines = [_LINE_NUMBER.sub("", line) for line in lines]
    bare = ["" if index in pages else _bare_line(line) for index, line in enumerate(lines)]
    return [_CUE_NUMBER.sub("", line) for line in bare] if has_cue_numbers else bare


def _page_numbers(lines: list[str]) -> set[int]:
    """Find the indexes of the lines that are only a number, unless that is a speech under a speaker's name."""
    numbers = (index for index, line in enumerate(lines) if re.fullmatch(r"\s*\d{1,3}\.?\s*", line))
    return {
        index
        for index in numbers
        if not (index and lines[index - 1].strip()[-1:].isalpha() and lines[index - 1].isupper())
    }


def _bare_line(line: str) -> str:
    """Strip a line of its braces, or blank it if it is a divider, page number or row of links."""
    if _NOT_THE_PLAY.match(line):
        return ""
    line = _NAME_BETWEEN_DASHES.sub(r"\1", line)
    line = _SPACED_NAME.sub(lambda name: "".join(part or " " for part in name[0].split(" ")), line)
    return _BRACES.sub(r"\1\2", line)
