"""Say what each line of a PDF is, if its speakers' names are set in a type or a column of their own.

That is how books and word processors set a play: "NAME. speech", with the name in bold, in small capitals or before a
tab, or else on a line to itself at the margin.
"""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from math import inf
from statistics import median

import regex

from stage_server.authoring.formats.pdf_lines import OPENERS, Line, body_of, commonest
from stage_server.authoring.headings import heading_in
from stage_server.authoring.line_kinds import CAST_LIST, CLOSING, split_label
from stage_server.authoring.names import may_be_a_name
from stage_server.text import identifier

_ENTRANCE = regex.compile(r"[(\[]?(?:Enter|Exit|Exeunt)\b")
_LONGEST_NAME = 7
"""In words."""


def as_stage_play_lines(lines: list[Line]) -> list[Line] | None:
    """Give each line its kind, with each name split from its speech. Returns None if names are not set apart."""
    body = body_of(lines)
    names = _names_by_type(body)
    joined = _with_wrapped_names_joined(lines)
    in_column = _names_by_column(body_of(joined))
    if len(in_column) > (0.5 * len(names) if joined is not lines else len(names)):
        lines, names, body = joined, in_column, body_of(joined)
    if len(names) < max(4, len(body) / 25):
        return None
    labelled = [line for line in body if id(line) in names]
    first_words = [line.words[names[id(line)]].left for line in labelled if names[id(line)] < len(line.words)]
    unlabelled = [line for line in body if id(line) not in names and not line.is_italic]
    margin = commonest([line.left for line in unlabelled] + first_words)[0]
    size = median(line.size for line in body)
    has_italic_directions = sum(line.is_italic for line in body if id(line) not in names) > len(names) / 30
    exits = [line for line in body if _ENTRANCE.match(line.text)]
    has_bracketed_directions = len(exits) > 4 and sum(line.text[0] in OPENERS for line in exits) > 0.8 * len(exits)
    marked: list[Line] = []
    above: Line | None = None
    is_speaking, depth = False, 0
    for source in lines:
        line = replace(source)
        if count := names.get(id(source)):
            above, line = replace(line.part(0, count), kind="speaker"), replace(line.part(count), is_spaced=False)
            marked.append(above)
            line.kind, is_speaking, depth = "speech", True, 0
        elif line.kind != "left out" and line.size > 1.15 * size:
            line.kind, is_speaking = "direction" if CLOSING.match(line.text) else "heading", False
        elif line.kind != "left out":
            _mark(line, above, margin, is_speaking, in_brackets=depth > 0)
            is_unbracketed = has_bracketed_directions and is_speaking and not depth and line.text[0] not in OPENERS
            # What is not set as this play's other directions are is a song or a letter.
            if line.kind == "direction" and (is_unbracketed or (line.note and has_italic_directions)):
                line.kind, line.note = "speech", ""
            is_speaking = is_speaking and line.kind != "heading"
        if line.words:
            marked.append(line)
        if line.words and line.kind != "left out":
            above = line
            depth = (0 if line.is_spaced else depth) + line.brackets_opened
    return marked


def _mark(line: Line, above: Line | None, margin: float, is_speaking: bool, *, in_brackets: bool) -> None:
    """Set the kind of a line that has no name on it."""
    text = line.text
    runs_on = above is not None and not line.is_spaced
    is_wrapped = runs_on and (text[0].islower() or in_brackets)
    is_indented = line.left > margin + 3 * line.size
    follows_direction = above is not None and above.kind == "direction"
    is_in_italics = line.is_italic and (line.is_spaced or line.opens_page or is_indented or follows_direction)
    is_bracketed = line.is_bracketed and (line.is_spaced or not line.brackets_opened)
    if above and is_wrapped and above.kind in ("speech", "direction"):
        line.kind = above.kind
    elif heading_in(text):
        line.kind = "heading"
    elif not is_speaking or is_bracketed or (text.isupper() and CLOSING.match(text)) or is_in_italics:
        line.kind = "direction"
    elif line.is_spaced and is_indented and above and above.kind != "speaker":
        line.kind, line.note = "direction", "taken for a direction"
    else:
        line.kind = "speech"


def _names_by_type(body: list[Line]) -> dict[int, int]:
    """Find the lines that open with a name in a font of its own. Gives each name's words, by its line's `id`."""
    fonts = Counter(word.font for line in body for word in line.words)
    usual = max(fonts, key=lambda font: fonts[font], default="")
    size = median(line.size for line in body)
    found: dict[str, list[tuple[Line, int]]] = {}
    for line in body:
        font = line.words[0].font
        if font != usual and line.size < 1.15 * size:
            found.setdefault(font, []).append((line, _words_in_first_font(line)))
    names = max((_real_names(each) for each in found.values()), key=len, default={})
    margin = commonest(line.left for line in body if id(line) in names)[0]
    rare = [pair for font, pairs in found.items() if fonts[font] < fonts.total() / 6 for pair in pairs]
    for line, count in rare:  # one part may be picked out in bold
        is_run_in = count < min(4, len(line.words)) and not line.words[0].is_italic and not heading_in(line.text)
        if names and is_run_in and abs(line.left - margin) < 2 and line.text[0].isupper():
            names.setdefault(id(line), count)
    return names


def _words_in_first_font(line: Line) -> int:
    """Count the words at the start of a line that are in one font, up to any bracket. Two names may be joined."""
    fonts = [word.font for word in line.words]
    for at, word in enumerate(line.words):
        joins = word.text in ("&", "/", "and", "et", "und", "y", "и") and fonts[at + 1 : at + 2] == fonts[:1]
        if (word.font != fonts[0] and not joins) or word.text[0] in OPENERS:
            return at
    return len(fonts)


def _column_of_speeches(body: list[Line]) -> tuple[float, int]:
    """Find where most lines go on after a wide gap, and how many do."""
    return commonest((line.words[at].left for line in body for at in line.gaps(0.9)[:1]), within=1)


def _with_wrapped_names_joined(lines: list[Line]) -> list[Line]:
    """Move the second line of each name that is too long for its column up to the first. With none, return `lines`.

    Such a line is close under the same words wherever it comes, unlike the name of whoever speaks next.
    """
    body = body_of(lines)
    column = _column_of_speeches(body)[0] - 2
    cells = [(line, cell) for line in body if (cell := line.between(-inf, column)).words and cell.right < column]
    close = [(one, other) for one, other in pairwise(cells) if 0 < other[1].top - one[1].top < 1.4 * one[1].size]
    counts = Counter(cell.text for _, cell in cells)
    pairs = Counter((one[1].text, other[1].text) for one, other in close)
    changed: dict[int, Line] = {}
    for (line, first), (below, second) in close:
        times = pairs[first.text, second.text]
        if times > 2 and times > 0.9 * counts[second.text] and len(counts) > 2 and not pairs[second.text, first.text]:
            moved = [word._replace(left=first.left, right=first.right) for word in second.words]
            changed[id(line)] = replace(line, words=first.words + moved + line.words[len(first.words) :])
            changed[id(below)] = below.part(len(second.words))
    return [new for line in lines if (new := changed.get(id(line), line)).words] if changed else lines


def _names_by_column(body: list[Line]) -> dict[int, int]:
    """Find the lines that open with a name to the left of the column in which all speeches start."""
    column, count = _column_of_speeches(body)
    found = [
        (line, at)
        for line in body
        for at, word in enumerate(line.words[: _LONGEST_NAME + 1])
        if at and abs(word.left - column) < 2 and word.left - line.words[at - 1].right > 0.35 * line.size
    ]
    alone = (line for line, below in pairwise(body) if line.right < column and abs(below.left - column) < 2)
    found += [(line, len(line.words)) for line in alone if not line.is_italic]
    names = _real_names(found) if count > 2 else {}
    regulars = {line.part(0, at).text for line, at in found if id(line) in names}
    others = [line for line in body if id(line) not in names and line.left < column - 2 and not line.is_italic]
    others = [line for line in others if not heading_in(line.text)]
    is_clear = len(others) < len(names) / 5 and len(regulars) > 1
    if is_clear:  # a long name pushes its speech past the column
        margin = commonest(line.left for line, _ in found)[0]
        for line in (line for line in others if abs(line.left - margin) < 2):
            stops = [at for at, word in enumerate(line.words[:4], 1) if word.text.endswith(":")]
            ends = line.gaps(0.5) or stops or [at for at in range(1, 5) if line.part(0, at).text.isupper()][-1:]
            if ends and ends[0] < min(_LONGEST_NAME, len(line.words)):
                names[id(line)] = ends[0]
    return names if is_clear else {}


def _real_names(found: list[tuple[Line, int]]) -> dict[int, int]:
    """Keep those of the lines' opening words that are set as the usual names are, if names recur and take turns."""
    keyed = [
        (line, count, identifier(split_label(line.part(0, count).text)[0]))
        for line, count in found
        if 0 < count <= _LONGEST_NAME
        and not heading_in(line.text)
        and not (CAST_LIST.match(line.text) or CLOSING.match(line.text))
    ]
    counts = Counter(key for _, _, key in keyed)
    keyed = [each for each in keyed if may_be_a_name(each[2], in_capitals=False) or (each[2] and counts[each[2]] > 2)]
    regular = [(line, count) for line, count, key in keyed if counts[key] > 1]
    left, at_left = commonest(line.left for line, _ in regular)
    is_italic = sum(line.words[0].is_italic for line, _ in regular) > len(regular) / 2
    if len(regular) < 0.6 * len(keyed) or len(counts) < 2 or (is_italic and len(regular) < len(found) / 2):
        return {}
    is_aligned = at_left > 0.4 * len(regular)
    is_alone = sum(count == len(line.words) for line, count in regular) > len(regular) / 5
    is_spaced = sum(line.is_spaced or line.opens_page for line, _ in regular) > 0.9 * len(regular)

    def is_real(line: Line, count: int, key: str) -> bool:
        if is_aligned and abs(line.left - left) > line.size and not (counts[key] > 1 and line.is_spaced):
            return False
        if is_italic and counts[key] == 1 and (line.is_italic or line.text[0].islower()):
            return False
        stands_apart = line.is_spaced or line.opens_page or not is_spaced or counts[key] > 2
        return stands_apart and (is_alone or count < len(line.words) or counts[key] > 1)

    return {id(line): count for line, count, key in keyed if is_real(line, count, key)}
