"""Work out what a person has still to say and do in a beat, down to the word at which they broke off."""

import re
from collections import Counter
from collections.abc import Mapping

from stage_server.play import matching
from stage_server.play.model import Step

_WORD = re.compile(r"\w[\w'\u2019]*")
_PUNCTUATION = re.compile(r"[^\w\s]*")

Business = tuple[str, object, object]
"""An act without words, as it is matched to the script: its tool, with its gesture and its prop if it has them."""


def business_of(tool: str, args: Mapping[str, object]) -> Business:
    """Reduce a tool call to the parts that must be the same for it to count as a step of the script."""
    return tool, args.get("type"), args.get("prop_id")


def words_reached(script: list[str], said: list[str]) -> int:
    """Count the words of `script`, a beat's phrases, that have been got through by saying the lines `said`."""
    phrases = [_words(phrase) for phrase in script]
    reached = whole_phrases = 0
    for count, line in enumerate(said, 1):
        so_far = " ".join(said[:count])
        whole_phrases = max(
            matching.phrases_reached(script, line, whole_phrases), matching.phrases_reached(script, so_far)
        )
        reached = max(reached, _place_in(phrases, whole_phrases, _words(so_far)))
    return reached


def broke_off(script: list[str], said: list[str]) -> bool:
    """Whether the last of the lines `said` was following the script, and stopped before the script's end."""
    words, reached = _words(" ".join(script)), words_reached(script, said)
    return 0 < reached < len(words) and matching.ends_like(words[:reached], " ".join(said))


def steps_after(steps: list[Step], reached: int | None, business: list[Business]) -> list[Step]:
    """Return what is left of a role's `steps`, once it has said `reached` of their words and done this `business`.

    None for `reached` means all the words. A speech that was begun is cut down to its unsaid words. Business that
    should have come before words that have been said is left out, since its moment has passed.
    """
    to_skip = sum(len(_words(step.text)) for step in steps) if reached is None else reached
    done = Counter(business)
    left = []
    for step in steps:
        kind = business_of(step.tool, step.args)
        if not step.text and done[kind]:
            done[kind] -= 1
        elif not to_skip and (reached is not None or not step.text):
            left.append(step)
        elif step.text:
            words = list(_WORD.finditer(step.text))
            if to_skip < len(words):
                left.append(_from(step, words[to_skip - 1].end()))
            to_skip = max(to_skip - len(words), 0)
    return left


def _words(text: str) -> list[str]:
    return [matching.normalise(word) for word in _WORD.findall(text)]


def _place_in(phrases: list[list[str]], whole_phrases: int, said: list[str]) -> int:
    """Count the words of `phrases` up to the place where the words `said` stop.

    `whole_phrases` is how many phrases were recognised. That is fuzzy, so the place may be inside the last of them, or
    inside the one after.
    """
    for index in (whole_phrases, whole_phrases - 1):
        phrase = phrases[index] if 0 <= index < len(phrases) else []
        for count in range(min(len(phrase), len(said)), 0, -1):
            # One word that ends a line and begins the next phrase, as "O" or "and" may, is no sign of either.
            is_telling = count > 1 or len(said) == 1
            opening, ending = " ".join(phrase[:count]), " ".join(said[-count:])
            if is_telling and phrase[count - 1] == said[-1] and matching.contains(ending, opening):
                return sum(map(len, phrases[:index])) + count
    return sum(map(len, phrases[:whole_phrases]))


def _from(step: Step, end_of_word: int) -> Step:
    """Copy a spoken step, without its text up to the word that ends at this offset, or that word's punctuation."""
    rest = _PUNCTUATION.sub("", step.text[end_of_word:], count=1).lstrip()
    return step.model_copy(update={"args": {**step.args, "text": rest}})
