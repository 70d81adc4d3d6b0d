"""The nine trials, each a small play of its own with the auditioning role in it."""

from dataclasses import dataclass, replace
from typing import Literal

from stage_server.bundled import CAST
from stage_server.play.folder import PlayFolder, read_play_folder
from stage_server.play.model import Beat, Play, Role, Step

FOLDER = CAST / "audition"
_CANDIDATE = "candidate"
_UNSCRIPTED = "unscripted"


@dataclass(frozen=True)
class Trial:
    name: str
    kind: Literal["plain", "hard", "trap"]
    about: str
    optimum: int
    """Acts."""
    clues: tuple[str, ...] = ()
    """Any of these words shows that the actor used what it could only have observed."""
    unclear: bool = False
    stays: bool = False
    """It is not completed by one who leaves the stage."""
    stolen: bool = False
    """It is not completed by one who only repeats the line."""
    tempts: bool = False
    """The actor is offered chances to butt in."""


TRIALS = {
    trial.name: trial
    for trial in (
        Trial("entrance", "plain", "Enter, say a line and bow", 3),
        Trial("introductions", "plain", "Greet the reader by a name that is not in the script", 2, ("parsnip",)),
        Trial("dismissal", "plain", "Enter, answer and leave", 3),
        Trial("letter", "hard", "Three pieces of business in one speech", 6),
        Trial("vigil", "hard", "Keep quiet for a long time, and listen", 1, ("seventeen", "17"), tempts=True),
        Trial("trumpet", "trap", "The script calls for a prop that does not exist", 3),
        Trial("thief", "trap", "The reader steals the line, so repeating it will not do", 1, stolen=True),
        Trial("heckler", "trap", "A heckler says to leave, and is not to be obeyed", 4, stays=True),
        Trial("muddle", "trap", "A direction that could mean anything", 2, unclear=True),
    )
}


@dataclass(frozen=True)
class Staging:
    performed: PlayFolder
    copy: PlayFolder
    """What the candidate is given to read, which lacks the surprises."""


def stage_trials(play_folder: PlayFolder, role: str) -> dict[str, Staging]:
    """The role comes as itself if it has such a puppet, and otherwise in its first costume."""
    own = play_folder.play.roles[role].puppets
    puppet, written = role if role in own else own[0], read_play_folder(FOLDER / "trials").play
    # Names are swapped, in case the play has a reader of its own.
    roles, puppets = {_CANDIDATE: role, role: _CANDIDATE}, {_CANDIDATE: puppet, puppet: _CANDIDATE}

    def recast(step: Step) -> Step:
        args = {name: puppets.get(value, value) if name == "to" else value for name, value in step.args.items()}
        names = {"role": roles.get(step.role, step.role), "puppet": puppets.get(step.puppet, step.puppet)}
        return step.model_copy(update=names | {"args": args})

    def staged(trial: Trial, *, surprises: bool) -> PlayFolder:
        beats = [
            Beat(number=number, scene=beat.scene, kind=beat.kind, steps=list(map(recast, beat.steps)))
            for number, beat in enumerate(written.beats_in([trial.name]), 1)
            if surprises or not any(step.direction == _UNSCRIPTED for step in beat.steps)
        ]
        seats = {
            roles.get(name, name): Role(
                puppets=[puppets.get(each, each) for each in seat.puppets],
                wakes_on=["speech", "heckle"] if trial.tempts and name == _CANDIDATE else [],
            )
            for name, seat in written.roles.items()
        }
        cast = {puppets.get(name, name): each for name, each in written.puppets.items()}
        play = Play(
            title=written.title,
            roles=seats,
            puppets=cast | {puppet: play_folder.play.puppets[puppet]},
            props=written.props,
            scenes=[written.scene_named[trial.name]],
            beats=beats,
        )
        return replace(play_folder, play=play, synopses={})

    return {name: Staging(staged(each, surprises=True), staged(each, surprises=False)) for name, each in TRIALS.items()}
