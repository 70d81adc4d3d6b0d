"""Write the text that actors read: a beat of the script, a cue, and who is on stage. Each is a single line of text."""

from stage_server.log.describing import place
from stage_server.log.state import State
from stage_server.play import matching
from stage_server.play.model import COURT, Beat, Play, Step
from stage_server.rules.chances import Reason
from stage_server.text import one_line, shorten

_OPENING_WORDS = 6
"""How many words of a speech a cue gives."""
CHANCES: dict[Reason, str] = {
    "addressed": "you were spoken to",
    "heckle": "the court has heckled",
    "named": "you were mentioned",
    "misquote": "the text was changed",
    "silence": "there is a silence",
    "speech": "a speech has ended",
}
"""The words that tell an actor why it may speak out of turn, for each reason."""


def on_stage(play: Play, state: State) -> str:
    """Say who and what is on stage, from left to right."""

    def prop(name: str) -> str:
        return f"{state.props[name].state or ''} {name}".strip()

    present = []
    for role, body in sorted(state.on_stage().items(), key=lambda item: item[1].x):
        notes = [place(body.x), "dead"] if body.dead else [place(body.x)]
        notes += ["asleep" if body.posture == "sleep" else "sitting"] if body.posture else []
        notes += [f"holds {prop(name)}" for name in state.held_by(role)]
        present.append(f"{play.puppets[body.puppet].name} ({', '.join(notes)})")
    present += [f"{prop(name)} ({place(lying.x)})" for name, lying in state.props.items() if lying.on_boards]
    return one_line(f"On stage: {', '.join(present) or 'nobody'}")


def _call(play: Play, step: Step) -> str:
    """Write a step as the tool call that performs it."""
    changes_costume = step.tool == "enter" and (step.puppet != play.roles[step.role].puppets[0])
    args = ({"puppet_id": step.puppet} if changes_costume else {}) | step.args
    return f"{step.tool}({', '.join(f'{name}={value}' for name, value in args.items())})"


def _segments(play: Play, beat: Beat, role: str) -> list[tuple[str, Step | None]]:
    """Split a beat into pairs: stage directions as text in square brackets, and the spoken step that follows them.

    This role's own wordless steps are written in the brackets as tool calls. The text is empty if there are no
    directions, and the step is None for directions that end the beat.
    """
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
    """Write a beat as one line of this role's script: the speeches, with directions and its own calls in brackets."""
    parts, speaker = [], ""
    for bracket, step in _segments(play, beat, role):
        label = f"{play.puppets[step.puppet].name.upper()}: " if step and step.puppet != speaker else ""
        parts.append(f"{bracket}{label}{step.text if step else ''}")
        speaker = step.puppet if step else speaker
    return one_line(" ".join(parts))


def cue(play: Play, beat: Beat, role: str, *, whole: bool, reached: int = 0, heckles: int = 0) -> str:
    """Write the words that follow "Your cue (N):", for a role that has already said `reached` of the beat's phrases.

    They are the first few words that are left to say, or all the rest of the beat if `whole`. Unless `whole`, the court
    is just asked for a remark, and told its number of `heckles` so far in the scene.
    """
    if role == COURT:
        ask = f"Remark on what just happened, or pass. Heckles so far this scene: {heckles}."
        return script_line(play, beat, role) if whole else ask
    parts = []
    for bracket, step in _segments(play, beat, role):
        phrases = matching.phrases(step.text) if step else []
        left, opened = phrases[reached:], reached > 0
        reached = max(reached - len(phrases), 0)
        if phrases and not left:
            continue
        text = "\n".join(left) if opened else step.text if step else ""
        words = one_line(text).split(" ")
        if not whole and step:
            more = len(words) > _OPENING_WORDS or step is not beat.steps[-1]
            text = " ".join(words[:_OPENING_WORDS]).removesuffix(" /") + (" ..." if more else "")
            return one_line(f"{'' if opened else bracket}{text}")
        parts.append(f"{'' if opened and step else bracket}{text}")
    return one_line(" ".join(parts))


def cue_for_next(play: Play, remark: Beat, following: Beat) -> str:
    """Write the note that tells the court not to skip its `remark`, since the `following` beat's speaker answers it."""
    actor = play.puppets[following.steps[0].puppet].name
    line = shorten(one_line(remark.steps[-1].text), 200)
    return one_line(f'{actor} speaks next, and takes the cue from your line "{line}" Do not pass, and keep its sense.')


def whisper(beat: Beat) -> str:
    """The prompter's whisper to a late actor, which viewers see too: the beat's lines, or else its stage directions."""
    return "\n".join(beat.lines) or " ".join(step.direction for step in beat.steps if step.direction) or "Go on!"


def off_script(speaker: str, not_said: list[str]) -> str:
    """Write the line that tells other actors which scripted phrases, `not_said`, a speaker left out.

    If there are none, it says only that the speaker added something, since the actors have just been told the speech.
    """
    if not not_said:
        return one_line(f"Off the script: {speaker} added to the speech.")
    return one_line(f'Off the script: {speaker} did not say "{shorten(" / ".join(not_said), 160)}"')
