"""The words that actors read: the script, their cues, and what has happened. Each piece is a single line."""

from stage_server.play.model import COURT, Beat, Play, Step
from stage_server.stage import lines
from stage_server.stage.chances import Reason
from stage_server.stage.events import Curtain, Missed, SceneChange, Silence
from stage_server.stage.fold import Change
from stage_server.stage.state import Act, State
from stage_server.text import one_line, shorten

_OPENING_WORDS = 6
_SPEAKS = {"say": "says", "aside": "says aside", "narrate": "tells the audience", "heckle": "heckles"}
_SIDES = {"L": "left", "R": "right", None: ""}
_STANDING = {"left": "left of centre", "centre": "at the centre", "right": "right of centre"}
CHANCES: dict[Reason, str] = {
    "addressed": "you were spoken to",
    "heckle": "the court has heckled",
    "named": "you were mentioned",
    "misquote": "the text was changed",
    "silence": "there is a silence",
    "speech": "a speech has ended",
}


def place(x: float | None) -> str:
    return "left" if (x or 0) < 35 else "right" if (x or 0) > 65 else "centre"


def deed(play: Play, act: Act) -> str:
    """What was done, to follow the name of whoever did it."""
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
            return "kisses" if act.type == "kiss" else f"{act.type}s"
        case "prop":
            receiver = f" to {play.puppets[act.to].name}" if act.to else ""
            return f"{act.action}s the {act.prop_id}{receiver}{f', {act.state}' if act.state else ''}"
    return f"{_SPEAKS[act.tool]}: {act.text}"


def news(play: Play, change: Change) -> str | None:
    """How actors are told of a change, if it concerns them."""
    match change.happening:
        case Act() as act:
            return one_line(f"{play.puppets[act.puppet_id].name} ({act.role}) {deed(play, act)}")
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


def on_stage(play: Play, state: State) -> str:
    def prop(name: str) -> str:
        return f"{state.props[name].state or ''} {name}".strip()

    present = []
    for role, body in sorted(state.on_stage().items(), key=lambda item: item[1].x):
        notes = [place(body.x), *["dead"] * body.dead, *(f"holds {prop(name)}" for name in state.held_by(role))]
        present.append(f"{play.puppets[body.puppet].name} ({', '.join(notes)})")
    present += [f"{prop(name)} ({place(lying.x)})" for name, lying in state.props.items() if lying.on_boards]
    return one_line(f"On stage: {', '.join(present) or 'nobody'}")


def _call(play: Play, step: Step) -> str:
    changes_costume = step.tool == "enter" and (step.puppet != play.roles[step.role].puppets[0])
    args = ({"puppet_id": step.puppet} if changes_costume else {}) | step.args
    return f"{step.tool}({', '.join(f'{name}={value}' for name, value in args.items())})"


def _segments(play: Play, beat: Beat, role: str) -> list[tuple[str, Step | None]]:
    """A beat as pairs: what is in brackets, with the calls for this role's business, and the step spoken after it."""
    segments: list[tuple[str, Step | None]] = []
    bracket: list[str] = []
    for step in beat.steps:
        if step.direction and (step.role == role or step.direction != step.args.get("emotion")):
            bracket.append(step.direction.rstrip("."))
        if step.text:
            segments.append((f"[{'; '.join(bracket)}] " if bracket else "", step))
            bracket = []
        elif step.role == role:
            bracket.append(_call(play, step))
    return [*segments, (f"[{'; '.join(bracket)}]", None)] if bracket else segments


def script_line(play: Play, beat: Beat, role: str) -> str:
    """A whole beat, as it stands in this role's copy of the script."""
    parts, speaker = [], ""
    for bracket, step in _segments(play, beat, role):
        label = f"{play.puppets[step.puppet].name.upper()}: " if step and step.puppet != speaker else ""
        parts.append(f"{bracket}{label}{step.text if step else ''}")
        speaker = step.puppet if step else speaker
    return one_line(" ".join(parts))


def cue(play: Play, beat: Beat, role: str, *, whole: bool, reached: int = 0, heckles: int = 0) -> str:
    """The words after "Your cue (N):", for a role that has already said `reached` of the beat's phrases."""
    if role == COURT:
        ask = f"Remark on what just happened, or pass. Heckles so far this scene: {heckles}."
        return script_line(play, beat, role) if whole else ask
    parts = []
    for bracket, step in _segments(play, beat, role):
        phrases = lines.phrases(step.text) if step else []
        left, opened = phrases[reached:], reached > 0
        reached = max(reached - len(phrases), 0)
        if phrases and not left:
            continue
        text = "\n".join(left) if opened else step.text if step else ""
        words = one_line(text).split(" ")
        if not whole and step:
            more = len(words) > _OPENING_WORDS or step is not beat.steps[-1]
            text = " ".join(words[:_OPENING_WORDS]).removesuffix(" /") + " ..." * more
            return one_line(f"{'' if opened else bracket}{text}")
        parts.append(f"{'' if opened and step else bracket}{text}")
    return one_line(" ".join(parts))


def cue_for_next(play: Play, remark: Beat, following: Beat) -> str:
    """Tell the court that its remark is an actor's cue."""
    actor = play.puppets[following.steps[0].puppet].name
    line = shorten(one_line(remark.steps[-1].text), 200)
    return one_line(f'{actor} speaks next, and takes the cue from your line "{line}" Do not pass, and keep its sense.')


def whisper(beat: Beat) -> str:
    """What the audience overhears when the prompter gives a beat away."""
    return "\n".join(beat.lines) or " ".join(step.direction for step in beat.steps if step.direction) or "Go on!"


def strayed(speaker: str, strays: lines.Strays) -> str:
    """Say what a speech left out of the script. What it added has just been reported, word for word."""
    if not strays.dropped:
        return one_line(f"Off the script: {speaker} added to the speech.")
    return one_line(f'Off the script: {speaker} did not say "{shorten(" / ".join(strays.dropped), 160)}"')
