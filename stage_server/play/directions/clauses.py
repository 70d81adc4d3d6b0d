"""Split a stage direction into clauses, each of which says who does what.

A verb counts only if it comes straight after its doer, or at the start of a clause. So "does not move", "tries to
leave" and "with no laugh" have no action in them, and nothing is needed to spot each way of saying that.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from stage_server.play.directions.actions import Action, verb_at
from stage_server.play.directions.names import Names

Pronoun = Literal["", "he", "she", "they", "all", "same", "nobody"]
"""What stands for a doer's name. `same` is for a clause with no doer of its own, and `nobody` for no puppet."""

_SENTENCE_END = re.compile(r"[.!?;:\u2014\u2026]+[\"\u201d]?(?:\s+|$)|\u2014|\s*--+\s*|\s[-\u2013]\s")
_JOINT = re.compile(
    r"(?i)((?:,|\b(?:and(?! (?:down|forth)\b)|then|but|while|when|whereupon|until|so|as(?! (?:if|though)\b))\b|\s)*"
    r"(?:,|\b(?:and(?! (?:down|forth)\b)|then|but|while|when|whereupon|until|so|as(?! (?:if|though)\b))\b)\s*)"
)
"""Matches what joins two clauses, or two names."""
_FILLER = re.compile(
    r"(?i)(?:\s*\b(?:(?!nearly|hardly|barely|scarcely|thoughtfully|supposedly)\w{2,}ly|also|now|just|still|again|all|both|each"
    r"|who|is|are|after(?= \w+ing)|at (?:once|last)|himself|herself|very"
    r"|(?:begins?|starts?|continues?) to(?= (?:cry|laugh|dance|weep|sob"
    r"|pace|eat|read|write|snore))|(?:begins?|starts?|keeps?)(?= (?!leaving|going)\w+ing))\b)*\s*"
)
"""Matches the words that may come between a doer and its verb."""
_OPENER = re.compile(
    r"(?i)(?:(?:suddenly|finally|meanwhile|now|at (?:last|once|rise)"
    r"|after an? (?:\w+ )?(?:moment|beat|pause|instant))\s+)*"
)
_PRONOUNS: dict[Pronoun, re.Pattern[str]] = {
    "all": re.compile(
        r"(?i)(?:every ?one(?: else)?|everybody(?: else)?|they all|all(?: of them| three| four)?|the others)\b"
    ),
    "they": re.compile(r"(?i)(?:they|both(?: of them)?|the (?:two|pair)(?: of them)?)\b"),
    "he": re.compile(r"(?i)he\b"),
    "she": re.compile(r"(?i)she\b"),
}
_EXCEPT = re.compile(
    r"(?i)\b(all|every ?one|everybody|omnes|off|out|exit|exeunt|leave),? (?:but|except(?: for)?|save) "
)
_DENIAL = re.compile(r"(?i)\b(?:not|never|no|nobody|neither|nor|without|cannot|refuses?|instead)\b|n['\u2019]t\b")
_SUPPOSING = re.compile(
    r"(?i)\b(?:if|unless|whether|as though|pretend\w*|imagin\w+|dream\w*|remember\w*|wish\w*|wonder\w*|mimes?|would"
    r"|will"
    r"|flashback)\b"
)
"""Matches a word after which nothing in the sentence really happens, if someone else is said to do it."""
_TAKEN_BACK = re.compile(
    r"(?i)\b(?:no (?:more|longer|one)|not|nothing|nobody|never)\b|\b(?:in|inside) (?:his|her) (?:head|mind)"
)
_NOUN_AFTER_ALL = re.compile(
    r"(?i)\s*(?:of|is|are|was|were|can|fills?|all round|from (?:off|outside|the (?:audience|crowd)))\b"
)
"""Matches what follows a word that only looks like a verb, as in "Cries from outside" or "Laughing is heard"."""
_A_THING = re.compile(
    r"(?i)(?:an?|the|his|her|its|their|it|there|some\w*|no\w*|neither|this|that|one|we|\w+['\u2019]s)\b"
)
_LATIN = ("enter", "re-enter", "reenter", "exit", "exeunt")


@dataclass(frozen=True)
class Clause:
    """One thing that a direction says: who does it, the action, and the words after its verb."""

    named: tuple[str, ...] = ()
    """The doers, if they are named. With the pronoun `all`, those who are excepted."""
    pronoun: Pronoun = "same"
    action: Action | None = None
    """None if the clause says nothing that can be acted. It still tells whom a later "he" or "she" means."""
    verb: str = ""
    rest: str = ""

    @property
    def names_follow(self) -> bool:
        """Whether its doers come after its verb, as in "Enter Ann"."""
        return self.pronoun == "same" and self.verb.lower() in _LATIN


def sentences_of(direction: str) -> list[str]:
    """Split a direction into its sentences, leaving out anything in brackets or quotation marks."""
    text = re.sub(r"(?i)\b(mrs?|ms|dr|st|rev|prof|sgt|capt)\.", r"\1", " ".join(direction.split()))
    text = re.sub(r"[*_]", "", text.removeprefix("(").removesuffix(")") if text.startswith("(") else text)
    text = re.sub(r' ?\([^()]*\)| ?"[^"]*"| ?\u201c[^\u201c\u201d]*\u201d', "", text)
    return [sentence for each in _SENTENCE_END.split(text) if (sentence := each.strip(" ,[]"))]


def clauses_of(sentence: str, names: Names) -> list[Clause]:
    """Split one sentence of a direction into its clauses, in order."""
    clauses: list[Clause] = []
    waiting: tuple[str, ...] = ()  # names whose verb is still to come
    is_plural = is_denied = is_supposed = False
    for joint, words in _stretches(sentence):
        doers, predicate = _doers(words, names)
        last = clauses[-1] if clauses else None
        if last and not waiting and words.lower().startswith("who "):
            named = [mention.puppets for mention in names.mentions(last.rest) if mention.end == len(last.rest)]
            doers = Clause(named[0], "") if named else Clause(pronoun="nobody")
        is_bare_name = bool(doers.named) and doers.pronoun == "" and not predicate.strip()
        action, verb, rest = _action(predicate)
        if last and last.names_follow and doers.pronoun == "" and not _is_inflected(verb):
            action = None  # as in "Enter Ann and Bob hand in hand"
        if last and last.action and not action and not waiting and _goes_on(last, joint, is_bare_name):
            clauses[-1] = replace(last, rest=f"{last.rest}{joint}{words}")
        elif is_bare_name:
            waiting += doers.named
        elif waiting and not action and doers.pronoun != "":
            clauses += [] if doers.pronoun == "nobody" else [Clause(waiting, "", rest=words)]  # as in "Ann, a baker,"
        else:
            if waiting and doers.pronoun in ("", "same"):
                doers = Clause(waiting + doers.named, "")
            waiting = ()
            if doers.pronoun != "same":
                is_plural, is_denied = len(doers.named) > 1 or doers.pronoun in ("they", "all"), False
            is_terse = sentence.lower() == verb.lower()  # as in "(shrug)"
            fits = _is_inflected(verb) or (is_plural and not is_denied) or is_terse
            is_real = fits and not (is_supposed and (doers.pronoun != "same" or is_plural))
            if action and is_real and not _TAKEN_BACK.match(rest.strip()):
                clauses.append(replace(doers, action=action, verb=verb, rest=rest))
            else:
                clauses.append(replace(doers, rest=predicate))
        is_denied |= bool(_DENIAL.search(words)) or (not action and " to " in words)  # as in "want to sing and dance"
        is_supposed |= bool(_SUPPOSING.search(words))
    return _with_late_doer(clauses or ([Clause(waiting, "")] if waiting else []))


def _stretches(sentence: str) -> Iterator[tuple[str, str]]:
    """Yield each stretch of a sentence between commas and conjunctions, after the text that joins it to the last."""
    pieces = ["", *_JOINT.split(_EXCEPT.sub(r"\1 except ", _one_exception(sentence)))]
    for joint, words in zip(pieces[::2], pieces[1::2], strict=True):
        if words.strip():
            yield joint, words.strip()


def _one_exception(sentence: str) -> str:
    """Keep the names after "all but" together, so that "all but Ann and Bob exit" is one stretch."""
    return re.sub(
        r"((?i:all|one|body),? (?i:but|except) (?:the )?[A-Z][\w-]*(?: [A-Z][\w-]*)?) and ", r"\1 & ", sentence
    )


def _doers(words: str, names: Names) -> tuple[Clause, str]:
    """Read who a stretch of words is about. Return a clause with just that, and the words that follow."""
    opener = _OPENER.match(words)
    words = words[opener.end() :] if opener else words
    mentions = names.mentions(words)
    if mentions and words[: mentions[0].start].lower() in ("", "both ", "dr ", "old ", "little ", "poor ", "only "):
        return Clause(mentions[0].puppets, ""), words[mentions[0].end :]
    for pronoun, pattern in _PRONOUNS.items():
        if found := pattern.match(words):
            end = found.end()
            excepted: tuple[str, ...] = ()
            for mention in mentions:
                if words[end : mention.start] in (" except ", " & "):
                    end, excepted = mention.end, (*excepted, *mention.puppets)
            return Clause(excepted, pronoun), words[end:]
    is_stranger = bool(_A_THING.match(words) or re.match(r"[A-Z][A-Z]|[A-Z]\w+(?<!ly)(?<!ing)(?<!s) \w+s\b", words))
    return Clause(pronoun="nobody" if is_stranger and not _action(words)[0] else "same"), words


def _action(predicate: str) -> tuple[Action | None, str, str]:
    """Read the words after a doer into an action, its verb, and the words after that. The action may be None."""
    filler = _FILLER.match(predicate)
    words = predicate[filler.end() :] if filler else predicate
    found = verb_at(words)
    if not found or _NOUN_AFTER_ALL.match(words[len(found[1]) :]):
        return None, "", predicate
    return found[0], found[1], words[len(found[1]) :]


def _goes_on(last: Clause, joint: str, is_bare_name: bool) -> bool:
    """Whether a stretch with no action is more of the last clause, as the names in "Enter Ann and Bob" are."""
    if last.names_follow:
        return True
    return is_bare_name and joint.strip().lower() in ("and", ",") and bool(last.rest.strip())


def _is_inflected(verb: str) -> bool:
    """Whether a verb is in a form that needs no plural doer, as "sits", "sitting" and "with a bow" are."""
    first = verb.lower().partition(" ")[0]
    is_no_verb = first in ("with", "in", "asleep", "fast", "seated", "discovered", "thoughtfully", *_LATIN)
    return is_no_verb or (
        bool(re.search(r"(?<!s)s$|\w{2}[aeiouy]?\w?ing$", first)) and first not in ("bring", "fling", "swing")
    )


def _with_late_doer(clauses: list[Clause]) -> list[Clause]:
    """Give a sentence's first clause the doer of its second, if it is like the first word of "Laughing, Ann sits"."""
    if len(clauses) > 1 and clauses[0].pronoun == "same" and clauses[1].pronoun not in ("same", "nobody"):
        first, second = clauses[:2]
        if re.match(r"(?i)\w+ing\b|with\b", first.verb):
            return [replace(first, named=second.named, pronoun=second.pronoun), *clauses[1:]]
    return clauses
