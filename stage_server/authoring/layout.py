"""Work out from a whole file how it marks its speakers, and where its play begins and ends."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from stage_server.authoring.marks import (
    ALONE,
    CAST_LIST,
    COLON,
    DASH,
    STOP,
    STYLES,
    TAB,
    Label,
    heading_in,
    label_in,
)
from stage_server.authoring.names import persons_in
from stage_server.play.labels import is_everyone, joint_parts

_OPENING = re.compile(r"\*\*\* ?START OF TH|\*END\*.*SMALL PRINT", re.IGNORECASE)
_ENDING = re.compile(r"\*\*\* ?END OF TH|End of (the |this )?Project Gutenberg", re.IGNORECASE)
_LAST_WORD = re.compile(
    r"(?i)[\s_*(\[]*((the )?end|finis|curtain|end of (the )?play|(foot)?notes|transcriber.s notes?)[\s_*.:)\]]*$"
)


@dataclass
class Layout:
    style: str
    labels: dict[int, Label]
    """By the index of their line."""
    start: int
    end: int
    passed_over: list[int] = field(default_factory=list)
    """Lines that look like a label, and were taken for something else."""


def between_licences(lines: list[str]) -> range:
    start = max((index + 1 for index, line in enumerate(lines) if _OPENING.match(line.strip())), default=0)
    end = next((index for index in range(start, len(lines)) if _ENDING.match(lines[index].strip())), len(lines))
    return range(start, end)


def find_layout(lines: list[str]) -> Layout | None:
    """None if this is not a script."""
    span = between_licences(lines)
    persons = persons_in(lines[span.start : span.stop])
    readings = {style: _candidates(lines, span, style, persons) for style in STYLES}
    style = max(readings, key=lambda each: _worth(readings[each]))
    front = _after_cast_list(lines, span, readings[style])
    found = {index: label for index, label in readings[style].items() if index >= front}
    if style in (COLON, DASH):  # people who type a script slip from one to the other
        found = dict(sorted((_slips(lines, found, readings[DASH] | readings[COLON]) | found).items()))
    labels = _believed(lines, found, style)
    if not labels:
        return None
    start, last = _start(lines, front, min(labels)), max(labels)
    end = next((index for index in range(last + 1, span.stop) if _LAST_WORD.match(lines[index])), span.stop)
    layout = Layout(style, labels, start, end, [index for index in found if index not in labels and index > start])
    _add_strays(lines, layout)
    return layout if _is_dialogue(lines, layout) else None


def _opens_paragraph(lines: list[str], index: int) -> bool:
    return not index or not lines[index - 1].strip()


def _opens_sentence(lines: list[str], index: int) -> bool:
    return _opens_paragraph(lines, index) or lines[index - 1].rstrip()[-1] in '.!?)]*"-\u2014\u201d\u2026'


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _candidates(lines: list[str], span: range, style: str, persons: set[str]) -> dict[int, Label]:
    found = {index: label for index in span if (label := label_in(lines[index], style, persons))}
    if style != ALONE:
        return _past_initials(found) if style == STOP else found
    # A name needs words under it, and the line under a name is words, whatever it looks like.
    counts, filled = Counter(label.key for label in found.values()), [index for index in span if lines[index].strip()]
    close = sum(index + 1 in span and bool(lines[index + 1].strip()) for index in found) > len(found) / 2
    kept: dict[int, Label] = {}
    spoken = -1
    for index, following in pairwise(filled):
        label, rival = found.get(index), found.get(following)
        if not label or index == spoken or heading_in(lines[following]) or re.match(r"\s*by\b", lines[following]):
            continue
        if close and following > index + 1 and (lines[following].isupper() or index == filled[0]):  # a title
            continue
        unspoken = rival and (rival.shouted or lines[following].rstrip()[-1].isalpha())
        parted = following > index + 1 or (rival and unspoken and counts[rival.key] > counts[label.key])
        if not (rival and rival.shouted >= label.shouted and counts[rival.key] > 1 and parted):
            kept[index], spoken = label, following
    return kept


def _past_initials(found: dict[int, Label]) -> dict[int, Label]:
    """The stop in "K. Henry. Well?" ends no label, if K is nearly always followed by the same few names."""
    longer = {
        index: more
        for index, label in found.items()
        if len(label.name) == 1 and (more := label_in(label.rest, STOP, ()))
    }
    names = Counter((found[index].name, more.name) for index, more in longer.items())
    followed = Counter(initial for initial, name in names.elements() if names[initial, name] > 1)
    counts = Counter(label.name for label in found.values())
    return found | {
        index: Label(f"{initial}. {more.name}", more.rest)
        for index, more in longer.items()
        if followed[initial := found[index].name] > 0.8 * counts[initial]
    }


def _slips(lines: list[str], found: dict[int, Label], other: dict[int, Label]) -> dict[int, Label]:
    """Once the dialogue has begun, the labels that were typed with the other mark."""
    first = min(found, default=len(lines))
    return {
        index: label
        for index, label in other.items()
        if index > first
        and _opens_sentence(lines, index)
        and not (label.name[0].islower() or label.rest[0].islower())
        and re.search(r"[:\u2013\u2014-]\s", lines[index])  # with no space after it, a dash is punctuation
    }


def _worth(found: dict[int, Label]) -> tuple[int, int]:
    """Dialogue goes back and forth between names that come again."""
    counts = Counter(label.key for label in found.values())
    keys = [label.key for label in found.values() if counts[label.key] > 1]
    turns = sum(one != other for one, other in pairwise(keys))
    return turns, len(found) + sum(label.shouted for label in found.values())


def _after_cast_list(lines: list[str], span: range, found: dict[int, Label]) -> int:
    """A cast list can look just like dialogue, but names nobody twice."""
    seen: dict[str, int] = {}
    again = next((index for index, label in found.items() if seen.setdefault(label.key, index) != index), span.stop)
    listed = next((index for index in range(span.start, again) if CAST_LIST.match(lines[index])), None)
    if listed is None:
        headings = [index for index in range(span.start, again + 1) if index < len(lines) and heading_in(lines[index])]
        before = [index for index in found if headings and index < headings[0]]
        return headings[0] if len(before) > 2 else span.start
    first = next((index for index in range(listed + 1, span.stop) if lines[index].strip()), listed)
    close = first + 1 < span.stop and bool(lines[first + 1].strip()) and first + 1 in found
    opening = next((index for index in range(first, span.stop) if heading_in(lines[index])), first)
    names = [label.key for index, label in found.items() if first <= index < opening]
    if len(names) > 8 and len(set(names)) > 0.9 * len(names):  # a long list comes in groups, and may have namesakes
        return opening
    for index in range(first, again):
        if (
            heading_in(lines[index])
            or lines[index].lstrip().startswith(("[", "(", "Enter "))
            or (close and not lines[index].strip())
        ):
            return index
    return again if first in found and again < span.stop else first


def _believed(lines: list[str], found: dict[int, Label], style: str) -> dict[int, Label]:
    if style == TAB:  # which is not typed by chance
        return found
    counts = Counter(label.key for label in found.values())
    usual = {index: label for index, label in found.items() if counts[label.key] > 1} or found
    shouted = sum(label.shouted for label in usual.values()) > 0.7 * len(usual)
    spaced = sum(_opens_paragraph(lines, index) for index in usual) > 0.8 * len(usual)
    openers = Counter(label.key for index, label in found.items() if not spaced or _opens_paragraph(lines, index))
    known = {label.key for label in found.values() if openers[label.key] > 1 and label.shouted >= shouted}
    endings = Counter(lines[index].rstrip()[-1] in ".:" for index in usual)
    named = " ".join(line for index, line in enumerate(lines) if index not in found)

    margin = Counter(_indent(lines[index]) for index in usual).most_common(1)[0][0] if usual else 0
    run_on = [
        _indent(lines[index + 1])
        for index in usual
        if index + 1 not in found and "".join(lines[index + 1 : index + 2]).strip()
    ]
    hanging = sum(indent > margin for indent in run_on) > len(run_on) / 2
    indented = style != ALONE and margin > 1 and run_on.count(0) > 0.9 * len(run_on)

    def believed(index: int, label: Label) -> bool:
        # Inside a paragraph, a line may start with a name by chance, so one sign of a label is not enough.
        signs = label.shouted + (label.key in known) + (index - 1 in found and style != ALONE)
        opens = not spaced or _opens_paragraph(lines, index) or (_opens_sentence(lines, index) and signs > 1)
        opens = opens or (indented and abs(_indent(lines[index]) - margin) < 2)
        if label.key in known:
            return opens or (label.shouted and style == ALONE)
        if not opens or label.shouted < shouted:  # but some editions keep capitals for the principals
            bare = lines[index].rstrip()[-1].isalpha() and bool("".join(lines[index + 1 : index + 2]).strip())
            return opens and style == ALONE and bare and index > min(usual)
        if hanging and _indent(lines[index]) == margin:
            return True
        if label.shouted or is_everyone(label.name) or joint_parts(label.name, known):
            return True
        if style == COLON:
            return label.name[0].islower() == next(iter(usual.values())).name[0].islower()
        like_the_rest = style != ALONE or endings.most_common(1)[0][0] == (lines[index].rstrip()[-1] in ".:")
        mentioned = _opens_sentence(lines, index) and re.search(rf"[a-z,] {re.escape(label.name)}\b", named)
        return like_the_rest and (spaced or bool(mentioned))

    labels = {index: label for index, label in found.items() if believed(index, label)}
    # Before the first speaker who comes again, a title or a credit is likelier than a speech, unless one follows.
    first = next((index for index, label in labels.items() if label.key in known), None)
    for index in reversed([index for index in labels if first is not None and index < first]):
        paragraphs = sum(_opens_paragraph(lines, at) and bool(lines[at].strip()) for at in range(index + 1, first or 0))
        is_title = style == ALONE and not any(line.strip() for line in lines[:index]) and not lines[index + 1].strip()
        if paragraphs > 4 or is_title:
            del labels[index]
        else:
            first = index
    return labels


def _start(lines: list[str], front: int, first: int) -> int:
    """Back from the first speech to the headings over it, or with none, over the directions just before it."""
    opening = [index for index in range(front, first) if lines[index].strip()]
    headings = [at for at, index in enumerate(opening) if heading_in(lines[index])]
    if headings:
        at = headings[-1]
        while at - 1 in headings:
            at -= 1
        return opening[at]
    start = first
    for index in reversed([index for index in opening if _opens_paragraph(lines, index) or index == first - 1]):
        sentence = len(lines[index].split()) > 3 and re.search(r"[.!?]\W*$", " ".join(lines[index:start]).strip())
        if not (sentence or lines[index].lstrip().startswith(("[", "(", "Enter "))):
            break
        start = index
    return start


def _add_strays(lines: list[str], layout: Layout) -> None:
    """Editions vary. A known name, or two together, that opens a paragraph is a label in any style."""
    known = {label.key: label.shouted for label in layout.labels.values()}
    two_ways = layout.style in (ALONE, TAB, "NAME line") and any(known.values())
    for index in range(layout.start, layout.end):
        under_a_name = index - 2 in layout.labels and not layout.labels[index - 2].rest
        if index in layout.labels or not _opens_paragraph(lines, index) or under_a_name:
            continue
        for style in (None, COLON, STOP, ALONE):
            label = label_in(lines[index], style, known)
            if label is None or not (label.rest or "".join(lines[index + 1 : index + 2]).strip()):
                continue
            newcomer = two_ways and label.shouted and style in (None, ALONE)
            if newcomer or known.get(label.key) == label.shouted or joint_parts(label.name, set(known)):
                layout.labels[index] = label
                break
    layout.labels = dict(sorted(layout.labels.items()))
    layout.passed_over = [index for index in layout.passed_over if index not in layout.labels]


def _is_dialogue(lines: list[str], layout: Layout) -> bool:
    """Notes, settings and essays have the odd line that looks like a speech. A script has little else."""
    labels, body = list(layout.labels.values()), lines[layout.start : layout.end]
    counts = Counter(label.key for label in labels)
    said = " ".join(
        label.rest or next((x for x in lines[index + 1 :][:3] if x.strip()), "")
        for index, label in layout.labels.items()
    )
    wordy = sum(letter.isalpha() or letter.isspace() for letter in said) > 0.7 * len(said)
    paragraphs = sum(_opens_paragraph(body, index) for index, line in enumerate(body) if line.strip())
    spoken = len(re.findall(r"[.!?\u2026\u3002\uff01\uff1f]", " ".join(body))) >= len(labels) / 2
    sentences = sum(not label.rest[-1:].isalnum() for label in labels) > len(labels) / 2 and spoken
    recurring = sum(count for count in counts.values() if count > 1) >= len(labels) / 2
    plain = all(label.shouted for label in labels) or layout.style == COLON
    turns = len(counts) > 1 and (recurring or (sentences and plain and len(labels) < 12))
    wordy = wordy and (not said.isupper() or (recurring and spoken))
    return len(labels) > 1 and wordy and len(labels) >= paragraphs / 5 and (turns or (spoken and labels[0].shouted))
