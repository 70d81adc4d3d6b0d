"""The lines of a log: actors' acts, and the stage's own notices. This is the stored format."""

from datetime import UTC, datetime
from typing import Any, ClassVar, Literal, Self

from pydantic import AwareDatetime, Field, NaiveDatetime, field_serializer, field_validator

from stage_server.defaults import DEFAULT_PATIENCE
from stage_server.limits import DEFAULT_MAX_COST, HELD_SECONDS, LINE_CHARACTERS
from stage_server.log.state import Act, Occupant, State
from stage_server.play.model import Frozen, Play

FORMAT = 1
STAGE = "stage"

PrompterMode = Literal["cues", "lines", "off"]
ViewName = Literal["stage", "backstage"]
Cause = Literal["finished", "events", "time", "cost", "cast-lost", "interrupted"]


class Settings(Frozen):
    prompter: PrompterMode = "cues"
    patience: float = DEFAULT_PATIENCE
    scenes: list[str] = []
    """None named means the whole play."""
    max_events: int = 500
    max_minutes: float = 30
    max_cost: float = DEFAULT_MAX_COST
    """Dollars that were left when this take began. It is only a record: the command's budget does the stopping."""
    company: str | None = None


class Notice(Frozen):
    """The `args` of an event that the stage writes itself."""

    tool: ClassVar[str]

    def args(self) -> dict[str, object]:
        return self.model_dump(mode="json")


class Open(Notice):
    tool = "open"
    format: int = FORMAT
    take: str = ""
    settings: Settings = Settings()
    play: Play | None = None
    cut_from: list[str] | None = None
    """The takes that a cut was made from."""

    def args(self) -> dict[str, object]:
        return self.model_dump(mode="json", exclude={"cut_from"} if self.cut_from is None else None)


class Seat(Occupant, Notice):
    tool = "seat"
    role: str


class SceneChange(Notice):
    tool = "scene"
    name: str
    backdrop: str | None = None


class Cue(Notice):
    tool = "cue"
    beat: int = 0
    roles: list[str] = []


class Silence(Notice):
    tool = "silence"
    beat: int = 0
    roles: list[str] = []
    whisper: str | None = None
    """What the prompter gave away, if it is on."""


class Missed(Notice):
    tool = "missed"
    beat: int = 0
    roles: list[str] = []


class Status(Notice):
    tool = "status"
    role: str
    state: str
    """`delayed` by a provider's limit, `retrying`, `gone`, or `ok` once the trouble has passed."""
    detail: str = ""


class Spending(Frozen):
    calls: int = 0
    input_tokens: int = 0
    """Cached ones included."""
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
    tool = "usage"
    role: str


class Curtain(Notice):
    tool = "curtain"
    state: Literal["up", "down"]
    cause: str | None = None

    def args(self) -> dict[str, object]:
        return self.model_dump(exclude_none=True)


class Restore(State, Notice):
    tool = "restore"
    beat: int | None = None
    """Where the prompt book stood, and `spending` what each seat had spent, in the take that this was cut from."""
    spending: dict[str, Spending] = {}


class Card(Notice):
    tool = "card"
    text: str = Field(max_length=LINE_CHARACTERS)
    """Lines. A tab parts one into two columns."""
    seconds: float = Field(default=4, gt=0, le=HELD_SECONDS)
    credits: bool = False


class Pause(Notice):
    tool = "pause"
    seconds: float = Field(default=1, gt=0, le=HELD_SECONDS)


class View(Notice):
    tool = "view"
    name: ViewName


NOTICES: dict[str, type[Notice]] = {
    kind.tool: kind
    for kind in (Open, Seat, SceneChange, Cue, Silence, Missed, Status, Usage, Curtain, Restore, Card, Pause, View)
}
Happening = Act | Notice


class Origin(Frozen):
    """Where an event of a cut or a retake was first played."""

    take: str
    event_id: int


class Event(Frozen, extra="allow"):
    """One line. Keys that this release does not know are kept."""

    event_id: int
    timestamp: AwareDatetime | NaiveDatetime
    agent_id: str
    tool: str
    args: dict[str, Any] = Field(default_factory=dict)
    seen: int | None = None
    origin: Origin | None = None

    @classmethod
    def of(cls, happening: Happening, event_id: int, at: datetime, seen: int | None = None) -> Self:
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
        return self.model_dump_json(exclude={key for key in ("seen", "origin") if getattr(self, key) is None})

    def notice(self) -> Notice | None:
        """What the stage wrote, if this is a notice of a known kind. Raises ValidationError if it is damaged."""
        kind = NOTICES.get(self.tool) if self.agent_id == STAGE else None
        return kind.model_validate(self.args) if kind else None
