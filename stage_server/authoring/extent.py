"""Find what only looks like part of the play: a title on the first line, and notes after the last curtain."""

from collections import Counter
from collections.abc import Mapping, Sequence

import regex

from stage_server.authoring.headings import heading_in
from stage_server.authoring.line_kinds import BLACKOUT, CAST_LIST, CURTAIN, THE_END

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
