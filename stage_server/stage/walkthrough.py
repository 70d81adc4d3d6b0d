"""Walk through a script with nobody in the house: to find its faults, and to know how each scene opens."""

from stage_server.errors import InputError
from stage_server.play.model import Play, Step
from stage_server.stage.effects import after
from stage_server.stage.events import SceneChange
from stage_server.stage.resolve import resolve
from stage_server.stage.state import State
from stage_server.stage.verbs import VERBS, Refusal, read_call


def call_for(step: Step) -> dict[str, str]:
    """The arguments that perform a step."""
    return {"from" if step.tool == "heckle" else "puppet_id": step.puppet, **step.args}


def walk_through(play: Play, script: str = "the script") -> dict[str, State]:
    """The stage at the top of each scene. Raises InputError, naming `script`, for business that cannot be done."""
    state = State.before(play)
    openings: dict[str, State] = {}
    for beat in play.beats:
        if beat.scene not in openings:
            state = openings[beat.scene] = after(play, state, SceneChange(name=beat.scene))
        for step in beat.steps:
            try:
                tool, args = read_call(step.role, step.tool, call_for(step))
                known = [argument.name for argument in VERBS[tool].arguments]
                if stray := next((name for name in step.args if name not in known), None):
                    raise Refusal(f"there is no argument '{stray}'. Choose from {', '.join(known)}.")
                for act in resolve(play, state, step.role, tool, args):
                    state = after(play, state, act)
            except Refusal as refusal:
                who = play.puppets[step.puppet].name
                raise InputError(f"{script}:{step.line}: {who} cannot {step.tool}: {refusal}") from refusal
    return openings
