"""The data model of a play once its folder has been read: its roles, puppets, props, scenes and beats.

A play is written into the first line of every log, so these shapes are a stored format.
"""

import operator
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, model_validator

from stage_server.play.look_words import WIDE_LOOKS, Look
from stage_server.play.postures import Posture
from stage_server.text import without_controls

COURT = "court"
"""The id of the role that sits in the audience and heckles."""

SPEECH = frozenset({"say", "aside", "narrate", "heckle"})
"""The tools that speak words aloud."""
OFF = "off"
"""The `where` of a line that is heard from off stage."""
EVERYONE = "all"
"""The `chorus` of a line that everyone on stage says together. Any other is puppets' ids, parted by commas."""
BURNING = "burning"
"""The state of a prop that is shown with flames, if it has no picture of its own for that."""
_WIDE = 1.3

Id = Annotated[str, StringConstraints(pattern=r"^\w[\w-]{0,63}$")]
"""The id of a role, a puppet, a prop or a scene."""
Shown = Annotated[str, AfterValidator(without_controls)]
"""A title or a name that people will see. Control characters are stripped as it is read, so that none reaches them."""
Percent = Annotated[float, Field(ge=0, le=100)]
"""A position on the stage, from 0 at the left to 100 at the right."""
Factor = Annotated[float, Field(ge=0.25, le=4)]
"""A multiple of a voice's normal pitch or pace."""
Size = Annotated[float, Field(ge=0.4, le=1.25)]
"""A multiple of a puppet's usual height. Speech bubbles need the room above the tallest."""
Wake = Literal["heckle", "named", "misquote", "silence", "speech"]
"""A kind of happening, such as a heckle or a silence, after which a role is invited to speak out of turn."""


class Frozen(BaseModel):
    """The base of stored models, which cannot be changed and hold only finite numbers."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Role(Frozen):
    """What one actor plays: its puppet or puppets, and the happenings (`wakes_on`) that invite it to interrupt."""

    puppets: list[Id] = Field(min_length=1)
    wakes_on: list[Wake] = []


class Puppet(Frozen):
    """One character's name, pictures and voice."""

    name: Shown
    art: str | None = None
    poses: dict[Id, str] = {}
    look: list[Look] = []
    """The features from which a picture and a voice are made, for a puppet that has none."""
    pitch: Factor | None = None
    pace: Factor = 1
    size: Size = Field(default=1, exclude_if=lambda size: size == 1)
    counts_as_made: bool | None = Field(default=None, exclude_if=lambda counts: counts is None)
    """True for a puppet with a picture that is counted as a made one all the same.

    Each made person is drawn to differ from the made ones before it. So if one that is given a picture still counts,
    none of the others changes. A take without this key was drawn with such a puppet not counted, and still is.
    """

    @property
    def width(self) -> float:
        """About how much room it takes across the stage, where a person takes 1."""
        is_wide = not self.art and any(word in WIDE_LOOKS for word in self.look)
        return self.size * (_WIDE if is_wide else 1)


class Prop(Frozen):
    """A thing that puppets can handle, and its pictures."""

    name: Shown
    art: str | None = None
    states: dict[Id, str] = {}
    """The picture for each state that the prop can be put in, such as `broken`."""
    held_by: Id | None = None
    """The puppet that starts with the prop."""


class Standing(Frozen):
    """How a puppet is found as a scene opens: where it is, whether it is sitting or asleep, and what it holds."""

    x: Percent
    posture: Posture | None = None
    holds: list[Id] = []


class Scene(Frozen):
    """A scene's id, its backdrop picture, its weather, and the props and puppets that it opens with."""

    name: Id
    backdrop: str | None = None
    props: dict[Id, Percent] = {}
    """Where each prop stands when the scene opens, by the prop's id, from 0 at the left to 100."""
    cast: dict[Id, Standing] = Field(default={}, exclude_if=operator.not_)
    """The puppets that are on stage when the scene opens, by their ids."""
    put_away: list[Id] = Field(default=[], exclude_if=operator.not_)
    """The props of the scene before that are cleared away, from hands and from the floor."""
    night: bool = Field(default=False, exclude_if=operator.not_)
    rain: bool = Field(default=False, exclude_if=operator.not_)


class Step(Frozen):
    """One tool call that the script asks an actor to make, and the stage direction that is printed before it."""

    role: Id
    puppet: Id
    tool: str
    args: dict[str, str] = {}
    direction: str = ""
    line: int = 0
    """The number of the script's line that asks for the call."""

    @property
    def text(self) -> str:
        """The words that the step speaks. Empty if the step is an action, such as a move or a gesture."""
        return self.args.get("text", "") if self.tool in SPEECH else ""


class Beat(Frozen):
    """One turn in the script, as the tool calls (`steps`) that perform it.

    Its `kind` is `speech` for one role's words and any actions next to them, `business` for actions alone, or `remark`
    for the court's heckles.
    """

    number: int
    scene: Id
    kind: Literal["speech", "business", "remark"]
    steps: list[Step] = Field(min_length=1)

    @cached_property
    def roles(self) -> list[str]:
        """The roles that act in the beat, in the order of their first steps."""
        return list(dict.fromkeys(step.role for step in self.steps))

    def steps_of(self, role: str) -> list[Step]:
        """The steps that one role performs, in order."""
        return [step for step in self.steps if step.role == role]

    @cached_property
    def lines(self) -> list[str]:
        """The text that the script gives the beat to speak, split at its line breaks."""
        return [line for step in self.steps for line in step.text.split("\n") if line]


class Play(Frozen):
    """A whole play: who and what is in it, and its beats in order."""

    title: Shown
    author: Shown = ""
    roles: dict[Id, Role]
    puppets: dict[Id, Puppet]
    props: dict[Id, Prop] = {}
    scenes: list[Scene] = Field(min_length=1)
    beats: list[Beat]
    squeezes_in: bool = Field(default=False, exclude_if=operator.not_)
    """Whether a puppet that is sent into a crowd goes there, and others make room. If not, it stops short.

    It is true of every play that is read from a folder. A stored take without it keeps the times that it had.
    """

    @model_validator(mode="after")
    def _names_exist(self) -> Self:
        """Refuse a play that uses a puppet, role, prop or scene that it does not define."""
        steps = [step for beat in self.beats for step in beat.steps]
        on_stage = [puppet for puppet, role in self.role_of.items() if role != COURT]
        held = {prop for scene in self.scenes for standing in scene.cast.values() for prop in standing.holds}
        uses: dict[str, tuple[set[str], Iterable[str]]] = {
            "puppet": ({puppet for role in self.roles.values() for puppet in role.puppets}, self.puppets),
            "speaker": ({step.puppet for step in steps}, self.puppets),
            "role": ({step.role for step in steps}, self.roles),
            "puppet on stage": ({puppet for scene in self.scenes for puppet in scene.cast}, on_stage),
            "prop": ({prop for scene in self.scenes for prop in (*scene.props, *scene.put_away)} | held, self.props),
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
        """Whether `other` has the same title, roles, puppets and scenes. Lines, props, art and voices may differ."""

        def outline(play: Play) -> object:
            return play.title, play.role_of, list(play.scene_named)

        return outline(self) == outline(other)

    def pictures(self) -> set[str]:
        """Return the name of every picture that the play refers to."""
        found = {scene.backdrop for scene in self.scenes}
        for puppet in self.puppets.values():
            found |= {puppet.art, *puppet.poses.values()}
        for prop in self.props.values():
            found |= {prop.art, *prop.states.values()}
        return {picture for picture in found if picture}

    def figure_pictures(self) -> set[str]:
        """Return the name of every picture that is a puppet's or a prop's, and is no scene's backdrop."""
        return self.pictures() - {scene.backdrop for scene in self.scenes}
