"""Star lines, and carry over the stars that earlier releases kept in the browser."""

from contextlib import suppress
from functools import cache
from typing import Any

from pydantic import Field

from stage_server.app.cutting_room import CuttingRoom
from stage_server.app.library import Library
from stage_server.app.library_marks import LibraryMarks, Star
from stage_server.errors import InputError
from stage_server.play.model import Frozen


class EventRef(Frozen):
    """An event, as a page refers to it."""

    take: str
    digest: str | None = Field(default=None, max_length=64)
    id: int
    place: int = Field(ge=0)

    @property
    def key(self) -> str:
        """How the file records that this star has been carried over."""
        return f"{self.take}@{self.place}@{self.digest or ''}"


class Starring(Frozen):
    """The JSON that a page posts to star an event, or to take its star away."""

    event: EventRef
    starred: bool


class BrowserStars(Frozen):
    """The JSON that a page posts to offer the stars that its browser has."""

    stars: list[EventRef]


def list_stars(library: Library) -> list[dict[str, Any]]:
    """Every starred event. Raises InputError if the marks cannot be read."""
    return [
        star.model_dump() | {"take": take} for take, marks in library.marks.read().takes.items() for star in marks.stars
    ]


def set_star(library: Library, wanted: Starring) -> None:
    """Star one event or take its star away, leaving all others as they are. Raises InputError."""
    with library.marks.changing() as marks:
        library.path(wanted.event.take)
        _set(marks, wanted.event, wanted.starred)


def carry_over(library: Library, offered: BrowserStars) -> None:
    """Store those of a browser's stars that have never been stored, so that one that is taken away stays away.

    A star of a take that is not here is passed over, since it may belong to another folder of takes.
    """
    paths, carried = library.paths(), set(library.marks.read().carried)

    @cache
    def opened(take: str) -> dict[str, Any]:
        with suppress(InputError):
            if library.summary(paths[take]).figures["kind"] == "cut":
                return CuttingRoom(library).open(take)
        return {}

    new = {
        event.key: _in_its_source(event, opened(event.take))
        for event in offered.stars
        if event.take in paths and event.key not in carried
    }
    if not new:
        return
    with library.marks.changing() as marks:
        for key in sorted(new.keys() - set(marks.carried)):
            marks.carried.append(key)
            _set(marks, new[key], starred=True)


def _in_its_source(event: EventRef, cut: dict[str, Any]) -> EventRef:
    """The event that a line of an opened cut is a copy of, which is where the cutting room looks for its star."""
    source = cut.get("sources", {}).get(event.place)
    return EventRef(**source["event"]) if source and event.digest in (None, cut["digest"]) else event


def _set(marks: LibraryMarks, event: EventRef, starred: bool) -> None:
    star, own = Star(id=event.id, place=event.place, digest=event.digest), marks.of(event.take)
    if not starred:
        own.stars = [other for other in own.stars if not other.is_same(star)]
    elif not any(other.is_same(star) for other in own.stars):
        own.stars.append(star)
