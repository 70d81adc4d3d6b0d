"""Refuse JSON or TOML that is nested too deep, has too many parts or has a huge number, before it is parsed.

The parsers have no such limits: a few kilobytes can overflow their stack or fill memory. So the text's punctuation is
counted first. Text that is malformed is left for the parser to refuse.
"""

import re
import tomllib
from pathlib import Path
from typing import Any

from stage_server.limits import JSON_CONTAINERS, NESTING, NUMBER_DIGITS, TOML_ITEMS
from stage_server.play.faults import Fault, PlayError

TOO_DEEP = f"this is nested more than {NESTING} deep, which is the limit."
HUGE_NUMBER = f"a number here has more than {NUMBER_DIGITS} digits, which is the limit."

_QUOTED = r'"(?:[^"\\\n]++|\\.?)*+"?'
_NEXT_JSON_MARK = re.compile(
    rf"""(?: [^"\[\]{{}}0-9]++ | {_QUOTED} | [0-9]{{1,{NUMBER_DIGITS}}}+(?![0-9]) )*+
    (?: (?P<open>[\[{{]) | (?P<close>[\]}}]) | (?P<huge>[0-9]) | \Z )""",
    re.VERBOSE,
)
"""Skips strings and ordinary values, and matches the next bracket or overlong number."""
_TOML_MARK = re.compile(
    "|".join(
        [
            r'"""(?:[^"\\]++|\\[\s\S]?|"(?!""))*+"{0,5}',
            r"'''(?:[^']++|'(?!''))*+'{0,5}",
            _QUOTED,
            r"'[^'\n]*+'?",
            r"#.*",
            rf"(?P<huge>[0-9]\w{{{NUMBER_DIGITS}}})",
            r"\w++",
            r"(?P<open>[\[{])|(?P<close>[\]}])|(?P<dot>\.)|(?P<equals>=)|(?P<comma>,)|(?P<newline>\n\s*+)",
        ]
    )
)
"""Matches the next piece of TOML. Strings, comments and words have no group's name."""


def json_excess(text: str) -> tuple[int, str] | None:
    """Find where JSON, or lines of JSON, first pass a limit. Returns the line and a sentence about it, or None."""
    depth = containers = 0
    for mark in _NEXT_JSON_MARK.finditer(text):
        kind = mark.lastgroup
        if kind == "open":
            depth += 1
            containers += 1
            if depth > NESTING:
                return _line_at(text, mark.end()), TOO_DEEP
            if containers > JSON_CONTAINERS:
                return _line_at(text, mark.end()), _too_many(JSON_CONTAINERS, "lists and objects")
        elif kind == "close":
            depth -= 1
            if depth < 0:  # the parser will stop here
                break
        elif kind == "huge":
            return _line_at(text, mark.end()), HUGE_NUMBER
    return None


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    """Parse the text of the TOML file at `path`. Raises PlayError, with the line, if it is invalid or past a limit."""
    if excess := _toml_excess(text):
        raise PlayError(Fault(path, *excess))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))  # at the very end it names none
        number = int(line[1]) if line else text.rstrip().count("\n") + 1
        raise PlayError(Fault(path, number, f"this is not valid TOML: {error}.")) from error


def _toml_excess(text: str) -> tuple[int, str] | None:
    """Find where TOML first passes a limit. Each bracket, and each dot in a key, is one level of nesting."""
    depths = [0]  # the depth just inside each bracket that is open
    dots = items = 0
    for mark in _TOML_MARK.finditer(text):
        match mark.lastgroup:
            case None:
                continue
            case "huge":
                return _line_at(text, mark.start()), HUGE_NUMBER
            case "newline":
                dots = 0
                continue
            case "close":
                depths, dots = depths[:-1] or [0], 0
                continue
            case "open":
                depths, dots = [*depths, depths[-1] + dots + 1], 0
            case "comma":
                dots = 0
            case "dot":
                dots += 1
        items += 1
        if depths[-1] + dots > NESTING:
            return _line_at(text, mark.start()), TOO_DEEP
        if items > TOML_ITEMS:
            return _line_at(text, mark.start()), _too_many(TOML_ITEMS, "keys and values")
    return None


def _too_many(limit: int, things: str) -> str:
    return f"by here the file has more than {limit:,} {things}, which is the limit."


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
