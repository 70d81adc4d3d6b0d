"""Parse a plain-text script into scenes, stage directions and speeches, once its speakers' names have been found."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from stage_server.authoring.document import Paragraph
from stage_server.authoring.headings import heading_in
from stage_server.authoring.item_list import ItemList
from stage_server.authoring.items import DraftDirection, DraftSpeech
from stage_server.authoring.layout import Layout
from stage_server.authoring.line_kinds import (
    ALONE,
    BLACKOUT,
    CLOSING,
    LEADING_EXTENSIONS,
    PERSONAL,
    QUOTED,
    indent_of,
    split_label,
)
from stage_server.authoring.markup import (
    LOOSE_UNDERSCORE,
    SPOKEN_BRACKET,
    regularised,
    without_brackets,
    without_emphasis_across,
    without_halves_of_emphasis,
    without_leading,
    without_markup,
)
from stage_server.text import identifier

_ENTER_OR_EXIT = r"(?:(?:Re-?)?[Ee]nter|ENTER|Exit|EXIT|Exeunt|EXEUNT|Manet|Manent)"
_OBVIOUS_DIRECTION = re.compile(
    rf"{_ENTER_OR_EXIT}(?:\.?$|,? (?:[A-Z\[]"
    r"|(?:an?|the|all|two|three|from|above|at|with|pursued|severally|omnes|running)\b)(?!.*[?!]))"
    r"|(?:SOUND|MUSIC|S?FX|GRAMS|LIGHTS) ?:"
    r"|(?:Aside(?: to [A-Z].*)?|Dies|(?:He|She) dies|Sings|Reads|Within|Flourish|Alarum|Thunder|Knocking|Music"
    r"|(?:An? )?(?:[Ll]ong |[Ss]hort )?(?:[Pp]ause|[Bb]eat)|PAUSE|BEAT|(?:Lights|LIGHTS) (?i:up|down|fade|out).*)\.?$"
)
_SUBJECT = r"(?:He|She|They|Both|All|Everyone|The \w+(?: \w+)?|An? \w+(?: \w+)?)"
_DOING = (
    r"(?:\w+ly )?(?:enter|exit|come|go|goe|leave|sit|stand|rise|cross|take|put|pick|look|turn|walk|run"
    r"|open|close|ring|knock|die|fall|kiss|kisse|bow|dance"
    r"|laugh|nod|shrug|sigh|stare|pour|hand|return|follow|drink|smile|point|sleep|wait|appear|call)s?\b"
)
_ACTING = r"(?i:s?he |they |(?!(?:as|is|was|his|this|thus|yes|alas|perhaps|unless|being|only)\b)\w+(?:s|ing|ly)\b)"
"""The first word of a bracketed phrase that marks it as a stage direction, such as "she", "sits" or "slowly"."""
_OFTEN_STRESSED = (
    "(?:never|not|no|always|really|very|so|only|now|all|that|this|you|your|my|we|our|he|she|they|it|nobody|everyone"
    "|do|did|is|was|must|can|will|who|what|why|how)"
)
"""A word that is stressed and spoken when it is between stars, where "*sigh*" is a direction."""
_SQUARE_BRACKETS = r"\[[^\[\]]*(?:\]|$)"
_ROUND_BRACKETS = r"\((?:[^()]|\([^()]*\))*\)"
_LEFTOVERS = re.compile(r"""(?!.*\.\.\.)[\s.,;:_*"'{}|\u2018-\u201f\u2013\u2014«»-]*|[)\]][.,;:]?|[>#+/=\\]+""")
"""Matches a line that is only a rule, or the punctuation left beside a direction."""
_WIDE_BRACKETS = r"[（［【〔][^（［【〔）］】〕]*(?:[）］】〕]|$)"


class PlainScriptReader:
    """Parses a plain-text script into `items`: its scenes, directions and speeches. The constructor does the work."""

    def __init__(self, lines: list[str], layout: Layout, sources: list[Paragraph]) -> None:
        """`sources` has the paragraph that each line came from. A heading or a direction is taken as that."""
        self._lines, self._layout, self._sources = lines, layout, sources
        self._list = ItemList()
        self.items = self._list.items
        self.doubts: list[Paragraph] = []
        """The lines with no speaker's name and no brackets, which were guessed to be stage directions."""
        self.closings: list[int] = []
        """The indexes of the lines within the play that are left out, such as "Curtain"."""
        body = lines[layout.start : layout.end]
        lengths = sorted(len(line.rstrip()) for line in body if line.strip())
        self._page_width = lengths[len(lengths) * 97 // 100]
        run_on = [line.strip()[0] for before, line in pairwise(body) if before.strip() and line.strip()]
        self._is_prose = sum(letter.islower() for letter in run_on) > len(run_on) / 3
        spellings = Counter(label.name for label in layout.labels.values())
        best_first = sorted(spellings, key=lambda name: (name[0].islower(), -spellings[name]))
        self._spellings = {identifier(name): name for name in reversed(best_first)}
        names = "|".join(re.escape(name) for name in sorted(self._spellings.values(), key=len, reverse=True))
        self._third_person = re.compile(rf"(?:{_SUBJECT}|(?i:(?:the )?(?:{names})(?: and (?:{names}))?)) {_DOING}")
        self._named_deed = re.compile(rf"(?:{names}) {_DOING}[^,;]{{0,40}}$")
        self._name_in_capitals = re.compile(rf"\b(?:{names.upper()})\b")
        self._inline_direction = re.compile(f"({self._inline_direction_pattern(' '.join(body))})")
        for index, paragraph in self._paragraphs():
            self._read_paragraph(index, paragraph)
        self._list.end_speech()
        self.doubts += self._list.doubts

    def _inline_direction_pattern(self, body: str) -> str:
        """Build the regex that finds a stage direction within a speech, to suit the script whose text is `body`.

        If the script mostly uses round brackets, all of them are directions. Otherwise their words are taken as spoken,
        unless they are in italics, open the text or describe acting.
        """
        italic = rf"[_*]\([^()]*\)[_*]|\((?=[^()]*\))[^()]*?(?:{LOOSE_UNDERSCORE})[^()]*\)"
        some = rf"^{_ROUND_BRACKETS}|\((?={_ACTING})(?![^()]*{PERSONAL.pattern})[^()]*\)"
        round_ones = _ROUND_BRACKETS if body.count("[") + body.count("(_") < body.count("(") / 2 else some
        starred = rf"(?:^|(?<=[.!?] ))(?!\*{_OFTEN_STRESSED}\*)\*[a-z][^*]*\*|_(?:Aside|Exit|Exeunt|Enter|Dies)\b[^_]*_"
        set_apart = rf"(?<=\s\s\s)(?:{_ENTER_OR_EXIT}|Dies|Aside)\b[^\n]{{0,40}}(?=\n|$)"
        return (
            f"{_SQUARE_BRACKETS}|{_WIDE_BRACKETS}|{italic}|(?!{SPOKEN_BRACKET})(?:{round_ones})|{starred}|{set_apart}"
        )

    def _paragraphs(self) -> Iterator[tuple[int, list[str]]]:
        """Yield each paragraph of the play, as the index of its first line and a list of its lines.

        A speaker's name, a heading or an obvious stage direction starts a paragraph, as a blank line does.
        """
        first = 0
        held: list[str] = []
        depth = 0  # how many brackets are open in the lines that are held
        for index in range(self._layout.start, self._layout.end):
            line = self._lines[index].rstrip()
            if self._sources[index].kind in ("heading", "direction", "parenthetical"):
                yield from [(first, held)] if held else []
                yield index, [self._sources[index].text]
                held = []
                continue
            in_brackets = bool(held) and depth > 0
            wrapped = bool(held) and self._is_prose and self._is_full_line(held[-1], line)
            alone = not (in_brackets or wrapped) and bool(
                self._is_obvious_direction(line) or (CLOSING.match(line) and line.isupper())
            )
            is_said = self._layout.style == QUOTED and bool(held) and depth <= 0
            if held and (
                not line or alone or is_said or index in self._layout.labels or (heading_in(line) and not wrapped)
            ):
                yield first, held
                held = []
            if re.search(r"\w", line) or (line and (held or "." in line or "?" in line)):
                if not held:
                    first, depth = index, 0
                held.append(line)
                depth += sum(map(line.count, "[(「")) - sum(map(line.count, "])」"))
            elif line:
                self.closings.append(index)
            ends = (
                alone
                and not line.endswith((",", " and"))
                and line.count("[") <= line.count("]")
                and not (self._is_prose and len(line) > self._page_width - 12)
            )
            if held and (ends or (len(held) == 1 and heading_in(line) and len(line) < 30)):
                yield first, held
                held = []
        if held:
            yield first, held

    def _is_obvious_direction(self, line: str) -> bool:
        """Whether a line is plainly a stage direction even without brackets, such as "Exit Bob" or "Pause"."""
        text = without_markup(line)
        far_right = indent_of(line) > 30 and re.match(rf"{_SUBJECT} \w+s\b", text)
        described = (self._named_deed.match(text) or far_right) and not PERSONAL.search(text)
        return bool(_OBVIOUS_DIRECTION.match(text) or described or re.fullmatch(r"\*[^*]+\*\.?", line.strip()))

    def _is_full_line(self, line: str, following: str) -> bool:
        """Whether a line was broken because the next word would not have fitted on the page."""
        return (
            50 < self._page_width < 110
            and len(line) + len(following.strip().partition(" ")[0]) + 1 > self._page_width - 4
        )

    def _read_paragraph(self, index: int, paragraph: list[str]) -> None:
        """Add a paragraph to `items` as a new speech, a heading, a direction, or more of the current speech."""
        text = " ".join(line.strip() for line in paragraph)
        source = self._sources[index]
        label = self._layout.labels.get(index)
        if source.kind == "heading" or (not label and heading_in(text)):
            self._list.start_scene(text)
        elif label:
            _, extension, _ = split_label(f"{label.name} {label.rest[: label.rest.find(')') + 1]}")
            self._list.start_speech(DraftSpeech(self._spellings[label.key], source, extension=extension))
            words = self._unwrapped([LEADING_EXTENSIONS.sub("", label.rest), *paragraph[1:]], paragraph)
            if text.startswith("**") and text.count("**") == 2:  # even if the second is misplaced, as in "**ANN: **Yes"
                words = words.replace("**", "")
            words = re.sub("[「」]", "", words) if self._layout.style == QUOTED else words
            self._list.add_to_speech(self._parts_of(words, text))
        elif self._list.speech is None or source.kind != "plain" or self._is_direction(index, text):
            if (CLOSING.match(text) and not BLACKOUT.match(text)) or not re.search(r"\w", without_brackets(text)):
                self.closings += range(index, index + len(paragraph))
            else:
                self._list.add_direction(text)
        else:
            self._list.add_to_speech(self._parts_of(self._unwrapped(paragraph, paragraph), text))

    def _is_direction(self, index: int, text: str) -> bool:
        """Whether a paragraph with no speaker's name is a stage direction, and not more of the current speech.

        If a yes is only a guess, it is added to `doubts`.
        """
        all_marked = re.fullmatch(
            rf"(?:[_*]*(?:{_SQUARE_BRACKETS}|{_ROUND_BRACKETS}|{_WIDE_BRACKETS})[_*.。 ]*)+|[_*].*[_*]\.?", text
        )
        if all_marked or self._layout.style == QUOTED or self._is_obvious_direction(self._lines[index]):
            return True
        if self._list.speech and not self._list.speech.has_words:
            return False
        personal = PERSONAL.search(text)
        deed = len(text) < 40 and re.match(rf"{_SUBJECT} \w+s\.$", text)
        likely = (
            deed
            or self._third_person.match(without_markup(text))
            or self._name_in_capitals.search(text)
            or text.isupper()
        )
        guessed = not personal and bool(
            likely or (self._layout.style != ALONE and len(text) < 200 and not self._list.waiting)
        )
        if guessed and not CLOSING.match(text):
            self.doubts.append(replace(self._sources[index], note="taken for a direction"))
        return guessed

    def _unwrapped(self, lines: list[str], printed: list[str]) -> str:
        """Join a paragraph's lines, so that verse keeps its line breaks and prose loses those from word wrapping.

        `printed` is the same lines as they stand in the file, with any speaker's name still on them.
        """
        pairs = [(line, source) for line, source in zip(lines, printed, strict=True) if line.strip()]
        lower = sum(line.strip()[0].islower() for line, _ in pairs[1:])
        prose = lower > (len(pairs) - 1) / 3 or (self._is_prose and len(pairs) < 4)
        text = ""
        for (line, source), (following, _) in zip(pairs, [*pairs[1:], ("", "")], strict=False):
            ran_on = len(source) > 38 and (following.strip()[:1].islower() or (prose and lower))
            text += line.strip() + (" " if ran_on or (prose and self._is_full_line(source, following)) else "\n")
        return text.strip()

    def _parts_of(self, text: str, paragraph: str) -> Iterator[str | DraftDirection]:
        """Split the speech in a paragraph into its spoken lines and the stage directions among them."""
        pieces = self._inline_direction.split(text)
        pieces[::2] = without_halves_of_emphasis(without_emphasis_across(pieces[::2]), paragraph)
        for index, piece in enumerate(pieces):
            if index % 2:  # the split puts the directions at the odd places
                direction = without_brackets(piece)
                if re.search(r"\w", direction):
                    yield DraftDirection(direction)
                continue
            if index == 2:  # a dash after the first direction may be the label's
                piece = without_leading(" .,:;：-\u2013\u2014", piece)
            elif index:
                piece = without_leading(" .,:;", piece)
            lines = map(regularised, piece.split("\n"))
            yield from (line for line in lines if not _LEFTOVERS.fullmatch(line))
