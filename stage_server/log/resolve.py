"""Resolve a tool call into the acts that are logged: fill in its puppet and position, and add any step that it implies.

Resolving an act that is already resolved changes nothing, so one path serves live calls and logs edited by hand.
"""

from collections.abc import Callable

from stage_server.log.effects import after_act
from stage_server.log.state import DEFAULT_DEPTH, PLAIN, Act, Body, Side, State
from stage_server.log.verbs import PLACES, AlreadySo, Arguments, NoSuchProp, Refusal, quoted
from stage_server.play.model import EVERYONE, Play
from stage_server.text import identifier

_ARMS_LENGTH = 12.0
"""How far a puppet stands from what it handles. Like all distances here, it is in hundredths of the stage's width."""
_ELBOW_ROOM = 16.0
"""How far a puppet stops from another puppet that it walks up to, in hundredths of the stage's width."""
_SHORT_PAUSE = 1.0
"""The seconds that a pause lasts if its call does not say."""

_TOUCHING = ("kiss", "hug", "hit")
"""The gestures for which a puppet walks up to whoever they are aimed at."""
_MARKS = (30.0, 12.0, 48.0, 66.0, 84.0, 0.0, 100.0)
"""The x positions at which a puppet that enters from the left may stand, best first."""
_OTHER_PLACES = {"center": "centre", "middle": "centre", "l": "left", "r": "right", "c": "centre"}
_DEPTHS = {"downstage": 0.0, "front": 0.0, "footlights": 0.0, "upstage": 85.0, "back": 85.0}


def resolve(play: Play, state: State, role: str, tool: str, args: Arguments) -> list[Act]:
    """Turn a tool call into complete acts: any entrance or walk that it implies, then the act that was asked for.

    Raises Refusal if the call cannot be done on the stage as it is.
    """
    call = _Call(play, state, role, args)
    if tool in _RESOLVERS:
        _RESOLVERS[tool](call)
    else:
        call.speak(tool)
    return call.acts


def _plain(name: str) -> str:
    """Normalise a name for comparing: lower case, hyphens between words, and no leading "the"."""
    return identifier(name).removeprefix("the-")


def _clamp(x: float) -> float:
    return min(max(x, 0.0), 100.0)


def _nearer_side(x: float) -> Side:
    return "L" if x <= 50 else "R"


class _Call:
    """One call being resolved. It collects acts, and keeps the state of the stage as they would leave it."""

    def __init__(self, play: Play, state: State, role: str, args: Arguments) -> None:
        self.play, self.state, self.role, self.args = play, state, role, args
        self.acts: list[Act] = []

    @property
    def body(self) -> Body:
        """The puppet that the calling role is playing, and its position after the acts that have been added so far."""
        return self.state.bodies[self.role]

    @property
    def others(self) -> dict[str, Body]:
        """Everyone on stage but the calling role, by role."""
        return {role: body for role, body in self.state.on_stage().items() if role != self.role}

    def add(self, tool: str, **fields: object) -> None:
        """Add one act, by the puppet that the role is playing unless `fields` names another."""
        if "puppet_id" not in fields:
            fields["puppet_id"] = self.body.puppet
        act = Act.model_validate({"role": self.role, "tool": tool, **fields})
        self.acts.append(act)
        self.state = after_act(self.play, self.state, act)

    def puppet_among(self, name: str, puppets: list[str]) -> str | None:
        """The id in `puppets` that `name` matches, as an id or as a printed name. None if it matches none."""
        if name in puppets:
            return name
        if not name:
            return None
        # A name with no letters, such as "???", is known only as it is written.
        known_as = {_plain(word) or word: p for p in puppets for word in (self.play.puppets[p].name, p)}
        return known_as.get(_plain(name) or name)

    def own_puppet(self, name: str | None, default: str) -> str:
        """The id of the calling role's puppet called `name`, or `default` if `name` is empty or is the role's own.

        Raises Refusal for any other name.
        """
        own = self.play.roles[self.role].puppets
        puppet = self.puppet_among(name, own) if name else default
        if puppet is None and _plain(name or "") != self.role:
            raise Refusal(f"{quoted(name)} is not yours. You have {', '.join(own)}.")
        return puppet or default

    def wanted_puppet(self) -> str:
        """The puppet named by `puppet_id`, or else the role's current one. Raises Refusal if it is not the role's."""
        return self.own_puppet(self.args.get("puppet_id"), self.body.puppet)

    def prop_named(self, name: str) -> str | None:
        """The prop that a name means, by its id or its printed name."""
        if name in self.play.props:
            return name
        return next((p for p, prop in self.play.props.items() if _plain(name) in (_plain(p), _plain(prop.name))), None)

    def role_on_stage(self, name: str) -> str | None:
        """The role that a name means, by its id or one of its puppets, if it is on stage."""
        for role in self.state.on_stage():
            if _plain(name) == role or self.puppet_among(name, self.play.roles[role].puppets):
                return role
        return None

    def free_mark(self, side: Side) -> float:
        """The x at which a puppet that enters from this side should stand, to keep clear of the other puppets."""
        taken = [body.x for body in self.others.values()]
        marks = [mark if side == "L" else 100 - mark for mark in _MARKS]
        return max(marks, key=lambda mark: min([_ELBOW_ROOM, *(abs(mark - x) for x in taken)]))

    def come_on(self, puppet: str, side: Side | None = None, x: float | None = None, y: float | None = None) -> None:
        """Add an entrance, choosing whichever of its side and position are not given."""
        body = self.body
        if side is None:
            others = [other.x for other in self.state.on_stage().values()]
            emptier: Side = "R" if others and sum(others) / len(others) < 50 else "L"
            wing = body.facing if body.x else emptier  # one who has gone off is still facing the wing it went to
            side = _nearer_side(x) if x is not None else _nearer_side(body.x) if body.on else wing
        if x is None:
            x = body.x if body.on else self.free_mark(side)
        if y is None:
            y = body.y if body.on else DEFAULT_DEPTH
        self.add("enter", puppet_id=puppet, side=side, x=x, y=y)

    def be_on(self) -> None:
        """Add an entrance if the role is off stage. A role that is on stage keeps its puppet, whichever it named."""
        puppet = self.wanted_puppet()
        if not self.body.on:
            self.come_on(puppet)

    def beside(self, x: float, gap: float) -> float:
        """A position that is `gap` away from `x`, on the caller's side of it if there is room."""
        side = -1 if self.body.x <= x else 1
        spot = x + side * gap if 0 <= x + side * gap <= 100 else x - side * gap
        nearest = min(self.in_the_way(spot, x), key=lambda other: abs(other - x), default=None)
        return spot if nearest is None else round((x + nearest) / 2, 2)

    def in_the_way(self, start: float, end: float) -> list[float]:
        """The x of each other puppet from `start` up to but not at `end`, whom the caller must squeeze past."""
        others = (body.x for body in self.others.values() if not body.dead)
        return [x for x in others if self.play.squeezes_in and min(start, end) <= x <= max(start, end) and x != end]

    def spot(self, name: str, gap: float) -> tuple[float, float]:
        """The (x, y) of a named place such as "left", or of a point beside a named puppet or prop.

        The point is `gap` from a puppet, or half that from a prop lying on the stage. Raises Refusal if the name is of
        nothing on stage.
        """
        place = _plain(name).removeprefix("stage-").removesuffix("-stage")
        place = _OTHER_PLACES.get(place, place)
        if place in PLACES:
            return PLACES[place], self.body.y
        if place in _DEPTHS:
            return self.body.x, _DEPTHS[place]
        prop = self.state.props.get(self.prop_named(name) or "")
        other = self.state.bodies.get(self.role_on_stage(name) or (prop and prop.holder) or "")
        if other and other.on:
            return (other.x if other is self.body else self.beside(other.x, gap)), other.y
        if prop and prop.on_boards:
            return self.beside(prop.x, gap / 2), min(prop.y, 60.0)
        here = [body.puppet for body in self.others.values()]
        here += [lying for lying, place in self.state.props.items() if place.on_boards]
        raise Refusal(f"{quoted(name)} is not on stage. Choose from {', '.join([*PLACES, *here])}.")

    def reach(self, x: float) -> None:
        """Add a walk to within arm's length of `x`, if that is far off or someone is in the way."""
        is_far = abs(self.body.x - x) > _ELBOW_ROOM + _ARMS_LENGTH / 2
        if (is_far or self.in_the_way(self.body.x, x)) and not self.body.dead:
            self.add("move", x=self.beside(x, _ARMS_LENGTH), y=self.body.y)

    def heckle(self) -> None:
        """Add the act for a line from the court, which needs no entrance because the court is never on stage."""
        name = self.args.get("from") or self.args.get("puppet_id")
        self.add(
            "heckle", puppet_id=self.own_puppet(name, self.play.roles[self.role].puppets[0]), text=self.args["text"]
        )

    def react(self) -> None:
        """Add the act for the court's reaction. The whole court reacts, so its first puppet stands for all."""
        self.add("react", puppet_id=self.play.roles[self.role].puppets[0], type=self.args["type"])

    def speak(self, tool: str) -> None:
        """Add the act for a `say`, `aside` or `narrate`, after any entrance or waking that it needs."""
        puppet, where = self.wanted_puppet(), self.args.get("where")
        if not where and (not self.body.on or puppet != self.body.puppet):
            self.come_on(puppet)
        if not where and self.body.posture == "sleep":
            self.add("gesture", type="rise")
        text, emotion = self.args["text"], self.args.get("emotion")
        self.add(tool, puppet_id=puppet, text=text, emotion=emotion, where=where, chorus=self.chorus(puppet))

    def chorus(self, speaker: str) -> str | None:
        """Who says a line along with its speaker: everyone, or some puppets by their ids. None if nobody does."""
        names = self.args.get("chorus", "")
        if _plain(names) == EVERYONE:
            return EVERYONE
        puppets = (self.puppet_among(name.strip(), list(self.play.puppets)) for name in names.split(","))
        return ",".join(dict.fromkeys(puppet for puppet in puppets if puppet and puppet != speaker)) or None

    def pause(self) -> None:
        """Add the act for a silence, which brings nobody on."""
        self.add("pause", duration=self.args.get("duration", _SHORT_PAUSE))

    def lights(self) -> None:
        """Add the act that puts the lights off or on, which brings nobody on."""
        self.add("lights", state=self.args["state"])

    def enter(self) -> None:
        """Add the act for an `enter` call, which is also how a role changes puppet."""
        self.come_on(self.wanted_puppet(), self.args.get("side"), self.args.get("x"), self.args.get("y"))

    def exit(self) -> None:
        """Add the act for an `exit` call, by the nearer side unless a side is given."""
        self.wanted_puppet()
        if not self.body.on:
            raise AlreadySo("you are already in the wings.")
        self.add("exit", side=self.args.get("side") or _nearer_side(self.body.x))

    def move(self) -> None:
        """Add the act for a `move` to a position, a place, a puppet or a prop, with an entrance first if need be."""
        if not self.args.keys() & {"x", "y", "to"}:
            raise Refusal(f"move needs x (0 to 100), or to: {', '.join(PLACES)}, a puppet or a prop.")
        self.be_on()
        to = self.args.get("to")
        x, y = self.spot(to, _ELBOW_ROOM) if to and "x" not in self.args else (self.body.x, self.body.y)
        self.add("move", x=self.args.get("x", x), y=self.args.get("y", y), duration=self.args.get("duration"))

    def face(self) -> None:
        """Add the act that turns the puppet to face left, right or someone, after any entrance that it needs."""
        if not self.args.keys() & {"direction", "to"}:
            raise Refusal("face needs direction: one of L, R.")
        self.be_on()
        direction = self.args.get("direction") or self.body.facing_toward(self.spot(self.args["to"], 0)[0])
        self.add("face", direction=direction)

    def gesture(self) -> None:
        """Add the act for a gesture, such as a bow, after any entrance, and any walk to whoever it touches.

        It is made to nobody if `to` names nobody else on stage.
        """
        self.be_on()
        kind, target = self.args["type"], self.target()
        if target and kind in _TOUCHING:
            self.reach(target.x)
        thrown = self.thrown(target) if kind == "throw" else {}
        self.add("gesture", type=kind, to=target and target.puppet, **thrown)

    def target(self) -> Body | None:
        """Whom a gesture is aimed at: the puppet that `to` names, or failing that, for a hug, whoever is nearest."""
        named = self.others.get(self.role_on_stage(self.args.get("to", "")) or "")
        if named is None and self.args["type"] == "hug":
            return min(self.others.values(), key=lambda other: abs(other.x - self.body.x), default=None)
        return named

    def thrown(self, target: Body | None) -> dict[str, object]:
        """Return the fields that say which prop is thrown and where it lands. There are none if the hand is empty."""
        held, named = self.state.held_by(self.role), self.prop_named(self.args.get("prop_id", ""))
        if not (held or named):
            return {}
        ahead = _clamp(self.body.x + _ELBOW_ROOM * (1 if self.body.facing == "R" else -1))
        x = self.beside(target.x, _ARMS_LENGTH / 2) if target else ahead
        return {"prop_id": named or held[-1], "x": x, "y": max((target or self.body).y - 20, 0)}

    def prop(self) -> None:
        """Add the act that shows, hides, gives, takes or drops a prop, after any entrance or walk that it needs.

        Raises Refusal for an unknown prop, or a state that the prop cannot be in.
        """
        name = self.prop_named(self.args["prop_id"])
        if name is None:
            choices = f"Choose from {', '.join(self.play.props)}." if self.play.props else "This play has none."
            raise NoSuchProp(f"there is no prop {quoted(self.args['prop_id'])}. {choices}", self.args["prop_id"])
        states = [PLAIN, *self.play.props[name].states]
        wanted = self.args.get("state")
        state = wanted and next((state for state in states if _plain(state) == _plain(wanted)), wanted)
        if state is not None and state not in states:
            raise Refusal(f"the {name} cannot be {quoted(self.args['state'])}. Choose from {', '.join(states)}.")
        self.be_on()
        action = self.args.get("action", "show")
        self.add("prop", **self.handle(name, action), prop_id=name, action=action, state=state)

    def handle(self, name: str, action: str) -> dict[str, object]:
        """Add any walk that handling the prop needs, and return the act's fields that say where the prop goes."""
        place, to = self.state.props[name], self.args.get("to")
        holder = self.state.bodies.get(place.holder or "")
        if action == "take" and (place.on_boards or (holder and holder.on)):
            self.reach(holder.x if holder else place.x)
        if action == "give":
            receiver = self.others.get(self.role_on_stage(to or "") or "")
            if receiver is None:
                names = ", ".join(body.puppet for body in self.others.values()) or "nobody else is on"
                raise Refusal(f"give needs to: another puppet on stage ({names}).")
            self.reach(receiver.x)
            return {"to": receiver.puppet}
        if action not in ("drop", "show"):
            return {}
        if "x" in self.args:
            return {"x": self.args["x"], "y": self.args.get("y", self.body.y)}
        if to and (action == "drop" or not self.role_on_stage(to)) and _plain(to) != "audience":
            x, y = self.spot(to, _ARMS_LENGTH)
            return {"x": x, "y": y}
        if action == "drop":
            ahead = _ARMS_LENGTH / 2 * (1 if self.body.facing == "R" else -1)
            return {"x": _clamp(self.body.x + ahead), "y": max(self.body.y - 20, 0)}
        return {}


_RESOLVERS: dict[str, Callable[[_Call], None]] = {
    "enter": _Call.enter,
    "exit": _Call.exit,
    "move": _Call.move,
    "face": _Call.face,
    "gesture": _Call.gesture,
    "prop": _Call.prop,
    "pause": _Call.pause,
    "lights": _Call.lights,
    "heckle": _Call.heckle,
    "react": _Call.react,
}
"""The method of `_Call` that resolves each verb, by its name. `speak` resolves `say`, `aside` and `narrate`."""
