"""Read the body of a plain script, once its layout is known, into scenes, directions and speeches."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from stage_server.authoring.layout import Layout
from stage_server.authoring.marks import ALONE, CLOSING, heading_in
from stage_server.text import identifier

_VERBS = r"(?:(?:Re-?)?[Ee]nter|ENTER|Exit|EXIT|Exeunt|EXEUNT|Manet|Manent)"
_PLAINLY = re.compile(
    rf"{_VERBS}(?:\.?$|,? (?:[A-Z\[]"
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
_PERSONAL = r"(?i:\b(?:I|me|my|we|our|you|your|thou|thee|thy|(?:it|that)\Ws|\w+n\Wt)\b|[?!])"
_ACTING = r"(?i:s?he |they |(?!(?:as|is|was|his|this|thus|yes|alas|perhaps|unless|being|only)\b)\w+(?:s|ing|ly)\b)"
_SQUARE = r"\[[^\[\]]*(?:\]|$)"
_ROUND = r"\((?:[^()]|\([^()]*\))*\)"


@dataclass(frozen=True)
class Scene:
    title: str


@dataclass(frozen=True)
class Direction:
    text: str


@dataclass
class Speech:
    label: str
    line: int
    parts: list[str | Direction] = field(default_factory=list)


Item = Scene | Direction | Speech


def tidy(text: str) -> str:
    text = re.sub(r"(?<![*\w])\*+(?=\w)|(?<=\S)\*+(?![*\w])", "", text.replace("_", ""))
    return " ".join(re.sub(r"\s*--+\s*", "\u2014", re.sub(r"\. \. \.( \.)?", "...", text)).split())


class Reader:
    def __init__(self, lines: list[str], layout: Layout) -> None:
        self._lines, self._layout = lines, layout
        self.items: list[Item] = []
        self.guessed: list[int] = []
        """Lines with no label and no marks, which were taken for directions."""
        body = lines[layout.start : layout.end]
        lengths = sorted(len(line.rstrip()) for line in body if line.strip())
        self._width = lengths[len(lengths) * 97 // 100]
        run_on = [line.strip()[0] for before, line in pairwise(body) if before.strip() and line.strip()]
        self._prose = sum(letter.islower() for letter in run_on) > len(run_on) / 3
        spellings = Counter(label.name for label in layout.labels.values())
        best_first = sorted(spellings, key=lambda name: (name[0].islower(), -spellings[name]))
        self._spelt = {identifier(name): name for name in reversed(best_first)}
        names = "|".join(re.escape(name) for name in sorted(self._spelt.values(), key=len, reverse=True))
        self._third_person = re.compile(rf"(?:{_SUBJECT}|(?i:(?:the )?(?:{names})(?: and (?:{names}))?)) {_DOING}")
        self._by_name = re.compile(rf"(?:{names}) {_DOING}[^,;]{{0,40}}$")
        self._shouts_a_name = re.compile(rf"\b(?:{names.upper()})\b")
        self._marked = re.compile(f"({self._directions(' '.join(body))})")
        self._speech: Speech | None = None
        self._waiting: list[Direction] = []
        self._act: int | None = None
        for index, paragraph in self._paragraphs():
            self._read(index, paragraph)
        self._end_speech()

    def _directions(self, body: str) -> str:
        """Round brackets are directions in a file that uses nothing else for them. Elsewhere they are mostly spoken."""
        italic = r"[_*]\([^()]*\)[_*]|\([^()]*_[^()]*\)"
        some = rf"^{_ROUND}|\((?={_ACTING})(?![^()]*{_PERSONAL})[^()]*\)"
        round_ones = _ROUND if body.count("[") + body.count("(_") < body.count("(") / 2 else some
        starred = r"(?:^|(?<=[.!?] ))\*[a-z][^*]*\*|_(?:Aside|Exit|Exeunt|Enter|Dies)\b[^_]*_"
        return rf"{_SQUARE}|{italic}|{round_ones}|{starred}|(?<=\s\s\s)(?:{_VERBS}|Dies|Aside)\b[^\n]{{0,40}}(?=\n|$)"

    def _paragraphs(self) -> Iterator[tuple[int, list[str]]]:
        """A label, a heading, or a line that is plainly a direction starts one, as a blank line does."""
        first, held = 0, list[str]()
        for index in range(self._layout.start, self._layout.end):
            line, text = self._lines[index].rstrip(), "".join(held)
            inside = text.count("[") > text.count("]") or text.count("(") > text.count(")")
            wrapped = bool(held) and self._prose and self._full(held[-1], line)
            alone = not (inside or wrapped) and bool(self._plainly(line) or (CLOSING.match(line) and line.isupper()))
            if held and (not line or alone or index in self._layout.labels or (heading_in(line) and not wrapped)):
                yield first, held
                held = []
            if re.search(r"\w", line) or (line and (held or "." in line or "?" in line)):
                first, held = first if held else index, [*held, line]
            ends = (
                alone
                and not line.endswith((",", " and"))
                and line.count("[") <= line.count("]")
                and not (self._prose and len(line) > self._width - 12)
            )
            if held and (ends or (len(held) == 1 and heading_in(line) and len(line) < 30)):
                yield first, held
                held = []
        if held:
            yield first, held

    def _plainly(self, line: str) -> bool:
        """Whether a line with no marks is a direction, even in the middle of a speech."""
        text = tidy(line)
        far_right = len(line) - len(line.lstrip()) > 30 and re.match(rf"{_SUBJECT} \w+s\b", text)
        described = (self._by_name.match(text) or far_right) and not re.search(_PERSONAL, text)
        return bool(_PLAINLY.match(text) or described or re.fullmatch(r"\*[^*]+\*\.?", line.strip()))

    def _full(self, line: str, following: str) -> bool:
        """Whether the next word would not have fitted."""
        return 50 < self._width < 110 and len(line) + len(following.strip().partition(" ")[0]) + 1 > self._width - 4

    def _read(self, index: int, paragraph: list[str]) -> None:
        text = " ".join(line.strip() for line in paragraph)
        if label := self._layout.labels.get(index):
            self._end_speech()
            self._speech = Speech(self._spelt[label.key], index + 1)
            self.items.append(self._speech)
            self._add(self._unwrapped([label.rest, *paragraph[1:]], paragraph))
        elif heading := heading_in(text):
            self._end_speech()
            self._scene(heading.act, heading.scene)
            self.items += [Direction(_bare(heading.rest))] if re.search(r"\w", heading.rest) else []
        elif self._speech is None or self._is_direction(index, text):
            if not CLOSING.match(text) and re.search(r"\w", _bare(text)):
                (self._waiting if self._speech else self.items).append(Direction(_bare(text)))
        else:
            self._speech.parts += self._waiting
            self._waiting = []
            self._add(self._unwrapped(paragraph, paragraph))

    def _is_direction(self, index: int, text: str) -> bool:
        if re.fullmatch(rf"(?:[_*]*(?:{_SQUARE}|{_ROUND})[_*. ]*)+|[_*].*[_*]\.?", text) or self._plainly(
            self._lines[index]
        ):
            return True
        if self._speech and not any(isinstance(part, str) for part in self._speech.parts):
            return False
        personal = re.search(_PERSONAL, text)
        deed = len(text) < 40 and re.match(rf"{_SUBJECT} \w+s\.$", text)
        likely = deed or self._third_person.match(tidy(text)) or self._shouts_a_name.search(text) or text.isupper()
        guessed = not personal and bool(
            likely or (self._layout.style != ALONE and len(text) < 200 and not self._waiting)
        )
        self.guessed += [index] * (guessed and not CLOSING.match(text))
        return guessed

    def _scene(self, act: int | None, scene: int | None) -> None:
        """Headings with no speech between them are one."""
        self._act = act or self._act
        title = " ".join([*[f"ACT {self._act}"] * bool(self._act), *[f"SCENE {scene}"] * bool(scene)])
        last = next((at for at in reversed(range(len(self.items))) if not isinstance(self.items[at], Direction)), None)
        if last is None:
            self.items.insert(0, Scene(title or "SCENE 1"))
        elif isinstance(self.items[last], Speech):
            self.items.append(Scene(title or f"SCENE {sum(isinstance(item, Scene) for item in self.items) + 1}"))
        elif act or scene:
            self.items[last:] = [Scene(title)]  # what came between was about the whole play, or the act

    def _unwrapped(self, lines: list[str], printed: list[str]) -> str:
        """Verse keeps its line breaks, and prose loses those that the page put in."""
        pairs = [(line, source) for line, source in zip(lines, printed, strict=True) if line.strip()]
        lower = sum(line.strip()[0].islower() for line, _ in pairs[1:])
        prose = lower > (len(pairs) - 1) / 3 or (self._prose and len(pairs) < 4)
        text = ""
        for (line, source), (following, _) in zip(pairs, [*pairs[1:], ("", "")], strict=False):
            ran_on = len(source) > 38 and (following.strip()[:1].islower() or (prose and lower))
            text += line.strip() + (" " if ran_on or (prose and self._full(source, following)) else "\n")
        return text.strip()

    def _add(self, text: str) -> None:
        assert self._speech
        for index, piece in enumerate(self._marked.split(text)):
            if index % 2:
                self._speech.parts += [Direction(_bare(piece))] if re.search(r"\w", _bare(piece)) else []
            else:
                lines = (
                    tidy(line)
                    for line in (piece.lstrip(" .,:;" + "-\u2014" * (index == 2)) if index else piece).split("\n")
                )
                self._speech.parts += [line for line in lines if re.search(r"[\w?!]|\.\.\.|[^\x00-\u2100]", line)]

    def _end_speech(self) -> None:
        speech = self._speech
        if speech and not any(isinstance(part, str) for part in speech.parts):  # all it had was business
            said = " ".join(part.text for part in speech.parts if isinstance(part, Direction))
            self.items[-1:] = [Direction(f"{speech.label}: {said}")] if said else []
        self.items += self._waiting
        self._speech, self._waiting = None, []


def _bare(text: str) -> str:
    """A direction without its marks."""
    return " ".join(re.sub(r"[\[\]()]", "", tidy(text)).split())
