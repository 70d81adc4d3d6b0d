"""Pick out the words of a speech that say what it is about, or that mark it as a reply.

The lists are English. In another language a word counts by its rarity alone, and no word marks a reply.
"""

import re
from functools import lru_cache
from itertools import pairwise

from stage_server.play.matching import normalise

_COMMON = """
about above after again against all almost already also always and another any anyone anything are arent art ask away
back because been before being best better between both but came can cannot cant come could couldnt dear did didnt does
doesnt doing done dont dost doth down each either else enough even ever every everyone everything far few find first for
from full gave get give going gone good got great had half has hast hath have havent having hear her here heres hers
herself hes him himself his how ill into isnt its itself ive just keep kind know known last least leave less let lets
like little long look made make many may maybe mean might mine more most much must myself near need neither never next
nobody none nor not nothing now off often once one only other our ours out over own perhaps please put quite rather
really right said same saw say see seem seen shall she shes should since some someone something soon still such sure
take tell than thank that thats the thee their them then there theres these they theyre thine thing think this those
thou though thought three through thus thy till time tis told too two under until upon very want was wasnt way well went
were weve what whats when where which while who whom whose why will wilt with without wont would wouldnt yes yet you
youll your youre yours youve madam sir lord grace mrs miss
"""
_COMMON_WORDS = frozenset(_COMMON.split())
_REPLY = re.compile(
    r"(oh |o |well |why )?(yes|no|nay|ay|aye|not|nor|neither|and|or|so|then|because|thanks?|true|indeed|exactly|"
    r"certainly|of course|sorry|that|thats|youre|you are)\b"
)
_POINTERS = frozenset(["it", "that", "he", "she", "they", "him", "her", "them"])
_ADDRESS = re.compile(r"\b(madam|maam|sir|my lord|my lady|your (grace|majesty|highness|honour))\b")
_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|(?<!s)s|e)$")
_CACHE_SIZE = 4096


@lru_cache(_CACHE_SIZE)
def key_words(text: str) -> frozenset[str]:
    """The stems of the words that carry a text's meaning."""
    return frozenset(filter(None, _stems(text)))


def key_pairs(text: str) -> frozenset[str]:
    """Each two key words that stand side by side in a text, such as `bath mat`."""
    return frozenset(f"{one} {other}" for one, other in pairwise(_stems(text)) if one and other)


def opens_as_reply(text: str) -> bool:
    """Whether a speech starts as an answer does, with a word such as "No" or "Then"."""
    return bool(_REPLY.match(normalise(text)))


def points_back(text: str) -> bool:
    """Whether one of a speech's first words, such as "it" or "he", stands for something that was said before."""
    return not _POINTERS.isdisjoint(normalise(text).split()[:2])


def addresses_a_superior(text: str) -> bool:
    """Whether the words include a form of address such as "madam", as a player uses to the court."""
    return bool(_ADDRESS.search(normalise(text)))


def asks(text: str) -> bool:
    """Whether a speech ends with a question."""
    return text.rstrip(" \n\"')\u2019\u201d").endswith(("?", "\uff1f"))


def is_unfinished(text: str) -> bool:
    """Whether a speech breaks off in the middle of a sentence."""
    return text.rstrip().endswith((",", ":", ";", "-", "\u2014"))


def _stems(text: str) -> list[str]:
    """A stem for each word of a text, which is empty for a word that is too short or too common to tell anything."""
    words = normalise(text).split()
    stems = (_ENDING.sub("", word) for word in words)
    return [
        "" if len(word) < 3 or word in _COMMON_WORDS or stem in _COMMON_WORDS else stem
        for word, stem in zip(words, stems, strict=True)
    ]
