"""The modes, and the shape of each reply."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from stage_server.text import printable, shorten


@dataclass(frozen=True)
class Mode:
    fewest: int
    most: int
    phases: tuple[str, ...]


MODES = {
    "premortem": Mode(3, 5, ("premortem",)),
    "quick": Mode(3, 3, ("premortem", "position", "probe")),
    "medium": Mode(5, 5, ("premortem", "position", "probe", "reflect")),
    "deep": Mode(5, 7, ("premortem", "position", "probe", "reflect", "assumptions")),
    "hybrid": Mode(5, 7, ("premortem", "position", "estimates", "probe", "reflect")),
}
ALONE = ("premortem", "position", "estimates")
"""In these a critic sees nothing of the others."""


def _words(text: str) -> str:
    if not any(letter.isalnum() for letter in text):
        raise ValueError("it has no words")
    return shorten(" ".join(printable(text).split()), 1500)


def _percent(value: object) -> object:
    """Such as "70%", or 0.7."""
    if isinstance(value, bool):
        raise ValueError("it must be a number")
    if isinstance(value, str) and value.strip().endswith("%"):
        return value.strip().removesuffix("%")
    number = float(value) if isinstance(value, str) and "." in value else value
    return round(number * 100, 1) if isinstance(number, float) and 0 < number <= 1 else number


def _listed(given: object) -> list[object]:
    """Models give null for nothing, a sentence for a list of one, and an object for a sentence."""
    items = given if isinstance(given, list) else [given]
    return [": ".join(map(str, item.values())) if isinstance(item, dict) else item for item in items if item]


Words = Annotated[str, AfterValidator(_words)]
Name = Annotated[Words, AfterValidator(lambda name: shorten(name, 60))]
Lines = Annotated[list[Words], BeforeValidator(_listed), Field(max_length=20)]
Confidence = Annotated[float, BeforeValidator(_percent), Field(ge=0, le=100)]


class _Reply(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class Persona(_Reply):
    name: Name
    background: Words
    bias: Words
    method: Words


class Quantity(_Reply):
    what: Words
    unit: Annotated[str, AfterValidator(lambda unit: shorten(printable(unit), 40))] = ""


class Panel(_Reply):
    critics: list[Persona]
    quantities: list[Quantity] = Field(default=[], max_length=5)

    def check(self, mode: Mode) -> None:
        names = {critic.name.casefold() for critic in self.critics}
        if not mode.fewest <= len(names) == len(self.critics) <= mode.most:
            raise ValueError(f"it needs {count_of(mode)} critics, each with a name of its own")
        if "estimates" in mode.phases and not self.quantities:
            raise ValueError("it needs a quantity to estimate")


class Premortem(_Reply):
    failure: Words
    warning: Words


class Position(_Reply):
    stance: Words
    reasons: Lines = Field(min_length=1)
    confidence: Confidence


class Estimate(_Reply):
    value: float = Field(ge=-1e18, le=1e18)
    reason: Words


class Estimates(_Reply):
    estimates: list[Estimate]


class Question(_Reply):
    to: Name
    question: Words


class Probe(_Reply):
    questions: list[Question] = Field(max_length=20)
    confidence: Confidence


class Reflection(_Reply):
    answers: Lines = []
    concessions: Lines = []
    divides: Words
    would_settle: Words
    stance: Words
    confidence: Confidence


class Assumption(_Reply):
    critic: Name
    must_be_true: Words


class AssumptionMap(_Reply):
    rivals: list[Assumption] = Field(max_length=20)


class Landscape(_Reply):
    shared_concerns: Lines
    disagreements: Lines
    assumptions: Lines
    evidence_gaps: Lines
    risks: Lines
    path: Lines = Field(min_length=1)
    cut: list[str] | None = Field(default=None, max_length=100)


SHAPES: dict[str, type[BaseModel]] = {
    "premortem": Premortem,
    "position": Position,
    "estimates": Estimates,
    "probe": Probe,
    "reflect": Reflection,
    "assumptions": AssumptionMap,
}


def count_of(mode: Mode) -> str:
    return str(mode.most) if mode.fewest == mode.most else f"{mode.fewest} to {mode.most}"
