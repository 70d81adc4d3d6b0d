"""List what companies have learnt, and change a company: import it, roll it back, or switch skills on or off."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from stage_server.errors import InputError
from stage_server.progress import OnProgress, Reporter
from stage_server.training.archive import import_company
from stage_server.training.company import Checkpoint, Company


@dataclass(frozen=True)
class SkillSummary:
    """The name and description of one of an actor's skills (a file of written advice), and whether it is on."""

    name: str
    description: str
    source: Literal["own", "play"]
    """`own` if the actor wrote the skill, or `play` if it came with the play."""
    on: bool


@dataclass(frozen=True)
class ActorSummary:
    """The entries in one company actor's memory, and its skills: those that it wrote and those from the play."""

    memory: list[str]
    skills: list[SkillSummary]


@dataclass(frozen=True)
class CompanySummary:
    """A company's present state: each actor's memory and skills, and the checkpoints that it can be rolled back to.

    `directive` is the instruction that is added to every actor's soul, and `homes` the folder of the actors' homes.
    """

    name: str
    directive: str
    homes: Path
    roles: dict[str, ActorSummary]
    checkpoints: list[Checkpoint]


@dataclass(frozen=True)
class SkillSwitch:
    """A request to switch one named skill (a file of written advice) on or off for a company's actors."""

    skill: str
    role: str | None
    """The role whose skill is switched. None means every role."""
    on: bool


def list_companies(logs: Path, on_progress: OnProgress | None = None) -> list[CompanySummary]:
    """Read the memories, skills and checkpoints of each company under `logs`. Warn of a damaged one, and skip it."""
    summaries = []
    for company in Company.all_in(logs):
        try:
            summaries.append(describe_company(company))
            Reporter(on_progress).warn(company.skill_warnings())
        except InputError as error:
            Reporter(on_progress).warn([error.message])
    return summaries


def describe_company(company: Company) -> CompanySummary:
    """Read a company's checkpoints, and its actors' memories and skills. Raises InputError if a file is damaged."""
    roles = {role: ActorSummary(company.memory(role), _skills(company, role)) for role in company.roles()}
    return CompanySummary(company.name, company.charter.directive, company.homes, roles, company.checkpoints())


def change_company(
    name: str,
    logs: Path,
    *,
    archive: Path | None = None,
    rollback: int | None = None,
    switches: Sequence[SkillSwitch] = (),
    on_progress: OnProgress | None = None,
) -> Company:
    """Import a company from the zip `archive`, roll it back, and switch skills on or off, in that order.

    `rollback` is the number of a checkpoint, which is a saved copy of what the company had learnt. Each step is
    optional, so with none this only finds the company and returns it. Raises InputError.
    """
    reporter = Reporter(on_progress)
    company = Company(logs, name) if archive else Company.existing(logs, name)
    if archive is None and rollback is None and not switches:
        reporter.warn(company.skill_warnings())
        return company
    with company.locked():
        if archive:
            count = import_company(archive, company)
            reporter.info(f"Imported {count} files as a new company, {company.name}. They go into the actors' prompts:")
        if rollback is not None:
            company.roll_back(rollback)
            reporter.info(f"Rolled back to checkpoint {rollback}.")
        for switch in switches:
            company.switch(switch.skill, switch.role, on=switch.on)
            whose = f" for {switch.role}" if switch.role else ""
            reporter.info(f"Switched {'on' if switch.on else 'off'} {switch.skill}{whose}.")
    reporter.warn(company.skill_warnings())
    return company


def _skills(company: Company, role: str) -> list[SkillSummary]:
    own, off = company.skills(role), company.switched_off(role)
    return [
        SkillSummary(name, skill.description, "own" if name in own else "play", on=name not in off)
        for name, skill in (company.play_skills(role) | own).items()
    ]
