"""The pieces that a cut is made of, as the user asks for them. A value that makes no sense raises InputError."""

from os import PathLike, fspath
from typing import Annotated, Self

from pydantic import BaseModel, Field, field_validator, model_validator

from stage_server.errors import InputError
from stage_server.limits import CARD_CHARACTERS, HELD_SECONDS, TITLE_CHARACTERS
from stage_server.log.events import ShotName, ViewName
from stage_server.options import Options

_Seconds = Annotated[float, Field(gt=0, le=HELD_SECONDS)]


class Excerpt(Options):
    """Part of a take: a scene, a run of beats, or a run of events. With none of those it is the whole take."""

    take: str
    """A path, a take's id, `latest` or `sample`."""
    scene: str | None
    beats: tuple[int, int] | None
    """The numbers of the excerpt's first and last beats, or None if it is not chosen by beats."""
    events: tuple[int | None, int | None] | None
    """The ids of the excerpt's first and last events. None in place of an id stands for the take's own start or end."""

    def __init__(
        self,
        take: str | PathLike[str],
        *,
        scene: str | None = None,
        beats: tuple[int, int] | None = None,
        events: tuple[int | None, int | None] | None = None,
    ) -> None:
        if sum(part is not None for part in (scene, beats, events)) > 1:
            raise InputError("An excerpt is one scene, or one run of beats, or one run of events. Give only one.")
        name = fspath(take) if isinstance(take, PathLike) else take
        BaseModel.__init__(self, take=name, scene=scene, beats=beats, events=events)

    @property
    def is_whole_take(self) -> bool:
        """Whether no scene, beats or events are named."""
        return self.scene is None and self.beats is None and self.events is None

    @property
    def part(self) -> str:
        """What follows the `@` in the notation of `theater cut`, such as `wall`. It is empty for a whole take."""
        if run := self.beats or self.events:
            first, last = ("" if end is None else str(end) for end in run)
            span = first if first == last else f"{first}-{last}"
            return f"beat:{span}" if self.beats else span
        return self.scene or ""

    def __str__(self) -> str:
        """The excerpt in the notation of `theater cut`, such as `latest@wall`."""
        return self.take if self.is_whole_take else f"{self.take}@{self.part}"


class Card(Options):
    """A title card, which is shown in place of the stage for so many seconds."""

    text: str = Field(min_length=1, max_length=CARD_CHARACTERS)
    seconds: _Seconds


class Pause(Options):
    """A piece of a cut in which the stage stays as it is, with nothing happening, for so many seconds."""

    seconds: _Seconds


class View(Options):
    """A piece of a cut that switches what the viewer sees: the stage alone, or the backstage view."""

    name: ViewName


class Shot(Options):
    """A piece of a cut that holds the camera `wide`, or `close` on a puppet, until one that says `auto`."""

    name: ShotName
    puppet: str | None = None

    @model_validator(mode="after")
    def _only_a_close_shot_has_a_puppet(self) -> Self:
        if (self.name == "close") != bool(self.puppet):
            raise InputError("A close shot needs a puppet, and no other shot takes one.", field="puppet")
        return self


class Title(Options):
    """Words that lie over the picture for so many seconds, while the pieces after this one play."""

    text: str = Field(min_length=1, max_length=TITLE_CHARACTERS)
    seconds: _Seconds


class Credits(Options):
    """A card that says who played each role in the cut."""


Insert = Card | Pause | View | Shot | Title | Credits
"""A piece that comes from no take."""
Piece = Excerpt | Insert


class Edit(Options):
    """A change to one speech, wherever it comes in a cut. Whatever is None stays as it was played."""

    take: str
    """A path, a take's id, `latest` or `sample`."""
    event: int
    text: str | None = None
    emotion: str | None = None
    hold: float | None = None
    """The extra seconds for which the speech stays on screen."""
    shot: str | None = None
    """`wide`, `close` for the speaker, `close:PUPPET` for somebody else, or `auto`."""

    @field_validator("take", mode="before")
    @classmethod
    def _path_as_text(cls, take: object) -> object:
        return fspath(take) if isinstance(take, PathLike) else take

    def __str__(self) -> str:
        """The speech in the notation of `theater cut`, such as `latest@212`."""
        return f"{self.take}@{self.event}"
