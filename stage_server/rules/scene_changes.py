"""List the events that take the stage to a beat: any change of scene, with its curtains, and then the cue."""

from stage_server.log.events import Cue, Curtain, Notice, Restore, SceneChange
from stage_server.log.state import State
from stage_server.log.walkthrough import walk_through
from stage_server.play.model import Beat, Play


def events_to_begin(play: Play, state: State, first: Beat) -> list[Notice]:
    """The events that raise the curtain and cue a take's first beat."""
    events = events_to_cue(play, state, first)
    rises = state.curtain_up or Curtain(state="up") in events
    return events if rises else [Curtain(state="up"), *events]


def events_to_cue(play: Play, state: State, beat: Beat) -> list[Notice]:
    """The events that cue a beat, with a change of scene first if the beat is in another scene."""
    cue = Cue(beat=beat.number, roles=beat.roles)
    if beat.scene == state.scene:
        return [cue]
    setting = events_to_set_scene(play, state, beat.scene)
    if play.scene_named[beat.scene].backdrop == state.backdrop:
        return [*setting, cue]
    return [Curtain(state="down"), *setting, Curtain(state="up"), cue]


def events_to_set_scene(play: Play, state: State, name: str) -> list[Notice]:
    """The events that begin the named scene.

    If the scene before it was skipped, the stage is set as the skipped scene would have left it, so that a character
    who dies there is already dead.
    """
    order = [scene.name for scene in play.scenes]
    change = SceneChange(name=name, backdrop=play.scene_named[name].backdrop)
    if name == order[0] or order[order.index(name) - 1] == state.scene:
        return [change]
    curtain_up = state.curtain_up and change.backdrop == state.backdrop
    return [change, Restore(**dict(walk_through(play)[name]) | {"seats": state.seats, "curtain_up": curtain_up})]
