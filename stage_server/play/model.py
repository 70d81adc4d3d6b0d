"""The play as performed. It is written into the first line of every log, so its shape is a stored format."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

COURT = "court"
"""The role of this name sits in the house and heckles."""

SPEECH = frozenset({"say", "aside", "narrate", "heckle"})

Id = Annotated[str, StringConstraints(pattern=r"^\w[\w-]{0,63}$")]
Percent = Annotated[float, Field(ge=0, le=100)]
Factor = Annotated[float, Field(ge=0.25, le=4)]
Look = Literal[
    "man", "woman", "old", "young", "crown", "hat", "helmet", "beard", "spectacles", "apron", "robe", "wings"
]
Wake = Literal["heckle", "named", "misquote", "silence", "speech"]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Role(Frozen):
    puppets: list[Id] = Field(min_length=1)
    wakes_on: list[Wake] = []


class Puppet(Frozen):
    name: str
    art: str | None = None
    poses: dict[Id, str] = {}
    look: list[Look] = []
    """For the puppet and the voice that are made for one that has none."""
    pitch: Factor | None = None
    pace: Factor = 1


class Prop(Frozen):
    name: str
    art: str | None = None
    states: dict[Id, str] = {}
    held_by: Id | None = None


class Scene(Frozen):
    name: Id
    backdrop: str | None = None
    props: dict[Id, Percent] = {}


class Step(Frozen):
    """One call to the stage that the script asks for, and the direction printed before it."""

    role: Id
    puppet: Id
    tool: str
    args: dict[str, str] = {}
    direction: str = ""
    line: int = 0

    @property
    def text(self) -> str:
        return self.args.get("text", "") if self.tool in SPEECH else ""


class Beat(Frozen):
    """A speech with its own business, business alone, or a place where the court remarks."""

    number: int
    scene: Id
    kind: Literal["speech", "business", "remark"]
    steps: list[Step] = Field(min_length=1)

    @cached_property
    def roles(self) -> list[str]:
        return list(dict.fromkeys(step.role for step in self.steps))

    @cached_property
    def lines(self) -> list[str]:
        return [line for step in self.steps for line in step.text.split("\n") if line]


class Play(Frozen):
    title: str
    author: str = ""
    roles: dict[Id, Role]
    puppets: dict[Id, Puppet]
    props: dict[Id, Prop] = {}
    scenes: list[Scene] = Field(min_length=1)
    beats: list[Beat]

    @model_validator(mode="after")
    def _names_exist(self) -> Self:
        steps = [step for beat in self.beats for step in beat.steps]
        uses: dict[str, tuple[set[str], Iterable[str]]] = {
            "puppet": ({puppet for role in self.roles.values() for puppet in role.puppets}, self.puppets),
            "speaker": ({step.puppet for step in steps}, self.puppets),
            "role": ({step.role for step in steps}, self.roles),
            "prop": ({prop for scene in self.scenes for prop in scene.props}, self.props),
            "scene": ({beat.scene for beat in self.beats}, self.scene_named),
        }
        for kind, (used, known) in uses.items():
            if missing := sorted(used - set(known)):
                raise ValueError(f"the play uses the {kind} '{missing[0]}' and does not define it")
        return self

    @cached_property
    def role_of(self) -> dict[str, str]:
        """Puppet to role."""
        return {puppet: name for name, role in self.roles.items() for puppet in role.puppets}

    @cached_property
    def scene_named(self) -> dict[str, Scene]:
        return {scene.name: scene for scene in self.scenes}

    @cached_property
    def beat_numbered(self) -> dict[int, Beat]:
        return {beat.number: beat for beat in self.beats}

    def beats_in(self, scenes: list[str]) -> list[Beat]:
        """The beats of these scenes, or of the whole play if none is named."""
        return [beat for beat in self.beats if not scenes or beat.scene in scenes]

    def same_as(self, other: "Play") -> bool:
        """Whether it is the same play, though its lines, its art or its voices may have been revised."""

        def frame(play: Play) -> object:
            return play.title, play.role_of, set(play.props), list(play.scene_named)

        return frame(self) == frame(other)

    def pictures(self) -> set[str]:
        """Every piece of art that the play refers to."""
        found = {scene.backdrop for scene in self.scenes}
        for puppet in self.puppets.values():
            found |= {puppet.art, *puppet.poses.values()}
        for prop in self.props.values():
            found |= {prop.art, *prop.states.values()}
        return {picture for picture in found if picture}
