"""Find the puppets that a stage direction names."""

import re
from collections import Counter
from dataclasses import dataclass

from stage_server.play.model import Puppet

_WORD = re.compile(r"\w+(?:['\u2019]\w+)?")
_LONGEST_NAME = 5
"""The most words of a name that are looked for."""
_TITLES = frozenset({"mr", "mrs", "ms", "miss", "lady", "lord", "sir", "first", "second", "third", "old", "young"})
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

    def __init__(self, puppets: dict[str, Puppet]) -> None:
        self.puppets = puppets
        whole = {tuple(puppet.split("-")): puppet for puppet in puppets}
        whole |= {tuple(re.findall(r"\w+", each.name.lower())): puppet for puppet, each in puppets.items()}
        whole = {name[name[:1] == ("the",) :]: puppet for name, puppet in whole.items()} | whole
        uses = Counter(word for puppet in puppets for word in set(puppet.split("-")))
        short = {
            (word,): puppet
            for puppet in puppets
            if not _TITLES.intersection(words := puppet.split("-"))
            for word in (words[0], words[-1])
            if uses[word] == 1 and len(word) > 3 and word.isalpha()
        }
        self._whole, self._short = whole, short

    def mentions(self, text: str) -> list[Mention]:
        """List the places where the text names puppets.

        A name has a capital, or else "the" before it. The longest wins, so Mrs Hale is not Hale. A first or last name
        will do if no other puppet shares it. "Hale's coat" names nobody.
        """
        words = list(_WORD.finditer(text))
        lowered = [word[0].lower() for word in words]
        found, at = [], 0
        while at < len(words):
            article = lowered[at - 1] if at and lowered[at - 1] in ("the", "a", "an") else ""
            puppets, length = self._named_at(lowered[at : at + _LONGEST_NAME], not words[at][0].islower(), article)
            if puppets:
                found.append(Mention(puppets, words[at - bool(article)].start(), words[at + length - 1].end()))
            at += length
        return found

    def named_in(self, text: str) -> list[str]:
        """List the puppets that the text names, each once."""
        return list(dict.fromkeys(puppet for mention in self.mentions(text) for puppet in mention.puppets))

    def could_be(self, puppet: str, pronoun: str) -> bool:
        """Whether a pronoun such as "she" or "him" may stand for a puppet, to judge by its look."""
        unlike = {"she": "man", "her": "man", "he": "woman", "him": "woman"}.get(pronoun)
        return unlike not in self.puppets[puppet].look

    def _named_at(self, words: list[str], has_capital: bool, article: str) -> tuple[tuple[str, ...], int]:
        """Find who is named by the first of these words, if anyone, and how many of the words that takes."""
        if has_capital or article == "the":
            for length in range(len(words), 0, -1):
                if puppet := self._whole.get(tuple(words[:length])):
                    return (puppet,), length
        if has_capital and (puppet := self._short.get((words[0],))):
            return (puppet,), 1
        length = 2 if words[0] in ("two", "three") and len(words) > 1 else 1
        return (self._group(words[length - 1]) if article == "the" else ()) or (), length if article == "the" else 1

    def _group(self, noun: str) -> tuple[str, ...]:
        """The puppets that a plural noun means, as in "the women" or "the robots". Empty if there are none, or many."""
        looks = {puppet: each.look for puppet, each in self.puppets.items()}
        if noun in ("men", "women", "ladies"):
            group = [puppet for puppet, look in looks.items() if ("woman" in look) == (noun != "men")]
            return tuple(group) if len(group) <= _LARGEST_GROUP else ()
        return tuple(puppet for puppet, look in looks.items() if noun.endswith("s") and noun[:-1] in look)
