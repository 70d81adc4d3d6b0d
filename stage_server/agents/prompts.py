"""What an actor is told before a take: its soul, and the one prompt that holds the rules."""

from stage_server.agents.actor_script import synopsis, whole_script
from stage_server.agents.hermes.driver.request import HERMES_PREFIX
from stage_server.log.events import Settings
from stage_server.play.folder import PlayFolder
from stage_server.play.model import COURT, Play
from stage_server.template import fill, names_in, render
from stage_server.text import joined_with_and

_OBSERVED_FOR_YOU = (
    "Whatever is said above, observe has already been called for you. The beats that you need come below, and then its "
    "report. Act on that report in this reply."
)
"""Text that tells a Hermes agent that `observe` has been called for it.

It is added to a play's own prompt if that was written for guests alone, who must call `observe` themselves.
"""


def soul_of(play_folder: PlayFolder, role: str) -> str:
    """The text of the role's soul, or a default that only names its puppets if the play gives it none."""
    names = _puppet_names(play_folder.play, role)
    plain = f"You are an actor, and tonight you play {names}. You mean every word, and you listen to the others."
    return play_folder.souls.get(role) or plain


def prompt_for(
    play_folder: PlayFolder,
    settings: Settings,
    role: str,
    prefix: str = "",
    *,
    hermes: bool = False,
    note: str = "",
    resumed: bool = False,
    skills: bool = False,
) -> str:
    """The prompt that tells an actor its role and the rules.

    A guest's has the whole script, and its client may put a `prefix` on the tools' names. One of the theater's own
    `hermes` seats has a synopsis in place of the script, since each of its calls comes with the beats that it needs.

    `resumed` says that the actor remembers earlier takes, and `skills` that it has skills to read.
    """
    play = play_folder.play
    values = {
        "title": play.title,
        "role": role,
        "puppets": _puppet_names(play, role),
        "company": _who_plays_whom(play, role),
        "court": role == COURT,
        "prompted": settings.prompter != "off",
        "hermes": hermes,
        "prefix": HERMES_PREFIX if hermes else prefix,
        "script": synopsis(play_folder, settings) if hermes else whole_script(play, settings, role),
        "note": note,
        "resumed": resumed,
        "skills": skills,
    }
    if play_folder.prompt is None:
        return fill("prompt", **values)
    own = render(play_folder.prompt, values).strip()
    if hermes and "hermes" not in names_in(play_folder.prompt):
        return f"{own}\n\n{_OBSERVED_FOR_YOU}"
    return own


def _puppet_names(play: Play, role: str) -> str:
    """The names of the role's puppets, as in "Ann, Bob and Cat"."""
    return joined_with_and(play.puppets[puppet].name for puppet in play.roles[role].puppets)


def _who_plays_whom(play: Play, role: str) -> str:
    """Text such as "bottom plays Pyramus, flute plays Thisbe", to tell this role which puppets the other roles play.

    It names each role's first puppet, and leaves out the court and any role that has that puppet's name.
    """
    first_puppets = {name: other.puppets[0] for name, other in play.roles.items() if name not in (role, COURT)}
    return ", ".join(
        f"{name} plays {play.puppets[puppet].name}" for name, puppet in first_puppets.items() if puppet != name
    )
