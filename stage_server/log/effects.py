"""Work out what each event, whether an actor's act or the stage's own notice, does to the state of the stage."""

from stage_server.log.events import Curtain, Happening, Restore, SceneChange, Seat
from stage_server.log.state import DEFAULT_DEPTH, PLAIN, SCENERY_DEPTH, Act, Occupant, State
from stage_server.play.model import COURT, Play, Scene
from stage_server.play.postures import posture_after

_UPRIGHT = {"dead": False, "posture": None}


def after(play: Play, state: State, happening: Happening) -> State:
    """Return the state of the stage after an actor's act, or after one of the stage's own events, such as a curtain."""
    match happening:
        case Act():
            return after_act(play, state, happening)
        case Seat(role=role, player=player, model=model, provider=provider):
            occupant = Occupant(player=player, model=model, provider=provider)
            return state.model_copy(update={"seats": state.seats | {role: occupant}})
        case Curtain():
            return state.model_copy(update={"curtain_up": happening.state == "up"})
        case SceneChange():
            return _after_scene(play, state, happening)
        case Restore():
            return _restored(play, happening)
    return state


def after_act(play: Play, state: State, act: Act) -> State:
    """The state of the stage after one resolved act."""
    if act.role == COURT:
        return state
    body = state.bodies[act.role]
    match act.tool:
        case "enter" if not body.on:
            state = _with_own_props(play, state, act.role, act.puppet_id)
            facing = "R" if act.side == "L" else "L"
            return state.with_body(act.role, puppet=act.puppet_id, on=True, x=act.x, y=act.y, facing=facing, dead=False)
        case "enter" | "move":
            facing = body.facing_toward(act.x)
            state = _with_own_props(play, state, act.role, act.puppet_id)
            return state.with_body(act.role, puppet=act.puppet_id, x=act.x, y=act.y, facing=facing, **_UPRIGHT)
        case "exit":
            return state.with_body(act.role, on=False, facing=act.side, **_UPRIGHT)
        case "face":
            return state.with_body(act.role, facing=act.direction)
        case "gesture" if act.type == "die":
            x = min(body.x + 10, 100) if body.facing == "R" else max(body.x - 10, 0)
            for name in state.held_by(act.role):
                state = state.with_prop(name, holder=None, on_boards=True, x=x, y=max(body.y - 20, 0))
            return state.with_body(act.role, dead=True, posture=None)
        case "gesture":
            return _after_gesture(play, state, act)
        case "lights":
            return state.model_copy(update={"dark": act.state == "off"})
        case "prop":
            return _after_prop(play, state, act)
    return state


def _after_gesture(play: Play, state: State, act: Act) -> State:
    """The state after any gesture but a death. The puppet faces whoever it is aimed at, and lets go what it throws."""
    body = state.bodies[act.role]
    facing = body.facing_toward(state.bodies[play.role_of[act.to]].x if act.to else None)
    if act.prop_id:
        state = state.with_prop(act.prop_id, holder=None, on_boards=True, x=act.x, y=act.y)
    return state.with_body(act.role, dead=False, facing=facing, posture=posture_after(body.posture, act.type or ""))


def _with_own_props(play: Play, state: State, role: str, puppet: str) -> State:
    """If a role changes to `puppet`, put away the old puppet's own props and hand it the new puppet's.

    A prop that someone else is holding, or that is lying on the stage, stays where it is.
    """
    worn = state.bodies[role].puppet
    if worn == puppet:
        return state
    for name, prop in play.props.items():
        place = state.props[name]
        if prop.held_by == worn and place.holder == role:
            state = state.with_prop(name, holder=None)
        elif prop.held_by == puppet and not (place.holder or place.on_boards):
            state = state.with_prop(name, holder=role)
    return state


def _after_prop(play: Play, state: State, act: Act) -> State:
    """The state after a prop is shown, hidden, given, taken or dropped."""
    name = act.prop_id or ""
    if act.state:
        state = state.with_prop(name, state=None if act.state == PLAIN else act.state)
    place = state.props[name]
    if act.x is not None:
        return state.with_prop(name, holder=None, on_boards=True, x=act.x, y=act.y)
    if act.action == "show" and (place.on_boards or place.holder in state.on_stage()):
        return state
    holder = None if act.action == "hide" else play.role_of[act.to] if act.to else act.role
    return state.with_prop(name, holder=holder, on_boards=False)


def _after_scene(play: Play, state: State, change: SceneChange) -> State:
    """The state after a change of scene. The lights come on, and a new backdrop clears the stage."""
    scene = play.scene_named.get(change.name) or Scene(name="unknown")
    backdrop = change.backdrop or scene.backdrop or state.backdrop
    if state.scene is not None and backdrop != state.backdrop:
        for role in state.on_stage():
            state = state.with_body(role, on=False, **_UPRIGHT)
        for name in state.props:
            state = state.with_prop(name, on_boards=False)
    for name in scene.put_away:
        state = state.with_prop(name, holder=None, on_boards=False, state=None)
    for name, x in scene.props.items():
        state = state.with_prop(name, holder=None, on_boards=True, x=x, y=SCENERY_DEPTH)
    for puppet, standing in scene.cast.items():
        role, facing = play.role_of[puppet], "R" if standing.x <= 50 else "L"
        state = _with_own_props(play, state, role, puppet)
        place = {"x": standing.x, "y": DEFAULT_DEPTH, "facing": facing, "posture": standing.posture}
        state = state.with_body(role, puppet=puppet, on=True, dead=False, **place)
        for name in standing.holds:
            state = state.with_prop(name, holder=role, on_boards=False)
    return state.model_copy(update={"scene": change.name, "backdrop": backdrop, "dark": False})


def _restored(play: Play, snapshot: Restore) -> State:
    """The state that a `restore` event holds, less any roles, puppets and props that this play does not have."""
    empty = State.before(play)
    bodies = {
        role: body
        for role, body in snapshot.bodies.items()
        if role in empty.bodies and play.role_of.get(body.puppet) == role
    }
    props = {
        name: place
        for name, place in snapshot.props.items()
        if name in empty.props and (place.holder is None or place.holder in empty.bodies)
    }
    return State(**dict(snapshot) | {"bodies": empty.bodies | bodies, "props": empty.props | props})
