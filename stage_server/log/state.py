"""What is on the stage at one moment. The `restore` event holds one of these, so their shape is a stored format."""

from typing import Literal, Self

from pydantic import Field

from stage_server.play.model import COURT, Frozen, Percent, Play

Side = Literal["L", "R"]
Player = Literal["hermes", "understudy", "guest"]
"""The kinds of player that can fill a seat."""

DEFAULT_DEPTH = 25.0
"""How far back a puppet stands, from 0 at the front of the stage to 100."""
SCENERY_DEPTH = 90.0
"""How far back the props stand that a scene opens with."""
PLAIN = "clean"
"""The state that every prop starts in, and can be put back into."""


class Body(Frozen):
    """A role's presence on the stage: which of its puppets it is playing, and where that stands."""

    puppet: str
    on: bool = False
    x: Percent = 0
    y: Percent = DEFAULT_DEPTH
    facing: Side = "R"
    dead: bool = False


class PropPlace(Frozen):
    """Where a prop is: in a role's hand, lying on the stage, or put away."""

    holder: str | None = None
    on_boards: bool = False
    """Whether it is lying on the stage, at `x` and `y`."""
    x: Percent = 50
    y: Percent = DEFAULT_DEPTH
    state: str | None = None


class Occupant(Frozen):
    """Who fills a seat. A guest's `model` is the label it was given, if any."""

    player: Player
    model: str | None = None
    provider: str | None = None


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

    def args(self) -> dict[str, object]:
        """The act's arguments, as they are written in the log."""
        if self.tool == "heckle":
            return {"text": self.text, "from": self.puppet_id}
        return self.model_dump(exclude_none=True)


class State(Frozen):
    """The whole stage: the scene, the curtain, where everyone and everything is, and who has each seat."""

    scene: str | None = None
    backdrop: str | None = None
    curtain_up: bool = False
    bodies: dict[str, Body] = {}
    props: dict[str, PropPlace] = {}
    seats: dict[str, Occupant] = {}

    @classmethod
    def before(cls, play: Play) -> Self:
        """The stage before a play begins: everyone is off, as their first puppet, with their own props in hand."""
        return cls(
            bodies={name: Body(puppet=role.puppets[0]) for name, role in play.roles.items() if name != COURT},
            props={name: PropPlace(holder=play.role_of.get(prop.held_by or "")) for name, prop in play.props.items()},
        )

    def on_stage(self) -> dict[str, Body]:
        """The bodies that are on stage, by role."""
        return {role: body for role, body in self.bodies.items() if body.on}

    def look(self) -> object:
        """All that can be seen when the curtain is up, as a value that is only for comparing."""
        on = self.on_stage()
        return self.backdrop, on, {name: at for name, at in self.props.items() if at.on_boards or at.holder in on}

    def held_by(self, role: str) -> list[str]:
        """The props that a role is holding."""
        return [name for name, place in self.props.items() if place.holder == role]

    def with_body(self, role: str, **changes: object) -> Self:
        """A copy of the state, with these changes to one role's body."""
        return self.model_copy(update={"bodies": self.bodies | {role: self.bodies[role].model_copy(update=changes)}})

    def with_prop(self, name: str, **changes: object) -> Self:
        """A copy of the state, with these changes to one prop's place."""
        return self.model_copy(update={"props": self.props | {name: self.props[name].model_copy(update=changes)}})
