"""Define the events in a log: actors' acts, and notices, which are the events that the stage writes itself.

These classes are the stored format.
"""

from datetime import UTC, datetime
from typing import Any, ClassVar, Literal, Self

from pydantic import AwareDatetime, Field, NaiveDatetime, field_serializer, field_validator

from stage_server.defaults import DEFAULT_PATIENCE
from stage_server.limits import DEFAULT_MAX_COST, HELD_SECONDS, LINE_CHARACTERS, TITLE_CHARACTERS
from stage_server.log.recipe import Recipe
from stage_server.log.state import Act, Occupant, State
from stage_server.play.model import Frozen, Play, Shown

FORMAT = 1
"""The version of the log's format that this release writes."""
STAGE = "stage"
"""The `agent_id` of the events that the stage writes itself."""

PrompterMode = Literal["cues", "lines", "off"]
ViewName = Literal["stage", "backstage"]
ShotName = Literal["auto", "wide", "close"]
Cause = Literal["finished", "events", "time", "cost", "cast-lost", "interrupted"]
"""Why a take ended."""


class Settings(Frozen):
    """The options that a take was played with, as its log records them."""

    prompter: PrompterMode = "cues"
    patience: float = DEFAULT_PATIENCE
    scenes: list[Shown] = []
    """The scenes to be played. An empty list means the whole play."""
    max_events: int = 500
    max_minutes: float = 30
    max_cost: float = DEFAULT_MAX_COST
    """Dollars left in the command's budget when this take began. It is only a record: the budget does the stopping."""
    company: Shown | None = None


class Notice(Frozen):
    """The base class of notices: the events that the stage writes itself. A notice's fields are its event's `args`."""

    tool: ClassVar[str]

    def args(self) -> dict[str, object]:
        """The notice's fields as JSON values, which are written in the log as its event's `args`."""
        return self.model_dump(mode="json")


class Open(Notice):
    """The first event of a log. It holds the whole play, so that a log needs no other file to be read."""

    tool = "open"
    format: int = FORMAT
    take: Shown = ""
    """The take's id."""
    settings: Settings = Settings()
    play: Play | None = None
    cut_from: list[Shown] | None = None
    """If this log is a cut, the ids of the takes that it was made from."""
    recipe: Recipe | None = None
    """If this log is a cut, the pieces that it was made of. Older cuts do not have one."""

    def args(self) -> dict[str, object]:
        """The fields to write in the log as the event's `args`. Only a cut has `cut_from` and `recipe`."""
        args = self.model_dump(mode="json", exclude={"recipe", "cut_from"} if self.cut_from is None else {"recipe"})
        return args | {"recipe": self.recipe.model_dump(exclude_defaults=True)} if self.recipe else args


class Seat(Occupant, Notice):
    """The event that puts an actor in a role's seat: at the start of the take, or in place of another actor."""

    tool = "seat"
    role: Shown


class SceneChange(Notice):
    """The event that begins the named scene, and may change the backdrop."""

    tool = "scene"
    name: Shown
    backdrop: str | None = None


class Cue(Notice):
    """The event that moves the play to the beat with this number, and names the roles that are to perform it."""

    tool = "cue"
    beat: int = 0
    roles: list[Shown] = []


class Silence(Notice):
    """The event that says that `roles` did not answer their cue in time, and are being waited for once more."""

    tool = "silence"
    beat: int = 0
    roles: list[Shown] = []
    whisper: str | None = None
    """The beat's words, which the prompter whispered to the late roles. None if the prompter is off."""


class Missed(Notice):
    """The event that says that `roles` twice failed to answer their cue in time, so the play moves on without them."""

    tool = "missed"
    beat: int = 0
    roles: list[Shown] = []


class Status(Notice):
    """The event that says that a seat's model is delayed, is being retried, has been given up on, or has recovered."""

    tool = "status"
    role: Shown
    state: Shown
    """`delayed` by a provider's limit, `retrying`, `gone`, or `ok` once the trouble has passed."""
    detail: str = ""


class Spending(Frozen):
    """A count of model calls, with their tokens and their cost. Counts can be added and subtracted."""

    calls: int = 0
    input_tokens: int = 0
    """All the tokens that the models read, including those that were cached."""
    output_tokens: int = 0
    cost: float | None = 0
    """Dollars. None when the model's price is unknown, which is not the same as free."""
    refused: int = Field(default=0, exclude_if=lambda count: count == 0)
    """Attempts that the provider turned away. They cost nothing, and are not among the `calls`."""

    def __add__(self, other: "Spending") -> "Spending":
        return Spending(
            calls=self.calls + other.calls,
            input_tokens=self.input_tokens + other.input_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
            cost=None if self.cost is None or other.cost is None else round(self.cost + other.cost, 10),
            refused=self.refused + other.refused,
        )

    def __sub__(self, earlier: "Spending") -> "Spending":
        return self + Spending(**{name: amount and -amount for name, amount in earlier})


class Usage(Spending, Notice):
    """The event that gives one seat's total calls, tokens and cost so far. It replaces that seat's earlier totals."""

    tool = "usage"
    role: Shown


class Curtain(Notice):
    """The event that raises or lowers the curtain. Only the final curtain has a `cause`: why the take ended."""

    tool = "curtain"
    state: Literal["up", "down"]
    cause: Shown | None = None

    def args(self) -> dict[str, object]:
        """The fields to write in the log as the event's `args`. `cause` is left out if it is None."""
        return self.model_dump(exclude_none=True)


class Restore(State, Notice):
    """The event that replaces the whole state of the stage with the state that it holds.

    It opens a piece of a cut, or a scene whose predecessor was skipped.
    """

    tool = "restore"
    beat: int | None = None
    """In a cut, the beat that the source take had reached here."""
    spending: dict[str, Spending] = {}
    """In a cut, what each seat of the source take had spent up to this point, by role."""


class Card(Notice):
    """The event that shows a title card for `seconds`, in place of the stage."""

    tool = "card"
    text: str = Field(max_length=LINE_CHARACTERS)
    """The card's lines. A tab divides a line into two columns."""
    seconds: float = Field(default=4, gt=0, le=HELD_SECONDS)
    credits: bool = False


class Pause(Notice):
    """The event that holds the picture for `seconds`, while nothing happens."""

    tool = "pause"
    seconds: float = Field(default=1, gt=0, le=HELD_SECONDS)


class View(Notice):
    """The event that switches the picture between the stage alone and the backstage view."""

    tool = "view"
    name: ViewName


class Shot(Notice):
    """The event that holds the camera wide or close from here on, or with `auto` lets it choose again."""

    tool = "shot"
    name: ShotName
    puppet: Shown | None = None
    """The puppet that a close shot is of."""


class Title(Notice):
    """The event that lays words over the picture for `seconds`, while the play goes on."""

    tool = "title"
    text: str = Field(max_length=TITLE_CHARACTERS)
    seconds: float = Field(default=3, gt=0, le=HELD_SECONDS)


NOTICES: dict[str, type[Notice]] = {
    kind.tool: kind
    for kind in (
        *(Open, Seat, SceneChange, Cue, Silence, Missed, Status, Usage, Curtain, Restore),
        *(Card, Pause, View, Shot, Title),
    )
}
"""The class for each kind of event that the stage writes itself, by the event's `tool`."""
Happening = Act | Notice
"""An event's content as a typed object: an actor's act, or a notice that the stage wrote itself."""


class Origin(Frozen):
    """The take in which an event of a cut or a retake was first played, and its id there."""

    take: Shown
    event_id: int


class Edited(Frozen):
    """What a cut has changed about a speech. The words and the emotion that it had are only in its take."""

    text: bool = False
    """Whether it has been reworded."""
    emotion: bool = False
    """Whether it has been given another emotion."""
    hold: float = Field(default=0, ge=0, le=HELD_SECONDS)
    """The extra seconds for which its last bubble stays."""
    shot: Shot | None = None
    """The shot in which it is shown, whatever the camera would have chosen."""


class Event(Frozen, extra="allow"):
    """One line of a log. Keys that this release does not know are kept."""

    event_id: int
    timestamp: AwareDatetime | NaiveDatetime
    agent_id: Shown
    tool: Shown
    args: dict[str, Any] = Field(default_factory=dict)
    seen: int | None = None
    """For an act, the id of the last event that its actor had been told of."""
    origin: Origin | None = None
    edited: Edited | None = None

    @classmethod
    def of(cls, happening: Happening, event_id: int, at: datetime, seen: int | None = None) -> Self:
        """Make the log event that records an actor's act or the stage's notice, at the time `at`.

        `seen` is the id of the last event that the actor had been told of. It is kept only for an act.
        """
        return cls(
            event_id=event_id,
            timestamp=at.replace(microsecond=at.microsecond // 1000 * 1000),
            agent_id=happening.role if isinstance(happening, Act) else STAGE,
            tool=happening.tool,
            args=happening.args(),
            seen=seen if isinstance(happening, Act) else None,
        )

    @field_validator("timestamp")
    @classmethod
    def _in_utc(cls, at: datetime) -> datetime:
        try:
            return at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)
        except OverflowError as error:
            raise ValueError("this date is out of range") from error

    @field_validator("edited", mode="before")
    @classmethod
    def _marked_by_hand(cls, edited: object) -> object:
        """Take any other mark that a user has put under this key, such as `true`, to mean that it was reworded."""
        return edited if isinstance(edited, dict | Edited) else Edited(text=True) if edited else None

    @field_serializer("edited")
    def _only_what_changed(self, edited: Edited | None) -> object:
        return edited and edited.model_dump(exclude_defaults=True)

    @property
    def is_reworded(self) -> bool:
        """Whether the event's words are an editor's, and not its actor's."""
        return bool(self.edited and self.edited.text)

    @field_serializer("timestamp")
    def _to_the_millisecond(self, at: datetime) -> str:
        return at.isoformat(timespec="milliseconds").replace("+00:00", "Z")

    def line(self) -> str:
        """The event as one line of JSON."""
        absent = {key for key in ("seen", "origin", "edited") if getattr(self, key) is None}
        return self.model_dump_json(exclude=absent)

    def notice(self) -> Notice | None:
        """Parse an event that the stage wrote itself into its `Notice` class. None for an act, or an unknown kind.

        Raises ValidationError if the event's `args` do not fit that class.
        """
        kind = NOTICES.get(self.tool) if self.agent_id == STAGE else None
        return kind.model_validate(self.args) if kind else None
