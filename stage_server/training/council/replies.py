"""Define the kinds of council, by size and phases, and the JSON that the chair and the critics must reply with."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from stage_server.text import printable, shorten


@dataclass(frozen=True)
class Mode:
    """A kind of council: the fewest and the most critics that it may have, and its phases in order."""

    fewest: int
    most: int
    phases: tuple[str, ...]

    @property
    def size_in_words(self) -> str:
        """How many critics there may be, such as "3" or "5 to 7"."""
        return str(self.most) if self.fewest == self.most else f"{self.fewest} to {self.most}"


MODES = {
    "premortem": Mode(3, 5, ("premortem",)),
    "quick": Mode(3, 3, ("premortem", "position", "probe")),
    "medium": Mode(5, 5, ("premortem", "position", "probe", "reflect")),
    "deep": Mode(5, 7, ("premortem", "position", "probe", "reflect", "assumptions")),
    "hybrid": Mode(5, 7, ("premortem", "position", "estimates", "probe", "reflect")),
}
PHASES_WORKED_ALONE = ("premortem", "position", "estimates")
"""The phases in which a critic sees nothing that the others have written."""


def _tidy_words(text: str) -> str:
    """Put a model's text on one line of a limited length. Raises ValueError if it has no words."""
    if not any(letter.isalnum() for letter in text):
        raise ValueError("it has no words")
    return shorten(" ".join(printable(text).split()), 1500)


def _as_percentage(value: object) -> object:
    """Put a confidence such as "70%" or 0.7 on the scale of 0 to 100. Any other number is left as it is."""
    if isinstance(value, bool):
        raise ValueError("it must be a number")
    if isinstance(value, str) and value.strip().endswith("%"):
        return value.strip().removesuffix("%")
    number = float(value) if isinstance(value, str) and "." in value else value
    if isinstance(number, float) and 0 < number <= 1:
        return round(number * 100, 1)
    return number


def _as_list(given: object) -> list[object]:
    """Turn whatever a model gave for a field that should be a list of sentences into such a list.

    Models give null for an empty list, a bare sentence for a list of one, and an object in place of a sentence. An
    object's values are joined with colons.
    """
    items = given if isinstance(given, list) else [given]
    return [": ".join(map(str, item.values())) if isinstance(item, dict) else item for item in items if item]


Words = Annotated[str, AfterValidator(_tidy_words)]
"""Text from a model, on one line and not empty."""
Name = Annotated[Words, AfterValidator(lambda name: shorten(name, 60))]
Lines = Annotated[list[Words], BeforeValidator(_as_list), Field(max_length=20)]
"""A list of up to twenty sentences."""
Confidence = Annotated[float, BeforeValidator(_as_percentage), Field(ge=0, le=100)]
"""How sure a critic is, from 0 to 100."""


class _Reply(BaseModel):
    """The base of the JSON shapes in which a council's models must answer. It refuses NaN and infinity."""

    model_config = ConfigDict(allow_inf_nan=False)


class Persona(_Reply):
    """The character that the chair invents for a critic: its name, background, bias and way of reasoning."""

    name: Name
    background: Words
    bias: Words
    method: Words


class Quantity(_Reply):
    """Something that the chair asks every critic to put a number on."""

    what: Words
    unit: Annotated[str, AfterValidator(lambda unit: shorten(printable(unit), 40))] = ""


class Panel(_Reply):
    """The chair's first reply: the critics, and any quantities for them to estimate."""

    critics: list[Persona]
    quantities: list[Quantity] = Field(default=[], max_length=5)

    def check(self, mode: Mode) -> None:
        """Raise ValueError unless the panel has the critics and the quantities that the mode needs."""
        names = {critic.name.casefold() for critic in self.critics}
        if len(names) != len(self.critics) or not mode.fewest <= len(names) <= mode.most:
            raise ValueError(f"it needs {mode.size_in_words} critics, each with a name of its own")
        if "estimates" in mode.phases and not self.quantities:
            raise ValueError("it needs a quantity to estimate")


class Premortem(_Reply):
    """A critic's reply on imagining that the likeliest answer was acted on and failed: how, and the first warning."""

    failure: Words
    warning: Words


class Position(_Reply):
    """A critic's answer to the council's question, with its reasons and confidence, before it has read the others."""

    stance: Words
    reasons: Lines = Field(min_length=1)
    confidence: Confidence


class QuantityEstimate(_Reply):
    """A critic's estimate of one quantity that the chair asked about, with its reason."""

    value: float = Field(ge=-1e18, le=1e18)
    reason: Words


class QuantityEstimates(_Reply):
    """A critic's estimates of all the quantities that the chair asked about, in the order that they were asked."""

    estimates: list[QuantityEstimate]


class ProbeQuestion(_Reply):
    """A question that one critic puts to another."""

    to: Name
    question: Words


class Probe(_Reply):
    """A critic's questions for the others, and its confidence after reading them."""

    questions: list[ProbeQuestion] = Field(max_length=20)
    confidence: Confidence


class Reflection(_Reply):
    """A critic's reply after the others have questioned it: its answers, concessions and final stand.

    `divides` is what it still disagrees with them about, and `would_settle` the evidence that would decide that.
    """

    answers: Lines = []
    concessions: Lines = []
    divides: Words
    would_settle: Words
    stance: Words
    confidence: Confidence


class Assumption(_Reply):
    """What would have to be true for another critic to be right."""

    critic: Name
    must_be_true: Words


class AssumptionMap(_Reply):
    """A critic's reply that says, for each critic who disagrees with it, what must be true for that one to be right."""

    rivals: list[Assumption] = Field(max_length=20)


class Landscape(_Reply):
    """The chair's summing-up: where the critics agree and differ, and a path forward. It is not a verdict."""

    shared_concerns: Lines
    disagreements: Lines
    assumptions: Lines
    evidence_gaps: Lines
    risks: Lines
    path: Lines = Field(min_length=1)
    cut: list[str] | None = Field(default=None, max_length=100)
    """The pieces of a cut that the chair suggests, or None if it suggests no cut.

    They are written as for `theater cut`, but name each take by its label: A, B and so on.
    """


REPLY_SHAPES: dict[str, type[BaseModel]] = {
    "premortem": Premortem,
    "position": Position,
    "estimates": QuantityEstimates,
    "probe": Probe,
    "reflect": Reflection,
    "assumptions": AssumptionMap,
}
"""The shape of a critic's reply in each phase."""
