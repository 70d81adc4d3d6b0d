"""Split a stage direction into clauses, each of which says who does what.

A verb counts only if it comes straight after its doer, or at the start of a clause. So "does not move", "tries to
leave" and "with no laugh" have no action in them, and nothing is needed to spot each way of saying that.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from stage_server.play.directions.actions import Action, Verb, verb_at
from stage_server.play.directions.names import Names

Pronoun = Literal["he", "she", "they", "all", "same", "nobody"]
"""What stands for a doer's name. `same` is for a clause with no doer of its own, and `nobody` for a stranger."""

_LONGEST_DIRECTION = 3000
"""How many characters of a direction are read."""
_SENTENCE_END = re.compile(r"[.!?;:\u2014\u2026]+[\"\u201d]?(?:\s+|$)|\u2014|\s*--+\s*|\s[-\u2013]\s")
_CONJUNCTION = r",|\b(?:and(?! (?:down|forth)\b)|then|but|while|when|whereupon|until|so|as(?! (?:if|though)\b))\b"
_JOINT = re.compile(rf"(?i)((?: ?(?:{_CONJUNCTION}))+ ?)")
"""Matches what joins two clauses, or two names."""
_OPENER = re.compile(
    r"(?i)(?:(?:suddenly|finally|meanwhile|now|at (?:last|once|rise)"
    r"|after an? (?:\w+ )?(?:moment|beat|pause|instant)) )*"
)
_BEFORE_A_NAME = re.compile(
    r"(?i)(?:(?:both|all|all of|dr|old|little|poor|only|the ghost of"
    r"|(?:an?|the)(?: (?!of|for|to|from|with|by|at|in|on|\w+[^s]s\b)\w+){1,3}) )?"
)
"""Matches the words that may come before a doer's name, as in "A huge BEAR"."""
_FILLER = re.compile(
    r"(?i)(?: ?\b(?:(?!nearly|hardly|barely|scarcely|thoughtfully|supposedly)\w{2,}ly|also|now|just|still|again|all"
    r"|both"
    r"|each|from (?-i:[A-Z])\w+|who|is|are|at once|at last|himself|herself|very"
    r"|(?:after|begins?|starts?|keeps?)(?= (?!leaving|going)\w+ing))\b)* ?"
)
"""Matches the words that may come between a doer and its verb."""
_BEGINS_TO = re.compile(r"(?i)(?:begins?|starts?|continues?) to (?=cry|laugh|dance|weep|sob|pace|eat|read|write|snore)")
"""Matches "begins to" before a verb for which beginning is doing. One who starts to leave may yet stay."""
_PRONOUNS: dict[Pronoun, re.Pattern[str]] = {
    "all": re.compile(
        r"(?i)(?:every ?(?:one|body)(?: else)?|they all|all(?: of them| three| four)?|the others|group)\b"
    ),
    "they": re.compile(r"(?i)(?:they|both(?: of them)?|the (?:two|pair)(?: of them)?)\b"),
    "he": re.compile(r"(?i)he\b"),
    "she": re.compile(r"(?i)she\b"),
}
_EXCEPTING = re.compile(r"(?i),? (?:but|except for|except|save|apart from) ")
_DENIAL = re.compile(
    r"(?i)\b(?:not|never|no|nobody|neither|nor|without|cannot|refuses?|instead|to|dont)\b|n['\u2019]t\b"
)
"""Matches a word after which a bare verb does not happen, as in "do not sit or stand" and "want to sing and dance"."""
_SUPPOSING = re.compile(
    r"(?i)\b(?:if|unless|whether|as though|(?:pretend|imagin|dream|remember|wish|wonder)\w*|would|will)\b"
)
"""Matches a word after which nothing in the sentence really happens, if someone else is said to do it."""
_NOT_A_DEED = re.compile(
    r"(?i) (?:no (?:more|longer|one)|not|nothing|nobody|never|of|is|are|was|were|can|fills?|all round"
    r"|from (?:off|outside|the (?:audience|crowd))|in(?:side)? (?:his|her) (?:head|mind))\b"
)
"""Matches what follows a verb that is taken back or is really a noun: "laughs no more", or "Cries from outside"."""
_NO_DOER = re.compile(
    r"(?i)(?:\w+(?:[^s]s|ing|ly|ed)|with|without|in|to|at|on|after|before|still|who)\b(?<!\bhis)(?<!\bits)"
)
"""Matches the start of a clause that has no doer of its own, as "Sees Jack" and "With a sigh" have not."""
_LATIN = ("enter", "re-enter", "reenter", "exit", "exeunt")


@dataclass(frozen=True)
class Doers:
    """Who a clause is about: puppets by name, or a pronoun, or both as in "He and Bob"."""

    named: tuple[str, ...] = ()
    pronoun: Pronoun | None = None
    excepted: tuple[str, ...] = ()

    @property
    def are_several(self) -> bool:
        """Whether a verb for them is plural."""
        return len(self.named) + bool(self.pronoun) > 1 or self.pronoun in ("they", "all")

    def joined_by(self, others: "Doers") -> "Doers":
        """These doers and some others. The pronoun `same` adds nobody."""
        pronoun = self.pronoun or (None if others.pronoun == "same" else others.pronoun)
        return Doers(self.named + others.named, pronoun, self.excepted)


SAME, NOBODY = Doers(pronoun="same"), Doers(pronoun="nobody")


@dataclass(frozen=True)
class Clause:
    """One thing that a direction says: who does it, the action, and the words after its verb."""

    doers: Doers = SAME
    action: Action | None = None
    """None if the clause says nothing that can be acted. It still tells whom a later "he" or "she" means."""
    verb: str = ""
    """In small letters."""
    rest: str = ""

    @property
    def names_follow(self) -> bool:
        """Whether its doers come after its verb, as in "Enter Ann"."""
        return self.doers.pronoun == "same" and self.verb in _LATIN


def sentences_of(direction: str) -> list[str]:
    """Split a direction into its sentences, leaving out anything in brackets or quotation marks."""
    text = re.sub(r"(?i)\b(mrs?|ms|dr|st|rev|prof|sgt|capt)\.", r"\1", " ".join(direction[:_LONGEST_DIRECTION].split()))
    text = re.sub(r"[*_]", "", text.removeprefix("(").removesuffix(")") if text.startswith("(") else text)
    text = re.sub(r' ?\([^()]*\)| ?"[^"]*"| ?\u201c[^\u201c\u201d]*\u201d', "", text)
    return [sentence for each in _SENTENCE_END.split(text) if (sentence := each.strip(" ,[]"))]


def clauses_of(sentence: str, names: Names) -> list[Clause]:
    """Split one sentence of a direction into its clauses, in order."""
    sentence, excepted = _without_exceptions(sentence, names)
    reader = _SentenceReader(names, is_terse=" " not in sentence)
    for joint, words in _stretches(sentence):
        reader.read(joint, words)
    clauses = reader.finish()
    return [replace(clause, doers=replace(clause.doers, excepted=excepted)) for clause in clauses]


class _SentenceReader:
    """Builds a sentence's clauses from its stretches: the words between one comma or conjunction and the next."""

    def __init__(self, names: Names, *, is_terse: bool) -> None:
        self._names = names
        self._clauses: list[Clause] = []
        self._waiting: Doers | None = None
        """The doers that have been named, and whose verb is still to come."""
        self._may_be_bare = is_terse
        """Whether a verb such as "sit" would be a deed here. It is in "They sit", and in a lone "(sit)"."""
        self._is_supposed = False

    def read(self, joint: str, words: str) -> None:
        """Take in the next stretch, and the text that joins it to the last."""
        doers, predicate = self._doers_in(words)
        verb, rest = _verb_in(predicate)
        last = self._clauses[-1] if self._clauses else None
        is_name_alone = doers not in (SAME, NOBODY) and not predicate.strip()
        if last and not self._waiting and _goes_on(last, joint, verb, is_name_alone=is_name_alone):
            self._clauses[-1] = replace(last, rest=f"{last.rest}{joint}{words}")
        elif is_name_alone:
            self._waiting = self._waiting.joined_by(doers) if self._waiting else doers
        elif self._waiting and not verb and doers in (SAME, NOBODY):  # as in "Ann, a baker, sits"
            self._clauses.append(Clause(self._waiting, rest=f" {words}"))
        else:
            self._add(self._waiting.joined_by(doers) if self._waiting else doers, verb, rest)
        self._may_be_bare &= bool(verb) or not _DENIAL.search(words)
        self._is_supposed |= bool(_SUPPOSING.search(words))

    def finish(self) -> list[Clause]:
        """Return the clauses. A first one such as "Laughing" in "Laughing, Ann sits" gets the doers of the second."""
        clauses = self._clauses or ([Clause(self._waiting)] if self._waiting else [])
        is_dangling = len(clauses) > 1 and clauses[0].doers == SAME and re.match(r"\w+ing\b|with\b", clauses[0].verb)
        if is_dangling and clauses[1].doers != NOBODY:
            clauses[0] = replace(clauses[0], doers=clauses[1].doers)
        return clauses

    def _add(self, doers: Doers, verb: Verb | None, rest: str) -> None:
        """Add a clause, with its verb's action if that really happens."""
        self._waiting = None
        if doers != SAME:
            self._may_be_bare = doers.are_several
        is_supposed = self._is_supposed and (doers != SAME or self._may_be_bare)
        if verb and not is_supposed and (not verb.is_bare or self._may_be_bare or verb.words.lower() in _LATIN):
            self._clauses.append(Clause(doers, verb.action, verb.words.lower(), rest))
        else:
            self._clauses.append(Clause(doers, rest=f" {verb.words}{rest}" if verb else rest))

    def _doers_in(self, words: str) -> tuple[Doers, str]:
        """Read who a stretch is about, and return that and the words that follow."""
        words = _OPENER.sub("", words, count=1)
        if words.lower().startswith("who ") and self._clauses and not self._waiting:
            before = self._clauses[-1].rest
            return next(
                (Doers(each.puppets) for each in self._names.mentions(before) if each.end == len(before)), NOBODY
            ), words
        first = next(iter(self._names.mentions(words)), None)
        if first and _BEFORE_A_NAME.fullmatch(words[: first.start]):
            return Doers(first.puppets), words[first.end :]
        for pronoun, pattern in _PRONOUNS.items():
            if found := pattern.match(words):
                return Doers(pronoun=pronoun), words[found.end() :]
        is_new_subject = not self._clauses or re.match(
            r"(?i)(?:an?|the|his|her|its?|their|some\w*|no\w*)\b|[A-Z]", words
        )
        return (NOBODY if is_new_subject and not _verb_in(words)[0] and not _NO_DOER.match(words) else SAME), words


def _without_exceptions(sentence: str, names: Names) -> tuple[str, tuple[str, ...]]:
    """Take the "but Ann and Bob" out of a sentence about everyone, and return the rest and who is excepted."""
    about_all = re.search(r"(?i)\b(?:all|every ?(?:one|body)|exeunt|omnes|they)\b", sentence)
    for found in _EXCEPTING.finditer(sentence, about_all.end()) if about_all else ():
        end, excepted = found.end(), list[str]()
        for mention in names.mentions(sentence):
            if sentence[end : mention.start] in ("", " and ", ", ") and mention.start >= end:
                end, excepted = mention.end, [*excepted, *mention.puppets]
        is_next_to_all = about_all is not None and found.start() == about_all.end()
        if excepted and (is_next_to_all or not _verb_in(sentence[end:])[0]):  # and not "All sit, but Ann stands"
            return sentence[: found.start()] + sentence[end:].removeprefix(","), tuple(excepted)
    return sentence, ()


def _stretches(sentence: str) -> Iterator[tuple[str, str]]:
    """Yield each stretch of a sentence between commas and conjunctions, after the text that joins it to the last."""
    pieces = ["", *_JOINT.split(sentence)]
    for joint, words in zip(pieces[::2], pieces[1::2], strict=True):
        if words.strip():
            yield joint, words.strip()


def _verb_in(predicate: str) -> tuple[Verb | None, str]:
    """Find the verb at the start of the words after a doer, and the words after that. With no verb, that is all."""
    words = _FILLER.sub("", predicate, count=1)
    begun = _BEGINS_TO.match(words)
    words = words[begun.end() :] if begun else words
    verb = verb_at(words)
    if not verb or _NOT_A_DEED.match(words, len(verb.words)):
        return None, predicate
    return replace(verb, is_bare=False) if begun else verb, words[len(verb.words) :]


def _goes_on(last: Clause, joint: str, verb: Verb | None, *, is_name_alone: bool) -> bool:
    """Whether a stretch is more of the last clause, as the names in "Enter Ann and Bob" and "hugs Ann and Bob" are."""
    if last.names_follow:
        return verb is None or verb.is_bare  # as in "Enter Ann and Bob hand in hand"
    return bool(last.action and is_name_alone and last.rest.strip()) and joint.strip().lower() in ("and", ",")
