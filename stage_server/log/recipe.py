"""Define a cut's recipe: what it was made from, which its log records so that it can be opened and changed.

These classes are the stored format. They name a take by its id, and never by a path.
"""

from pydantic import Field

from stage_server.play.model import Frozen, Shown


class Part(Frozen):
    """A piece of a cut, or some events that are dropped from it."""

    take: Shown | None = None
    digest: Shown | None = None
    """If `take` is a cut, the hash of its log. Once it is saved again, its ids mean other lines."""
    text: str = ""
    """What follows the take's `@`, or empty for all of it. With no `take`, a whole piece, such as `pause:2`."""


class LineChange(Frozen):
    """What a cut changes about one speech of a take. Whatever is None stays as it was played."""

    take: Shown
    digest: Shown | None = None
    event: int
    text: str | None = None
    emotion: Shown | None = None
    hold: float | None = None
    shot: Shown | None = None


class Recipe(Frozen):
    """A cut's pieces, what is dropped from them and changed in them, and the seconds that it is fitted to."""

    pieces: list[Part]
    drops: list[Part] = Field(default_factory=list)
    edits: list[LineChange] = Field(default_factory=list)
    fit: float | None = None
