"""The script as an actor is given it: whole for a guest, and for a Hermes seat as a synopsis and a few beats."""

from bisect import bisect_left
from itertools import groupby

from stage_server.log.events import Settings
from stage_server.play.folder import PlayFolder
from stage_server.play.model import COURT, Beat, Play
from stage_server.rules.wording import script_line
from stage_server.text import one_line, shorten

_BEFORE, _AFTER = 1, 2
"""Beats round the present one."""
_UNPROMPTED_STEP = 4
"""With the prompter off the excerpt is three times this long, and moves by this much, so that it gives no cue away."""
_OPENING, _ENDING = 80, 100
"""Characters that are kept from each end of another's long speech."""
_SYNOPSIS_CHARACTERS = 1600
_MOST_SCENES = 24


def whole_script(play: Play, settings: Settings, role: str) -> str:
    """Every beat that is to be played, with this role's business spelt out as calls."""
    beats = play.beats_in(settings.scenes)
    return _by_scene([(beat, _line(play, settings, role, beat)) for beat in beats])


def nearby_beats(play: Play, settings: Settings, role: str, number: int) -> str:
    """The beats round the one with this number. Those that the role is not about to play are shortened."""
    beats = play.beats_in(settings.scenes)
    at = bisect_left(beats, number, key=lambda beat: beat.number)
    first, last = at - _BEFORE, at + _AFTER
    if settings.prompter == "off":
        first = (at // _UNPROMPTED_STEP - 1) * _UNPROMPTED_STEP
        last = first + _UNPROMPTED_STEP * 3

    def shown(beat: Beat) -> str:
        line = _line(play, settings, role, beat)
        to_play = role in beat.roles and (beat.number == number or settings.prompter == "off")
        return line if to_play or len(line) <= _OPENING + _ENDING + 20 else _ends_of(line)

    return _by_scene([(beat, shown(beat)) for beat in beats[max(first, 0) : last + 1]])


def synopsis(play_folder: PlayFolder, settings: Settings) -> str:
    """A line for each scene: the script's own synopsis, or else who is in it and how it opens."""
    play = play_folder.play
    scenes = [(name, list(beats)) for name, beats in groupby(play.beats_in(settings.scenes), lambda beat: beat.scene)]
    room = _SYNOPSIS_CHARACTERS // min(len(scenes), _MOST_SCENES)
    lines = [
        shorten(one_line(f"- {name}: {play_folder.synopses.get(name) or _outline(play, beats)}"), room)
        for name, beats in scenes[:_MOST_SCENES]
    ]
    if more := scenes[_MOST_SCENES:]:
        lines.append(f"- And {len(more)} more.")
    return "\n".join(lines)


def _outline(play: Play, beats: list[Beat]) -> str:
    steps = [step for beat in beats for step in beat.steps]
    names = ", ".join(dict.fromkeys(play.puppets[step.puppet].name for step in steps))
    opening = next((step.direction or step.text for step in steps if step.direction or step.text), "")
    return f"With {names}. It opens: {shorten(one_line(opening), 160)}"


def _line(play: Play, settings: Settings, role: str, beat: Beat) -> str:
    """An actor who is told its cues needs only the last of the court's remarks."""
    if beat.kind == "remark" and role != COURT and settings.prompter != "off":
        beat = Beat(number=beat.number, scene=beat.scene, kind=beat.kind, steps=beat.steps[-1:])
    return script_line(play, beat, role)


def _ends_of(line: str) -> str:
    return f"{line[:_OPENING].rsplit(' ', 1)[0]} ... {line[-_ENDING:].split(' ', 1)[-1]}"


def _by_scene(lines: list[tuple[Beat, str]]) -> str:
    return "\n".join(
        "\n".join([f"## Scene: {scene}", *(f"{beat.number}. {line}" for beat, line in pairs)])
        for scene, pairs in groupby(lines, key=lambda pair: pair[0].scene)
    )
