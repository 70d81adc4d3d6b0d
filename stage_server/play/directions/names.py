"""Find the puppets that a stage direction names."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

from stage_server.play.look_clues import KINDS
from stage_server.play.look_words import Animal
from stage_server.play.model import Puppet
from stage_server.text import word_set

_WORD = re.compile(r"\w+(?:['\u2019]\w+)?")
_LONGEST_NAME = 5
"""The most words of a name that are looked for."""
_NO_SHORT_NAMES = word_set(
    """
    the mr mrs ms miss dr sir lady lord first second third old young little big one two man woman voice
    """
)
"""Words of a name that never stand for it alone."""
_PLAIN_WORDS = word_set(
    """
    will may bill mark rob sue pat chuck hope rose page bob nick dawn man one voice sandy
    """
)
"""Names that are ordinary words too, and so need a capital."""
_POSSESSIVES = frozenset({"a", "an", "his", "her", "its", "their", "some", "another"})
_LARGEST_GROUP = 3
"""The most puppets that "the men" or "the women" is taken to mean."""


@dataclass(frozen=True)
class Mention:
    """A place in some text that names a puppet, or a few as "the women" does. It includes any article."""

    puppets: tuple[str, ...]
    start: int
    end: int


class Names:
    """Knows what a play's puppets are called."""

    def __init__(self, puppets: dict[str, Puppet], nouns: Mapping[str, Sequence[str]] | None = None) -> None:
        """`nouns` has those by which the script describes each puppet, such as "knight"."""
        self._puppets = puppets
        self._sexes: dict[str, str] = {
            puppet: word for puppet, each in puppets.items() for word in each.look if word in ("man", "woman")
        }
        whole = {tuple(puppet.split("-")): puppet for puppet in puppets}
        whole |= {tuple(re.findall(r"\w+", each.name.lower())): puppet for puppet, each in puppets.items()}
        uses = Counter(word for puppet in puppets for word in set(puppet.split("-")))
        short = {
            (word,): puppet
            for puppet in puppets
            for word in puppet.split("-")[:: max(puppet.count("-"), 1)]  # the first and the last
            if uses[word] == 1 and word.isalpha() and len(word) > 1 and word not in _NO_SHORT_NAMES
            if not puppet.startswith("mrs-")  # the surname alone is her husband
        }
        self._named = short | {name[1:]: puppet for name, puppet in whole.items() if name[:1] == ("the",)} | whole
        self._described: dict[str, list[str]] = defaultdict(list)
        """The puppets that a noun such as "robot" fits."""
        for puppet, each in puppets.items():
            kinds = [word for word in each.look if word in KINDS]
            others = (
                ["animal"] if set(kinds) & set(get_args(Animal)) else ["kid", "child"] if "young" in each.look else []
            )
            for noun in dict.fromkeys([*kinds, *others, *(nouns or {}).get(puppet, ())]):
                self._described[noun].append(puppet)

    def mentions(self, text: str) -> list[Mention]:
        """List the places where the text names puppets.

        The longest name wins, so Mrs Hale is not Hale. A first or last name will do if no other puppet shares it. So
        will "the robot" if there is just one. "Hale's coat" names nobody, and nor does "a cat" in small letters.
        """
        words = list(_WORD.finditer(text))
        lowered = [word[0].lower() for word in words]
        found, at = [], 0
        while at < len(words):
            before = lowered[at - 1] if at else ""
            following = lowered[at : at + _LONGEST_NAME]
            is_name = (
                not words[at][0].islower()
                or before == "the"
                or not {before, lowered[at]} & (_POSSESSIVES | _PLAIN_WORDS)
            )
            puppets, length = self._name_at(following) if is_name else ((), 1)
            if not puppets and before == "the":
                puppets, length = self._description_at(following)
            if puppets:
                start = words[at - 1 if before in ("the", "a", "an") else at].start()
                found.append(Mention(puppets, start, words[at + length - 1].end()))
            at += length
        return found

    def named_in(self, text: str) -> list[str]:
        """List the puppets that the text names, each once."""
        return list(dict.fromkeys(puppet for mention in self.mentions(text) for puppet in mention.puppets))

    def meant_by(self, pronoun: str, certain: list[str], likely: list[str]) -> str | None:
        """Choose the puppet that a pronoun such as "she" or "him" stands for, and remember that it does.

        It is the first of `certain` that it could be. Or else it is the first of `likely` that it is known to fit, or
        failing that could. Any other word, such as "each", fits anyone.
        """
        sex = {"she": "woman", "her": "woman", "he": "man", "him": "man"}.get(pronoun)
        known = [each for each in likely if self._sexes.get(each) == sex] if sex else []
        candidates = (each for each in (*certain, *known, *likely) if each in self._puppets)
        meant = next((each for each in candidates if sex in (None, self._sexes.get(each, sex))), None)
        if meant and sex:
            self._sexes[meant] = sex
        return meant

    def _name_at(self, words: list[str]) -> tuple[tuple[str, ...], int]:
        """Find whose name these words begin with, if anyone's, and how many of the words that takes."""
        lengths = (length for length in range(len(words), 0, -1) if tuple(words[:length]) in self._named)
        length = next(lengths, 0)
        return ((self._named[tuple(words[:length])],), length) if length else ((), 1)

    def _description_at(self, words: list[str]) -> tuple[tuple[str, ...], int]:
        """Find whom the words after a "the" mean, as "robot" or "two women" may, and how many of them that takes."""
        length = 2 if words[0] in ("two", "three") and len(words) > 1 else 1
        noun = words[length - 1]
        if noun in ("men", "women", "ladies"):
            group = [puppet for puppet, each in self._puppets.items() if ("woman" in each.look) == (noun != "men")]
            return (tuple(group), length) if 0 < len(group) <= _LARGEST_GROUP else ((), 1)
        singular = "child" if noun == "children" else noun.removesuffix("s")
        group = self._described.get(singular) or self._described.get(KINDS.get(singular, ""), [])
        is_clear = len(group) == 1 if singular == noun else len(group) > 1
        return (tuple(group), length) if is_clear else ((), 1)
