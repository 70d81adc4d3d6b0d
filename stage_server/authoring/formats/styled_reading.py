"""Say what each line of a Word file or a web page is, from how it is set."""

from collections import Counter
from collections.abc import Iterator

import regex

from stage_server.authoring.document import Kind, Paragraph
from stage_server.authoring.extent import LICENCE, between_licences
from stage_server.authoring.formats.styled_lines import StyledLine
from stage_server.authoring.formats.styled_speakers import Name, find_names
from stage_server.authoring.headings import heading_in
from stage_server.authoring.line_kinds import CAST_LIST, CLOSING, CONTINUED, PERSONAL, TRANSITION
from stage_server.authoring.markup import SPOKEN_BRACKET
from stage_server.authoring.speaking_order import first_return
from stage_server.authoring.title_page import title_and_author
from stage_server.play.fountain_parser import SCENE_HEADING
from stage_server.text import identifier

_IN_BRACKETS = regex.compile(
    r"(?:(?:\[[^\[\]]*(?:\]|$)|\((?:[^()]|\([^()]*\))*+\)|（[^（）]*）|【[^【】]*】)[ .。]*)++"
)
_ROUND_DIRECTION = regex.compile(rf"(?!{SPOKEN_BRACKET})\(([^()]*)\)")
_ENTRANCE = regex.compile(r"(?:Re-)?(?:[Ee]nter|Exit|Exeunt)(?:\.?$| \p{Lu})")
_PAGE_MATTER = regex.compile(rf"{CONTINUED}|\d{{1,4}}\.?|[\W_]+")
_PROLOGUE = regex.compile(r"(?i)\W*(?:the )?(?:pr[oó]log|induction|пролог|vorspiel)")
_LONGEST_FRONT_MATTER = 200
"""The most lines from a cast list to the first act."""


def as_paragraphs(lines: list[StyledLine]) -> list[Paragraph]:
    """Give each line its kind if the speakers' names are set apart, and otherwise set the lines out as plain text."""
    left_out = [Paragraph("left out", each.text, each.place, each.note) for each in lines if each.note and each.text]
    kept = [line for line in lines if not line.note]
    filled = [line for line in kept if line.text]
    span = between_licences([line.text for line in filled])
    inside = filled[span.start : span.stop]
    names = find_names(inside)
    first_act = _first_act(inside, names)
    if not names and not first_act:
        return [*_as_plain_text(kept), *left_out]
    for line in filled[: span.start] + filled[span.stop :]:
        left_out.append(Paragraph("left out", line.text, line.place, LICENCE))
    if not names:
        start, end = (next(at for at, line in enumerate(kept) if line is inside[each]) for each in (first_act, -1))
        return [*_front_matter(inside[:first_act]), *_as_plain_text(kept[start : end + 1]), *left_out]
    start = first_act or _start_of_play(inside, names)
    return [*_front_matter(inside[:start]), *_Marker(inside, names).paragraphs(start), *left_out]


def _as_plain_text(lines: list[StyledLine]) -> Iterator[Paragraph]:
    """Yield the lines as they look on the page, with indents and gaps. Directions and headings keep their kinds."""
    has_blank_lines = sum(not line.text for line in lines) > len(lines) / 5
    has_headings = any(_is_heading(line) for line in lines)
    margin = min((line.indent for line in lines if line.text), default=0)
    above, count = "", 0
    for line in lines:
        text = line.text
        is_unfinished = above.endswith((",", ";")) or (count > 1 and above.isupper() and above[-1] not in ".:!?")
        is_spaced = line.is_spaced or _is_set_as_direction(line) or _IN_BRACKETS.fullmatch(text)
        if is_spaced and not has_blank_lines and not (is_unfinished and not text.isupper()):
            yield Paragraph("plain", "", line.place)
        is_scene = not has_headings and count > 2 and not regex.search(r"(?i)\bnotes?\b", text)
        if line.kind in ("title", "author") and count < 5:
            yield Paragraph(line.kind, text, line.place)
        elif line.kind == "heading" and is_scene and not (CAST_LIST.match(text) or CLOSING.match(text)):
            yield Paragraph("heading", text, line.place)
        elif _is_set_as_direction(line) and count > 1 and not (_is_heading(line) or CAST_LIST.match(text)):
            yield Paragraph("plain", text if _IN_BRACKETS.fullmatch(text) else f"[{text}]", line.place)
        else:
            yield Paragraph("plain", " " * min(line.indent - margin, 60) + line.bracketed if text else "", line.place)
        above, count = text, count + bool(text)


def _is_heading(line: StyledLine) -> bool:
    return bool(heading_in(line.text) or SCENE_HEADING.match(line.text))


def _is_set_as_direction(line: StyledLine) -> bool:
    """Whether a line has a direction's style, or is in italics and does not sound like a song or a letter."""
    is_spoken = PERSONAL.search(line.text) and not _ENTRANCE.match(line.text)
    return line.kind in ("direction", "parenthetical") or (line.is_italic and not is_spoken)


def _first_act(lines: list[StyledLine], names: dict[int, Name]) -> int:
    """Find the index of the first act's heading, if a cast list and no prologue is before it. Otherwise give 0."""
    listed, found = None, 0
    spoken: Counter[str] = Counter()
    for index, line in enumerate(lines[: len(lines) // 2]):
        if CAST_LIST.match(line.text):
            listed = index
        elif index in names and listed is not None:
            spoken[names[index].key] += 1
            if spoken[names[index].key] > 2:
                break
        elif listed is not None and (_PROLOGUE.match(line.text) or index > listed + _LONGEST_FRONT_MATTER):
            break
        elif listed is not None and line.kind == "heading" and (act := heading_in(line.text)) and act.act == 1:
            found = index
            break
    return found if not names or found < max(names) else 0


def _start_of_play(lines: list[StyledLine], names: dict[int, Name]) -> int:
    """Find the index of the play's first line, after any title page and cast list."""
    counts = Counter(name.key for name in names.values())
    again = first_return({index: name.key for index, name in names.items()}, max(names))
    front = next((index + 1 for index in range(again) if CAST_LIST.match(lines[index].text)), 0)
    headings = [index for index in range(front, again) if _is_heading(lines[index])]
    if headings and (front or sum(index < headings[0] for index in names) > 2):
        front = headings[0]
    elif front and front in names:  # the list is set like speeches
        front = again
    first = next((index for index, name in names.items() if index >= front and counts[name.key] > 1), None)
    first = min(index for index in names if index >= front) if first is None else first
    for index in reversed([index for index in names if front <= index < first]):
        between = lines[index + 1 : first]
        is_title = not index and not names[index].rest and lines[0].kind != "speaker" and not lines[0].cell
        if is_title or sum(not line.runs_on for line in between) > 6:
            break
        first = index
    headings = [
        index for index in range(front, first) if _is_heading(lines[index]) and not lines[index].text.endswith(":")
    ]
    if headings:
        start = headings[-1]
        acts = [index for index in headings if (found := heading_in(lines[index].text)) and found.act is not None]
        return acts[-1] if acts and start - acts[-1] < 6 else start
    while first > front and (
        _is_set_as_direction(line := lines[first - 1])
        or _IN_BRACKETS.fullmatch(line.text)
        or (first > 1 and line.kind == "heading")
        or (len(line.text.split()) > 3 and line.text.endswith("."))
    ):
        first -= 1
    return first


def _front_matter(lines: list[StyledLine]) -> Iterator[Paragraph]:
    """Yield the title and the author, and leave out the rest of what comes before the play."""
    title, author, used = title_and_author([line.text for line in lines], len(lines))
    styled = {line.kind: index for index, line in reversed(list(enumerate(lines)))}
    if "title" in styled:
        used = {index for index in used if index > styled["title"]} | {styled["title"]}
        title = lines[styled["title"]].text
    elif "heading" in styled and not title and not _is_heading(lines[styled["heading"]]):
        title = lines[styled["heading"]].text
        used.add(styled["heading"])
    if "author" in styled and not author:
        author = lines[styled["author"]].text
        used.add(styled["author"])
    yield Paragraph("title", title, "1")
    yield Paragraph("author", author, "1")
    for index, line in enumerate(lines):
        if index not in used:
            yield Paragraph("left out", line.text, line.place, "before the play")


class _Marker:
    """Decides what each line of the play is, once the speakers' names are known."""

    def __init__(self, lines: list[StyledLine], names: dict[int, Name]) -> None:
        self._lines, self._names = lines, names
        self._speakers = {name.key for name in names.values()}
        self._has_headings = any(_is_heading(line) for line in lines)
        text = " ".join(line.text for line in lines if line.kind != "speaker")
        self._has_round_directions = text.count("(") > max(len(names) / 20, text.count("["))
        self._speech: StyledLine | None = None
        """The line on which the current speech's words began."""
        self._last: Kind = "heading"
        self._awaits_words = False

    def paragraphs(self, start: int) -> Iterator[Paragraph]:
        """Yield the paragraphs of the lines from the index `start` on."""
        final, is_over = max(self._names), False
        for index, line in enumerate(self._lines[start:], start):
            is_over = is_over or (index > final and line.kind == "heading" and not _is_heading(line))
            if is_over:
                yield Paragraph("left out", line.text, line.place, "after the play")
            elif name := self._names.get(index):
                yield Paragraph("speaker", name.label.replace(", and ", " and "), line.place)
                self._awaits_words = not name.rest or bool(_IN_BRACKETS.fullmatch(name.rest))
                self._speech, self._last = line, "speech" if name.rest else "speaker"
                yield Paragraph("speech", self._spoken(name.rest), line.place)
            else:
                kind, note = self._kind(line)
                if kind == "speech" and self._awaits_words:
                    self._speech, self._awaits_words = line, False
                elif kind == "heading":
                    self._speech, self._awaits_words = None, False
                self._last = self._last if kind == "left out" else kind
                yield Paragraph(kind, self._spoken(line.as_speech) if kind == "speech" else line.text, line.place, note)

    def _spoken(self, text: str) -> str:
        """Put all the directions in a speech into whole square brackets."""
        text = _ROUND_DIRECTION.sub(r"[\1]", text) if self._has_round_directions else text
        return f"{text}]" if text.rfind("[") > text.rfind("]") else text

    def _kind(self, line: StyledLine) -> tuple[Kind, str]:
        """Say what a line that names no speaker is, with its note."""
        text = line.text
        is_first_words = self._awaits_words and not text.startswith(("(", "[", "（"))
        if TRANSITION.fullmatch(text) and not is_first_words:
            return "left out", "transition"
        if _PAGE_MATTER.fullmatch(text) and not is_first_words and line.kind != "speech":
            return "left out", "page number or rule"
        if line.kind == "heading" and not _is_heading(line):
            is_scene = not self._has_headings or text.isupper()
            return ("heading" if is_scene and not CLOSING.match(text) else "direction"), ""
        if _is_heading(line) and (line.kind == "heading" or (line.kind != "speech" and not is_first_words)):
            return "heading", ""
        is_bracketed = _IN_BRACKETS.fullmatch(text)
        if line.kind == "parenthetical" or (self._awaits_words and line.kind != "direction" and is_bracketed):
            return "parenthetical", ""
        if self._speech is None or is_bracketed or _ENTRANCE.fullmatch(text):
            return "direction", ""
        if line.kind == "speech" or (self._awaits_words and line.kind == "plain" and not line.is_italic):
            return "speech", ""
        if _is_set_as_direction(line):
            return "direction", ""
        if self._awaits_words or (line.runs_on and self._last == "speech"):
            return "speech", ""
        return self._after_speech(line, self._speech)

    def _after_speech(self, line: StyledLine, speech: StyledLine) -> tuple[Kind, str]:
        """Say whether a new paragraph with no name is more of the speech, by whether it is set as that is."""
        column, speech_column = (each.cell[1] if each.cell else None for each in (line, speech))
        is_further_out = line.indent < speech.indent - 1 or column != speech_column
        is_set_in = line.indent > speech.indent + 8 and not (PERSONAL.search(line.text) and not line.is_spaced)
        if is_further_out or is_set_in or line.is_centred > speech.is_centred or _ENTRANCE.match(line.text):
            return "direction", ""
        if column or (speech.indent > 2 and abs(line.indent - speech.indent) < 2):
            return "speech", ""
        if PERSONAL.search(line.text) or line.runs_on > (self._last == "direction"):
            return "speech", ""
        words = line.text.split()
        is_about_someone = words[0] in ("He", "She", "They") or identifier(words[0]) in self._speakers
        is_verse = self._last == "speech" and not (is_about_someone or line.text.isupper()) and not line.is_spaced
        if is_verse or line.text.endswith((",", ";")) or line.text[0].islower():
            return "speech", ""
        return "direction", "taken for a direction"
