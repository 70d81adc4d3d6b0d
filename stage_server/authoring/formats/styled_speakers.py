"""Find the speakers' names in a Word file or a web page by how they are set: by style, in a column, bold or centred."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import regex

from stage_server.authoring.formats.styled_lines import StyledLine
from stage_server.authoring.headings import heading_in
from stage_server.authoring.line_kinds import CAST_LIST, CLOSING, COLON, STOP, label_in, split_label
from stage_server.authoring.markup import without_leading
from stage_server.authoring.names import may_be_a_name
from stage_server.authoring.speaking_order import changes_of_speaker
from stage_server.play.fountain_parser import SCENE_HEADING
from stage_server.play.labels import joint_parts
from stage_server.text import identifier

_NAME = regex.compile(r"[\p{L}\d#][\p{L}\p{M}\d #&/,.'\u2019・·、-]{0,49}(?<! TO| IN| OUT)")
_COLUMN_TITLES = ("character", "speaker", "name", "role", "who")


@dataclass(frozen=True)
class Name:
    """A speaker's name on a line."""

    label: str
    """The name as it is written, with any "(V.O.)" or direction if it has the line to itself."""
    rest: str = ""
    """The words after it on the line."""

    @property
    def key(self) -> str:
        """The speaker's id."""
        return identifier(split_label(self.label)[0])


def find_names(lines: list[StyledLine]) -> dict[int, Name]:
    """Find the names that open speeches, by the index of their lines, none of which may be blank.

    Returns none if the file does not set most of its names apart.
    """
    ways: dict[str, dict[int, Name]] = {}
    for index, (line, below) in enumerate(pairwise([*lines, StyledLine([], "")])):
        for way, name in _candidates(line, below).items():
            ways.setdefault(way, {})[index] = name
    for way in ways.keys() & {"indented", "above"}:  # names share an indent, which a short speech does not
        indents = Counter(lines[index].indent for index in ways[way])
        usual = indents.most_common(1)[0][0]
        ways[way] = {index: name for index, name in ways[way].items() if abs(lines[index].indent - usual) < 4}
    ways = {way: found if way == "style" else _likely(found) for way, found in ways.items()}
    best = max(ways, key=lambda way: _changes(ways[way]) * (2 if way == "style" else 1), default="")
    found = ways.get(best, {})
    typed = {
        style: {
            index: Name(label.name, label.rest)
            for index, line in enumerate(lines)
            if (label := label_in(line.bracketed, style, ()))
        }
        for style in (COLON, STOP)
    }
    is_sure = best in ("style", "cell") and len(found) > 1 and len(found) * 4 > len(lines)
    is_usual = _changes(found) >= max(2, *(_changes(each) / 2 for each in typed.values()))
    if not (is_sure or is_usual) or len(found) * 30 < sum(not line.runs_on for line in lines):
        return {}
    known = {name.key for name in found.values()}
    if best == "opening":  # people who set names by hand miss some
        has_colons = sum(index in typed[COLON] for index in found) > len(found) / 2
        for index, name in typed[COLON if has_colons else STOP].items():
            is_fresh = not lines[index].runs_on
            if name.key in known or (is_fresh and (has_colons or joint_parts(name.label, known))):
                found.setdefault(index, name)
    for way in ("style", "alone", "opening"):
        for index, name in ways.get(way, {}).items():
            is_punctuated = not name.rest or any(index in each for each in typed.values())
            if name.key in known and is_punctuated and (index - 1 not in found or found[index - 1].rest):
                found.setdefault(index, name)
    return dict(sorted(found.items()))


def _candidates(line: StyledLine, below: StyledLine) -> dict[str, Name]:
    """Find the name that a line may have, by each way in which it is set like one."""
    text, opening = line.text, line.marked_opening
    if line.kind == "speaker" and len(split_label(text)[0]) <= 60:
        return {"style": Name(text)}
    if line.kind in ("direction", "parenthetical", "title", "author") or heading_in(text) or SCENE_HEADING.match(text):
        return {}
    found = {}
    stands_alone = not regex.search(r"[)\]][^(\[]*\w[^)\]]*$|[:：]\s*[^\s(\[]", text[:300]) and len(text) < 300
    if stands_alone and _is_name(split_label(text)[0]) and below.text:
        is_sentence = not split_label(text)[0].isupper() and text.endswith((".", ",")) and " " in text
        is_beside = line.cell and below.cell and below.cell[0] == line.cell[0] and below.cell[1] > line.cell[1]
        ways = {
            "cell": is_beside and identifier(text) not in _COLUMN_TITLES,
            "alone": line.kind == "heading" or (opening and len(opening) >= len(split_label(text)[0])),
            "centred": line.is_centred,
            "indented": line.indent > below.indent + 2 and not is_sentence,
            "above": below.indent > line.indent + 2 and not (below.text.isupper() or is_sentence),
        }
        found = {way: Name(text) for way, is_so in ways.items() if is_so}
    name = regex.split(r"[:：(\[（]", opening)[0].strip(" .,")
    whole = " ".join(line.bracketed.split())
    if "alone" not in found and _is_name(name) and whole.startswith(name):
        rest = without_leading(" .,", whole[len(name) :])
        rest = regex.sub(r"^(\([^()]*\)|\[[^\[\]]*\]|)\s*(?:[:：\u2013\u2014]|\.(?!\d)|-+ )?\s*", r"\1 ", rest).strip()
        if rest and (not rest[0].islower() or ":" in whole[: len(name) + 2]):
            found["opening"] = Name(name, rest)
    return found


def _is_name(text: str) -> bool:
    return (
        bool(_NAME.fullmatch(text))
        and len(text.split()) <= 7
        and not (text.isdigit() or CAST_LIST.match(text) or CLOSING.match(text))
    )


def _likely(found: dict[int, Name]) -> dict[int, Name]:
    """Drop the words that are no names, such as NOTE, unless they keep speaking."""
    counts = Counter(name.key for name in found.values())
    return {
        index: name
        for index, name in found.items()
        if counts[name.key] > 3 or may_be_a_name(name.key, in_capitals=name.label.isupper())
    }


def _changes(found: dict[int, Name]) -> int:
    """Count the changes of speaker among the names that recur."""
    return changes_of_speaker(name.key for name in found.values())
