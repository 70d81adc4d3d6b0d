"""Guess, from a script's own words, what its people and places look like. play.toml overrules any guess."""

import re
from collections.abc import Container

from stage_server.play.look_words import Look
from stage_server.text import identifier

_WOMEN = (
    "mrs miss ms madam madame mme mlle lady dame queen princess duchess countess baroness empress mother mum mom mama "
    "aunt mistress sister daughter wife widow bride woman girl maid nurse witch hostess waitress grandma granny "
    "grandmother ann anne alice alison amy beatrice beth carol cecily charlotte claire eleanor elizabeth ellen emily "
    "eve gertrude grace gwendolen helen imogen irene isabel jane janet jen jill joan judith juliet kate katherine "
    "lily liz lucy mabel margaret mary maud meg molly nell phoebe rachel rosalind rose ruth sally sarah sophie sue "
    "susan thisbe zoe "
)
_MEN = (
    "mr sir lord king prince duke count baron emperor father dad papa uncle brother son husband man boy butler friar "
    "monk sheriff waiter grandpa grandfather joshua luca "
)
_WORDS_FOR_LOOK: dict[Look, str] = {
    "crown": "king queen prince princess duke duchess emperor empress",
    "old": "old grandma granny grandmother grandpa grandfather dowager elder",
    "young": "boy girl child kid page little young",
    "spectacles": "doctor dr professor prof attorney lawyer judge clerk teacher critic librarian",
    "hat": "sheriff cowboy detective inspector gentleman mayor",
    "helmet": "soldier guard captain knight officer sentinel watchman",
    "apron": "maid cook nurse baker butcher waiter waitress servant innkeeper",
    "robe": "friar monk priest bishop canon rev vicar wizard judge",
    "wings": "fairy angel sprite spirit",
}
_WORDS_FOR_BACKDROP = {
    "kitchen": "kitchen farmhouse cottage hut tavern inn scullery cafe bakery stove",
    "garden": "garden orchard park lawn terrace meadow field country",
    "forest": "forest wood woods heath grove night cave graveyard churchyard",
    "street": "street square market road lane town city ext",
    "yard": "yard farm workshop barn",
    "hall": "palace hall castle court temple throne senate",
    "parlour": "room parlour parlor office flat study library apartment lounge house int",
}
DEFAULT_BACKDROP = "stock:parlour"


def guess_looks(directions: dict[str, list[str]], script: str) -> dict[str, list[Look]]:
    """Guess each puppet's features, such as `woman` or `crown`, from its name, its titles and its pronouns.

    `directions` maps each puppet to the stage directions within its speeches, whose pronouns are mostly its own.
    """
    clues = {puppet: re.findall(r"\w+", " ".join(own).lower()) for puppet, own in directions.items()}
    for title, name in re.findall(r"\b(mrs?|ms|miss|mistress|master|lady|lord)\.? (\w+)", script.lower()):
        if name in clues and f"{title}-{name}" not in clues:
            clues[name].append("he" if title in ("mr", "master", "lord") else "she")
    return {puppet: _look(_without_surname(puppet, clues), own) for puppet, own in clues.items()}


def _without_surname(puppet: str, puppets: Container[str]) -> str:
    """Reduce an id such as `mrs-page` to its title, so that the surname is not taken as a clue to looks.

    Mrs. Page is not a page boy. Nor is her husband, so `page` becomes `mr` if `mrs-page` is among `puppets`.
    """
    if f"mrs-{puppet}" in puppets:
        return "mr"
    return re.sub(r"\b(mrs?|ms|miss)-.*", r"\1", puppet)


def _look(puppet: str, clues: list[str]) -> list[Look]:
    """Guess one puppet's features, such as `woman` or `crown`, from the words of its id.

    If those do not tell man from woman, the id's ending and the pronouns among the words in `clues` decide.
    """
    words = set(puppet.split("-"))
    hers = sum(clue in ("she", "herself") for clue in clues)
    his = sum(clue in ("he", "himself", "his") for clue in clues)
    figure: list[Look] = []
    if words & set(_WOMEN.split()) or puppet.endswith("woman"):
        figure = ["woman"]
    elif words & set(_MEN.split()) or puppet.endswith("man"):
        figure = ["man"]
    elif re.search(r"(a|[lrt]ine|ette|elle)$", puppet) or hers > his:
        figure = ["woman"]
    elif his > hers:
        figure = ["man"]
    return figure + [look for look, names in _WORDS_FOR_LOOK.items() if words & set(names.split())]


def guess_backdrop(description: str) -> str | None:
    """Choose a bundled backdrop for the first place that a scene's description names, or None if it names none.

    A mere room gives way to any grander place that is named, as in "a room in the palace".
    """
    places = {word: place for place, names in _WORDS_FOR_BACKDROP.items() for word in names.split()}
    opening = re.sub(r"(?i)(morning|drawing|sitting|living)[ -]room", "parlour", description[:300])
    words = [word for word in identifier(opening).split("-") if word in places]
    if not words:
        return None
    vague = ("int", "ext", "room", "apartment", "house", "office")
    word = next((word for word in words if word not in vague), words[0])
    return f"stock:{places[word]}"
