"""Read a Fountain script into scenes, spoken words and directions.

Exact business is written in Fountain notes on a direction's line, as the calls the stage takes:

    Thisbe runs off. [[Thisbe: prop prop_id=mantle action=drop; exit side=R]]

Inside a speech, a note that names nobody means the speaker.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from fountain import ElementType, FountainElement, FountainParser

from stage_server.play.faults import Faults
from stage_server.text import identifier

FIRST_SCENE = "opening"
_NOTE = re.compile(r"\[\[(.*?)\]\]")
_BUSINESS = re.compile(r"\s*(?:(?P<who>[^:=;]+):)?\s*(?P<calls>(?:enter|exit|move|face|gesture|prop)\b.*)")


@dataclass(frozen=True)
class Heading:
    line: int
    title: str


@dataclass(frozen=True)
class Words:
    """One line of a speech. `speech` is the line of the speaker's label, which all its words share."""

    line: int
    speech: int
    speaker: str
    text: str


@dataclass(frozen=True)
class Call:
    who: str
    tool: str
    args: dict[str, str]


@dataclass(frozen=True)
class Direction:
    line: int
    text: str
    calls: list[Call] = field(default_factory=list)
    speaker: str = ""
    speech: int = 0
    """As in `Words`, for one that stands within a speech."""


Passage = Heading | Words | Direction


@dataclass(frozen=True)
class Script:
    path: Path
    title: str
    author: str
    passages: list[Passage]
    synopses: dict[int, str] = field(default_factory=dict)
    """Fountain's `=` lines, by their numbers."""

    def synopses_by_scene(self) -> dict[str, str]:
        """What the script says that each scene is about. A synopsis before the first scene counts as that scene's."""
        starts = {passages[0].line: name for name, passages in self.scenes().items()}
        lines, found = list(starts), dict[str, str]()
        for line, text in self.synopses.items():
            name = starts[lines[max(bisect_right(lines, line) - 1, 0)]]
            found[name] = f"{found.get(name, '')} {text}".strip()
        return found

    def speakers(self) -> Counter[str]:
        """Each label, and how many speeches it has."""
        return Counter({words.speech: words.speaker for words in self.passages if isinstance(words, Words)}.values())

    def scenes(self) -> dict[str, list[Passage]]:
        """By name. One in which nothing is said or noted runs on into the next."""
        scenes: dict[str, list[Passage]] = {}
        title, passages = FIRST_SCENE, list[Passage]()
        for passage in [*self.passages, Heading(0, "")]:
            if isinstance(passage, Heading):
                if any(isinstance(each, Words) or (isinstance(each, Direction) and each.calls) for each in passages):
                    base = identifier(title)[:56] or "scene"
                    scenes[next(name for n in count(1) if (name := f"{base}-{n}" if n > 1 else base) not in scenes)] = (
                        passages
                    )
                    passages = []
                title = passage.title
            passages.append(passage)
        return scenes


def parse_script(source: str, path: Path, faults: Faults | None = None) -> Script:
    faults = faults or Faults()
    if (opened := source.find("/*", source.rfind("*/") + 1)) >= 0:
        faults.stop(path, source.count("\n", 0, opened) + 1, "this /* hides all that follows it. Close it with */.")
        source += "*/"
    document = FountainParser().parse(source)
    passages = list(_passages(_in_turn(document.elements), [*source.split("\n"), ""], path, faults))
    synopses = {each.line_number: each.text for each in document.elements if each.type is ElementType.SYNOPSIS}
    return Script(path, document.metadata.get("title", ""), document.metadata.get("author", ""), passages, synopses)


def _in_turn(elements: Iterable[FountainElement]) -> Iterator[FountainElement]:
    """The elements, with each pair of simultaneous speeches taken one after the other."""
    for element in elements:
        if element.type is not ElementType.DUAL_DIALOGUE:
            yield element
            continue
        for key in ("left_character", "left_dialogue", "right_character", "right_dialogue"):
            held = element.metadata[key]
            yield from (
                part for part in (held if isinstance(held, list) else [held]) if isinstance(part, FountainElement)
            )


def _passages(elements: Iterable[FountainElement], source: list[str], path: Path, faults: Faults) -> Iterator[Passage]:
    speaker, speech = "", 0
    for element in elements:
        line, text = element.line_number, element.text.strip()
        # The parser drops notes that share a line with other text, so they are read from the source.
        try:
            calls = list(_calls(source[line - 1], speaker))
        except ValueError as error:
            calls = []
            faults.stop(path, line, str(error))
        match element.type:
            case ElementType.SCENE_HEADING:
                yield Heading(line, text)
            case ElementType.CHARACTER:
                speaker, speech = text, line
            case ElementType.DIALOGUE | ElementType.LYRICS if speaker:
                if text:
                    yield Words(line, speech, speaker, text)
                if calls:
                    yield Direction(line, "", calls, speaker, speech)
            case ElementType.PARENTHETICAL:
                yield Direction(line, text.strip("() "), calls, speaker, speech)
            case ElementType.ACTION:
                yield Direction(line, text, calls)
            case ElementType.NOTE if calls:
                yield Direction(line, "", calls)


def _calls(source_line: str, speaker: str) -> Iterator[Call]:
    for note in _NOTE.findall(source_line):
        business = _BUSINESS.fullmatch(note)
        if not business:
            if "=" in note:
                raise ValueError(f"business starts with enter, exit, move, face, gesture or prop: [[{note}]]")
            continue  # the author's own note
        if not (business["who"] or speaker):
            raise ValueError(f"say whose business this is, as in [[Ann: {business['calls']}]].")
        for who in (business["who"] or speaker).split(","):
            for call in filter(str.strip, business["calls"].split(";")):
                tool, *pairs = call.split()
                if stray := next((pair for pair in pairs if "=" not in pair), None):
                    raise ValueError(f"write '{stray}' as name=value, as in [[Ann: enter side=L]].")
                yield Call(who.strip(), tool, dict(pair.split("=", 1) for pair in pairs))
