"""Make an agent ready for a role: its home, and its prompt for one take."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from stage_server.agents.budget import Budget
from stage_server.agents.connection import ModelConnection
from stage_server.agents.hermes.home import OWN_SKILLS, AgentProfile, write_home
from stage_server.agents.hermes.runner import Agent
from stage_server.agents.hermes_seat import Actor
from stage_server.agents.prompts import prompt_for, soul_of
from stage_server.log.actor_transcript import SKILL_VIEW
from stage_server.log.events import Settings
from stage_server.play.folder import PlayFolder
from stage_server.play.manifest import RunnerLimits
from stage_server.play.skills import read_skills


def fresh_profile(play_folder: PlayFolder, role: str) -> AgentProfile:
    """What to write into the home of a new actor: the role's soul and the play's skills, with memory switched off."""
    return AgentProfile(soul_of(play_folder, role), lent_skills=play_folder.skills)


def hire(
    play_folder: PlayFolder,
    settings: Settings,
    role: str,
    connection: ModelConnection,
    home: Path,
    profile: AgentProfile,
    budget: Budget,
    note: str = "",
    follows: Sequence[str] = (),
) -> Actor:
    """Write an agent's home, and return the agent as an actor for one take.

    On stage an actor may only read its skills. The tools that write would double the fixed cost of every call.
    `note` goes in its prompt, and `follows` names the sessions of the earlier takes that it remembers.
    """
    limits = play_folder.limits.get(role, RunnerLimits())
    own_skills = read_skills(home / OWN_SKILLS)
    play_skills = {name: skill for name, skill in profile.lent_skills.items() if name not in own_skills}
    profile = replace(profile, remembers=profile.remembers and limits.memory, lent_skills=play_skills)
    write_home(home, profile, connection.model, has_key=bool(connection.credentials))
    switched_on = (own_skills.keys() | play_skills.keys()) - set(profile.switched_off)
    has_skills = limits.skills and bool(switched_on)
    return Actor(
        Agent(role, connection, home, budget, limits),
        prompt_for(play_folder, settings, role, hermes=True, note=note, resumed=bool(follows), skills=has_skills),
        tools=[SKILL_VIEW] if has_skills else [],
        follows=list(follows),
    )
