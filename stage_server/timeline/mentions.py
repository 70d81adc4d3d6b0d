"""Split a speech into words with the time at which each is typed, and find the roles that it names."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate

import regex

from stage_server.play.model import Play
from stage_server.text import word_set
from stage_server.timeline.clips import WordsClip

# In a script that is written without spaces, each letter is taken as a word.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\u30fc"
_WORD = regex.compile(rf"([{_UNSPACED}]\p{{M}}*|[^\W_{_UNSPACED}]+)(?:['\u2019]\p{{Latin}}+)?([\W_]*)")
_CAPITALISED_PAIR = regex.compile(r"(?<=[\p{Ll},] )(\p{Lu}\p{Ll}{2,}) (?=(\p{Lu}\p{Ll}+))")
_SENTENCE_END = regex.compile(r"[.!?\u2026\u3002\uff01\uff1f\u061f]")
_PAUSE = regex.compile(r"[,;:\u2014\u3001\u060c\uff0c]")
_QUESTION = regex.compile(r"[?\uff1f\u061f]")
_NOT_NAMES = word_set(
    """
    the and of de la le von van mr mrs ms miss dr sir lord lady master mistress old young good sweet dear poor first
    second third enter exit
    """
)
"""Words that may be part of a name, or stand before one, and do not name anyone by themselves."""
_EVERYDAY = word_set("will may mark page bill pat sue rob hope man woman boy girl one all both a i")
"""Names that are such common words that they count only when they are plainly used as names."""
_SHORTEST_STEM = 4
"""The fewest letters that a shortened or inflected name must share with the name."""


@dataclass(frozen=True)
class Word:
    """One word of a speech."""

    text: str
    after: str
    """The spaces and punctuation that follow it."""
    t: float
    """When its last letter is typed, in seconds of playback."""

    @property
    def plain(self) -> str:
        """The word as it is compared, without regard to case."""
        return self.text.casefold()

    @property
    def ends_sentence(self) -> bool:
        """Whether a sentence ends with it."""
        return bool(_SENTENCE_END.search(self.after))

    @property
    def ends_clause(self) -> bool:
        """Whether a sentence ends with it, or pauses."""
        return self.ends_sentence or bool(_PAUSE.search(self.after))

    @property
    def asks(self) -> bool:
        """Whether a question ends with it."""
        return bool(_QUESTION.search(self.after))


@dataclass(frozen=True)
class Mention:
    """A role's name in a speech."""

    role: str
    index: int
    """The index of the name's last word, among the words of the speech."""
    called: bool
    """Whether the name is set off by punctuation, as it is when its owner is spoken to."""


def words_of(pages: list[WordsClip]) -> list[Word]:
    """List the words of a speech's pages, in order."""
    words = []
    for page in pages:
        times = iter(page.times)
        for row in page.rows:
            typed_at = [t for grapheme in row for t in [next(times)] * len(grapheme)]
            for found in _WORD.finditer("".join(row)):
                words.append(Word(found[1], found[2], round(page.t + typed_at[found.end(1) - 1], 3)))
    return words


def sentence_numbers(words: list[Word]) -> list[int]:
    """Give each word the number, from 0, of its sentence."""
    return list(accumulate((word.ends_sentence for word in words), initial=0))[:-1]


class Names:
    """The names by which a play's roles can be mentioned.

    They are the ids of a role and its puppets, the puppets' names, any word of those that no other role has, and a
    first name that the script puts before one of them.
    """

    def __init__(self, play: Play) -> None:
        whole: dict[tuple[str, ...], set[str]] = defaultdict(set)
        parts: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for role, cast in play.roles.items():
            for name in (role, *cast.puppets, *(play.puppets[puppet].name for puppet in cast.puppets)):
                words = tuple(found[1].casefold() for found in _WORD.finditer(name))
                whole[words].add(role)
                for word in words:
                    if len(word) > 2 and word not in _NOT_NAMES:
                        parts[word,].add(role)
        script = "\n".join(text for beat in play.beats for step in beat.steps for text in (step.text, step.direction))
        for first, last in _CAPITALISED_PAIR.findall(script):
            owners = whole.get((last.casefold(),))
            if owners and first.casefold() not in _NOT_NAMES and not regex.search(rf"\b{first.lower()}\b", script):
                parts[first.casefold(),] |= owners
        self._roles = {name: min(roles) for name, roles in (parts | whole).items() if name and len(roles) == 1}
        self._lengths = sorted({len(name) for name in self._roles}, reverse=True)
        self._by_stem: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for (word, *more), role in self._roles.items():
            if not more and len(word) > _SHORTEST_STEM:
                self._by_stem[word[:_SHORTEST_STEM]].append((word, role))

    def mentions(self, words: list[Word]) -> list[Mention]:
        """List the names in a speech, in order. Where two overlap, the longer counts."""
        plain = [word.plain for word in words]
        found = []
        start = 0
        while start < len(words):
            names = (tuple(plain[start : start + length]) for length in self._lengths)
            name = next((name for name in names if name in self._roles), (plain[start],))
            last = start + len(name) - 1
            opens = start == 0 or words[start - 1].ends_clause
            called = opens and (words[last].ends_clause or last == len(words) - 1)
            role = self._roles.get(name) or self._nearly(words[start])
            if len(name) == 1 and name[0] in _EVERYDAY and not called and (opens or not words[start].text.istitle()):
                role = None
            if role:
                found.append(Mention(role, last, called))
            start = last + 1
        return found

    def _nearly(self, word: Word) -> str | None:
        """Find the role whose name a capitalised word shortens, or spells with another last letter or two."""
        if not word.text[:1].isupper():
            return None
        for name, role in self._by_stem.get(word.plain[:_SHORTEST_STEM], []):
            if name.startswith(word.plain) or (word.plain.startswith(name[:-1]) and len(word.plain) <= len(name) + 1):
                return role
        return None
