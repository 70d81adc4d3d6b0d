"""Put a log's events into words, for actors, for the backstage view and for transcripts."""

from stage_server.log.events import Curtain, Missed, SceneChange, Silence
from stage_server.log.fold import Change
from stage_server.log.state import Act
from stage_server.play.model import Play
from stage_server.text import one_line

_SPEAKS = {"say": "says", "aside": "says aside", "narrate": "tells the audience", "heckle": "heckles"}
_GESTURING = {"kiss": "kisses", "cry": "cries", "shake-head": "shakes their head"}
_TOWARD = {"kiss": "", "hug": "", "hit": "", "stab": "", "bow": "to", "dance": "with"}
"""The word between a gesture and whom it is aimed at, where that is not "at"."""
_SIDES = {"L": "left", "R": "right", None: ""}
_STANDING = {"left": "left of centre", "centre": "at the centre", "right": "right of centre"}


def place(x: float | None) -> str:
    """The third of the stage that a position is in: left, centre or right."""
    return "left" if (x or 0) < 35 else "right" if (x or 0) > 65 else "centre"


def describe_act(play: Play, act: Act) -> str:
    """What an act does, as words to follow the name of whoever did it, such as "exits left"."""
    match act.tool:
        case "enter":
            return f"enters {_SIDES[act.side]}"
        case "exit":
            return f"exits {_SIDES[act.side]}"
        case "move":
            return f"moves, to stand {_STANDING[place(act.x)]}"
        case "face":
            return f"faces {_SIDES[act.direction]}"
        case "gesture":
            return _describe_gesture(play, act)
        case "pause":
            return "pauses"
        case "lights":
            return f"puts the lights {act.state}"
        case "react":
            return "says aww" if act.type == "aww" else f"{act.type}s"
        case "prop":
            receiver = f" to {play.puppets[act.to].name}" if act.to else ""
            return f"{act.action}s the {act.prop_id}{receiver}{f', {act.state}' if act.state else ''}"
    manner = ", from off stage" if act.where else ", in chorus" if act.chorus else ""
    return f"{_SPEAKS[act.tool]}{manner}: {act.text}"


def _describe_gesture(play: Play, act: Act) -> str:
    """A gesture in words, with what is thrown and whom it is aimed at, such as "throws the cake at Bob"."""
    words = [_GESTURING.get(act.type or "", f"{act.type}s")]
    if act.prop_id:
        words.append(f"the {act.prop_id}")
    if act.to:
        words += [_TOWARD.get(act.type or "", "at"), play.puppets[act.to].name]
    return " ".join(filter(None, words))


def describe_change(play: Play, change: Change) -> str | None:
    """Describe an act, new scene, rising curtain, silence or missed cue in one line for the actors. Otherwise None."""
    match change.happening:
        case Act(tool="react") as act:
            return f"The court {describe_act(play, act)}."
        case Act() as act:
            return one_line(f"{play.puppets[act.puppet_id].name} ({act.role}) {describe_act(play, act)}")
        case SceneChange(name=name):
            cleared = change.before.scene and change.before.backdrop != change.after.backdrop
            return one_line(f"Scene: {name}.{' The stage is cleared.' if cleared else ''}")
        case Curtain(state="up"):
            return "The curtain rises."
        case Silence(roles=roles, whisper=whisper):
            return f"Silence. The prompter whispers to {', '.join(roles)}." if whisper else "Silence."
        case Missed(roles=roles):
            return f"The play moves on without {', '.join(roles)}."
    return None
