"""The lines of a log: actors' acts, and the stage's own notices. These classes are the stored format."""

from datetime import UTC, datetime
from typing import Any, ClassVar, Literal, Self

from pydantic import AwareDatetime, Field, NaiveDatetime, field_serializer, field_validator

from stage_server.defaults import DEFAULT_PATIENCE
from stage_server.limits import DEFAULT_MAX_COST, HELD_SECONDS, LINE_CHARACTERS
from stage_server.log.state import Act, Occupant, State
from stage_server.play.model import Frozen, Play

FORMAT = 1
"""The version of the log's format that this release writes."""
STAGE = "stage"
"""The `agent_id` of the events that the stage writes itself."""

PrompterMode = Literal["cues", "lines", "off"]
ViewName = Literal["stage", "backstage"]
Cause = Literal["finished", "events", "time", "cost", "cast-lost", "interrupted"]
"""Why a take ended."""


class Settings(Frozen):
    """The options that a take was played with, as its log records them."""

    prompter: PrompterMode = "cues"
    patience: float = DEFAULT_PATIENCE
    scenes: list[str] = []
    """The scenes to be played. An empty list means the whole play."""
    max_events: int = 500
    max_minutes: float = 30
    max_cost: float = DEFAULT_MAX_COST
    """Dollars that were left when this take began. It is only a record: the command's budget does the stopping."""
    company: str | None = None


class Notice(Frozen):
    """The base of the events that the stage writes itself. A notice's fields are its event's `args`."""

    tool: ClassVar[str]

    def args(self) -> dict[str, object]:
        """The notice as it is written in the log."""
        return self.model_dump(mode="json")


class Open(Notice):
    """The first event of a log. It holds the whole play, so that a log needs no other file to be read."""

    tool = "open"
    format: int = FORMAT
    take: str = ""
    """The take's id."""
    settings: Settings = Settings()
    play: Play | None = None
    cut_from: list[str] | None = None
    """If this log is a cut, the ids of the takes that it was made from."""

    def args(self) -> dict[str, object]:
        """The notice as it is written in the log, where only a cut has `cut_from`."""
        return self.model_dump(mode="json", exclude={"cut_from"} if self.cut_from is None else None)


class Seat(Occupant, Notice):
    """A player takes a role's seat: at the start of the take, or in place of another."""

    tool = "seat"
    role: str


class SceneChange(Notice):
    """A scene begins."""

    tool = "scene"
    name: str
    backdrop: str | None = None


class Cue(Notice):
    """The play moves to a beat, and these roles are to perform it."""

    tool = "cue"
    beat: int = 0
    roles: list[str] = []


class Silence(Notice):
    """These roles have let their cue go by, and are being waited for once more."""

    tool = "silence"
    beat: int = 0
    roles: list[str] = []
    whisper: str | None = None
    """The words that the prompter gave them, if it is on."""


class Missed(Notice):
    """These roles have let their cue go by twice, and the play moves on without them."""

    tool = "missed"
    beat: int = 0
    roles: list[str] = []


class Status(Notice):
    """A seat's model has met trouble, or is out of it."""

    tool = "status"
    role: str
    state: str
    """`delayed` by a provider's limit, `retrying`, `gone`, or `ok` once the trouble has passed."""
    detail: str = ""


class Spending(Frozen):
    """A count of model calls, with their tokens and their cost. Counts can be added and subtracted."""

    calls: int = 0
    input_tokens: int = 0
    """All that the models read, including what was cached."""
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
    """What one seat has spent so far in this take. Each replaces the seat's last."""

    tool = "usage"
    role: str


class Curtain(Notice):
    """The curtain rises or falls. Only the last of a log has a `cause`."""

    tool = "curtain"
    state: Literal["up", "down"]
    cause: str | None = None

    def args(self) -> dict[str, object]:
        """The notice as it is written in the log, with no `cause` unless it has one."""
        return self.model_dump(exclude_none=True)


class Restore(State, Notice):
    """The whole stage is set to this state. It opens a piece of a cut, or a scene whose predecessor was skipped."""

    tool = "restore"
    beat: int | None = None
    """In a cut, the beat that the source take had reached here."""
    spending: dict[str, Spending] = {}
    """In a cut, what each seat of the source take had spent by here."""


class Card(Notice):
    """A title card is shown in place of the stage."""

    tool = "card"
    text: str = Field(max_length=LINE_CHARACTERS)
    """The card's lines. A tab divides a line into two columns."""
    seconds: float = Field(default=4, gt=0, le=HELD_SECONDS)
    credits: bool = False


class Pause(Notice):
    """The picture is held, and nothing happens."""

    tool = "pause"
    seconds: float = Field(default=1, gt=0, le=HELD_SECONDS)


class View(Notice):
    """The picture changes between the stage alone and the backstage view."""

    tool = "view"
    name: ViewName


NOTICES: dict[str, type[Notice]] = {
    kind.tool: kind
    for kind in (Open, Seat, SceneChange, Cue, Silence, Missed, Status, Usage, Curtain, Restore, Card, Pause, View)
}
"""Each kind of notice, by its event's `tool`."""
Happening = Act | Notice
"""What an event stands for, once it has been read."""


class Origin(Frozen):
    """The take in which an event of a cut or a retake was first played, and its id there."""

    take: str
    event_id: int


class Event(Frozen, extra="allow"):
    """One line of a log. Keys that this release does not know are kept."""

    event_id: int
    timestamp: AwareDatetime | NaiveDatetime
    agent_id: str
    tool: str
    args: dict[str, Any] = Field(default_factory=dict)
    seen: int | None = None
    """For an act, the id of the last event that its actor had been told of."""
    origin: Origin | None = None

    @classmethod
    def of(cls, happening: Happening, event_id: int, at: datetime, seen: int | None = None) -> Self:
        """Make the event for an act or a notice."""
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

    @field_serializer("timestamp")
    def _to_the_millisecond(self, at: datetime) -> str:
        return at.isoformat(timespec="milliseconds").replace("+00:00", "Z")

    def line(self) -> str:
        """The event as one line of JSON."""
        return self.model_dump_json(exclude={key for key in ("seen", "origin") if getattr(self, key) is None})

    def notice(self) -> Notice | None:
        """The notice that the event holds, or None if it is an act or of an unknown kind.

        Raises ValidationError if the notice is damaged.
        """
        kind = NOTICES.get(self.tool) if self.agent_id == STAGE else None
        return kind.model_validate(self.args) if kind else None
