"""Find the props that a script's directions name, and keep track of who holds them."""

import re
from collections.abc import Iterable, Iterator

from stage_server.play.directions.nouns import FURNITURE, NO_PROPS, PICTURES, PORTIONS, SAME_AS
from stage_server.play.model import BURNING, Prop
from stage_server.text import identifier, word_set

MOST_FOUND = 40
"""The most props that are found in one script. Each name is in a tool's schema, which is paid for at every call."""
_ARTICLE = re.compile(
    r"(?i)\s*(?:(?:up|down|out|over|back|away|off) )?(an?|the|his|her|its|their|some|another|this|\w+['\u2019]s)\s+"
)
_END_OF_PHRASE = re.compile(
    r"(?i)[,;:&]|\b(?:to|at|on|onto|in|into|from|with|for|over|under|across|towards?|off|out|up|down|away|back|aside|aloft"
    r"|behind|beside|above|against|around|round|through|by|like|that|which|and|again|high|open|shut|close|tight|aloud"
    r"|upside|forward|together|full|labell?ed|marked|covered|reading|containing|between|near|inside|outside|before|after|about"
    r"|as|he|she|they|the|a|an"
    r"|(?!jelly|lolly|belly|dolly|lily|holly|brolly)\w{3,}ly(?=\W*$| (?:to|at|on|in|over)\b))\b(?!-)"
)
_ALSO_VERBS = re.compile(
    r"(?i)(?<!\ba )(?<!\bthe )(?<!\bmy )\b(?:ring|drink|watch|present|rose|form|report|list|note)e?s?\b"
)
"""Matches a prop's noun where it is more likely a verb, as in "The phone rings"."""
_ABSTRACT = re.compile(r"(?:ness|tion|sion|ity|ence|ance|ism|ship|ing|ly|ed|self|selves)$")
_PLAIN_ADJECTIVES = word_set(
    """
    big small large little huge tiny enormous giant very old new own other second single two three few several
    """
)


def stock_picture(name: str) -> str | None:
    """Choose a stock picture for a prop by its name, such as "cup" or "Ann's best teacups". None if none suits."""
    return PICTURES.get(_known_noun(identifier(name).split("-of-")[0].split("-")) or "")


def _singulars(noun: str) -> Iterator[str]:
    """Yield a noun, and then what it may be the plural of, each under its usual name."""
    for form in (noun, noun.removesuffix("s"), re.sub(r"(?<=[sxh])(?<!th)es$", "", noun)):
        yield SAME_AS.get(form, form)


def _known_noun(words: list[str]) -> str | None:
    """Find the noun with a stock picture that some words end with. A pair of glasses is no glass."""
    endings = ("-".join(words[-2:]), words[-1]) if words[-1] not in ("glasses", "drinks") else ()
    return next((form for ending in endings for form in _singulars(ending) if form in PICTURES), None)


class Props:
    """A play's props: those that play.toml declares, and those found so far in its directions."""

    def __init__(self, declared: dict[str, Prop]) -> None:
        self.found: dict[str, Prop] = {}
        self.holders: dict[str, str] = {name: prop.held_by for name, prop in declared.items() if prop.held_by}
        """The puppet that holds each prop that is held."""
        self._declared = declared
        self._left_alone: set[str] = set()
        self._used: dict[str, None] = {}
        """The found props that have been named in this scene, in order."""
        self._ids = {identifier(prop.name).split("-")[-1]: name for name, prop in declared.items()}
        self._ids |= {name.split("-")[-1]: name for name in declared} | {name: name for name in declared}
        self._latest: tuple[str, str] | None = None
        """The noun and the name of whatever "it" would mean."""
        self._is_unknown = False
        """Whether something that is no prop has been named since the last spoken line."""

    def overhear(self, words: str, *, afresh: bool = False) -> None:
        """Note the last thing that some words name, which may be the next "it". `afresh` forgets any earlier one."""
        if afresh:
            self._latest, self._is_unknown = None, False
        unverbed = _ALSO_VERBS.sub("", words)
        nouns = [_known_noun([word]) for word in re.findall(r"[a-z]+", unverbed.lower())]
        if noun := next((noun for noun in reversed(nouns) if noun and noun not in FURNITURE), None):
            self._latest = noun, noun

    def named_by(self, words: str, *, any_noun: bool = False, doer: str = "") -> str | None:
        """Return the id of the prop that some words begin by naming, which is added to the play if it is new.

        A new prop needs a stock picture, unless `any_noun`. Furniture is not counted. If nothing has just been
        named, "it" is what the puppet `doer` holds.
        """
        if re.match(r"(?i)\s*(?:it|this|them)\b", words) and not _is_article(words):
            held = (name for name, holder in reversed(self.holders.items()) if holder == doer and not self._is_unknown)
            return self._add(*self._latest) if self._latest else next(held, None)
        phrase, has_article = _noun_phrase(words)
        if not phrase:
            return None
        noun = next((form for form in _singulars(phrase[-1]) if form in self._ids), None) or _known_noun(phrase)
        if noun and (noun not in FURNITURE or noun in self._declared):
            return self._add(noun, noun)
        self._latest, self._is_unknown = None, True
        is_thing = not any(form in NO_PROPS for form in _singulars(phrase[-1])) and not _ABSTRACT.search(phrase[-1])
        if noun or not (any_noun and has_article and is_thing and phrase[-1].isalpha() and 2 < len(phrase[-1]) < 30):
            return None
        return self._add(phrase[-1], " ".join(word for word in phrase[-2:] if word not in _PLAIN_ADJECTIVES))

    def furniture_named_by(self, words: str) -> str | None:
        """Return the noun for the piece of furniture that some words begin by naming, or None."""
        phrase, _ = _noun_phrase(words)
        noun = _known_noun(phrase) if phrase else None
        return noun if noun in FURNITURE else None

    def add_furniture(self, noun: str) -> str | None:
        """Add a piece of furniture to the play, and return its id. None if the play has as many props as it may."""
        latest = self._latest
        name = self._add(noun, noun)
        self._latest = latest
        return name

    def set_alight(self, name: str) -> bool:
        """Give a prop the state of burning, and say whether it can be in it. A declared prop keeps its own states."""
        if name in self.found:
            self.found[name] = self.found[name].model_copy(update={"states": {BURNING: ""}})
        return name in self.found or BURNING in self._declared[name].states

    def leave_alone(self, names: Iterable[str]) -> None:
        """Have no direction handle any of these declared props, since the author's notes count on where they are."""
        self._left_alone = self._declared.keys() & names

    def put_away(self) -> list[str]:
        """Clear the found props away for a new scene, and list those that had been used."""
        used, self._used = list(self._used), {}
        self.holders = {name: holder for name, holder in self.holders.items() if name not in self.found}
        return used

    def held_by(self, puppet: str) -> list[str]:
        """List the found props that a puppet is holding. Declared ones are the author's to put down."""
        return [name for name, holder in self.holders.items() if holder == puppet and name in self.found]

    def _add(self, noun: str, name: str) -> str | None:
        """Return the id of the prop that a noun means, adding one with this name if there is none and there is room."""
        if noun not in self._ids:
            if len(self.found) >= MOST_FOUND:
                return None
            self._ids[noun] = noun
            self.found[noun] = Prop(name=name.replace("-", " "), art=PICTURES.get(noun))
        self._latest = noun, name
        found = self._ids[noun]
        self._used |= {found: None} if found in self.found else {}
        return None if found in self._left_alone else found


def _is_article(words: str) -> bool:
    """Whether some words begin with "this" as in "this cup", and not as in "this over"."""
    return words.split()[0].lower() == "this" and bool(_noun_phrase(words)[0])


def _noun_phrase(words: str) -> tuple[list[str], bool]:
    """Find the words of the noun phrase that some words begin with, and whether it has an article."""
    article = _ARTICLE.match(words)
    rest = words[article.end() :] if article else re.sub(r"(?i)^\s*(?:up|down|out|over|back) ", "", words)
    whole, _, part = _END_OF_PHRASE.split(re.sub(r"(?<=[a-z]), (?=[a-z]+ [a-z])", " ", rest), 1)[0].partition(" of ")
    phrase = identifier(whole).split("-")
    if part.strip() and phrase[-1].removesuffix("s") in PORTIONS:
        phrase = identifier(part).split("-")
    return (phrase if all(phrase) and len(phrase) <= 5 else []), bool(article)
