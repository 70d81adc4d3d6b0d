"""The Fountain library's parser, taught to know names and scene headings in any alphabet."""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise
from typing import cast

import regex
from fountain import FountainParser


def _pattern(text: str) -> re.Pattern[str]:
    """Compile a pattern that uses Unicode's classes of letters. The result does all that the parser asks of one."""
    return cast("re.Pattern[str]", regex.compile(text))


SCENE_HEADING = _pattern(
    r"(?i:(?:INT|EXT|EST|I/E|INT/EXT|INT\./EXT)(?:\s*\.|\s))"
    r"|(?:ИНТ|НАТ|ЭКСТ|ИНТ\.?/НАТ|INNEN|AUSSEN|AUßEN|INTÉRIEUR|EXTÉRIEUR)\s*[./:-]|[内外]景[\s.:：、]|[○◯〇]\s*(?=\w)"
)
"""Matches the start of a screenplay's scene heading, such as "INT. ", in the languages that have their own."""
_IN_A_NAME = r"[\p{Lu}\p{M}\d\s_.'\u2019#&/ß-]"
_NAME = rf"(?:Ma?c(?=\p{{Lu}}{{2}}))?(?={_IN_A_NAME}*\p{{Lu}})[\p{{Lu}}\d]{_IN_A_NAME}*"
_SHORT_REPLY = re.compile(r"\w{1,4}\.+")
"""Matches a line such as "OK." or "NO...", which is spoken even by someone who has no other speech."""


class AnyAlphabetParser(FountainParser):
    """Parses Fountain. A name in capitals may have accents, a curly apostrophe or an ampersand, in any alphabet."""

    SCENE_HEADING_PATTERN = SCENE_HEADING
    FORCED_SCENE_HEADING_PATTERN = _pattern(r"^\.(?=[\p{L}\p{N}])")
    CHARACTER_PATTERN = _pattern(rf"^{_NAME}$")
    DUAL_CHARACTER_PATTERN = _pattern(rf"^{_NAME}\^+\s*$")
    CHARACTER_EXTENSION_PATTERN = _pattern(rf"^({_NAME})\((.+)\)\s*(\^+)?\s*$")
    HARD_STRUCTURAL_PATTERNS = (SCENE_HEADING, FORCED_SCENE_HEADING_PATTERN, *FountainParser.HARD_STRUCTURAL_PATTERNS)
    CUE_PATTERNS = (
        CHARACTER_PATTERN,
        DUAL_CHARACTER_PATTERN,
        CHARACTER_EXTENSION_PATTERN,
        *FountainParser.CUE_PATTERNS,
    )

    @classmethod
    def looks_like_a_name(cls, line: str) -> bool:
        """Whether a line could be taken for a speaker's name, as "OK." could."""
        return any(pattern.match(line) for pattern in cls.CUE_PATTERNS)

    @cached_property
    def _openings(self) -> Counter[str]:
        """How many paragraphs open with each line, leaving out any brackets."""
        pairs = pairwise(["", *self.lines])
        return Counter(_bare(line) for above, line in pairs if not above.strip())

    def _line_is_cue(self, line_idx: int) -> bool:
        """Whether capitals straight under what may be a name are another name, and not the start of its speech.

        The library says so whenever more lines follow, which loses a speech such as "OK." and then "See you there."
        """
        name, under = _bare(self.lines[line_idx - 1]), _bare(self.lines[line_idx])
        is_spoken = not self._openings[under] and (self._openings[name] > 1 or bool(_SHORT_REPLY.fullmatch(under)))
        return (under.startswith("@") or not is_spoken) and super()._line_is_cue(line_idx)


def _bare(line: str) -> str:
    return line.partition("(")[0].strip()
