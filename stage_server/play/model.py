"""The play as it is performed.

A play is written into the first line of every log, so these shapes are a stored format.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

COURT = "court"
"""The id of the role that sits in the audience and heckles."""

SPEECH = frozenset({"say", "aside", "narrate", "heckle"})
"""The tools that speak words aloud."""

Id = Annotated[str, StringConstraints(pattern=r"^\w[\w-]{0,63}$")]
"""The id of a role, a puppet, a prop or a scene."""
Percent = Annotated[float, Field(ge=0, le=100)]
"""A place across the stage, from 0 to 100."""
Factor = Annotated[float, Field(ge=0.25, le=4)]
"""A multiple of a voice's normal pitch or pace."""
Look = Literal[
    "man", "woman", "old", "young", "crown", "hat", "helmet", "beard", "spectacles", "apron", "robe", "wings"
]
"""A feature of a puppet that is drawn for a part with no picture."""
Wake = Literal["heckle", "named", "misquote", "silence", "speech"]
"""A kind of happening that gives a role a chance to interrupt."""


class Frozen(BaseModel):
    """The base of stored models, which cannot be changed and hold only finite numbers."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Role(Frozen):
    """What one actor plays: one puppet, or several that it doubles."""

    puppets: list[Id] = Field(min_length=1)
    wakes_on: list[Wake] = []


class Puppet(Frozen):
    """One character's name, pictures and voice."""

    name: str
    art: str | None = None
    poses: dict[Id, str] = {}
    look: list[Look] = []
    """The features from which a picture and a voice are made, for a puppet that has none."""
    pitch: Factor | None = None
    pace: Factor = 1


class Prop(Frozen):
    """A thing that puppets can handle, and its pictures."""

    name: str
    art: str | None = None
    states: dict[Id, str] = {}
    """The picture for each state that the prop can be put in, such as `broken`."""
    held_by: Id | None = None
    """The puppet that starts with the prop."""


class Scene(Frozen):
    """A scene's id and setting."""

    name: Id
    backdrop: str | None = None
    props: dict[Id, Percent] = {}
    """Where each prop stands when the scene opens."""


class Step(Frozen):
    """One call to the stage that the script asks for, and the stage direction printed before it."""

    role: Id
    puppet: Id
    tool: str
    args: dict[str, str] = {}
    direction: str = ""
    line: int = 0
    """The number of the script's line that asks for the call."""

    @property
    def text(self) -> str:
        """The words that the step speaks, or nothing if it is business."""
        return self.args.get("text", "") if self.tool in SPEECH else ""


class Beat(Frozen):
    """A speech with its own business, business alone, or a place where the court remarks."""

    number: int
    scene: Id
    kind: Literal["speech", "business", "remark"]
    steps: list[Step] = Field(min_length=1)

    @cached_property
    def roles(self) -> list[str]:
        """The roles that act in the beat, in the order of their first steps."""
        return list(dict.fromkeys(step.role for step in self.steps))

    @cached_property
    def lines(self) -> list[str]:
        """The lines that are spoken in the beat."""
        return [line for step in self.steps for line in step.text.split("\n") if line]


class Play(Frozen):
    """A whole play: who and what is in it, and its beats in order."""

    title: str
    author: str = ""
    roles: dict[Id, Role]
    puppets: dict[Id, Puppet]
    props: dict[Id, Prop] = {}
    scenes: list[Scene] = Field(min_length=1)
    beats: list[Beat]

    @model_validator(mode="after")
    def _names_exist(self) -> Self:
        """Refuse a play that uses a puppet, role, prop or scene that it does not define."""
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
        """The role that plays each puppet, by the puppet's id."""
        return {puppet: name for name, role in self.roles.items() for puppet in role.puppets}

    @cached_property
    def scene_named(self) -> dict[str, Scene]:
        """The scenes by their ids, in the play's order."""
        return {scene.name: scene for scene in self.scenes}

    @cached_property
    def beat_numbered(self) -> dict[int, Beat]:
        """The beats by their numbers."""
        return {beat.number: beat for beat in self.beats}

    def beats_in(self, scenes: list[str]) -> list[Beat]:
        """List the beats of these scenes, or of the whole play if none is named."""
        return [beat for beat in self.beats if not scenes or beat.scene in scenes]

    def same_as(self, other: "Play") -> bool:
        """Whether the other is the same play, though its lines, its art or its voices may have been revised."""

        def outline(play: Play) -> object:
            return play.title, play.role_of, set(play.props), list(play.scene_named)

        return outline(self) == outline(other)

    def pictures(self) -> set[str]:
        """Return the name of every picture that the play refers to."""
        found = {scene.backdrop for scene in self.scenes}
        for puppet in self.puppets.values():
            found |= {puppet.art, *puppet.poses.values()}
        for prop in self.props.values():
            found |= {prop.art, *prop.states.values()}
        return {picture for picture in found if picture}
