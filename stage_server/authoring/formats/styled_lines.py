"""A line of a Word file or a web page, with how it is set: its style, its indent, and what is bold or in italics."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby

import regex

from stage_server.authoring.decoding import cleaned
from stage_server.authoring.document import Kind
from stage_server.authoring.line_kinds import PERSONAL

_STYLE_KINDS: dict[Kind, str] = {
    "parenthetical": r"parenthetical|parenthesis|wryly",
    "heading": r"(?:scene|act) ?(?:heading|header|title)|slug ?line|new act|heading \d",
    "direction": r"action|(?:stage ?)?directions?|stage(?: ?dir)?|scene ?desc\w*|didascalie|regie|transition|shot",
    "speaker": r"character(?: ?(?:name|cue))?|char ?name|speaker|personnage|personaje|sprecher|persona",
    "speech": r"dialog(?:ue)?|speech|lyrics?",
    "title": r"^title",
    "author": r"^author",
}
_ACTING = regex.compile(r"(?i)(?:aside|exit|exeunt|enter|pause|beat|to \w+|s?he \w+|they \w+|\w{2,}(?:s|ing|ly))\b")


@lru_cache(maxsize=1024)
def kind_of_style(name: str) -> Kind:
    """Say what a paragraph is, from the name of its style or class, such as "Stage Direction" or "sp-character"."""
    words = regex.sub(r"[\W_]+|(?<=\p{Ll})(?=\p{Lu})", " ", name[:100]).lower().strip()
    return next((kind for kind, names in _STYLE_KINDS.items() if regex.search(rf"\b(?:{names})$", words)), "plain")


@dataclass(frozen=True)
class Run:
    """Some text that is all set in one way."""

    text: str
    is_marked: bool = False
    """Whether it stands out as a name might: in bold, in small capitals, or by its style."""
    is_italic: bool = False
    is_direction: bool = False
    """Whether its style says that it is a direction."""


@dataclass
class StyledLine:
    """A paragraph, or one line of a paragraph that has line breaks."""

    runs: list[Run]
    place: str
    kind: Kind = "plain"
    """What its style says it is."""
    note: str = ""
    """What it is, if it is `left out`."""
    indent: int = 0
    """In tenths of an inch, which are characters on a typed page."""
    is_centred: bool = False
    """Whether it is centred, or set to the right."""
    is_spaced: bool = False
    """Whether there is a gap above it."""
    runs_on: bool = False
    """Whether only a line break parts it from the line above."""
    cell: tuple[int, int] | None = None
    """Its row, counted through all tables, and its column."""

    @cached_property
    def typed(self) -> str:
        """Its text, with any spaces that were typed before it."""
        return cleaned("".join(run.text for run in self.runs)).replace("\n", " ").rstrip()

    @cached_property
    def text(self) -> str:
        """Its text, with single spaces."""
        return " ".join(self.typed.split())

    @cached_property
    def marked_opening(self) -> str:
        """The words that it opens with, if they are marked."""
        plain = (at for at, run in enumerate(self.runs) if not run.is_marked and run.text.strip(", ") != "and")
        end = next((at for at in plain if _has_words(self.runs[at])), len(self.runs))
        while end and not self.runs[end - 1].is_marked:
            end -= 1
        return " ".join(cleaned("".join(run.text for run in self.runs[:end])).split())

    @cached_property
    def is_italic(self) -> bool:
        """Whether it is all in italics, apart from names in the midst of those."""
        worded = [run for run in self.runs if _has_words(run)]
        is_all = all(run.is_italic or (at and run.is_marked) or run.text.isupper() for at, run in enumerate(worded))
        return is_all and bool(worded) and worded[0].is_italic

    @cached_property
    def bracketed(self) -> str:
        """Its text as typed, with square brackets round the directions in italics. Other italics are only stress."""
        return self._with_brackets(may_open=False)

    @cached_property
    def as_speech(self) -> str:
        """The same, for a line that has no name in it. So italics at its start may be a direction too."""
        return self._with_brackets(may_open=True)

    def _with_brackets(self, *, may_open: bool) -> str:
        grouped = [(is_italic, list(runs)) for is_italic, runs in groupby(self.runs, _is_italic)]
        groups = [(is_italic, "".join(run.text for run in runs)) for is_italic, runs in grouped]
        pieces: list[str] = []
        depth = 0
        for at, (is_italic, text) in enumerate(groups):
            before = groups[at - 1][1].rstrip()[-1:] if at else "." if may_open and len(groups) > 1 else ""
            after = groups[at + 1][1].lstrip()[:1] if at + 1 < len(groups) else ""
            words = text.strip()
            is_apart = before and before in ".!?:" and not after.islower() and after not in (",", "?", "!")
            is_sentence = words.endswith(".") and (" " in words or not at) and (after.isupper() or not after)
            is_acted = is_apart and (_ACTING.match(words) or is_sentence) and not PERSONAL.search(words)
            is_direction = is_acted or any(run.is_direction for run in grouped[at][1])
            if is_italic and is_direction and depth <= 0 and words and words[0] not in "([":
                text = text.replace(words, f"[{words}]")
            depth += text.count("(") + text.count("[") - text.count(")") - text.count("]")
            pieces.append(f"\0{text}\0" if is_italic else text)
        joined = regex.sub(r"\0?\((?<=\0\(|\((?=\s*\0))([^()]*)\)", r"[\1]", "".join(pieces))
        return cleaned(joined).replace("\n", " ").rstrip()


def _has_words(run: Run) -> bool:
    return any(letter.isalnum() for letter in run.text)


def _is_italic(run: Run) -> bool:
    return run.is_italic
