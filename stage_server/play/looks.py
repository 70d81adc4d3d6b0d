"""Guess, from a script's own words, what its characters look like. play.toml overrules any guess."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import get_args

from stage_server.play import look_clues as clues
from stage_server.play.descriptions import Description, describe_puppets
from stage_server.play.look_words import Dress, Look, Thing
from stage_server.play.script import SceneHeading, Script, SpokenLine, StageDirection
from stage_server.text import identifier, word_set

_END_OF_KIND = re.compile(
    r"(?i)\b(?:with|in|wearing|who|which|that|of|on|at|from|for|holding|carrying|dressed|and)\b|, (?=\w+s\b)"
)
"""Matches where a description stops saying what someone is, as at the "with" of "a woman with a cat"."""
_PERSONAL_TITLES = word_set("mr mrs ms miss dr lady lord sir aunt uncle officer professor")
_ROBOT_NAME = re.compile(r"(?<!tal)(?<!ab)(?<!ca)bot(?:-\d+)?$|^robo|tron(?:-\d+)?(?<!matron)(?<!patron)$|^unit-")


@dataclass(frozen=True)
class Guess:
    """What a character seems to look like."""

    look: list[Look]
    size: float
    nouns: tuple[str, ...] = ()
    """What the script calls it besides its name, such as "knight"."""


def guess_looks(script: Script, names: dict[str, str], cast_list: Sequence[str] = ()) -> dict[str, Guess]:
    """Guess each puppet's look and size from its name, its titles, its pronouns and how the script describes it.

    `names` has each puppet's name by its id. `cast_list` is any lines outside the script that may describe them.
    """
    is_modern = _is_modern(script)
    return {
        puppet: _guess(_without_surname(puppet, names), description, is_modern=is_modern)
        for puppet, description in describe_puppets(script, names, cast_list).items()
    }


def usual_size(look: list[Look]) -> float:
    """The size of a made puppet that is given none: less than 1 for a mouse, say."""
    return next((clues.USUAL_SIZES[word] for word in look if word in clues.USUAL_SIZES), 1)


def _is_modern(script: Script) -> bool:
    """Whether a script seems to be set in the present day. A screenplay is, unless its words say otherwise."""
    text = " ".join(each.text for each in script.passages if isinstance(each, SpokenLine | StageDirection))
    words = set(re.findall(r"[a-z]+", text.lower()))
    headings = (each.title for each in script.passages if isinstance(each, SceneHeading))
    is_screenplay = any(re.match(r"(?i)(?:int|ext)\b", heading) for heading in headings)
    return len(words & clues.OF_TODAY) + is_screenplay > len(words & clues.OF_OLD)


def _without_surname(puppet: str, puppets: Container[str]) -> str:
    """Reduce an id such as `mrs-page` to its title, so that the surname is not taken as a clue to looks.

    Mrs. Page is not a page boy. Nor is her husband, so `page` becomes `mr` if `mrs-page` is among `puppets`.
    """
    if f"mrs-{puppet}" in puppets:
        return "mr"
    return re.sub(r"\b(mrs?|ms|miss)-.*", r"\1", puppet)


def _guess(puppet: str, description: Description, *, is_modern: bool) -> Guess:
    """Guess one puppet's look and size from the words of its id, and from what the script says of it."""
    heads = [_END_OF_KIND.split(each)[0] for each in description.phrases]
    phrases = [identifier(part).split("-") for head in heads for part in head.split(",")]
    text = " ".join(description.phrases).lower()
    worn = set(re.findall(r"[\w-]+", " ".join(re.findall(r"\b(?:with|in|wearing|reading) ([^,]*)", text))))
    adjectives = [word for phrase in phrases for word in phrase]
    words = {*puppet.split("-"), *adjectives}
    kind = _kind(puppet, phrases)
    if any(word in adjectives for word in ("young", "little")) and not words & {"boy", "girl", "child", "kid"}:
        words -= {"young", "little"}  # a young man is no child
    look: list[Look] = ["thing"] if kind in get_args(Thing) else []
    look += [kind] if kind else []
    look += _sex(puppet, words, description.pronouns, is_person=not kind)
    look += [feature for feature, names in clues.FEATURES.items() if words & set(names.split())]
    look += [feature for feature, names in clues.WORN.items() if worn & set(names.split())]
    look += ["strong"] if re.search(r"\b(?:huge|big|enormous|massive|powerful) arms", text) else []
    look += ["old"] if any(re.fullmatch(r"[7-9]\ds?|seventy|eighty|ninety", word) for word in adjectives) else []
    if kind:
        look += [clues.COLOURS[word] for word in (*adjectives, *puppet.split("-")) if word in clues.COLOURS][:1]
    elif is_modern or words & clues.JOBS_OF_TODAY:
        look = _in_modern_dress(look, words)
    nouns = tuple(phrase[-1] for phrase in phrases if phrase[-1].isalpha())
    return Guess(list(dict.fromkeys(look)), _size(look, adjectives), nouns)


def _size(look: list[Look], adjectives: list[str]) -> float:
    """Guess a puppet's size. A large mouse is larger than a mouse, but a small one is no smaller."""
    usual = usual_size(look)
    size = next((clues.SIZES[word] for word in adjectives if word in clues.SIZES), None)
    if size is None or "young" in look:
        return usual
    return min(size, usual) if size < 1 else round(min(usual + size - 1, 1.25), 2)


def _kind(puppet: str, phrases: list[list[str]]) -> Look | None:
    """Guess what kind of creature a puppet is. None means a person. A description counts for more than a name."""
    for phrase in phrases:
        if kind := _kind_in(phrase):
            return kind
        if {"talking", "sentient"} & set(phrase):
            return "thing"
        if phrase[-1] in {*clues.WOMEN, *clues.MEN, "person", "child"} or any(
            re.match(r"\d\d", word) for word in phrase
        ):
            return None
    words = re.sub(r"-(?:\d+|one|two|three|[a-z])$|-of-.*", "", puppet).split("-")
    if _ROBOT_NAME.search(puppet) or "robot" in words:
        return "robot"
    return None if words[0] in _PERSONAL_TITLES else clues.KINDS.get(words[-1])


def _kind_in(phrase: list[str]) -> Look | None:
    """Find the kind of creature that a description names. A robot dog is a robot, and a dog walker is no dog."""
    nouns = ["mouse" if word == "mice" else word if word in clues.KINDS else word.removesuffix("s") for word in phrase]
    if "robot" in nouns or "ghost" in nouns:
        return "robot" if "robot" in nouns else "ghost"
    following = [*phrase[1:], "s"]
    heads = (noun for noun, after in zip(nouns, following, strict=True) if after.endswith(("s", "ing")))
    return next((clues.KINDS[noun] for noun in heads if noun in clues.KINDS), None)


def _sex(puppet: str, words: set[str], pronouns: list[str], *, is_person: bool) -> list[Look]:
    """Guess whether a puppet is a man or a woman, from words about it, or else its name's ending and its pronouns."""
    hers = sum(word in ("she", "her", "herself") for word in pronouns)
    his = sum(word in ("he", "himself", "his") for word in pronouns)
    if words & clues.WOMEN or puppet.endswith("woman"):
        return ["woman"]
    if words & clues.MEN or puppet.endswith("man"):
        return ["man"]
    if (is_person and re.search(r"(a|[lrt]ine|ette|elle)$", puppet)) or hers > his:
        return ["woman"]
    return ["man"] if his > hers else []


def _in_modern_dress(look: list[Look], words: set[str]) -> list[Look]:
    """Add present-day clothes to a person's look, to suit any job among `words`. Kings and wizards keep their own."""
    if {*get_args(Dress), "crown", "robe"} & set(look) or "knight" in words:
        return look
    dress = next((dress for dress, jobs in clues.JOBS.items() if words & set(jobs.split())), None)
    return [*(word for word in look if not dress or word not in ("helmet", "apron")), dress or "modern"]
