"""Make an agent ready for a role: its home, and its prompt for one take."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from stage_server.agents.brief import prompt_for, soul_of
from stage_server.agents.budget import Budget
from stage_server.agents.connection import ModelConnection
from stage_server.agents.hermes.home import OWN_SKILLS, Mind, write_home
from stage_server.agents.hermes.runner import Agent
from stage_server.agents.hermes_seat import Actor
from stage_server.play.manifest import Running
from stage_server.play.production import Production
from stage_server.play.skills import read_skills
from stage_server.stage.events import Settings
from stage_server.stage.trace import SKILL_VIEW


def clean_mind(production: Production, role: str) -> Mind:
    return Mind(soul_of(production, role), lent=production.skills)


def hire(
    production: Production,
    settings: Settings,
    role: str,
    connection: ModelConnection,
    home: Path,
    mind: Mind,
    budget: Budget,
    note: str = "",
    follows: Sequence[str] = (),
) -> Actor:
    """On stage it may only read its skills. The tools that write would double the fixed cost of every call."""
    running, own = production.running.get(role, Running()), read_skills(home / OWN_SKILLS)
    lent = {name: skill for name, skill in mind.lent.items() if name not in own}
    mind = replace(mind, remembers=mind.remembers and running.memory, lent=lent)
    write_home(home, mind, connection.model, keyed=bool(connection.credentials))
    skilled = running.skills and bool((own.keys() | lent.keys()) - set(mind.switched_off))
    return Actor(
        Agent(role, connection, home, budget, running),
        prompt_for(production, settings, role, hermes=True, note=note, resumed=bool(follows), skills=skilled),
        [SKILL_VIEW] * skilled,
        list(follows),
    )
