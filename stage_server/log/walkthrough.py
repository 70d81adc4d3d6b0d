"""Simulate a script with no actors, to find the steps that cannot be done and the stage's state as each scene opens."""

from collections.abc import Iterator
from pathlib import Path

from stage_server.errors import nearest
from stage_server.log.effects import after
from stage_server.log.events import Happening, SceneChange
from stage_server.log.resolve import resolve
from stage_server.log.state import State
from stage_server.log.verbs import OBSERVE, REACT, VERBS, NoSuchProp, Refusal, read_call
from stage_server.play.faults import Faults
from stage_server.play.model import Play, Step


def call_for(step: Step) -> dict[str, str]:
    """The arguments of the tool call that performs one step of the script."""
    return {"from" if step.tool == "heckle" else "puppet_id": step.puppet, **step.args}


def play_by_rote(play: Play, script: Path, faults: Faults) -> Iterator[tuple[Happening, State]]:
    """Yield each scene change and act that the script asks for, with the state of the stage after it.

    A step that cannot be done is reported to `faults`, with its line in the file `script`.
    """
    state = State.before(play)
    for beat in play.beats:
        if beat.scene != state.scene:
            yield (change := SceneChange(name=beat.scene)), (state := after(play, state, change))
        for step in beat.steps:
            try:
                tool, args = read_call(step.role, step.tool, call_for(step))
                if tool == REACT.name:
                    raise Refusal("a reaction cannot be scripted. Whoever plays the court chooses it.")
                if tool == OBSERVE.name:
                    raise Refusal("that is how an actor waits, and is no business.")
                known = [argument.name for argument in VERBS[tool].arguments]
                if stray := next((name for name in step.args if name not in known), None):
                    raise Refusal(f"there is no argument '{stray}'. Choose from {', '.join(known)}.")
                for act in resolve(play, state, step.role, tool, args):
                    yield act, (state := after(play, state, act))
            except Refusal as refusal:
                prop = refusal.prop if isinstance(refusal, NoSuchProp) else ""
                fix = f"{nearest(prop, play.props)} To add it, put [props.{prop}] in play.toml." if prop else ""
                faults.error(script, step.line, f"{play.puppets[step.puppet].name} cannot {step.tool}: {refusal}{fix}")


def walk_through(play: Play, script: Path = Path("the script"), faults: Faults | None = None) -> dict[str, State]:
    """Simulate the script, and return the state of the stage as each scene opens, by the scene's id.

    A step that cannot be done is reported to `faults`, with its line in the file `script`.
    """
    steps = play_by_rote(play, script, faults or Faults())
    return {happening.name: state for happening, state in steps if isinstance(happening, SceneChange)}
