"""Find where the play begins and ends in a script: after any title and cast list, and before any notes or licence."""

from collections import Counter
from collections.abc import Mapping, Sequence

import regex

from stage_server.authoring.headings import heading_in
from stage_server.authoring.line_kinds import (
    BLACKOUT,
    CAST_LIST,
    CURTAIN,
    THE_END,
    Label,
    opens_paragraph,
)
from stage_server.authoring.speaking_order import first_return

_LICENCE_BEFORE = regex.compile(r"\*\*\* ?START OF TH|\*END\*.*SMALL PRINT", regex.IGNORECASE)
_LICENCE_AFTER = regex.compile(r"\*\*\* ?END OF TH|End of (the |this )?Project Gutenberg", regex.IGNORECASE)
LICENCE = "Project Gutenberg's header or licence"
"""The note on the lines that are not `between_licences`."""
_DIRECTION_OPENERS = ("[", "(", "（", "〔", "【", "Enter ")
_DRESSING = r"[\s_*#(\[（—-]*", r"[\s_*.。:)\]）—-]*$"
_LAST_WORDS = regex.compile(rf"(?i){_DRESSING[0]}(?:{THE_END}|{CURTAIN}|fade (?:out|to black)|blackout){_DRESSING[1]}")
_NOTES = regex.compile(
    rf"(?i){_DRESSING[0]}(?:(?:an? |the )?"
    r"(?:(?:author|playwright|translator|transcriber|director|production|foot)\S{0,2} ?)?"
    r"notes?(?: (?:on|for|from|to) .{1,40})?|afterword|about the author|property list|props|costumes"
    rf"|anmerkungen|nachwort|notas?|примечания|后记|あとがき){_DRESSING[1]}"
)
_LONGEST_TITLE = 70
_SHORTEST_ESSAY = 3000
"""More characters than a closing stage direction has."""


def between_licences(lines: list[str]) -> range:
    """Find the indexes of the lines between Project Gutenberg's header and footer, or of all lines."""
    start = max((index + 1 for index, line in enumerate(lines) if _LICENCE_BEFORE.match(line.strip())), default=0)
    end = next((index for index in range(start, len(lines)) if _LICENCE_AFTER.match(lines[index].strip())), len(lines))
    return range(start, end)


def after_front_matter(lines: list[str], span: range, found: dict[int, Label]) -> int:
    """Find the index of the first line in `span` after any title and cast list. `found` has the possible labels."""
    return max(_after_cast_list(lines, span, found), _after_title(lines, span, found))


def _after_title(lines: list[str], span: range, found: dict[int, Label]) -> int:
    """Find the index of the line after the script's first, if that is a title. Otherwise give the span's start."""
    first = next((index for index in span if lines[index].strip()), None)
    if first is None or not may_be_a_title(lines[first]):
        return span.start
    label, below = found.get(first), "".join(lines[first + 1 : first + 2])
    if label is None:
        return first + 1
    if sum(other.key == label.key for other in found.values()) > 1:
        return span.start
    if label.rest:  # as in "Hamlet: A Parody"
        is_title = not below.strip() and label.rest[-1].isalnum() and label.rest.split()[-1][0].isupper()
    else:
        is_title = first + 1 in found or bool(regex.match(r"(?i)\s*(\w+ ){0,3}by\b", below))
    return first + 1 if is_title else span.start


def _after_cast_list(lines: list[str], span: range, found: dict[int, Label]) -> int:
    """Find the index of the first line after any cast list.

    A cast list can look just like dialogue, but names nobody twice.
    """
    again = first_return({index: label.key for index, label in found.items()}, span.stop)
    listed = next((index for index in range(span.start, again) if CAST_LIST.match(lines[index])), None)
    if listed is not None and (title := CAST_LIST.match(lines[listed])) and title["names"]:
        return listed + 1
    if listed is None:
        headings = [index for index in range(span.start, again + 1) if index < len(lines) and heading_in(lines[index])]
        before = [index for index in found if headings and index < headings[0]]
        return headings[0] if len(before) > 2 else span.start
    first = next((index for index in range(listed + 1, span.stop) if lines[index].strip()), listed)
    list_is_unspaced = first + 1 < span.stop and bool(lines[first + 1].strip()) and first + 1 in found
    opening = next((index for index in range(first, span.stop) if heading_in(lines[index])), first)
    names = [label.key for index, label in found.items() if first <= index < opening]
    if len(names) > 8 and len(set(names)) > 0.9 * len(names):  # a long list comes in groups, and may have namesakes
        return opening
    for index in range(first, again):
        if (
            heading_in(lines[index])
            or lines[index].lstrip().startswith(_DIRECTION_OPENERS)
            or (list_is_unspaced and not lines[index].strip())
        ):
            return index
    return again if first in found and again < span.stop else first


def start_of_play(lines: list[str], front: int, first: int) -> int:
    """Find the index of the line at which the play begins, after its title and cast list.

    From the first speech, at index `first`, go back to the headings above it or, with none, to the stage directions
    just before it. Never go back beyond `front`, the first line after the cast list.
    """
    opening = [index for index in range(front, first) if lines[index].strip()]
    headings = [at for at, index in enumerate(opening) if heading_in(lines[index])]
    if headings:
        at = headings[-1]
        while at - 1 in headings:
            at -= 1
        return opening[at]
    start = first
    for index in reversed([index for index in opening if opens_paragraph(lines, index) or index == first - 1]):
        paragraph = " ".join(lines[index:start]).strip()
        sentence = (len(lines[index].split()) > 3 and regex.search(r"[.!?]\W*$", paragraph)) or paragraph.endswith("。")
        if not (sentence or lines[index].lstrip().startswith(_DIRECTION_OPENERS)):
            break
        start = index
    return start


def end_of_play(lines: Sequence[str], speakers: Mapping[int, str], stop: int) -> int:
    """Find the index of the line at which the play is over, or `stop`. `speakers` has each speech's, by its line.

    That is at words such as "Curtain" or "Notes", if nobody in the play speaks twice after them and no scene follows.
    It is also at a curtain that has a heading of notes straight after it.
    """
    in_play, later = Counter(speakers.values()), Counter[str]()
    end, resumes, notes_at = _start_of_essay(lines, max(speakers, default=0), stop), False, None
    for index in reversed(range(min(speakers, default=0) + 1, stop)):
        line = lines[index]
        is_notes, is_last = _NOTES.match(line), _LAST_WORDS.match(line)
        if index in speakers:
            in_play[speakers[index]] -= 1
            later[speakers[index]] += 1
            resumes = resumes or (later[speakers[index]] > 1 and in_play[speakers[index]] > 0)
        is_mostly_over = 2 * later.total() <= len(speakers)
        if is_mostly_over and ((is_last and notes_at) or ((is_last or is_notes) and not resumes)):
            end = min(end, index + 1 if BLACKOUT.match(line) else index)
        if line.strip():
            notes_at = index if is_notes else None
            resumes = resumes or bool(heading_in(line))
    return end


def _start_of_essay(lines: Sequence[str], last_speech: int, stop: int) -> int:
    """Find the index of a wide gap after the last speech that pages of prose follow, or `stop` if there is none."""
    gaps = (index for index in range(last_speech + 1, stop - 2) if not "".join(lines[index : index + 3]).strip())
    gap = next(gaps, stop)
    return gap if sum(map(len, lines[gap:stop])) > _SHORTEST_ESSAY else stop


def may_be_a_title(line: str) -> bool:
    """Whether the first line of a script could be its title: short, and no heading, direction or whole sentence."""
    words = line.strip(" \t#*_=")
    is_sentence = words.endswith((".", "。", ":", ",")) and not words.isupper() and not words.istitle()
    is_direction = words.startswith(("[", "(", "（", "Enter ", "FADE IN"))
    is_other = is_sentence or is_direction or heading_in(line) or CAST_LIST.match(line)
    return 0 < len(words) <= _LONGEST_TITLE and bool(regex.search(r"\w", words)) and "\n" not in words and not is_other
