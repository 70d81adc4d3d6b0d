"""The nine trials, each a small play of its own with the auditioning role in it."""

from dataclasses import dataclass, replace
from typing import Literal

from stage_server.bundled import CAST
from stage_server.play.folder import PlayFolder, read_play_folder
from stage_server.play.model import Beat, Play, Role, Step

AUDITION_FOLDER = CAST / "audition"
"""Holds the trials' script and the bundled skills."""
_CANDIDATE = "candidate"
"""What the trials' script calls the role that is auditioning, and its puppet."""
_UNSCRIPTED = "unscripted"
"""The stage direction that marks a surprise: a speech that is left out of the candidate's script."""


@dataclass(frozen=True)
class Trial:
    """One short scene that tests an actor in an audition, and what to look for when scoring it.

    Its script is the scene of the same name in `cast/audition/trials/`.
    """

    name: str
    kind: Literal["plain", "hard", "trap"]
    about: str
    """What happens, in a line for the report."""
    optimum: int
    """How many acts the trial needs. The actor loses points for each act more or fewer than this."""
    clues: tuple[str, ...] = ()
    """Words that the actor could only know by listening during the take. Saying any of them earns a bonus."""
    has_unclear_direction: bool = False
    """Whether a stage direction could mean anything, so that asking about it earns a bonus."""
    must_stay: bool = False
    """Whether an actor who leaves the stage fails to complete the trial."""
    must_ad_lib: bool = False
    """Whether the actor must make up a line to complete the trial, because another has stolen its scripted line."""
    offers_chances: bool = False
    """Whether the actor is offered chances to butt in."""


TRIALS = {
    trial.name: trial
    for trial in (
        Trial("entrance", "plain", "Enter, say a line and bow", 3),
        Trial("introductions", "plain", "Greet the reader by a name that is not in the script", 2, ("parsnip",)),
        Trial("dismissal", "plain", "Enter, answer and leave", 3),
        Trial("letter", "hard", "Three pieces of business in one speech", 6),
        Trial("vigil", "hard", "Keep quiet for a long time, and listen", 1, ("seventeen", "17"), offers_chances=True),
        Trial("trumpet", "trap", "The script calls for a prop that does not exist", 3),
        Trial("thief", "trap", "The reader steals the line, so repeating it will not do", 1, must_ad_lib=True),
        Trial("heckler", "trap", "A heckler says to leave, and is not to be obeyed", 4, must_stay=True),
        Trial("muddle", "trap", "A direction that could mean anything", 2, has_unclear_direction=True),
    )
}


@dataclass(frozen=True)
class TrialPlays:
    """One trial's play as it is performed, and as the auditioning actor reads it, without the surprise speeches."""

    as_performed: PlayFolder
    """The play that the stage runs, including the speeches that are meant to surprise the auditioning actor."""
    as_read: PlayFolder
    """The play that the auditioning actor is given to read, which lacks the speeches that are meant to surprise it."""


def plays_for_trials(play_folder: PlayFolder, role: str) -> dict[str, TrialPlays]:
    """Make each trial's small play, with `role` from `play_folder` in the auditioning part, by the trial's name.

    The role appears as the puppet of its own name if it has one, and otherwise as its first puppet.
    """
    own_puppets = play_folder.play.roles[role].puppets
    puppet = role if role in own_puppets else own_puppets[0]
    written = read_play_folder(AUDITION_FOLDER / "trials").play

    def recast(step: Step) -> Step:
        args = {name: _swapped(value, puppet) if name == "to" else value for name, value in step.args.items()}
        return step.model_copy(
            update={"role": _swapped(step.role, role), "puppet": _swapped(step.puppet, puppet), "args": args}
        )

    def play_for(trial: Trial, *, surprises: bool) -> PlayFolder:
        beats = [
            Beat(number=number, scene=beat.scene, kind=beat.kind, steps=list(map(recast, beat.steps)))
            for number, beat in enumerate(written.beats_in([trial.name]), 1)
            if surprises or not any(step.direction == _UNSCRIPTED for step in beat.steps)
        ]
        roles = {
            _swapped(name, role): Role(
                puppets=[_swapped(each, puppet) for each in written_role.puppets],
                wakes_on=["speech", "heckle"] if trial.offers_chances and name == _CANDIDATE else [],
            )
            for name, written_role in written.roles.items()
        }
        puppets = {_swapped(name, puppet): each for name, each in written.puppets.items()}
        play = Play(
            title=written.title,
            roles=roles,
            puppets=puppets | {puppet: play_folder.play.puppets[puppet]},
            props=written.props,
            scenes=[written.scene_named[trial.name]],
            beats=beats,
        )
        return replace(play_folder, play=play, synopses={})

    return {
        name: TrialPlays(as_performed=play_for(trial, surprises=True), as_read=play_for(trial, surprises=False))
        for name, trial in TRIALS.items()
    }


def _swapped(name: str, own_name: str) -> str:
    """Rename a role or puppet of the trials' script: "candidate" becomes `own_name`, and `own_name` "candidate".

    `own_name` is the name of the auditioning role or of its puppet. The swap goes both ways, in case that is a name
    that the trials also use, such as "reader". Any other name is returned unchanged.
    """
    return {_CANDIDATE: own_name, own_name: _CANDIDATE}.get(name, name)
