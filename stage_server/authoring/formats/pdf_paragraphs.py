"""Join a PDF's lines into paragraphs: prose loses the breaks and hyphens of its wrapping, and verse keeps its lines."""

from collections import Counter
from itertools import groupby, pairwise

import regex

from stage_server.authoring.document import Paragraph
from stage_server.authoring.formats.pdf_lines import Line, body_of, commonest
from stage_server.authoring.headings import heading_in
from stage_server.authoring.line_kinds import CAST_LIST, COLON, QUOTED, STOP, label_in

_BROKEN_WORD = regex.compile(r"(?<!\p{L})(\p{L}+)-\n(\p{L}+)")
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\u3000-\u303f\uff00-\uffefー]"
_BETWEEN_UNSPACED = regex.compile(rf"(?<={_UNSPACED})\n(?={_UNSPACED})")
_BETWEEN_SENTENCES = regex.compile(r"(?<=(?:^|[.!?…\]]) ?|\n)\(([^()\[\]]*)\)(?!,| \p{Ll})")
"""Round brackets that are no part of a spoken sentence, and so hold a direction."""
_ENDINGS = ("ing", "ed", "ly", "er", "est", "tion", "tions", "sion", "ment", "ness", "ous", "ful", "ble", "ity")
_SENTENCE_END = regex.compile(r"[.!?…:。！？)\]）」\u2014]['\"\u2019\u201d»]*$")


class _Wrapping:
    """How the lines of one column were wrapped."""

    def __init__(self, lines: list[Line]) -> None:
        rights = sorted(line.right for line in lines)
        self._edge = rights[len(rights) * 98 // 100] if rights else 0
        run_on = [
            below.text[0]
            for line, below in pairwise(lines)
            if not below.is_spaced and below.top - line.top < 1.9 * line.size
        ]
        self._is_verse = len(run_on) > 3 and sum(map(str.isupper, run_on)) > 0.8 * len(run_on)
        text = "\n".join(line.text for line in lines).lower()
        self._words = set(regex.findall(r"\p{L}+(?:-\p{L}+)?", _BROKEN_WORD.sub(" ", text)))
        broken = _BROKEN_WORD.findall(text)
        self._hyphenates = sum(one + other in self._words for one, other in broken) > len(broken) / 5

    def _is_full(self, line: Line, below: Line) -> bool:
        first = below.words[0]
        width = 2 * below.size if regex.match(_UNSPACED, first.text) else first.right - first.left
        return line.right + width + line.size > self._edge

    def is_wrapped(self, line: Line, below: Line) -> bool:
        """Whether `line` ends only because there was no room for more."""
        if below.is_spaced:
            return False
        if line.is_narrow or (below.text[0].islower() and line.right > (line.left + self._edge) / 2):
            return True
        return self._is_full(line, below) and not self._is_verse

    def joined(self, texts: list[str]) -> str:
        """Join wrapped lines. A hyphen at the end of one stays if it is the word's own."""
        text = _BETWEEN_UNSPACED.sub("", _BROKEN_WORD.sub(self._whole_word, "\n".join(texts)))
        return regex.sub(r"(?<=\w-)\n|(?<=\w\u2014)\n", "", text).replace("\n", " ")

    def _whole_word(self, broken: regex.Match[str]) -> str:
        one, other = broken[1].lower(), broken[2].lower()
        is_compound = f"{one}-{other}" in self._words or (broken[2][0].isupper() and not broken[1].isupper())
        are_words = one in self._words and other in self._words and min(len(one), len(other)) > 3
        is_one_word = one + other in self._words or (self._hyphenates and not are_words) or other in _ENDINGS
        return broken[1] + ("" if is_one_word and not is_compound else "-") + broken[2]


def typed_paragraphs(lines: list[Line]) -> list[Paragraph]:
    """Join lines that have their kinds. What is left out in the middle of a paragraph comes after it."""
    spoken = [line for line in lines if line.kind == "speech"]
    wrapping = _Wrapping(spoken)
    italics_are_directions = _italics_are_directions(spoken)
    groups: list[list[Line]] = []
    current: list[Line] = []
    for line in lines:
        if line.kind == "left out":
            groups.append([line])
        elif current and _goes_on(current[-1], line):
            current.append(line)
        else:
            current = [line]
            groups.append(current)
    paragraphs = []
    for group in groups:
        kind = group[0].kind
        if kind == "parenthetical" and regex.search(r"\)[^()]*\w[^()]*$", " ".join(line.text for line in group)):
            kind = "speech"  # words follow the bracket on its last line
        if kind != "speech":
            paragraphs.append(group[0].as_paragraph(kind, wrapping.joined([line.text for line in group])))
            continue
        verses = [[_bracketed(group[0], italics_are_directions)]]
        for above, line in pairwise(group):
            if not wrapping.is_wrapped(above, line):
                verses.append([])
            verses[-1].append(_bracketed(line, italics_are_directions))
        text = _tidy_brackets("\n".join(map(wrapping.joined, verses)))
        text = _BETWEEN_SENTENCES.sub(r"[\1]", text)
        paragraphs.append(group[0].as_paragraph(kind, text.lstrip(":： ").removeprefix(". ")))
    return paragraphs


def _goes_on(above: Line, line: Line) -> bool:
    if line.kind != above.kind or line.kind == "speaker":
        return False
    if line.kind == "speech":
        return True
    is_over = above.text.endswith((")", "]")) or (line.opens_page and _SENTENCE_END.search(above.text))
    return not (line.is_spaced or is_over or heading_in(line.text))


def _italics_are_directions(lines: list[Line]) -> bool:
    """Whether italics among the spoken words mostly mark directions, by being in brackets, and not stress."""
    runs = [
        next(run).text for line in lines for is_italic, run in groupby(line.words, lambda w: w.is_italic) if is_italic
    ]
    return sum(text[0] in "([" for text in runs) > len(runs) / 4


def _bracketed(line: Line, italics_are_directions: bool) -> str:
    """A line's text, with a mark on each side of the italics in it if those may be directions."""
    runs = [
        (is_italic, " ".join(word.text for word in run))
        for is_italic, run in groupby(line.words, lambda w: w.is_italic)
    ]
    return " ".join(f"\x02{text}" if is_italic and italics_are_directions else text for is_italic, text in runs)


def _tidy_brackets(text: str) -> str:
    """Make square the round brackets that have italics in them, which `_bracketed` has marked, and drop the marks."""
    squared = regex.sub(r"(\x02?)\(([^()]*)\)", lambda m: f"[{m[2]}]" if "\x02" in m[0] else m[0], text)
    return squared.replace("\x02", "")


def plain_paragraphs(lines: list[Line]) -> list[Paragraph]:
    """Join lines whose kinds are unknown, with an empty paragraph for each gap, and brackets round italic ones."""
    body = body_of(lines)
    wrapping = _Wrapping(body)
    labels = {id(line): _label_on(line) for line in body}
    counts = Counter(labels.values())
    named = [line for line in body if labels[id(line)] and counts[labels[id(line)]] > 1]
    is_spaced = sum(line.is_spaced or line.opens_page for line in named) > 0.8 * len(named)
    name_margin = commonest(line.left for line in named)[0]
    groups: list[list[Line]] = []
    for above, line in zip([None, *body], body, strict=False):
        label = labels[id(line)]
        may_open = (line.opens_page or not is_spaced) and abs(line.left - name_margin) < line.size
        is_named = (
            may_open and label and (counts[label] > 1 or label.isupper()) and above and _SENTENCE_END.search(above.text)
        )
        is_direction = (
            above
            and above.is_italic != line.is_italic
            and not line.text[0].islower()
            and _SENTENCE_END.search(above.text)
        )
        if above and wrapping.is_wrapped(above, line) and not (is_named or is_direction or heading_in(line.text)):
            groups[-1].append(line)
        else:
            groups.append([line])
    margin = min(line.left for line in body)
    has_italic_directions = sum(line.is_italic for line in body) < len(body) / 2
    italics_are_directions = _italics_are_directions(body)
    paragraphs = [line.as_paragraph("left out", line.text) for line in lines if line.kind == "left out"]
    for group in groups:
        first = group[0]
        text = _tidy_brackets(wrapping.joined([_bracketed(line, italics_are_directions) for line in group]))
        if first.is_spaced or (first.opens_page and is_spaced and (first.is_italic or labels[id(first)])):
            paragraphs.append(first.as_paragraph("plain", ""))
        is_other = (
            heading_in(text)
            or CAST_LIST.match(text)
            or text[0] in "(["
            or (not first.words[0].is_italic and labels[id(first)])
        )
        if has_italic_directions and all(line.is_italic for line in group) and not is_other:
            text = f"[{text}]"
        paragraphs.append(
            first.as_paragraph("plain", " " * min(round(2 * (first.left - margin) / first.size), 60) + text)
        )
    return paragraphs


def _label_on(line: Line) -> str:
    """The name that a line seems to open with, if any."""
    text = line.text
    label = label_in(text, COLON, ()) or label_in(text, STOP, ()) or label_in(text, QUOTED, ())
    if label:
        return label.name
    capitals = regex.match(r"\p{Lu}{2,}(?: \p{Lu}{2,})*\b", text)
    return capitals[0] if capitals else ""
