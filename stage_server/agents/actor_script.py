"""Write out the script for an actor: all of it for a guest, and a synopsis and a few beats for a Hermes agent."""

from bisect import bisect_left
from itertools import groupby

from stage_server.log.events import Settings
from stage_server.play.folder import PlayFolder
from stage_server.play.model import COURT, Beat, Play
from stage_server.rules.wording import script_line
from stage_server.text import one_line, shorten

_BEATS_BEFORE, _BEATS_AFTER = 1, 2
"""How many beats before and after the present beat are in the excerpt of the script that an actor is shown."""
_UNPROMPTED_STEP = 4
"""With the prompter off, an actor's excerpt of the script moves on this many beats at a time, to give no cue away.

The excerpt is then three times this long.
"""
_HEAD_CHARACTERS, _TAIL_CHARACTERS = 80, 100
"""How many characters are kept from the start and from the end of a long beat, when an actor's excerpt shortens it."""
_SYNOPSIS_CHARACTERS = 1600
_MOST_SCENES = 24
"""The most scenes that a synopsis describes. The rest are only counted."""


def whole_script(play: Play, settings: Settings, role: str) -> str:
    """The text of every beat that is to be played, with this role's stage directions spelt out as tool calls."""
    beats = play.beats_in(settings.scenes)
    return _by_scene([(beat, _line(play, settings, role, beat)) for beat in beats])


def nearby_beats(play: Play, settings: Settings, role: str, number: int) -> str:
    """An excerpt of the script round the beat with this number.

    Beats that the role is not about to play are shortened.
    """
    beats = play.beats_in(settings.scenes)
    present = bisect_left(beats, number, key=lambda beat: beat.number)
    first, last = present - _BEATS_BEFORE, present + _BEATS_AFTER
    if settings.prompter == "off":
        first = (present // _UNPROMPTED_STEP - 1) * _UNPROMPTED_STEP
        last = first + _UNPROMPTED_STEP * 3

    def shown(beat: Beat) -> str:
        line = _line(play, settings, role, beat)
        to_play = role in beat.roles and (beat.number == number or settings.prompter == "off")
        return line if to_play or len(line) <= _HEAD_CHARACTERS + _TAIL_CHARACTERS + 20 else _ends_of(line)

    return _by_scene([(beat, shown(beat)) for beat in beats[max(first, 0) : last + 1]])


def synopsis(play_folder: PlayFolder, settings: Settings) -> str:
    """Summarise the play in a line for each scene: the script's own synopsis, or else who is in it and how it opens."""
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
    """A summary for a scene that has no synopsis: who is in it, and how it opens."""
    steps = [step for beat in beats for step in beat.steps]
    names = ", ".join(dict.fromkeys(play.puppets[step.puppet].name for step in steps))
    opening = next((step.direction or step.text for step in steps if step.direction or step.text), "")
    return f"With {names}. It opens: {shorten(one_line(opening), 160)}"


def _line(play: Play, settings: Settings, role: str, beat: Beat) -> str:
    """One beat as a line of text, for this role's copy of the script.

    A beat of the court's remarks is cut to its last remark, which is all that another actor needs if it is given cues.
    """
    if beat.kind == "remark" and role != COURT and settings.prompter != "off":
        beat = Beat(number=beat.number, scene=beat.scene, kind=beat.kind, steps=beat.steps[-1:])
    return script_line(play, beat, role)


def _ends_of(line: str) -> str:
    """The start and the end of a long line, cut between words."""
    return f"{line[:_HEAD_CHARACTERS].rsplit(' ', 1)[0]} ... {line[-_TAIL_CHARACTERS:].split(' ', 1)[-1]}"


def _by_scene(lines: list[tuple[Beat, str]]) -> str:
    """The lines as one text, each after its beat's number, with a heading for each scene."""
    return "\n".join(
        "\n".join([f"## Scene: {scene}", *(f"{beat.number}. {line}" for beat, line in pairs)])
        for scene, pairs in groupby(lines, key=lambda pair: pair[0].scene)
    )
