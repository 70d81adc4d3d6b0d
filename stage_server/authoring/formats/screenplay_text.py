"""Recognise a screenplay that has been printed to text or pasted from a PDF, and say what each of its lines is.

Indents tell speech from action, if the text has kept them. Otherwise blank lines do, and failing those the lengths of
the lines, since a screenplay sets its speeches in a narrower column.
"""

from collections import Counter
from dataclasses import replace

import regex

from stage_server.authoring.document import Document, Kind, Paragraph
from stage_server.authoring.headings import is_slug_line
from stage_server.authoring.line_kinds import CONTINUED, TRANSITION, indent_of, split_label
from stage_server.authoring.names import may_be_a_name
from stage_server.authoring.title_page import title_and_author
from stage_server.text import identifier

_SCENE_NUMBER = regex.compile(r"^[A-Z]?\d{1,3}[A-Z]?\.?\s+(?=\p{Lu}{3})|(?<!\s)\s{2,}+[A-Z]?\d{1,3}[A-Z]?\.?$")
_PAGE_MATTER = regex.compile(rf"(?:\w*\d\w*\s+)?(?:{CONTINUED})(?: \(\d+\))?(?:\s+\w*\d\w*)?|\d{{1,3}}[A-Z]?\.?")
_NAME = regex.compile(r"(?=.*\p{Lu})(?:Mc|Mac)?[\p{Lu}\d#][\p{Lu}\d '\u2019.&/#-]{0,34}(?:\s*\([^()]{1,30}\))*")
_REVISION_MARK = regex.compile(r"(?<!\S)\*++$|^[^*]*+(?<![\p{Ll}\d])\K\*++$")
"""Matches the star in a revised line's margin, though not one that closes "*sigh*" or belongs to "4*"."""
_DIRECTION_AND_WORDS = regex.compile(r"\([^()]*\)\s*[^\s(,]")
_SPEECH_WIDTH = 40
"""The most characters on a line of a printed speech. Lines of action are half as long again."""


def as_screenplay(document: Document) -> Document | None:
    """Give each line of a text its kind, if it has screenplay headings and names above its speeches. Otherwise None."""
    sources = document.paragraphs
    lines = [
        _REVISION_MARK.sub("", source.text.expandtabs().rstrip()).rstrip() if source.kind == "plain" else ""
        for source in sources
    ]
    headings = [index for index, line in enumerate(lines) if is_slug_line(_SCENE_NUMBER.sub("", line.strip()))]
    if not headings:
        return None
    marker = _Marker(lines, headings)
    if len(marker.names) < 2 or sum(":" in line[:30] for line in lines[headings[0] :]) > len(marker.names):
        return None
    start = min([headings[0], *marker.regular_names])
    title, author, used = title_and_author(lines, start)
    paragraphs = [Paragraph("title", title, "1"), Paragraph("author", author, "1")]
    for index, source in enumerate(sources):
        if source.kind != "plain":
            paragraphs.append(source)
        elif index >= start:
            marker.add(index, source, paragraphs)
        elif index not in used:
            paragraphs.append(replace(source, kind="left out", note="before the play"))
    return replace(document, format="a screenplay's pages", paragraphs=paragraphs)


class _Marker:
    """Decides what each line of a screenplay is, in order, and joins those that were only wrapped."""

    def __init__(self, lines: list[str], headings: list[int]) -> None:
        self._lines, self._headings = lines, set(headings)
        self._margin = Counter(indent_of(lines[index]) for index in headings).most_common(1)[0][0]
        found = {index: identifier(split_label(lines[index])[0]) for index in range(len(lines)) if self._is_name(index)}
        counts = Counter(found.values())
        self.regular_names = [index for index, key in found.items() if counts[key] > 1]
        """The indexes of the lines that name someone who speaks more than once."""
        typical = self.regular_names or list(found)
        self._is_indented = sum(indent_of(lines[index]) > self._margin + 8 for index in typical) > len(typical) / 2
        words = Counter(
            indent_of(lines[index + 1]) for index in typical if not lines[index + 1].strip().startswith("(")
        )
        self._speech_indent = max(words, key=words.__getitem__, default=0)
        self._is_spaced = sum(not lines[index - 1].strip() for index in typical) > 0.8 * len(typical)
        self._is_wrapped = sum(len(lines[index + 1].strip()) > _SPEECH_WIDTH for index in typical) <= len(typical) / 20
        self.names = {
            index
            for index in found
            if (not self._is_indented or indent_of(lines[index]) > self._margin + 8)
            and (not self._is_spaced or not lines[index - 1].strip() or counts[found[index]] > 2)
            and (counts[found[index]] > 1 or self._is_indented or not lines[index].endswith("."))
        }
        """The indexes of the lines that name a speaker."""
        self._speakers = set(found.values())
        self._last: Kind = "direction"
        self._speaker = ""
        self._is_interrupted = False
        """Whether a page ended in the middle of the current speech."""

    def _is_name(self, index: int) -> bool:
        """Whether a line could be a speaker's name, with a speech under it."""
        text, below = self._lines[index].strip(), "".join(self._lines[index + 1 : index + 2]).strip()
        if not (below and _NAME.fullmatch(text)) or {index, index + 1} & self._headings or TRANSITION.fullmatch(text):
            return False
        name = split_label(text)[0]
        is_name = may_be_a_name(identifier(name), in_capitals=True) and len(name.split()) <= 4
        return is_name and not _PAGE_MATTER.fullmatch(text) and not regex.match(r"(?i)(?:\w+ )?by\b", below)

    def add(self, index: int, source: Paragraph, paragraphs: list[Paragraph]) -> None:
        """Add a line to the paragraphs: as a new one, or as more of the last."""
        text = self._lines[index].strip()
        if not text:
            return
        is_first_words = self._last == "speaker" and not text.startswith("(")
        if not is_first_words and (_PAGE_MATTER.fullmatch(text) or TRANSITION.fullmatch(text)):
            self._is_interrupted = self._is_interrupted or text == "(MORE)"
            what = "transition" if TRANSITION.fullmatch(text) else "page number or continuation"
            self._last = "direction" if what == "transition" else self._last
            paragraphs.append(replace(source, kind="left out", note=what))
            return
        last = paragraphs[-1]
        kind, doubt = self._kind(index, text, last)
        if kind == "speaker":
            speaker = identifier(split_label(text)[0])
            is_resumed, self._is_interrupted = self._is_interrupted and speaker == self._speaker, False
            self._speaker, self._last = speaker, kind
            if is_resumed:
                paragraphs.append(replace(source, kind="left out", note="page number or continuation"))
                return
        runs_on = last.kind == kind and bool(self._lines[index - 1].strip()) and not last.text.endswith(")")
        runs_on = runs_on and not (kind == "speech" and _DIRECTION_AND_WORDS.match(text))
        if runs_on and kind in ("speech", "parenthetical", "direction") and len(last.text) < 2000:
            paragraphs[-1] = replace(last, text=f"{last.text} {text}")
        else:
            paragraphs.append(
                Paragraph(kind, _SCENE_NUMBER.sub("", text) if kind == "heading" else text, source.place, doubt)
            )
        self._last = kind

    def _kind(self, index: int, text: str, last: Paragraph) -> tuple[Kind, str]:
        """Say what a line is, and why that is in doubt if it is."""
        if self._last == "speaker" and not text.startswith("("):
            return "speech", ""
        if index in self._headings:
            return "heading", ""
        if index in self.names:
            return "speaker", ""
        if self._last not in ("speaker", "speech", "parenthetical"):
            return "direction", ""
        is_in_brackets = last.kind == "parenthetical" and not last.text.endswith(")")
        if _DIRECTION_AND_WORDS.match(text) and not is_in_brackets:
            return ("speech" if self._lines[index - 1].strip() else "direction"), ""
        if text.startswith("(") or is_in_brackets:
            return "parenthetical", ""
        if self._last == "parenthetical":
            return "speech", ""
        if self._is_indented:
            beyond = indent_of(self._lines[index]) - self._speech_indent
            is_set_right = beyond > _SPEECH_WIDTH / 2 and not self._lines[index - 1].strip()
            return ("speech" if beyond >= -3 and not is_set_right else "direction"), ""
        if self._is_spaced:
            return ("speech" if self._lines[index - 1].strip() else "direction"), ""
        return self._after_speech(text, self._lines[index - 1].strip())

    def _after_speech(self, text: str, above: str) -> tuple[Kind, str]:
        """Say what a line under a speech is, in a text with no indents and no blank lines."""
        if self._is_wrapped and len(text) > _SPEECH_WIDTH:
            return "direction", ""
        if above[-1:].isalnum() or above.endswith(",") or text[0].islower():
            return "speech", ""
        first_word = regex.split(r"[\s'\u2019]", text)[0]
        is_personal = regex.search(r"(?i)\b(?:I|me|my|we|our|you|your)\b|[?!]|^\w+,", text)
        is_about_someone = identifier(first_word) in self._speakers or first_word in ("He", "She", "They")
        had_room = self._is_wrapped and len(above) + len(first_word) < _SPEECH_WIDTH - 10
        if not is_personal and (is_about_someone or had_room or not self._is_wrapped):
            return "direction", "" if is_about_someone else "taken for a direction"
        return "speech", "" if is_personal else "taken for more of the speech"
