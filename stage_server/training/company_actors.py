"""A company at work on one take: its actors in their own homes, and their notes after the curtain."""

import asyncio
from dataclasses import dataclass, field

from stage_server.agents.brief import soul_of
from stage_server.agents.budget import Budget
from stage_server.agents.estimates import Estimate, estimate_call, total
from stage_server.agents.hermes.home import OWN_SKILLS, SOUL, AgentProfile
from stage_server.agents.hermes.jobs import Ending, Job
from stage_server.agents.hermes_seat import session_of
from stage_server.agents.hiring import hire
from stage_server.analysis.report import Report
from stage_server.files import write_files
from stage_server.log.actor_transcript import SKILL_VIEW, transcript_path
from stage_server.play.skills import files_of
from stage_server.take.plan import TakePlan
from stage_server.template import fill
from stage_server.text import one_line, shorten
from stage_server.training.company import Checkpoint, Company
from stage_server.training.notes_facts import part_of
from stage_server.training.offstage_jobs import run_offstage_job

REMEMBERED_TAKES = 4
"""With `--resume`. An actor is shown the latest of what was said in so many takes."""
_NOTE_TURNS = 5


@dataclass(frozen=True)
class Lesson:
    """What came of one actor's notes."""

    ending: Ending
    memories: list[str] = field(default_factory=list)
    """The entries that are new."""
    skills: list[str] = field(default_factory=list)
    """Those that are new or changed."""

    def __str__(self) -> str:
        kept = [f'"{shorten(one_line(entry), 90)}"' for entry in self.memories]
        kept += [f"the skill {name}" for name in self.skills]
        return f"keeps {'; '.join(kept) or 'nothing new'}.{'' if self.ending.how == 'done' else f' {self.ending.text}'}"


def estimate_notes(plan: TakePlan) -> Estimate:
    """What the actors' notes are likely to cost: a call each to write, and one to say so."""
    return total(estimate_call(connection, 5000, 400) * 2 for connection in plan.connections.values())


class CompanyActors:
    def __init__(
        self,
        company: Company,
        plan: TakePlan,
        budget: Budget,
        notes: dict[str, str] | None = None,
        *,
        resume: bool = False,
    ) -> None:
        """`notes` are in tonight's prompts."""
        self.company, self.budget, self._play_folder = company, budget, plan.play_folder
        self._conversations = company.last_checkpoint().conversations
        files = company.files()
        write_files(company.homes, files)  # as Hermes reads them, however an editor has saved them
        self.actors = {
            role: hire(
                plan.play_folder,
                plan.settings,
                role,
                connection,
                company.homes / role,
                AgentProfile(self._soul(role, files), True, plan.play_folder.skills, company.switched_off(role)),
                budget,
                (notes or {}).get(role, ""),
                self._conversations.get(role, [])[-REMEMBERED_TAKES:] * resume,
            )
            for role, connection in plan.connections.items()
        }

    def _soul(self, role: str, files: dict[str, str]) -> str:
        charter = self.company.charter
        if charter.own_souls and (own := files.get(f"{role}/{SOUL}")):
            return own.rstrip()
        soul = soul_of(self._play_folder, role)
        return f"{soul}\n\n## This company's way\n\n{charter.directive}" if charter.directive else soul

    async def rest(self) -> None:
        """End the processes. Another job would start one again."""
        await asyncio.gather(*(actor.agent.close() for actor in self.actors.values()))

    async def give_notes(self, report: Report, role: str, note: str = "", giver: str = "the producer") -> Lesson:
        """The actor reads its part of the report, and has one turn with Hermes's tools for memory and skills."""
        company, agent, log = self.company, self.actors[role].agent, report.take.path
        tools = ["memory"] * agent.running.memory + [SKILL_VIEW, "skill_manage"] * agent.running.skills
        if not tools:
            return Lesson(Ending("done"))
        memories, skills, lent = company.memory(role), company.skills(role), company.play_skills(role)
        prompt = fill(
            "company/notes",
            **part_of(report, role),
            note=note,
            giver=giver,
            memory=agent.running.memory,
            skills=agent.running.skills,
        )
        job = Job(f"{session_of(log.stem, role)}-notes", prompt, tools)
        ending = await run_offstage_job(
            agent, job, transcript_path(log, role), _NOTE_TURNS, report.take.events[-1].event_id
        )
        improved = {name: skill for name, skill in company.play_skills(role).items() if skill != lent.get(name)}
        write_files(company.homes / role / OWN_SKILLS, files_of(improved))  # a play's skill, once changed, is its own
        return Lesson(
            ending,
            [entry for entry in company.memory(role) if entry not in memories],
            [name for name, skill in company.skills(role).items() if skill != skills.get(name)],
        )

    def checkpoint(self, take: str, *, played_out: bool = True) -> Checkpoint:
        """A take that was abandoned does not displace the conversations that could be resumed."""
        said = {role: [*actor.follows, session_of(take, role)] for role, actor in self.actors.items() if played_out}
        return self.company.checkpoint(f"after {take}", self._conversations | said)
