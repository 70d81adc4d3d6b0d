"""Compare what was said with what the script has. Actors paraphrase, so every match is fuzzy."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import fuzz

from stage_server.text import with_line_breaks

_END_OF_PHRASE = re.compile(r"\n| / |(?<=[^.!?;]{24}[.!?;])\s+(?=.{16})")
"""Where a speech is split into phrases: at a line break, " / ", or a sentence's end with enough text round it."""
_CLOSE_SCORE = 78
"""The likeness, out of 100, at which words are recognisably the script's."""
_FAITHFUL_SCORE = 92
"""The likeness, out of 100, at which words count as unchanged."""
_CALLING_WORDS = ("o", "oh", "thou", "dear", "hey")
"""Words before a name that show that its owner is being spoken to."""
_REFERRING_WORDS = ("a", "an", "the", "this", "that", "is", "of", "to", "and", "enter", "exit")
"""Words before a name that show that its owner is only being spoken of."""
_CACHE_SIZE = 2048
"""How many results are kept, since the same lines are compared at every act of a beat."""


@lru_cache(_CACHE_SIZE)
def normalise(text: str) -> str:
    """Reduce text to the form that is compared: its words alone, in lower case, with one space between them."""
    return " ".join(re.findall(r"\w+", re.sub("['\u2019]", "", with_line_breaks(text).casefold())))


def phrases(text: str) -> list[str]:
    """Split a speech into the pieces that are matched one by one: lines of verse, and sentences of prose."""
    return [part.strip() for part in _END_OF_PHRASE.split(with_line_breaks(text)) if normalise(part)]


@lru_cache(_CACHE_SIZE)
def contains(whole: str, part: str, score: float = _CLOSE_SCORE) -> bool:
    """Whether `whole` contains `part`, or text at least `score` out of 100 like it.

    Both must have been through `normalise`. A part of under eight characters must match exactly, as whole words.
    """
    if len(part) < 8:
        return f" {part} " in f" {whole} "
    compare = fuzz.partial_ratio if len(whole) >= len(part) else fuzz.ratio
    return bool(compare(part, whole, score_cutoff=score))


def phrases_reached(script: list[str], said: str, start: int = 0) -> int:
    """Return how many phrases into `script` an actor has got, who had reached `start` and then spoke `said`.

    Verse repeats itself, so each spoken word is matched only once, in order, and at most three phrases in a row may be
    skipped.
    """
    words = normalise(said)
    count = start
    for index in range(start, len(script)):
        if index - count > 3:
            break
        phrase = normalise(script[index])
        if contains(words, phrase) and (match := fuzz.partial_ratio_alignment(phrase, words)):
            count = index + 1
            words = words[match.dest_end :].lstrip()
    return count


def ends_like(script: list[str], said: str) -> bool:
    """Whether `said` ends with the last four words of the scripted speech, or nearly. They cue the next speaker."""
    ending = " ".join(normalise(" ".join(script)).split()[-4:])
    return contains(normalise(said)[-len(ending) - 12 :], ending, _FAITHFUL_SCORE)


def quotes(script: list[str], said: str) -> bool:
    """Whether `said` contains any of the script's phrases, or nearly. A short phrase counts only if `said` is short."""
    words = normalise(said)
    return any(contains(words, normalise(phrase)) for phrase in script if len(phrase) > 12 or len(words) < 24)


def addresses(said: str, name: str) -> bool:
    """Whether `said` speaks to someone by `name`, as in "O sweet wall!" or "Thanks, Ann".

    The name must have been through `normalise`.
    """
    clauses = [normalise(clause) for clause in re.split(r"[,;:.!?]", said)]
    for words, following in zip(clauses, [*clauses[1:], ""], strict=True):
        in_a_list = words == name and following.startswith("and ")
        if f" {words}".endswith(f" {name}") and not in_a_list:
            before = words.removesuffix(name).split()
            if not before or before[0] in _CALLING_WORDS or (len(before) == 1 and before[0] not in _REFERRING_WORDS):
                return True
    return False


def is_ad_lib(phrase: str, passages: Iterable[str]) -> bool:
    """Whether a phrase that was said is an ad-lib: mostly words that are in none of these passages of the script.

    This is the only definition. The report, the backstage view and the prompter all use it.
    The passages must be normalised.
    """
    return not any(contains(passage, normalise(phrase)) for passage in passages)


def ad_libs(script: list[str], said: str) -> list[str]:
    """List the phrases of what was said that are ad-libs, against these lines of the script."""
    written = [normalise(" ".join(script))]
    return [phrase for phrase in phrases(said) if is_ad_lib(phrase, written)]


def not_said(script: list[str], said: str) -> list[str]:
    """List the phrases of the script that were left out, or noticeably changed."""
    spoken = normalise(said)
    return [phrase for phrase in script if not contains(spoken, normalise(phrase), _FAITHFUL_SCORE)]
