"""Tell the skills that a contest's actors wrote from those that were put in their homes in some other way.

Only the first kind earns points. The other is marked by a milestone, so evidence with no such marks counts in full.
"""

from pathlib import Path

from stage_server.agents.hermes.home import OWN_SKILLS
from stage_server.log.actor_transcript import read_traces, transcript_path
from stage_server.play.skills import SKILL, read_skills
from stage_server.training.company import Company
from stage_server.training.contest.store import ContestStore

_SKILL_MANAGE = "skill_manage"
"""Hermes's tool for writing a skill. Its answer quotes the skill's folder, as in `Skill 'breathe' created.`"""


def unearned_kind(role: str, skill: str, version: int) -> str:
    """The `kind` of the milestone which says that a version of an actor's skill earns no points."""
    return f"unearned/{role}/{skill}/{version}"


def mark_unearned_skills(store: ContestStore, round_number: int, company: Company, log: Path | None) -> list[str]:
    """Add a milestone for each skill that has changed since its last snapshot, unless its actor wrote the change.

    `log` is that of the round's take, whose transcripts show what the actors wrote in their notes. It is None if the
    log has been deleted. Call this within `ContestStore.writing`, before the snapshot. Returns the milestones' texts.
    """
    texts = []
    for role in company.roles():
        traces = read_traces(transcript_path(log, role)) if log else []
        answers = [trace.text for trace in traces if (trace.kind, trace.tool) == ("result", _SKILL_MANAGE)]
        for name, skill in company.skills(role).items():
            last = store.latest_snapshot(company.name, role, "skill", name)
            if last and last["text"] == skill.text:
                continue
            # An actor who only revises a skill that was copied in has not written it. The play's skills may be revised.
            must_create = last is None and name not in company.play_skills(role)
            wanted = [
                f"'{folder}' created" if must_create else f"'{folder}'" for folder in _folders(company, role, name)
            ]
            if any(words in answer for words in wanted for answer in answers):
                continue
            how = "changed" if last else "added"
            texts.append(f"{role.title()}'s skill {name} was {how} outside the contest, which earns no points")
            version = last["version"] + 1 if last else 1
            store.add_milestone(round_number, company.name, unearned_kind(role, name, version), texts[-1])
    return texts


def _folders(company: Company, role: str, skill: str) -> list[str]:
    """The names of the folders that hold an actor's skill. A folder's name need not be the one in its SKILL.md."""
    files = (company.homes / role / OWN_SKILLS).rglob(SKILL)
    return [file.parent.name for file in files if skill in read_skills(file.parent)]
