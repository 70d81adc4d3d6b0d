"""Define the state of the stage at one moment: its scene, curtain, puppets, props and seats.

The `restore` event holds a `State`, so these classes are a stored format.
"""

import operator
from typing import Literal, Self

from pydantic import Field

from stage_server.play.model import COURT, Frozen, Percent, Play, Shown
from stage_server.play.postures import Posture

Side = Literal["L", "R"]
Player = Literal["hermes", "understudy", "guest"]
"""The kinds of actor that can fill a seat."""

DEFAULT_DEPTH = 25.0
"""How far back a puppet stands unless it is told otherwise, from 0 at the front of the stage to 100."""
SCENERY_DEPTH = 90.0
"""How far back a scene's opening props are placed, from 0 at the front of the stage to 100."""
PLAIN = "clean"
"""The name of a prop's ordinary condition, as opposed to one such as `broken`. Every prop starts in it."""


class Body(Frozen):
    """A role's presence on the stage: which of its puppets it is playing, and where that stands."""

    puppet: str
    on: bool = False
    x: Percent = 0
    y: Percent = DEFAULT_DEPTH
    facing: Side = "R"
    dead: bool = False
    posture: Posture | None = Field(default=None, exclude_if=operator.not_)

    def facing_toward(self, x: float | None) -> Side:
        """The side that the puppet must face to look at `x`. With no `x`, or at `x`, it does not turn."""
        if x is None or x == self.x:
            return self.facing
        return "R" if x > self.x else "L"


class PropPlace(Frozen):
    """Where a prop is: in a role's hand, lying on the stage, or put away."""

    holder: str | None = None
    on_boards: bool = False
    """Whether it is lying on the stage, at `x` and `y`."""
    x: Percent = 50
    y: Percent = DEFAULT_DEPTH
    state: str | None = None


class Occupant(Frozen):
    """Who fills a seat: the kind of actor, and any model and provider. A guest's `model` is its label, if any."""

    player: Player
    model: Shown | None = None
    provider: Shown | None = None


class Act(Frozen):
    """One thing that an actor did, with all its details filled in. All but `role` and `tool` are its event's `args`."""

    role: str = Field(exclude=True)
    tool: str = Field(exclude=True)
    puppet_id: str
    text: str | None = None
    emotion: str | None = None
    side: Side | None = None
    x: float | None = None
    y: float | None = None
    duration: float | None = None
    direction: Side | None = None
    type: str | None = None
    prop_id: str | None = None
    action: str | None = None
    to: str | None = None
    state: str | None = None
    where: str | None = None
    chorus: str | None = None

    @property
    def is_reaction(self) -> bool:
        """Whether this is the court's `react`, which the whole audience does and which is no part of anyone's turn."""
        return self.tool == "react"

    def args(self) -> dict[str, object]:
        """The act's arguments, as they are written in the log."""
        if self.tool == "heckle":
            return {"text": self.text, "from": self.puppet_id}
        if self.is_reaction:
            return {"type": self.type}
        return self.model_dump(exclude_none=True)


class State(Frozen):
    """The whole stage: the scene, the curtain, where everyone and everything is, and who has each seat."""

    scene: str | None = None
    backdrop: str | None = None
    curtain_up: bool = False
    bodies: dict[str, Body] = {}
    props: dict[str, PropPlace] = {}
    seats: dict[str, Occupant] = {}
    dark: bool = Field(default=False, exclude_if=operator.not_)
    """Whether the lights are out."""

    @classmethod
    def before(cls, play: Play) -> Self:
        """The state before a play begins: each role is off stage as its first puppet, with its own props in hand."""
        return cls(
            bodies={name: Body(puppet=role.puppets[0]) for name, role in play.roles.items() if name != COURT},
            props={name: PropPlace(holder=play.role_of.get(prop.held_by or "")) for name, prop in play.props.items()},
        )

    def on_stage(self) -> dict[str, Body]:
        """The puppet and position of each role that is on stage, by role."""
        return {role: body for role, body in self.bodies.items() if body.on}

    def look(self) -> object:
        """The backdrop, the lights and the visible puppets and props, for testing whether two states look the same."""
        on = self.on_stage()
        props = {name: at for name, at in self.props.items() if at.on_boards or at.holder in on}
        return self.backdrop, self.dark, on, props

    def held_by(self, role: str) -> list[str]:
        """The props that a role is holding."""
        return [name for name, place in self.props.items() if place.holder == role]

    def with_body(self, role: str, **changes: object) -> Self:
        """A copy of the state, with these changes to one role's `Body`: its puppet, position, facing and so on."""
        return self.model_copy(update={"bodies": self.bodies | {role: self.bodies[role].model_copy(update=changes)}})

    def with_prop(self, name: str, **changes: object) -> Self:
        """A copy of the state, with these changes to one prop's place."""
        return self.model_copy(update={"props": self.props | {name: self.props[name].model_copy(update=changes)}})
