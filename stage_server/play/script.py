"""Read a Fountain script into scene headings, spoken lines and stage directions.

Exact business is written in Fountain notes on a direction's line, as the calls the stage takes:

    Thisbe runs off. [[Thisbe: prop prop_id=mantle action=drop; exit side=R]]

Inside a speech, a note that names nobody means the speaker.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from fountain import ElementType, FountainElement

from stage_server.limits import NOTES_ON_A_LINE
from stage_server.play.directions.manner import is_blackout
from stage_server.play.faults import Fault, Faults, PlayError
from stage_server.play.fountain_parser import AnyAlphabetParser
from stage_server.text import identifier, numbered

FIRST_SCENE = "opening"
"""The id of a scene that comes before any heading."""
LOST_STARS = "stars are taken for emphasis, and are not shown. To keep one, write \\*"
_NOTE = re.compile(r"\[\[(.*?)\]\]")
_EMPHASIS = re.compile(r"(?<![\\\w])([*_])(?=\S)(.{1,200}?)(?<=[^\s\\])\1(?![^\W_])")
_STARRED_WORD = re.compile(r"(?<![\w*])[A-Za-z0-9]++\*++[A-Za-z0-9]++(?!\*)")
_UNPERFORMED = (
    ElementType.TRANSITION,
    ElementType.CENTERED,
    ElementType.SECTION,
    ElementType.NOTE,
    ElementType.BONEYARD,
    ElementType.PAGE_BREAK,
)
_BUSINESS = re.compile(
    r"\s*(?:(?P<who>[^:=;]+):)?\s*(?P<calls>(?:(?:enter|exit|move|face|gesture|prop)\b|(?:pause|lights) +\w+=).*)"
)
"""Matches a note that is business. One such as `[[pause here]]`, with no `name=value`, is the author's own."""


@dataclass(frozen=True)
class SceneHeading:
    """The line that starts a scene."""

    line: int
    title: str


@dataclass(frozen=True)
class SpokenLine:
    """One line of text that a character speaks, as it is typed in the script. A speech is one or more of these."""

    line: int
    speech: int
    """The line number of the speaker's name above the speech. It identifies the speech, whose lines all share it."""
    speaker: str
    text: str


@dataclass(frozen=True)
class StageCall:
    """One action that the script asks for, such as an exit: the puppet, the tool to call, and the tool's arguments."""

    who: str
    tool: str
    args: dict[str, str]


@dataclass(frozen=True)
class StageDirection:
    """A stage direction's text, and the tool calls that any `[[notes]]` on its line spell out."""

    line: int
    text: str
    calls: list[StageCall] = field(default_factory=list)
    speaker: str = ""
    """The name of the speaker whose speech the direction is in. Empty if it is between speeches."""
    speech: int = 0
    """The line number of the speaker's name above the speech that the direction is in, or 0 between speeches."""


Passage = SceneHeading | SpokenLine | StageDirection


@dataclass(frozen=True)
class Script:
    """A parsed Fountain script, before its speakers are given roles."""

    path: Path
    title: str
    author: str
    passages: list[Passage]
    synopses: dict[int, str] = field(default_factory=dict)
    """The text of each synopsis, which in Fountain is a line that starts with `=`, by its line number."""
    unperformed: dict[int, str] = field(default_factory=dict)
    """What each line is that has text and is neither performed nor a heading, such as "transition", by its number."""
    extensions: dict[int, str] = field(default_factory=dict)
    """What is in brackets after a speaker's name, such as "O.S.", by its line number."""
    lost_stars: list[int] = field(default_factory=list)
    """The numbers of the spoken lines in which a star inside a word was taken for emphasis."""

    def headings_by_scene(self) -> dict[str, str]:
        """Each scene's last heading that has words in it, by scene id. It is empty for a scene that has none."""
        found = {}
        for scene, passages in self.scenes().items():
            titles = [each.title for each in passages if isinstance(each, SceneHeading) and identifier(each.title)]
            found[scene] = titles[-1] if titles else ""
        return found

    def synopses_by_scene(self) -> dict[str, str]:
        """Join each scene's synopses (`=` lines), by scene id. The first scene also gets any that come before it."""
        starts = {passages[0].line: name for name, passages in self.scenes().items()}
        lines = list(starts)
        found: dict[str, str] = {}
        for line, text in self.synopses.items():
            name = starts[lines[max(bisect_right(lines, line) - 1, 0)]]
            found[name] = f"{found.get(name, '')} {text}".strip()
        return found

    def speakers(self) -> Counter[str]:
        """Count each speaker's speeches, by the speaker's name as the script spells it."""
        return Counter(line.speaker for line in self.speeches())

    def speeches(self) -> list[SpokenLine]:
        """List the last spoken line of each speech, in order. Its fields give the speaker and the speech's start."""
        return list({line.speech: line for line in self.passages if isinstance(line, SpokenLine)}.values())

    def scenes(self) -> dict[str, list[Passage]]:
        """Group the headings, spoken lines and stage directions by scene id.

        A scene with no speech, and no action in a `[[note]]`, is merged into the next scene, or dropped if it is last.
        """
        scenes: dict[str, list[Passage]] = {}
        ids: dict[str, Iterator[str]] = {}
        title = FIRST_SCENE
        passages: list[Passage] = []
        for passage in [*self.passages, SceneHeading(0, "")]:
            if isinstance(passage, SceneHeading):
                if any(map(_is_performed, passages)):
                    base = identifier(title)[:56] or "scene"
                    scenes[next(name for name in ids.setdefault(base, numbered(base)) if name not in scenes)] = passages
                    passages = []
                title = passage.title
            passages.append(passage)
        return scenes


def _is_performed(passage: Passage) -> bool:
    """Whether a passage is a spoken line, or a stage direction with a tool call in a `[[note]]`."""
    return isinstance(passage, SpokenLine) or (isinstance(passage, StageDirection) and bool(passage.calls))


def parse_script(source: str, path: Path, faults: Faults | None = None) -> Script:
    """Parse Fountain text, reporting what is wrong with it to `faults`. `path` is for messages.

    Raises PlayError for a line with so many notes or comments that the parser would hang or overflow its stack.
    """
    faults = faults or Faults()
    for number, line in enumerate(source.split("\n"), 1):
        if line.count("[[") + line.count("/*") > NOTES_ON_A_LINE:
            problem = f"this line has more than {NOTES_ON_A_LINE} notes or comments, which is the limit."
            raise PlayError(Fault(path, number, f"{problem} Put some on other lines."))
    opened = source.find("/*", source.rfind("*/") + 1)
    if opened >= 0:
        faults.error(path, source.count("\n", 0, opened) + 1, "this /* hides all that follows it. Close it with */.")
        source += "*/"
    document = AnyAlphabetParser().parse(source)
    lines = [*source.split("\n"), ""]
    passages = list(_passages(_without_dual_dialogue(document.elements), lines, path, faults))
    lost_stars = list(_lines_that_lose_stars(passages, lines))
    if lost_stars:
        faults.warn(path, lost_stars[0], f"this line's {LOST_STARS}.")
    synopses = {each.line_number: each.text for each in document.elements if each.type is ElementType.SYNOPSIS}
    page = {key: _without_emphasis(value) for key, value in document.metadata.items()}
    title, author = page.get("title", ""), page.get("author", page.get("authors", ""))
    elements = _without_dual_dialogue(document.elements)
    extensions = {each.line_number: str(text) for each in elements if (text := each.metadata.get("extension"))}
    unperformed = _unperformed(source, document.elements, passages)
    return Script(path, title, author, passages, synopses, unperformed, extensions, lost_stars)


def _without_emphasis(text: str) -> str:
    """Put a value of the title page on one line, without the stars and underscores that Fountain has for emphasis."""
    while (plainer := _EMPHASIS.sub(r"\2", text)) != text:
        text = plainer
    return " ".join(text.replace("\\*", "*").split())


def _unperformed(source: str, elements: list[FountainElement], passages: list[Passage]) -> dict[int, str]:
    """Say what each line is that has text and that the play does not use, by its number."""
    kinds = {
        element.line_number + offset: element.type
        for element in _without_dual_dialogue(elements)
        for offset in range(element.text.count("\n") + 1)
    }
    first = min(kinds, default=0)
    heard = {passage.speech for passage in passages if not isinstance(passage, SceneHeading)}
    names = (number for number, kind in kinds.items() if kind is ElementType.CHARACTER)
    found = {number: "name with no words under it" for number in names if number not in heard}
    for number, line in enumerate(source.split("\n"), 1):
        kind = kinds.get(number)
        is_business = _BUSINESS.search(line) if kind is ElementType.NOTE else _is_blackout(kind, line)
        if kind in _UNPERFORMED and not is_business:
            found[number] = kind.value.replace("_", " ")
        elif kind is None and line.strip() and not re.match(r"(?i)(title|authors?):", line):
            found[number] = "title page" if number < first else "note or comment"
    return found


def _is_blackout(kind: ElementType | None, text: str) -> bool:
    """Whether a line is a transition or centred text that puts the lights out, and so is a stage direction."""
    return kind in (ElementType.TRANSITION, ElementType.CENTERED) and is_blackout(text)


def _without_dual_dialogue(elements: Iterable[FountainElement]) -> Iterator[FountainElement]:
    """Yield the elements, with each pair of simultaneous speeches taken one after the other."""
    for element in elements:
        if element.type is not ElementType.DUAL_DIALOGUE:
            yield element
            continue
        for key in ("left_character", "left_dialogue", "right_character", "right_dialogue"):
            held = element.metadata[key]
            parts = held if isinstance(held, list) else [held]
            yield from (part for part in parts if isinstance(part, FountainElement))


def _passages(elements: Iterable[FountainElement], source: list[str], path: Path, faults: Faults) -> Iterator[Passage]:
    """Turn the Fountain parser's elements into scene headings, spoken lines and stage directions, and drop the rest.

    `source` is the script's lines, from which `[[notes]]` are read. A malformed note is reported to `faults`.
    """
    speaker = ""
    speech = 0
    for element in elements:
        line, text = element.line_number, element.text.strip()
        # The parser drops notes that share a line with other text, so they are read from the source.
        try:
            calls = list(_noted_calls(source[line - 1], speaker))
        except ValueError as error:
            calls = []
            faults.error(path, line, str(error))
        match element.type:
            case ElementType.SCENE_HEADING:
                yield SceneHeading(line, text)
            case ElementType.CHARACTER:
                speaker, speech = text, line
            case ElementType.DIALOGUE | ElementType.LYRICS if speaker:
                if text:
                    yield SpokenLine(line, speech, speaker, text)
                if calls:
                    yield StageDirection(line, "", calls, speaker, speech)
            case ElementType.PARENTHETICAL:
                yield StageDirection(line, text.strip("() "), calls, speaker, speech)
            case ElementType.ACTION:
                yield StageDirection(line, text, calls)
            case ElementType.NOTE if calls:
                yield StageDirection(line, "", calls)
            case kind if _is_blackout(kind, text):
                yield StageDirection(line, text)


def _lines_that_lose_stars(passages: list[Passage], source: list[str]) -> Iterator[int]:
    """Yield the number of each spoken line in which Fountain pairs the star of a word such as "sh*t" with another."""
    for passage in passages:
        if isinstance(passage, SpokenLine):
            words = _STARRED_WORD.findall(_NOTE.sub("", source[passage.line - 1]).partition("/*")[0])
            if words and not set(words) <= set(_STARRED_WORD.findall(passage.text)):
                yield passage.line


def _noted_calls(source_line: str, speaker: str) -> Iterator[StageCall]:
    """Yield the tool calls written in a script line's `[[notes]]`. A note that names nobody is `speaker`'s.

    Raises ValueError, with advice, for a malformed note.
    """
    for note in _NOTE.findall(source_line):
        business = _BUSINESS.fullmatch(note)
        if not business:
            if "=" in note:
                raise ValueError(
                    f"business starts with enter, exit, move, face, gesture, prop, pause or lights: [[{note}]]"
                )
            continue  # the author's own note
        if not (business["who"] or speaker):
            raise ValueError(f"say whose business this is, as in [[Ann: {business['calls']}]].")
        for who in (business["who"] or speaker).split(","):
            for call in filter(str.strip, business["calls"].split(";")):
                tool, *pairs = call.split()
                if stray := next((pair for pair in pairs if "=" not in pair), None):
                    raise ValueError(f"write '{stray}' as name=value, as in [[Ann: enter side=L]].")
                yield StageCall(who.strip(), tool, dict(pair.split("=", 1) for pair in pairs))
