"""The one prompt that every actor gets: the rules, and the script with its own business spelt out as calls."""

from itertools import groupby

from stage_server.play.model import COURT, Beat, Play
from stage_server.play.production import Production
from stage_server.stage.events import Settings
from stage_server.stage.wording import script_line
from stage_server.template import fill, render


def soul_of(production: Production, role: str) -> str:
    names = _names(production.play, role)
    plain = f"You are an actor, and tonight you play {names}. You mean every word, and you listen to the others."
    return production.souls.get(role) or plain


def prompt_for(
    production: Production,
    settings: Settings,
    role: str,
    prefix: str = "",
    *,
    note: str = "",
    resumed: bool = False,
    skills: bool = False,
) -> str:
    play = production.play
    script = [
        "\n".join(
            [
                f"## Scene: {scene}",
                *(f"{beat.number}. {script_line(play, _abridged(beat, role, settings), role)}" for beat in beats),
            ]
        )
        for scene, beats in groupby(play.beats_in(settings.scenes), key=lambda beat: beat.scene)
    ]
    values = {
        "title": play.title,
        "role": role,
        "puppets": _names(play, role),
        "court": role == COURT,
        "prompted": settings.prompter != "off",
        "prefix": prefix,
        "script": "\n".join(script),
        "note": note,
        "resumed": resumed,
        "skills": skills,
    }
    return fill("prompt", **values) if production.prompt is None else render(production.prompt, values).strip()


def _abridged(beat: Beat, role: str, settings: Settings) -> Beat:
    """The prompt is paid for on every call, and an actor who is told its cues needs only the court's last word."""
    if beat.kind != "remark" or role == COURT or settings.prompter == "off":
        return beat
    return Beat(number=beat.number, scene=beat.scene, kind=beat.kind, steps=beat.steps[-1:])


def _names(play: Play, role: str) -> str:
    *others, last = (play.puppets[puppet].name for puppet in play.roles[role].puppets)
    return f"{', '.join(others)} and {last}" if others else last
