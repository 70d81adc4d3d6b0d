"""Say what each line of a PDF is, if its speakers' names stand indented or centred above their speeches.

That is how screenplays are set, and many stage plays. The columns are measured in each file.
"""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from math import inf

import regex

from stage_server.authoring.document import Kind
from stage_server.authoring.formats.pdf_lines import OPENERS, Line, body_of, commonest
from stage_server.authoring.headings import heading_in
from stage_server.authoring.line_kinds import CAST_LIST, TRANSITION, split_label
from stage_server.authoring.names import may_be_a_name
from stage_server.play.fountain_parser import SCENE_HEADING
from stage_server.text import identifier

_MORE = regex.compile(r"(?i)\( ?(?:more|à suivre|mehr|más|mais|segue|дальше)\W*\)")
_RESUMED = regex.compile(r"(?i)\((?:cont|suite|forts|прод)[^()]*\)")
_LEADING_NUMBER = regex.compile(r"^[A-Z]?\d{1,3}[A-Z]?\.? ")
_WIDE_MARGIN = 140
"""Speeches that start further than this from the edge of the page have been indented."""
_FOREIGN_HEADING = regex.compile(r"(?:ИНТ|НАТ|ЭКСТ|INNEN|AUSSEN|INTÉRIEUR|EXTÉRIEUR|INTERIOR|EXTERIOR)[ ./]|[内外]景")


def as_screenplay_lines(lines: list[Line]) -> list[Line] | None:
    """Give each line its kind, in reading order. Returns None, with the lines unchanged, if they are not set so."""
    columns = _Columns(body_of(lines))
    if not columns.is_clear:
        return None
    ordered = _with_dual_dialogue_in_turn([replace(line) for line in lines], columns)
    body = body_of(ordered)
    marker = _Marker(columns)
    for line, below in zip(body, [*body[1:], None], strict=True):
        marker.mark(line, below)
    return ordered


def _name_in(line: Line) -> str:
    """The name that a line would give, if it were a speaker's. Empty if it cannot be one."""
    text = line.text
    if len(text) > 70 or text[0] in OPENERS or _is_heading(text) or TRANSITION.fullmatch(text):
        return ""
    name = split_label(text)[0]
    return name if len(name) <= 45 and regex.search(r"\w", name) and not CAST_LIST.match(text) else ""


def _in_capitals(name: str) -> bool:
    return not regex.search(
        r"\p{Ll}", regex.sub(r"\b(?:Ma?c|De|Mrs?|Dr|and|et|und|y|\d+\w\w)|['\u2019]s\b|ß", "", name)
    )


def _is_heading(text: str) -> bool:
    return _is_screenplay_heading(text) or bool(heading_in(text))


def _is_screenplay_heading(text: str) -> bool:
    unnumbered = _LEADING_NUMBER.sub("", text)
    return bool(SCENE_HEADING.match(unnumbered) or _FOREIGN_HEADING.match(unnumbered))


class _Columns:
    """Where a script puts its names, speeches and action."""

    def __init__(self, body: list[Line]) -> None:
        first_page = [line for line in body if line.page == 1]
        if 0 < len(first_page) < min(12, len(body)) and first_page[0].top > 150:  # a title page
            body = body[len(first_page) :]
        pairs = [
            (line, below, name)
            for line, below in pairwise(body)
            if (name := _name_in(line))
            and (line.left > below.left + 1.5 * line.size or below.text[0] in OPENERS or _is_centred_over(line, below))
            and not name.endswith(("?", "!", "。", "？", "！"))
            and (line.is_spaced or line.opens_page or name.isupper())
            and len(name.split()) <= 4
            and may_be_a_name(identifier(name), in_capitals=False)
        ]
        self.has_capitals = sum(_in_capitals(name) for _, _, name in pairs) > len(pairs) / 2
        pairs = [pair for pair in pairs if _in_capitals(pair[2]) or not self.has_capitals]
        counts = Counter(name for _, _, name in pairs)
        regular = [pair for pair in pairs if counts[pair[2]] > 1]
        typical = regular if len(regular) > 5 else pairs
        left, at_left = commonest(line.left for line, _, _ in typical)
        centre, at_centre = commonest(line.centre for line, _, _ in typical)
        self.is_centred = at_centre > at_left
        self.name = centre if self.is_centred else left
        self.regulars = {name for line, _, name in regular if self.has_name_at(line)}
        names = [(line, below) for line, below, _ in pairs if self.has_name_at(line)]
        spoken = [below for _, below in names if below.text[0] not in OPENERS]
        self.speech, at_speech = commonest(line.left for line in spoken)
        self.is_speech_centred = commonest(line.centre for line in spoken)[1] > at_speech
        self.is_spaced = sum(line.is_spaced or line.opens_page for line, _ in names) > 0.8 * len(names)
        self.has_gap_below = sum(below.is_spaced for _, below in names) > len(names) / 3
        outdented = [line for line in body if line.left < self.speech - 2 * line.size]
        has_headings = any(_is_screenplay_heading(line.text) for line in outdented)
        has_margin = len(outdented) > (0 if self.speech > _WIDE_MARGIN else len(body) / 30)
        self.has_action = not self.is_speech_centred and (has_headings or has_margin)
        """Whether directions are set to the left of the speeches, as a screenplay's action is."""
        at_margin = sum(line.left < self.name - 2 * line.size for line in body)
        self.is_clear = (
            len(names) > (1 if self.has_capitals else 3) - has_headings
            and (len(names) > len(body) / 25 or has_headings)
            and at_margin > len(body) / 5
            and (has_headings or sum(counts[name] for name in self.regulars) > len(names) / 2 or len(body) < 25)
        )

    def has_name_at(self, line: Line) -> bool:
        """Whether a line stands where names do. A centred name may have a direction after it that is not counted."""
        if not self.is_centred:
            return abs(line.left - self.name) < line.size
        return any(abs((line.left + word.right) / 2 - self.name) < line.size for word in line.words)


def _is_centred_over(line: Line, below: Line) -> bool:
    return abs(line.centre - below.centre) < 2 and abs(line.left - below.left) > 2


def _with_dual_dialogue_in_turn(lines: list[Line], columns: _Columns) -> list[Line]:
    """Where two speeches stand side by side, put the right one after the left, and give their lines their kinds."""
    ordered: list[Line] = []
    at = 0
    while at < len(lines):
        line, end = lines[at], at + 1
        gaps = line.gaps(2.5) if line.kind == "plain" and (line.is_spaced or line.opens_page) else []
        names = [_name_in(line.part(0, gaps[0])), _name_in(line.part(gaps[0]))] if len(gaps) == 1 else [""]
        if all(name in columns.regulars or (name.isupper() and columns.has_capitals) for name in names):
            end = _end_of_dual_dialogue(lines, at, columns)
        rows = [row for row in lines[at:end] if row.kind == "plain"]
        if len(rows) < 2:
            ordered += lines[at:end]
        else:
            ordered += _side_by_side(rows, gaps[0]) + [row for row in lines[at:end] if row.kind != "plain"]
        at = end
    return ordered


def _end_of_dual_dialogue(lines: list[Line], at: int, columns: _Columns) -> int:
    """Find the index of the line after the two speeches whose names are at `at`. Some programs leave no gap there."""
    margin = None
    for end in range(at + 1, len(lines)):
        row = lines[end]
        if row.kind != "plain":
            continue
        is_name = columns.has_name_at(row) and row.text.isupper() and _name_in(row) in columns.regulars
        if row.is_spaced or row.opens_page or is_name or (margin and row.left < margin - row.size):
            return end
        if margin is None and row.text[0] not in OPENERS and row.left < lines[at].left:
            margin = row.left
    return len(lines)


def _side_by_side(rows: list[Line], second_name: int) -> list[Line]:
    """Split rows at the widest clear strip between the two names in the first, and list the left halves first."""
    reach, last = rows[0].words[second_name - 1].right, rows[0].words[second_name].left
    widest, divide = 0.0, last
    for word in sorted((word for row in rows for word in row.words if word.left <= last), key=lambda word: word.left):
        if word.left - reach > widest:
            widest, divide = word.left - reach, word.left
        reach = max(reach, word.right)
    ordered = []
    for side in ((-inf, divide), (divide, inf)):
        halves = [row.between(*side) for row in rows]
        name, *rest = [half for half in halves if half.words]
        name.kind, depth = "speaker", 0
        for half in rest:
            half.kind = "parenthetical" if depth > 0 or half.is_bracketed else "speech"
            half.is_narrow = True
            depth = depth + half.brackets_opened if half.kind == "parenthetical" else 0
        ordered += [name, *rest]
    return ordered


class _Marker:
    """Gives each line its kind, in order."""

    def __init__(self, columns: _Columns) -> None:
        self._columns = columns
        self._above: Line | None = None
        self._speaker = ""
        """Whose speech may go on. Empty after a heading, and after a screenplay's action."""
        self._has_words = False
        self._is_broken = False
        """Whether (MORE) has said that the speech goes on overleaf."""
        self._open_brackets = 0
        self._is_in_aside = False
        """Whether a bracket is open among the words of the speech."""

    def mark(self, line: Line, below: Line | None) -> None:
        """Set the kind of the next line. `below` is the one after it."""
        text = line.text
        if _MORE.fullmatch(text) or (self._speaker and _RESUMED.fullmatch(text)):
            self._is_broken = self._is_broken or bool(_MORE.fullmatch(text))
            line.leave_out("continuation")
            return
        if line.kind == "plain":
            line.kind = self._kind(line, below)
        if line.kind == "left out":
            line.note = "transition"
        if line.kind == "speaker":
            name = split_label(text)[0]
            is_resumed = self._is_broken or (line.opens_page and bool(_RESUMED.search(text)))
            if is_resumed and name == self._speaker:
                self._is_broken = False
                line.leave_out("continuation")
                return
            self._speaker, self._has_words = name, False
        elif line.kind in ("heading", "left out") or (line.kind == "direction" and self._ends_speech(line)):
            self._speaker = ""
        self._has_words = self._has_words or line.kind == "speech"
        is_aside = line.kind in ("parenthetical", "speaker") or (line.kind == "direction" and text[0] in OPENERS)
        self._open_brackets = (
            max(0, self._open_brackets + line.brackets_opened) if is_aside or self._continues(line) else 0
        )
        self._is_in_aside = line.kind == "speech" and self._is_in_aside + line.brackets_opened > 0
        self._above, self._is_broken = line, False

    def _ends_speech(self, line: Line) -> bool:
        return self._columns.has_action and line.left < self._columns.speech - line.size

    def _continues(self, line: Line) -> bool:
        """Whether a line is more of a bracket that was opened above it."""
        return self._open_brackets > 0 and not line.is_spaced and line.kind != "speech"

    def _kind(self, line: Line, below: Line | None) -> Kind:
        columns, text, above = self._columns, line.text, self._above
        is_under_name = above is not None and above.kind == "speaker"
        in_column = columns.is_speech_centred or abs(line.left - columns.speech) < line.size
        runs_on = not (line.is_spaced or line.opens_page)
        if (
            above
            and self._continues(line)
            and not (in_column and above.left > line.left + line.size and ")" not in text)
        ):
            return "direction" if above.kind == "direction" else "parenthetical"
        if self._is_in_aside and runs_on and in_column and not columns.has_name_at(line):
            return "speech"
        if self._is_name(line, below) and not (is_under_name and runs_on):
            return "speaker"
        is_said = bool(self._speaker) and in_column and (runs_on or not self._has_words or columns.has_action)
        if not is_said and _is_heading(text) and (text.isupper() or not runs_on):
            return "heading"
        if not is_said and TRANSITION.fullmatch(text):
            return "left out"
        if above and above.kind == "heading" and runs_on and text.isupper() and abs(line.left - above.left) < 2:
            return "heading"
        if not self._speaker or self._ends_speech(line):
            return "direction"
        if line.is_bracketed:
            return "parenthetical" if runs_on or not self._has_words or columns.has_action else "direction"
        if columns.has_action:
            return "speech" if runs_on or in_column or not self._has_words else "direction"
        is_indented = not columns.is_speech_centred and line.left > columns.speech + 4 * line.size
        goes_on = above is not None and above.kind == "speech" and runs_on
        if line.is_italic and (is_indented or not (goes_on and text[0].islower())):
            is_only_words = not self._has_words and in_column and (below is None or self._is_name(below, below))
            return "speech" if is_only_words else "direction"
        if is_indented and not goes_on and (self._has_words or (above and above.kind == "direction" and runs_on)):
            return "direction"
        return "speech"

    def _is_name(self, line: Line, below: Line | None) -> bool:
        columns, name = self._columns, _name_in(line)
        if not name or below is None:
            return False
        if not columns.has_name_at(line):  # a page may have slipped, or a name have been placed by hand
            is_indented = line.left > max(columns.speech, below.left) + 2 * line.size
            is_known = name in columns.regulars or (name.isupper() and columns.has_action and not below.is_spaced)
            return is_known and is_indented and (line.is_spaced or line.opens_page) and line.left < columns.name + 60
        if name in columns.regulars:
            return True
        has_words = not below.is_spaced or columns.has_gap_below
        stands_apart = line.is_spaced or line.opens_page or not columns.is_spaced
        if not columns.is_centred and columns.has_action:
            return has_words and stands_apart and below.left > columns.speech - line.size
        is_like_others = _in_capitals(name) or (
            len(name.split()) <= 3 and not line.is_italic and line.text[-1] not in "?!"
        )
        is_name = may_be_a_name(identifier(name), in_capitals=False) and len(name.split()) <= 6
        is_over_words = columns.is_speech_centred or below.left < line.left - line.size or below.text[0] in OPENERS
        is_over_words = is_over_words or (below.is_italic and _is_centred_over(line, below))
        is_wrapped = not columns.is_speech_centred and abs(line.left - columns.speech) < line.size
        is_plain = columns.is_speech_centred and not _in_capitals(name)
        return (
            has_words and stands_apart and is_like_others and is_name and is_over_words and not (is_wrapped or is_plain)
        )
