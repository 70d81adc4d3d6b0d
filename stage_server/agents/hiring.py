"""Make an agent ready for a role: its home, and its prompt for one take."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from stage_server.agents.brief import prompt_for, soul_of
from stage_server.agents.budget import Budget
from stage_server.agents.connection import ModelConnection
from stage_server.agents.hermes.home import OWN_SKILLS, AgentProfile, write_home
from stage_server.agents.hermes.runner import Agent
from stage_server.agents.hermes_seat import Actor
from stage_server.log.actor_transcript import SKILL_VIEW
from stage_server.log.events import Settings
from stage_server.play.folder import PlayFolder
from stage_server.play.manifest import RunnerLimits
from stage_server.play.skills import read_skills


def fresh_profile(play_folder: PlayFolder, role: str) -> AgentProfile:
    return AgentProfile(soul_of(play_folder, role), lent=play_folder.skills)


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
    """On stage it may only read its skills. The tools that write would double the fixed cost of every call."""
    running, own = play_folder.running.get(role, RunnerLimits()), read_skills(home / OWN_SKILLS)
    lent = {name: skill for name, skill in profile.lent.items() if name not in own}
    profile = replace(profile, remembers=profile.remembers and running.memory, lent=lent)
    write_home(home, profile, connection.model, keyed=bool(connection.credentials))
    skilled = running.skills and bool((own.keys() | lent.keys()) - set(profile.switched_off))
    return Actor(
        Agent(role, connection, home, budget, running),
        prompt_for(play_folder, settings, role, hermes=True, note=note, resumed=bool(follows), skills=skilled),
        [SKILL_VIEW] * skilled,
        list(follows),
    )
