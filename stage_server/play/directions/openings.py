"""Read from a scene's opening directions who and what is there when the curtain rises."""

import re

from stage_server.play.directions.clauses import Clause
from stage_server.play.directions.names import Names
from stage_server.play.directions.presence import Presence
from stage_server.play.directions.props import Props

_ELSEWHERE = re.compile(
    r"(?i)(?:\bnot|n['\u2019]t) (?:here|there|in|yet|come|arrived|present|at)\b|\b(?:no sign|absent|missing|late(?! \d)"
    r"|gone|has left|is away|elsewhere|off[ -]?(?:stage|screen)|heard|unseen|nowhere|is dead|has died|will"
    r"|(?:next|other|another) room|is out\W*$)\b"
)
_TALKED_OF = re.compile(
    r"(?i)\b(?:of|for|about|from|without|like|than|named|called|(?:call|phon|await|expect|miss|text|email|remember|hat"
    r"|lov)\w*|(?:phone|writ\w+|letter|belong\w*|note) (?:to|with))\s+$"
)
"""Matches the words before the name of someone who need not be there, as in "a photograph of Bob"."""
_HOLDING = re.compile(r"(?i)\b(?:(hold|carr|clutch)\w*|with|has)\s+|(?=\ban? \w+ in (?:one|his|her) hand)")
_A_PHRASE = 80
"""More characters than the phrase that names a thing has."""


def is_elsewhere(words: str) -> bool:
    """Whether some words say that whoever they are about is not in sight."""
    return bool(_ELSEWHERE.search(words))


class OpeningReader:
    """Puts the puppets and props that are described into the present scene's opening."""

    def __init__(self, names: Names, presence: Presence, props: Props) -> None:
        self._names, self._presence, self._props = names, presence, props

    def place(self, puppets: list[str]) -> list[str]:
        """Have some puppets on stage from the start, and list those that are. One that has come on already is not."""
        return [each for each in puppets if self._presence.place(each) and each in self._presence.opening.postures]

    def describe(self, clause: Clause, placed: list[str]) -> bool:
        """Have some puppets found sitting, asleep or holding something. Return whether that is all the clause says."""
        opening = self._presence.opening
        if clause.action in ("sit", "sleep"):
            opening.postures |= dict.fromkeys(placed, clause.action)
            self._presence.postures |= dict.fromkeys(placed, clause.action)
        if clause.action or re.match(r"(?i) (?:stand|is (?:at|in|by|behind))", clause.rest):  # it is not just talked of
            for puppet in placed:
                self._presence.rely_on(puppet)
        opening.is_complete |= bool(re.search(r"(?i)(?<!not )\balone\b(?! with)", clause.rest))
        words = f"{clause.verb}{clause.rest}"
        held = _HOLDING.search(words)
        prop = None
        if held and not self._names.named_in(words[held.end() :][:_A_PHRASE]):
            prop = self._props.named_by(words[held.end() :], any_noun=bool(held[1]))
        elif clause.action == "use":
            prop = self._props.named_by(clause.rest)
        if prop:
            opening.holders[prop] = self._props.holders[prop] = placed[0]
        return clause.action in ("sit", "sleep", "rise", "use", "pause") or bool(prop and held and held.start() == 0)

    def set_out(self, sentence: str) -> bool:
        """Put in the opening any furniture that a sentence describes, and anyone else whom it has in sight.

        Returns whether there is any.
        """
        articles = re.finditer(r"(?i)\b(?:an?|the|his|her) ", re.split(r"(?i)\b(?:no|not|without)\b", sentence)[0])
        furniture = [self.furnish(sentence[each.start() :][:_A_PHRASE]) for each in articles]
        mentions = [] if is_elsewhere(sentence) else self._names.mentions(sentence)
        in_sight = [
            each for each in mentions if each.start and not _TALKED_OF.search(sentence[: each.start][-_A_PHRASE:])
        ]
        placed = self.place([puppet for each in in_sight for puppet in each.puppets])
        return bool(placed) or any(x is not None for x in furniture)

    def furnish(self, words: str) -> float | None:
        """Have the furniture that some words begin by naming stand in the scene, if there is room. Return its x."""
        opening, noun = self._presence.opening, self._props.furniture_named_by(words)
        x = opening.free_place()
        if noun and noun != "door" and x is not None and (name := self._props.add_furniture(noun)):
            opening.furniture.setdefault(name, x)
        return opening.furniture.get(noun or "")
