"""Work out how a plain-text script marks its speakers, and which of its lines open speeches.

A label is the speaker's name that opens a speech, and a style is one way of writing labels, such as "NAME: line".
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

import regex

from stage_server.authoring.extent import after_front_matter, between_licences, end_of_play, start_of_play
from stage_server.authoring.headings import heading_in
from stage_server.authoring.line_kinds import (
    ALONE,
    COLON,
    DASH,
    QUOTED,
    SPACE,
    STOP,
    STYLES,
    TAB,
    Label,
    description_in,
    indent_of,
    label_in,
    opens_paragraph,
)
from stage_server.authoring.names import known_speakers
from stage_server.authoring.speaking_order import changes_of_speaker
from stage_server.play.labels import is_everyone, joint_parts
from stage_server.text import identifier


@dataclass
class Layout:
    """How a plain-text script is set out: how it marks speakers, where their names are, and the play's extent."""

    style: str
    """How most of the speakers' names are marked, such as "NAME: line". It is a key of `STYLES`."""
    labels: dict[int, Label]
    """The speaker's name that opens each speech, with the rest of its line, by the index of that line."""
    start: int
    """The index of the play's first line."""
    end: int
    """The index just past the play's last line."""
    passed_over: list[int] = field(default_factory=list)
    """The indexes of lines that seem to open with a speaker's name, but were judged not to start a speech."""


def find_layout(lines: list[str]) -> Layout | None:
    """Work out how a plain script is set out, or return None if the text is not a script."""
    span = between_licences(lines)
    persons = known_speakers(lines[span.start : span.stop])
    readings = {style: _possible_labels(lines, span, style, persons) for style in STYLES}
    style = max(readings, key=lambda each: _dialogue_score(readings[each]))
    front = after_front_matter(lines, span, readings[style])
    found = {index: label for index, label in readings[style].items() if index >= front}
    if style in (COLON, DASH):  # people who type a script slip from one to the other
        found = dict(sorted((_mistyped_labels(lines, found, readings[DASH] | readings[COLON]) | found).items()))
    labels = _real_labels(lines, found, style)
    if not labels:
        return None
    start = start_of_play(lines, front, min(labels))
    end = end_of_play(lines, {index: label.key for index, label in labels.items()}, span.stop)
    labels = {index: label for index, label in labels.items() if index < end}
    passed_over = [index for index in found if index not in labels and start < index < end]
    layout = Layout(style, labels, start, end, passed_over)
    _add_labels_in_other_styles(lines, layout)
    _add_descriptions(lines, layout)
    return layout if _is_dialogue(lines, layout) else None


def _opens_sentence(lines: list[str], index: int) -> bool:
    """Whether the line at this index starts a paragraph, or follows a line that ends in closing punctuation."""
    return opens_paragraph(lines, index) or lines[index - 1].rstrip()[-1] in '.!?)]*"-\u2014\u201d\u2026»。！？」）'


def _has_text(lines: list[str], index: int) -> bool:
    """Whether there is a line at this index, and it is not blank."""
    return index < len(lines) and bool(lines[index].strip())


def _possible_labels(lines: list[str], span: range, style: str, persons: set[str]) -> dict[int, Label]:
    """Find each line in `span` that could open with a speaker's name marked in `style`, by the line's index.

    `persons` is the ids that are accepted as speakers however unlikely they are as names.
    """
    found = {index: label for index in span if (label := label_in(lines[index], style, persons))}
    if style != ALONE:
        return _with_initials_joined(found) if style == STOP else found
    # A name alone needs a speech under it, and that line is spoken even if it too looks like a name.
    counts = Counter(label.key for label in found.values())
    filled = [index for index in span if lines[index].strip()]
    usual = [index for index, label in found.items() if counts[label.key] > 1] or list(found)
    words_come_next = sum(index + 1 in span and bool(lines[index + 1].strip()) for index in usual) > len(usual) / 2
    kept: dict[int, Label] = {}
    speech_line = -1
    for index, following in pairwise(filled):
        label, rival = found.get(index), found.get(following)
        if not label or index == speech_line or heading_in(lines[following]) or re.match(r"\s*by\b", lines[following]):
            continue
        if words_come_next and following > index + 1 and (lines[following].isupper() or index == filled[0]):  # a title
            continue
        unspoken = rival and (rival.in_capitals or lines[following].rstrip()[-1].isalpha())
        parted = following > index + 1 or (rival and unspoken and counts[rival.key] > counts[label.key])
        if not (rival and rival.in_capitals >= label.in_capitals and counts[rival.key] > 1 and parted):
            kept[index] = label
            speech_line = following
    return kept


def _with_initials_joined(found: dict[int, Label]) -> dict[int, Label]:
    """Mend speakers' names that were cut short at an initial, so that "K. Henry. Well?" is K. Henry's and not K's.

    An initial is joined to the next name only if it is nearly always followed by the same few names.
    """
    longer = {
        index: more
        for index, label in found.items()
        if len(label.name) == 1 and (more := label_in(label.rest, STOP, ()))
    }
    names = Counter((found[index].name, more.name) for index, more in longer.items())
    followed = Counter(initial for initial, name in names.elements() if names[initial, name] > 1)
    counts = Counter(label.name for label in found.values())
    joined = dict(found)
    for index, more in longer.items():
        initial = found[index].name
        if followed[initial] > 0.8 * counts[initial]:
            joined[index] = Label(f"{initial}. {more.name}", more.rest)
    return joined


def _mistyped_labels(lines: list[str], found: dict[int, Label], other: dict[int, Label]) -> dict[int, Label]:
    """Pick from `other` the speakers' names that were typed with a dash for a colon, or the reverse.

    `found` is the names in the script's usual style, and only lines after its first count. Both are by line index.
    """
    first = min(found, default=len(lines))
    return {
        index: label
        for index, label in other.items()
        if index > first
        and _opens_sentence(lines, index)
        and not (label.name[0].islower() or label.rest[0].islower())
        and re.search(r"[:\u2013\u2014-]\s", lines[index])  # with no space after it, a dash is punctuation
    }


def _dialogue_score(found: dict[int, Label]) -> tuple[int, int]:
    """Score how much these possible speakers' names look like dialogue. Higher is better.

    The score is the number of changes of speaker among names that recur. Ties go to more names, and more in capitals.
    """
    changes = changes_of_speaker(label.key for label in found.values())
    return changes, len(found) + sum(label.in_capitals for label in found.values())


def _real_labels(lines: list[str], found: dict[int, Label], style: str) -> dict[int, Label]:
    """Keep those possible speakers' names in `found` that really open a speech.

    Each is judged by whether its capitals, spacing and indent match those of the names that recur.
    """
    if style == TAB:  # a tab after a name is never there by chance
        return found
    counts = Counter(label.key for label in found.values())
    typical = {index: label for index, label in found.items() if counts[label.key] > 1} or found
    mostly_capitals = sum(label.in_capitals for label in typical.values()) > 0.7 * len(typical)
    spaced = sum(opens_paragraph(lines, index) for index in typical) > 0.8 * len(typical)
    openers = Counter(label.key for index, label in found.items() if not spaced or opens_paragraph(lines, index))
    regulars = {
        label.key for label in found.values() if openers[label.key] > 1 and label.in_capitals >= mostly_capitals
    }
    endings = Counter(lines[index].rstrip()[-1] in ".:" for index in typical)
    mentions = _capitalised_phrases(" ".join(line for index, line in enumerate(lines) if index not in found))

    margin = Counter(indent_of(lines[index]) for index in typical).most_common(1)[0][0] if typical else 0
    run_on = [
        indent_of(lines[index + 1]) for index in typical if index + 1 not in found and _has_text(lines, index + 1)
    ]
    hanging = sum(indent > margin for indent in run_on) > len(run_on) / 2
    indented = style != ALONE and margin > 1 and run_on.count(0) > 0.9 * len(run_on)

    def is_real(index: int, label: Label) -> bool:
        # Inside a paragraph, a line may start with a name by chance, so one sign of a label is not enough.
        signs = sum([label.in_capitals, label.key in regulars, index - 1 in found and style != ALONE])
        opens = not spaced or opens_paragraph(lines, index) or (_opens_sentence(lines, index) and signs > 1)
        opens = opens or (indented and abs(indent_of(lines[index]) - margin) < 2)
        if label.key in regulars:
            return opens or (label.in_capitals and style == ALONE)
        if style == SPACE and _runs_into_a_name(label, regulars):
            return False
        if not opens or label.in_capitals < mostly_capitals:  # but some editions keep capitals for the principals
            bare = lines[index].rstrip()[-1].isalpha() and _has_text(lines, index + 1)
            return opens and style == ALONE and bare and index > min(typical)
        if hanging and indent_of(lines[index]) == margin:
            return True
        if label.in_capitals or is_everyone(label.name) or joint_parts(label.name, regulars):
            return True
        if style in (COLON, QUOTED):
            return label.name[0].islower() == next(iter(typical.values())).name[0].islower()
        like_the_rest = style != ALONE or endings.most_common(1)[0][0] == (lines[index].rstrip()[-1] in ".:")
        mentioned = _opens_sentence(lines, index) and label.name in mentions
        return like_the_rest and (spaced or mentioned)

    labels = {index: label for index, label in found.items() if is_real(index, label)}
    # Before the first speaker who comes again, a title or a credit is likelier than a speech, unless one follows.
    first = next((index for index, label in labels.items() if label.key in regulars), None)
    for index in reversed([index for index in labels if first is not None and index < first]):
        paragraphs = sum(opens_paragraph(lines, at) and bool(lines[at].strip()) for at in range(index + 1, first or 0))
        is_title = style == ALONE and not any(line.strip() for line in lines[:index]) and not lines[index + 1].strip()
        if paragraphs > 4 or is_title:
            del labels[index]
        else:
            first = index
    return labels


def _runs_into_a_name(label: Label, speakers: set[str]) -> bool:
    """Whether a label is only the start of a speaker's full name in a direction, as in "TOM OAK, a farmer, enters"."""
    word = label.rest.split()[0]
    return word.isupper() and any(key.split("-")[-1] == identifier(word) for key in speakers if len(key) > 1)


def _capitalised_phrases(text: str) -> set[str]:
    """Collect each run of up to four words that begins with a capital in the middle of a sentence, as a name does."""
    runs = (found[1].split(" ") for found in regex.finditer(r"[\p{Ll},] (?=(\p{Lu}[\w-]*(?: [\w-]+){0,3}))", text))
    return {" ".join(words[:length]) for words in runs for length in range(1, len(words) + 1)}


def _add_labels_in_other_styles(lines: list[str], layout: Layout) -> None:
    """Add to `layout` the speeches whose speaker is marked in a style other than the script's usual one.

    It looks for a known name, or several together, at the start of a paragraph. Editions vary, even within one play.
    """
    known = {label.key: label.in_capitals for label in layout.labels.values()}
    mixes_styles = layout.style in (ALONE, TAB, SPACE) and any(known.values())
    for index in range(layout.start, layout.end):
        under_a_name = index - 2 in layout.labels and not layout.labels[index - 2].rest
        if index in layout.labels or not opens_paragraph(lines, index) or under_a_name:
            continue
        for style in (None, COLON, STOP, ALONE):
            label = label_in(lines[index], style, known)
            if label is None or not (label.rest or _has_text(lines, index + 1)):
                continue
            newcomer = mixes_styles and label.in_capitals and style in (None, ALONE)
            if newcomer or known.get(label.key) == label.in_capitals or joint_parts(label.name, set(known)):
                layout.labels[index] = label
                break
    layout.labels = dict(sorted(layout.labels.items()))
    layout.passed_over = [index for index in layout.passed_over if index not in layout.labels]


def _add_descriptions(lines: list[str], layout: Layout) -> None:
    """Add to `layout` the speeches of those who are called as in "First merchant. Good day", if they speak twice."""
    free = [index for index in range(layout.start, layout.end) if index not in layout.labels]
    found = {index: label for index in free if (label := description_in(lines[index], layout.style))}
    is_spaced = sum(opens_paragraph(lines, index) for index in layout.labels) > 0.8 * len(layout.labels)
    found = {index: label for index, label in found.items() if opens_paragraph(lines, index) or not is_spaced}
    counts = Counter(label.key for label in found.values())
    least = 2 if is_spaced else 4
    if not any(label.in_capitals for label in layout.labels.values()):
        recurring = {index: label for index, label in found.items() if counts[label.key] >= least}
        layout.labels = dict(sorted((layout.labels | recurring).items()))


def _is_dialogue(lines: list[str], layout: Layout) -> bool:
    """Whether the text is really a script, judging by the speakers' names that `layout` found in it.

    Notes, settings and essays have the odd line that looks like a speech. A script has little else.
    """
    labels = list(layout.labels.values())
    body = lines[layout.start : layout.end]
    counts = Counter(label.key[:3] if layout.style == STOP else label.key for label in labels)  # as Ham. for Hamlet
    said = " ".join(
        label.rest or next((line for line in lines[index + 1 : index + 4] if line.strip()), "")
        for index, label in layout.labels.items()
    )
    wordy = sum(letter.isalpha() or letter.isspace() or not letter.isascii() for letter in said) > 0.7 * len(said)
    paragraphs = sum(opens_paragraph(body, index) for index, line in enumerate(body) if line.strip())
    punctuated = len(re.findall(r"[.!?\u2026。！？」]", " ".join(body))) >= len(labels) / 2
    sentences = sum(not label.rest[-1:].isalnum() for label in labels) > len(labels) / 2 and punctuated
    recurring = sum(count for count in counts.values() if count > 1) >= len(labels) / 2
    clear_labels = all(label.in_capitals for label in labels) or layout.style in (COLON, QUOTED)
    take_turns = len({label.key for label in labels}) > 1 and (
        recurring or (sentences and clear_labels and len(labels) < 12)
    )
    wordy = wordy and (not said.isupper() or (recurring and punctuated))
    enough_labels = len(labels) > 1 and len(labels) >= paragraphs / 5
    return enough_labels and wordy and (take_turns or (punctuated and labels[0].in_capitals))
