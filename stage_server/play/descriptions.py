"""Find what a script says of each of its characters: the words that describe it, and the pronouns that stand for it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from stage_server.play import look_clues as clues
from stage_server.play.directions.names import Mention, Names
from stage_server.play.model import Puppet
from stage_server.play.script import SceneHeading, Script, StageDirection
from stage_server.text import identifier

_BRACKETED = re.compile(r" ?\(([^()]*)\)")
_APPOSITION = re.compile(
    r"(?i)(?: ?(?:[,:\u2014\u2013]|--?) ?| is | (?=the ))"
    r"((?:an?|the|his|her|their|\w+['\u2019]s|\d\d|seventy|eighty|ninety)[^.;!?]*)"
)
"""Matches what follows the name in "Ann, a tall baker", "Ann is a cat" and "Ann the dog"."""
_OF_SEVERAL = re.compile(r"(?i)(?: are |, (?=two|three|both))([^.;!?]*)")
"""Matches what follows the names in "Ann and Bob are cats"."""
_INTRODUCTION = re.compile(
    r"\b(?i:an?|the|his|her|two|three|four) ((?:[a-z-]+,? ){0,3}?[a-z-]+)(?:,|:| named| called|(?<=ghost) of)? $"
)
"""Matches what comes before the name in "a robot named ANN", "two cats, ANN" and "a small green ALIEN"."""
_LONGEST = 160
"""How many characters on each side of a name are read."""
_MOST_DESCRIPTIONS = 2
"""How many descriptions of a character count. Later ones are mostly of its mood."""


@dataclass
class Description:
    """What a script says of one character."""

    phrases: list[str] = field(default_factory=list)
    """Such as "a tall chrome robot"."""
    pronouns: list[str] = field(default_factory=list)
    """Each "he", "she" and so on that probably stands for it."""


def describe_puppets(script: Script, names: dict[str, str], cast_list: Sequence[str]) -> dict[str, Description]:
    """Collect what is said of each puppet in a script and in the lines `cast_list`, given each one's name by its id."""
    directions = [each for each in script.passages if isinstance(each, StageDirection)]
    finder = Names({puppet: Puppet(name=name) for puppet, name in names.items()})
    found = {puppet: Description() for puppet in names}
    for speaker, written in (*(("", line) for line in cast_list), *((each.speaker, each.text) for each in directions)):
        text = re.sub(r"[*_]", "", written)
        mentions = [mention for mention in finder.mentions(text) if len(mention.puppets) == 1]
        for puppet, phrase in _phrases(text, mentions):
            if len(found[puppet].phrases) < _MOST_DESCRIPTIONS:
                found[puppet].phrases.append(phrase)
        about = {mention.puppets[0] for mention in mentions} or {identifier(speaker)}
        if len(about) == 1 and (alone := found.get(about.pop())):
            alone.pronouns += re.findall(
                r"\b(?:s?he|himself|herself|his|her(?= (?:hand|head|eyes|arms)))\b", text.lower()
            )
    spoken = " ".join(passage.text for passage in script.passages if not isinstance(passage, SceneHeading))
    for title, name in re.findall(r"\b(mrs?|ms|miss|mistress|master|lady|lord)\.? (\w+)", spoken.lower()):
        if name in found and f"{title}-{name}" not in found:
            found[name].pronouns.append("he" if title in ("mr", "master", "lord") else "she")
    return found


def _phrases(text: str, mentions: list[Mention]) -> Iterator[tuple[str, str]]:
    """Yield each puppet that some text describes, with the words that do so."""
    listed: list[Mention] = []  # those who are named in a row, as in "Ann and Bob"
    for mention, following in zip(mentions, [*mentions[1:], None], strict=False):
        listed.append(mention)
        after = text[mention.end : following.start if following else None][:_LONGEST]
        if following and after.strip() in (",", "and", ", and"):
            continue
        before = _INTRODUCTION.search(text[max(listed[0].start - _LONGEST, 0) : listed[0].start])
        several = _OF_SEVERAL.match(after)
        of_all = [
            *([before[1]] if before and _says_how_one_looks(before[1]) else []),
            *([several[1]] if several else []),
        ]
        yield from ((each.puppets[0], phrase) for each in listed for phrase in of_all)
        bracketed = _BRACKETED.match(after)
        for own in (bracketed, _APPOSITION.match(after, bracketed.end() if bracketed else 0)):
            if own:
                yield mention.puppets[0], own[1]
        listed = []


def _says_how_one_looks(words: str) -> bool:
    """Whether the words before a name end with a kind of creature, a size or a colour. "The door, Ann" does not."""
    last = identifier(words).split("-")[-1]
    kind = clues.KINDS.get(last) or clues.KINDS.get(last.removesuffix("s"))
    return (kind is not None and kind not in clues.OBJECTS) or last in clues.SIZES or last in clues.COLOURS
