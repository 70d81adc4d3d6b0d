"""Guess where a scene is set, and its weather, from its heading and opening directions."""

import re
from dataclasses import dataclass

from stage_server.text import identifier

DEFAULT_BACKDROP = "stock:parlour"
_INDOORS = {
    "kitchen": "kitchen farmhouse cottage hut tavern inn scullery stove",
    "hall": "palace hall castle court temple throne senate church ballroom museum dungeon courtroom",
    "office": "office boardroom cubicle workplace bank reception newsroom headquarters hq",
    "shop": "shop store bakery supermarket grocers pharmacy bookshop boutique checkout",
    "classroom": "classroom school schoolroom class lecture",
    "cafe": "cafe caf\u00e9 coffee restaurant diner bistro canteen cafeteria bar pub tearoom",
    "bedroom": "bedroom nursery dorm dormitory bedchamber hotel",
    "laboratory": "laboratory lab surgery clinic hospital",
    "spaceship": "spaceship starship spacecraft rocket cockpit airlock saucer submarine",
    "parlour": "room parlour parlor flat study library apartment lounge house",
}
_OUTDOORS = {
    "garden": "garden orchard park lawn terrace meadow patio",
    "forest": "forest wood woods heath grove cave graveyard churchyard jungle",
    "street": "street square market road lane town city alley pavement sidewalk",
    "yard": "yard farm workshop barn farmyard",
    "outdoors": "outdoors field country hill hillside beach desert moor playground pond lake river mountain",
}
"""For each stock backdrop, the words for a place that call for it."""
BACKDROPS = [*_INDOORS, *_OUTDOORS]
"""The names of the stock backdrops."""
_PHRASES = {
    r"(?:morning|drawing|sitting|living)[ -]room": "parlour",
    r"(?:meeting|conference|break|interview|waiting)[ -]room": "office",
    r"coffee[ -](?:shop|house)|tea[ -](?:shop|room)": "cafe",
    r"space[ -](?:ship|station|shuttle)|(?:flight|command) deck|\bthe bridge of\b|moon ?base": "spaceship",
    r"car[ -]park|parking lot": "street",
    r"bus[ -]stop": "street",
    r"coffee (?:table|cup|machine|pot)": "",
}
"""Phrases that mean something other than their words do, each with the word that does mean it."""
_VAGUE = ("room", "apartment", "house", "school", "hotel")
_HOW_FAR = 300
"""How many characters into a scene's description its place is looked for."""
_NIGHT = re.compile(
    r"(?i)(?<!last )(?<!good )(?<!the )\b(?:night|midnight|night-?time|moonlight|(?:[1-4]|12)(?::\d\d)? ?a\.?m"
    r"|(?:9|1[01])(?::\d\d)? ?p\.?m|moonlit|after dark)\b(?!['\u2019]"
    r"| before| shift)"
)
_DAY = re.compile(r"(?i)\b(?:day|morning|afternoon|noon|dawn|sunrise|daytime|evening|dusk)\b")
_RAIN = re.compile(
    r"(?i)\b(?:rain(?:s|ing|y)?|pouring(?=\W*$| down| with)|downpour|drizzle|thunderstorm"
    r"|storm)\b(?! ha[sd] (?:stopped|passed))"
)


@dataclass(frozen=True)
class Setting:
    """A scene's backdrop and weather."""

    backdrop: str = DEFAULT_BACKDROP
    night: bool = False
    rain: bool = False


def is_exterior(heading: str) -> bool:
    """Whether a scene's heading says that it is out of doors, as `EXT. BAKERY` does."""
    return bool(re.match(r"(?i)(?:ext|exterior|ext\u00e9rieur|aussen|au\u00dfen|нат|экст)\b(?!\.?/)|外景", heading))


def names_a_setting(description: str) -> bool:
    """Whether an opening direction names a place, the night or the rain, and so bears on the scene's setting."""
    opening = description[:_HOW_FAR]
    return bool(_place_in("", opening, _INDOORS | _OUTDOORS) or _NIGHT.search(opening) or _is_raining(description))


def _is_raining(words: str) -> bool:
    """Whether some words speak of rain, in a sentence that has not denied it."""
    return any(_RAIN.search(re.split(r"(?i)\b(?:no|not|without|smell|after)\b", each)[0]) for each in words.split("."))


def has_time(heading: str) -> bool:
    """Whether a scene's heading says what time of day it is."""
    return bool(_NIGHT.search(heading) or _DAY.search(heading))


def is_indoors(backdrop: str, heading: str) -> bool:
    """Whether a backdrop is known to show an interior: a stock one that does, or a picture for such a heading."""
    return backdrop.removeprefix("stock:") in _INDOORS if backdrop.startswith("stock:") else _is_interior(heading)


def guess_setting(heading: str, description: str, last: Setting) -> Setting:
    """Guess a scene's setting from its heading and its opening directions. What they leave out is as it was `last`."""
    places = _OUTDOORS if is_exterior(heading) else _INDOORS if _is_interior(heading) else _INDOORS | _OUTDOORS
    name = _place_in(heading, description[:_HOW_FAR], places)
    if name is None and (places is _OUTDOORS or places is _INDOORS):
        name = "outdoors" if places is _OUTDOORS else "parlour"
    backdrop = f"stock:{name}" if name else last.backdrop
    is_same_time = bool(re.search(r"(?i)\b(?:continuous|later|same)\b", heading)) and not _DAY.search(heading)
    words = heading if _DAY.search(heading) else f"{heading}. {description[:_HOW_FAR]}"
    night = bool(_NIGHT.search(words)) or (is_same_time and last.night)
    rain = _is_raining(f"{heading}. {description}") or (is_same_time and last.rain)
    return Setting(backdrop, night, rain)


def _is_interior(heading: str) -> bool:
    return bool(re.match(r"(?i)(?:int|interior|int\u00e9rieur|innen|инт)\b(?!\.?/)|内景", heading))


def _place_in(heading: str, description: str, places: dict[str, str]) -> str | None:
    """Choose the first of `places` that is named. A mere room gives way to any other, as in "a room in a palace".

    A heading goes from the large to the small, so its last place is meant: `INT. SCHOOL - KITCHEN`.
    """
    place_of = {word: place for place, words in places.items() for word in words.split()}
    named = []
    for text in (heading, description):
        for phrase, word in _PHRASES.items():
            text = re.sub(phrase, word, text, flags=re.IGNORECASE)
        named.append([word for word in identifier(text).split("-") if word in place_of])
    words = [*reversed(named[0]), *named[1]]
    return place_of[next((word for word in words if word not in _VAGUE), words[0])] if words else None
