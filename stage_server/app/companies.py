"""Look at what companies have learnt, and change a company: import it, roll it back, or switch its skills."""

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
    """One skill that an actor has."""

    name: str
    description: str
    source: Literal["own", "play"]
    """Whether the actor wrote it, or has it from the play."""
    on: bool


@dataclass(frozen=True)
class ActorSummary:
    """What one actor has written down."""

    memory: list[str]
    skills: list[SkillSummary]


@dataclass(frozen=True)
class CompanySummary:
    """A company as it stands."""

    name: str
    directive: str
    homes: Path
    roles: dict[str, ActorSummary]
    checkpoints: list[Checkpoint]


@dataclass(frozen=True)
class SkillSwitch:
    """A wish to switch a skill on or off."""

    skill: str
    role: str | None
    """None is every role."""
    on: bool


def list_companies(logs: Path, on_progress: OnProgress | None = None) -> list[CompanySummary]:
    """Sum up every company under `logs`. One that cannot be read is left out, with a warning."""
    summaries = []
    for company in Company.all_in(logs):
        try:
            summaries.append(describe_company(company))
        except InputError as error:
            Reporter(on_progress).warn([error.message])
    return summaries


def describe_company(company: Company) -> CompanySummary:
    """Read all that a company has learnt. Raises InputError if one of its files is damaged."""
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
    """Make a company from an `archive`, roll it back to a checkpoint, and switch its skills, in that order.

    Each is optional, so with none this only finds the company. Raises InputError.
    """
    reporter = Reporter(on_progress)
    company = Company(logs, name) if archive else Company.existing(logs, name)
    if archive is None and rollback is None and not switches:
        return company
    with company.locked():
        if archive:
            reporter.info(f"Imported {import_company(archive, company)} files. They go into the actors' prompts:")
        if rollback is not None:
            company.roll_back(rollback)
            reporter.info(f"Rolled back to checkpoint {rollback}.")
        for switch in switches:
            company.switch(switch.skill, switch.role, on=switch.on)
            whose = f" for {switch.role}" if switch.role else ""
            reporter.info(f"Switched {'on' if switch.on else 'off'} {switch.skill}{whose}.")
    return company


def _skills(company: Company, role: str) -> list[SkillSummary]:
    own, off = company.skills(role), company.switched_off(role)
    return [
        SkillSummary(name, skill.description, "own" if name in own else "play", on=name not in off)
        for name, skill in (company.play_skills(role) | own).items()
    ]
