"""What a cut is made of, read from the way it is written on the command line."""

from dataclasses import dataclass
from typing import get_args

from stage_server.editing.sources import Source, Sources
from stage_server.errors import InputError, unknown
from stage_server.limits import CARD_CHARACTERS, HELD_SECONDS
from stage_server.log.events import Card, Pause, View, ViewName
from stage_server.text import read_seconds, shorten


@dataclass(frozen=True, eq=False)
class Stretch:
    source: Source
    places: range


class Credits:
    pass


Piece = Stretch | Card | Pause | View | Credits
Left = frozenset[tuple[Stretch, int]]
"""Events that are left out, by their stretch and their place in its source."""


def read_pieces(texts: list[str], sources: Sources) -> list[Piece]:
    pieces = [piece for text in texts for piece in read_piece(text, sources)]
    used = [piece.source for piece in pieces if isinstance(piece, Stretch)]
    if not used:
        raise InputError("A cut needs a piece of a take, such as latest@wall.")
    first, *others = used
    for other in others:
        if not other.take.play.same_as(first.take.play):
            ours, theirs = first.take.play.title, other.take.play.title
            what = f"'{theirs}'" if ours != theirs else "a version with other roles, props or scenes"
            raise InputError(
                f"Different plays cannot be mixed: {first.name} is a take of '{ours}', and {other.name} of {what}."
            )
    return pieces


def read_drops(texts: list[str], sources: Sources, pieces: list[Piece]) -> Left:
    left: set[tuple[Stretch, int]] = set()
    for text in texts:
        if sources.split(text)[1] is None:
            raise InputError(f"--drop {text}: say which events, as in TAKE@219 or TAKE@219-224.")
        for source, places in sources.ranges(text):
            stretches = [piece for piece in pieces if isinstance(piece, Stretch) and piece.source is source]
            found = {(stretch, place) for stretch in stretches for place in places if place in stretch.places}
            if not found:
                raise InputError(f"--drop {text}: that is in none of the pieces.")
            left |= found
    return frozenset(left)


def read_piece(text: str, sources: Sources) -> list[Piece]:
    kind, colon, rest = text.partition(":")
    place = shorten(text, 60)
    if text == "credits":
        return [Credits()]
    if colon and kind == "pause":
        return [Pause(seconds=_seconds(rest, place))]
    if colon and kind == "view":
        if rest not in get_args(ViewName):
            raise InputError(f"{place}: {unknown('view', rest, get_args(ViewName))}")
        return [View.model_validate({"name": rest})]
    if colon and kind == "card":
        seconds, _, words = rest.partition(":")
        words = words.replace("\\n", "\n").encode(errors="replace").decode().strip()
        if not 0 < len(words) <= CARD_CHARACTERS:
            raise InputError(f"{place}: a card is card:SECONDS:TEXT, with up to {CARD_CHARACTERS} characters of text.")
        return [Card(text=words, seconds=_seconds(seconds, place))]
    return [Stretch(source, places) for source, places in sources.ranges(text)]


def _seconds(text: str, place: str) -> float:
    seconds = read_seconds(text, place)
    if not 0 < seconds <= HELD_SECONDS:
        raise InputError(f"{place}: it may last more than 0 seconds, and up to {HELD_SECONDS}.")
    return seconds
