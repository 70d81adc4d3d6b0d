"""Walk through a script with nobody in the house: to find its faults, how each scene opens, and how long it runs."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from stage_server.errors import nearest
from stage_server.play.faults import Faults
from stage_server.play.model import Play, Step
from stage_server.stage.effects import after
from stage_server.stage.events import Curtain, Event, Happening, SceneChange
from stage_server.stage.resolve import resolve
from stage_server.stage.state import State
from stage_server.stage.timeline import Timeline
from stage_server.stage.verbs import VERBS, Refusal, read_call


def call_for(step: Step) -> dict[str, str]:
    """The arguments that perform a step."""
    return {"from" if step.tool == "heckle" else "puppet_id": step.puppet, **step.args}


def _rehearse(play: Play, script: Path, faults: Faults) -> Iterator[tuple[Happening, State]]:
    """All that a company that plays by rote would do, with the stage after each."""
    state = State.before(play)
    for beat in play.beats:
        if beat.scene != state.scene:
            yield (change := SceneChange(name=beat.scene)), (state := after(play, state, change))
        for step in beat.steps:
            try:
                tool, args = read_call(step.role, step.tool, call_for(step))
                known = [argument.name for argument in VERBS[tool].arguments]
                if stray := next((name for name in step.args if name not in known), None):
                    raise Refusal(f"there is no argument '{stray}'. Choose from {', '.join(known)}.")
                for act in resolve(play, state, step.role, tool, args):
                    yield act, (state := after(play, state, act))
            except Refusal as refusal:
                prop = step.args.get("prop_id", "") if "no prop" in str(refusal) else ""
                fix = f"{nearest(prop, play.props)} To add it, put [props.{prop}] in play.toml." if prop else ""
                faults.stop(script, step.line, f"{play.puppets[step.puppet].name} cannot {step.tool}: {refusal}{fix}")


def walk_through(play: Play, script: Path = Path("the script"), faults: Faults | None = None) -> dict[str, State]:
    """The stage at the top of each scene. Business that cannot be done is a fault."""
    steps = _rehearse(play, script, faults or Faults())
    return {happening.name: state for happening, state in steps if isinstance(happening, SceneChange)}


def running_time(play: Play, scenes: list[str]) -> float:
    """In seconds, by rote, of these scenes or of all."""
    timeline, at, backdrop = Timeline(play), datetime.now(UTC), None
    for happening, state in _rehearse(play, Path(), Faults(go_on=True)):
        if not scenes or state.scene in scenes:
            for each in [*[Curtain(state="down")] * (state.backdrop != backdrop), happening]:
                timeline.add(Event.of(each, 0, at))
            backdrop = state.backdrop
    return timeline.add(Event.of(Curtain(state="down", cause="finished"), 0, at)).end
