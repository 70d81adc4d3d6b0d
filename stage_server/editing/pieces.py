"""The pieces that a cut is made of, as the user asks for them."""

from dataclasses import KW_ONLY, dataclass
from os import PathLike, fspath

from stage_server.errors import InputError
from stage_server.log.events import Card, Pause, View


@dataclass(frozen=True)
class Excerpt:
    """Part of a take: a scene, a run of beats, or a run of events. With none of those it is the whole take."""

    take: str | PathLike[str]
    """A path, a take's id, `latest` or `sample`."""
    _: KW_ONLY
    scene: str | None = None
    beats: tuple[int, int] | None = None
    """The numbers of the first and the last."""
    events: tuple[int | None, int | None] | None = None
    """The ids of the first and the last. None stands for the take's own start or end."""

    def __post_init__(self) -> None:
        if sum(part is not None for part in (self.scene, self.beats, self.events)) > 1:
            raise InputError("An excerpt is one scene, or one run of beats, or one run of events. Give only one.")
        for field, run in (("beats", self.beats), ("events", self.events)):
            if run is not None and not (isinstance(run, tuple | list) and len(run) == 2):
                raise InputError(f"give the first and the last, as in (12, 14), and not {run!r:.60}.", field=field)

    @property
    def is_whole_take(self) -> bool:
        """Whether no scene, beats or events are named."""
        return self.scene is None and self.beats is None and self.events is None

    def __str__(self) -> str:
        """The excerpt in the notation of `theater cut`, such as `latest@wall`."""
        take = fspath(self.take)
        if run := self.beats or self.events:
            first, last = ("" if end is None else str(end) for end in run)
            span = first if first == last else f"{first}-{last}"
            return f"{take}@beat:{span}" if self.beats else f"{take}@{span}"
        return take if self.scene is None else f"{take}@{self.scene}"


@dataclass(frozen=True)
class Credits:
    """A card that says who played each role in the cut."""


Piece = Excerpt | Card | Pause | View | Credits
