"""Recognise a chat that was exported or pasted as lines of text, by the times and names that open its messages."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import regex

from stage_server.authoring.document import Document, Paragraph
from stage_server.authoring.formats.chat_messages import left_out, message
from stage_server.authoring.headings import heading_in
from stage_server.play.fountain_parser import SCENE_HEADING

_HALF = r"(?i:[ap]\.? ?m\.?|Uhr|nachm\.|vorm\.|[上下]午|午[前後]|晚上|凌晨|中午|早上|오[전후]|[صم])"
_TIME = rf"(?:{_HALF} ?)?\d{{1,2}}[:.]\d\d(?:[:.]\d\d)?(?:\.\d{{1,6}})?(?: ?{_HALF})?"
_DATE = (
    r"(?:\d{1,4}(?:[/.-]|\. )(?:\d{1,2}|\p{L}{3})(?:[/.-]|\. )\d{1,4}\.?|\d{1,2}/\d{1,2}|\d{4}年\d{1,2}月\d{1,2}日"
    r"|\p{L}{3,9}\.? \d{1,2}(?:st|nd|rd|th)?(?:,? \d{4})?|\d{1,2} \p{L}{3,9}\.? \d{4}"
    r"|Today|Yesterday|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)"
)
_WHEN = rf"(?:{_DATE}(?:[,،]? (?:(?:at|à|um|às|klo) )?|T){_TIME}Z?|{_TIME}(?:, {_DATE})?)"
_STAMP = rf"(?P<when>\[{_WHEN}\]|\({_WHEN}\)|(?=.{{0,24}}\d:\d|{_DATE}){_WHEN})"
_NAME = r"(?P<name>[^\s:：<][^:：\t]{0,49}?)"
_WORDS = r"(?:\s+|$)(?P<words>.*)"


@dataclass(frozen=True)
class _Style:
    """One way of opening a message."""

    opening: regex.Pattern[str]
    notice: regex.Pattern[str] | None = None
    """Matches the start of a line that the program wrote, such as that someone has joined."""
    is_above: bool = False
    """Whether the name and the time have a line of their own, as a heading in a script might."""


_STAMPED = regex.compile(rf"{_STAMP}(?:\s|$)")
_STYLES = (
    _Style(  # IRC
        regex.compile(rf"(?:{_STAMP}\s+)?<[ @+%&~]?(?P<name>[^\s<>/]{{1,32}})>{_WORDS}"),
        regex.compile(rf"{_STAMP}\s|\*+ |-!- |--- |=== |[<-]-[->]\s"),
    ),
    _Style(  # Zoom
        regex.compile(rf"{_STAMP}\s+From\s+{_NAME}(?:\s+[Tt]o\s+[^:]{{1,80}}?)? ?:{_WORDS}"), _STAMPED
    ),
    _Style(  # WhatsApp on Android, whose notices have no colon
        regex.compile(rf"{_STAMP} [-\u2013] (?![^:]*(?:[\"\u201c]| changed | created )){_NAME} ?[:：]{_WORDS}"),
        regex.compile(rf"{_STAMP} [-\u2013] "),
    ),
    _Style(  # WhatsApp on iOS, and most other logs
        regex.compile(rf"{_STAMP}:?\s+(?![-\u2013] ){_NAME} ?[:：]{_WORDS}"),
        regex.compile(rf"(?=[\[(]|{_DATE}|\d\d:\d\d:){_STAMP}:?\s"),
    ),
    _Style(  # WeeChat and LINE
        regex.compile(rf"{_STAMP}\t[@+]?(?![-<* =]){_NAME}\t(?P<words>.*)"), _STAMPED
    ),
    _Style(regex.compile(rf"{_NAME},? (?=[\[(]){_STAMP}:\s+(?P<words>\S.*)")),
    _Style(regex.compile(rf"(?=\[){_STAMP} {_NAME}(?: \(pinned\))?(?P<words>)$"), is_above=True),  # Discord, Teams
    _Style(  # pasted from Discord, Slack, Teams or Telegram
        regex.compile(rf"{_NAME}(?:,|\s+[\u2014\u2013-])?\s+{_STAMP}:?(?P<words>)$"), is_above=True
    ),
)
_ONLY_A_TIME = regex.compile(rf"(?:[\u2014\u2013-] )?{_STAMP}")
_CLUTTER = regex.compile(
    rf"{_STAMP}|(?:\p{{L}}+day, )?(?:\p{{Lu}}\p{{Ll}}+ \d{{1,2}}(?:st|nd|rd|th|, \d{{4}}))|Today|Yesterday|={{10,}}"
    r"|\{(?:Attachments|Reactions|Embed|Stickers)\}|Exported \d+ message.*|\d+ repl(?:y|ies)|Last reply .*|:[\w+-]+:"
)
_LABEL = regex.compile(r"\p{Lu}[\p{L} .]{0,20}: \S|\p{Lu}[\p{Lu} ]{2,20}$")
_CUE_TIMES = regex.compile(r"[\d:]+[.,]\d+ --> \d")
_VOICE = regex.compile(r"<v(?:\.[\w.]+)? ([^<>]{1,50})>|([^:<>]{1,50}): ")
_LONGEST_OPENING = 200


def as_chat(document: Document) -> Document | None:
    """Read a document's plain lines as a chat's messages, or return None if they are not that."""
    sources = [each for each in document.paragraphs if each.kind == "plain" and each.text.strip()]
    lines = [each.text.strip().lstrip("\u200e\u200f") for each in sources]
    if not any(regex.search(r"\d[:.]\d\d|^<", line[:_LONGEST_OPENING]) for line in lines[:40]):
        return None
    if sum(bool(_CUE_TIMES.match(line)) for line in lines) * 8 > len(lines):
        return replace(document, format="a meeting's transcript", paragraphs=list(_captions(sources, lines)))
    readings = [(style, _openings(lines, style)) for style in _STYLES]
    style, openings = max(readings, key=lambda reading: len(reading[1]))
    if not _is_chat(lines, style, openings):
        return None
    others = [each for each in document.paragraphs if each.kind != "plain"]
    return replace(document, format="a chat", paragraphs=[*_paragraphs(sources, lines, style, openings), *others])


def _captions(sources: list[Paragraph], lines: list[str]) -> Iterator[Paragraph]:
    """Read the captions (WebVTT) that Zoom and Teams save of a meeting. One with no name goes on from the last."""
    name, place, words = "", "", list[str]()
    for source, line, above, below in zip(sources, lines, ["", *lines], [*lines[1:], ""], strict=False):
        is_cue_id = _CUE_TIMES.match(below) and not _CUE_TIMES.match(above) and regex.fullmatch(r"\S*\d", line)
        if _CUE_TIMES.match(above) and (voice := _VOICE.match(line)):
            yield from message(name, " ".join(words), place)
            name, place, words, line = voice[1] or voice[2], source.place, [], line[voice.end() :]
        if name and not (is_cue_id or _CUE_TIMES.match(line)):
            words.append(regex.sub(r"</?[a-z][^<>]*>", "", line))
        else:
            yield from left_out(line, source.place, "date or time" if name else "before the first name")
    yield from message(name, " ".join(words), place)


def _openings(lines: list[str], style: _Style) -> dict[int, tuple[str, str, str]]:
    """Find the time, the name and the first words of each message, by the index of its first line."""
    found = {}
    for index, line in enumerate(lines):
        head = line[:_LONGEST_OPENING]
        match = style.opening.match(head)
        if match and not SCENE_HEADING.match(match["name"]) and not heading_in(match["name"]):
            found[index] = (match["when"] or "", match["name"], line[match.start("words") :])
    if style is _STYLES[-1]:  # Slack and Discord may paste the time on the line under the name
        timed = [index for index in range(1, len(lines)) if _ONLY_A_TIME.fullmatch(lines[index][:_LONGEST_OPENING])]
        names = Counter(lines[index - 1] for index in timed)
        for index in timed:
            name = lines[index - 1]
            is_whole_time = names[name] > 1 or regex.search(r"\p{L}|/", lines[index])
            if is_whole_time and index - 1 not in found and regex.fullmatch(r"(?:[^\s:]{1,30} ?){1,4}(?<![?!,])", name):
                found[index - 1] = ("", name, "")
                found.pop(index, None)
    return found


def _is_chat(lines: list[str], style: _Style, openings: dict[int, tuple[str, str, str]]) -> bool:
    """Whether these openings are how the text is set out, and not a few times that are mentioned in a script."""
    names = Counter(name for _, name, _ in openings.values())
    notices = sum(bool(style.notice.match(line[:_LONGEST_OPENING])) for line in lines) if style.notice else 0
    labels = sum(bool(_LABEL.match(line)) for index, line in enumerate(lines) if index not in openings)
    if style.is_above and (len(names) < 2 or len(names) == len(openings)):
        return False
    return len(openings) >= 2 and labels < len(openings) and max(notices, len(openings)) * 12 > len(lines)


def _paragraphs(
    sources: list[Paragraph], lines: list[str], style: _Style, openings: dict[int, tuple[str, str, str]]
) -> Iterator[Paragraph]:
    """Yield each message, with the lines that run on from it, and leave out the times and all else."""
    name, place = "", ""
    words: list[str] = []
    for index, (source, line) in enumerate(zip(sources, lines, strict=True)):
        is_notice = style.notice and style.notice.match(line[:_LONGEST_OPENING])
        if index in openings or is_notice:
            yield from message(name, "\n".join(words), place)
            name, words = "", []
        if index in openings:
            when, name, first = openings[index]
            place, words = source.place, [first]
            yield from left_out(when, place, "date or time")
        elif not name:
            yield from left_out(line, source.place, "system message")
        elif style.is_above and (_CLUTTER.fullmatch(line[:_LONGEST_OPENING]) or _ONLY_A_TIME.fullmatch(line[:60])):
            yield from left_out(line, source.place, "date or time" if regex.search(r"\d:", line) else "system message")
        else:
            words.append(line)
    yield from message(name, "\n".join(words), place)
