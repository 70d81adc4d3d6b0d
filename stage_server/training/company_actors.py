"""Hire a company's actors for one take, and afterwards give them notes: feedback to save as memory and skills."""

import asyncio
from dataclasses import dataclass, field

from stage_server.agents.budget import Budget
from stage_server.agents.estimates import Estimate, estimate_call, total
from stage_server.agents.hermes.home import OWN_SKILLS, SOUL, AgentProfile
from stage_server.agents.hermes.jobs import Job, JobResult
from stage_server.agents.hermes_seat import Actor, session_of
from stage_server.agents.hiring import hire
from stage_server.agents.offstage_jobs import run_offstage_job
from stage_server.agents.prompts import soul_of
from stage_server.analysis.report import Report
from stage_server.files import write_files
from stage_server.log.actor_transcript import SKILL_VIEW, transcript_path
from stage_server.play.skills import skill_files
from stage_server.take.plan import TakePlan
from stage_server.template import fill
from stage_server.text import one_line, shorten
from stage_server.training.company import Checkpoint, Company
from stage_server.training.notes_facts import facts_for_notes

REMEMBERED_TAKES = 4
"""The most earlier takes whose conversations an actor is shown with `--resume`. It sees only their latest part."""
_NOTE_TURNS = 5
"""The most model calls that an actor may make while it reads its notes and updates its memory and skills."""


@dataclass(frozen=True)
class Lesson:
    """The memories and skills that one actor saved after reading its notes on a take, and how that job ended."""

    ending: JobResult
    memories: list[str] = field(default_factory=list)
    """The entries that are new in its memory."""
    skills: list[str] = field(default_factory=list)
    """The names of the skills that are new or changed."""

    def __str__(self) -> str:
        kept = [f'"{shorten(one_line(entry), 90)}"' for entry in self.memories]
        kept += [f"the skill {name}" for name in self.skills]
        sentence = f"keeps {'; '.join(kept) or 'nothing new'}."
        return sentence if self.ending.how == "done" else f"{sentence} {self.ending.text}"


def estimate_notes(plan: TakePlan) -> Estimate:
    """The likely cost of giving notes after a take: two model calls an actor, to save a lesson and to report it."""
    return total(estimate_call(connection, read=5000, written=400) * 2 for connection in plan.connections.values())


class CompanyActors:
    """A company's actors, hired for one take and for the notes that follow it."""

    def __init__(
        self,
        company: Company,
        plan: TakePlan,
        budget: Budget,
        notes: dict[str, str] | None = None,
        *,
        resume: bool = False,
    ) -> None:
        """Hire an actor for each role that has a model.

        `notes` are the user's advice, by role, and go in the prompts for this take. With `resume`, each actor is also
        shown what was said in its last takes.
        """
        self.company = company
        self.budget = budget
        self._play_folder = plan.play_folder
        self._conversations = company.last_checkpoint().conversations
        files = company.files()
        write_files(company.homes, files)  # rewritten as Hermes reads them, however an editor has saved them
        self.actors: dict[str, Actor] = {}
        for role, connection in plan.connections.items():
            profile = AgentProfile(
                self._soul(role, files),
                remembers=True,
                lent_skills=plan.play_folder.skills,
                switched_off=company.switched_off(role),
            )
            self.actors[role] = hire(
                plan.play_folder,
                plan.settings,
                role,
                connection,
                company.homes / role,
                profile,
                budget,
                note=(notes or {}).get(role, ""),
                follows=self._conversations.get(role, [])[-REMEMBERED_TAKES:] if resume else [],
            )

    def _soul(self, role: str, files: dict[str, str]) -> str:
        """A role's soul: the one in `files` if the company was imported with it, or else the play's.

        The company's directive, its standing instruction on how to play, is added to the play's soul.
        """
        charter = self.company.charter
        if charter.own_souls and (own := files.get(f"{role}/{SOUL}")):
            return own.rstrip()
        soul = soul_of(self._play_folder, role)
        return f"{soul}\n\n## This company's way\n\n{charter.directive}" if charter.directive else soul

    async def stop_processes(self) -> None:
        """End the actors' processes. An actor that is given another job starts its process again."""
        await asyncio.gather(*(actor.agent.close() for actor in self.actors.values()))

    async def give_notes(self, report: Report, role: str, note: str = "", giver: str = "the producer") -> Lesson:
        """Give one actor feedback on a take, and return the memories and skills that it saved as a result.

        The actor reads its part of the report and any `note`, which is presented as coming from `giver`. It then has
        one turn with Hermes's tools for memory and skills.
        """
        company = self.company
        agent = self.actors[role].agent
        tools = []
        if agent.limits.memory:
            tools.append("memory")
        if agent.limits.skills:
            tools += [SKILL_VIEW, "skill_manage"]
        if not tools:
            return Lesson(JobResult("done"))
        memory_before = company.memory(role)
        skills_before = company.skills(role)
        lent_before = company.play_skills(role)
        prompt = fill(
            "company/notes",
            **facts_for_notes(report, role),
            note=note,
            giver=giver,
            memory=agent.limits.memory,
            skills=agent.limits.skills,
        )
        log = report.take.path
        job = Job(f"{session_of(log.stem, role)}-notes", prompt, tools)
        ending = await run_offstage_job(
            agent, job, transcript_path(log, role), turns=_NOTE_TURNS, after=report.take.events[-1].event_id
        )
        # A skill of the play's becomes the actor's own once the actor has changed it.
        improved = {name: skill for name, skill in company.play_skills(role).items() if skill != lent_before.get(name)}
        write_files(company.homes / role / OWN_SKILLS, skill_files(improved))
        return Lesson(
            ending,
            memories=[entry for entry in company.memory(role) if entry not in memory_before],
            skills=[name for name, skill in company.skills(role).items() if skill != skills_before.get(name)],
        )

    def save_checkpoint(self, take_id: str, *, played_out: bool = True) -> Checkpoint:
        """Save and return a copy of the company's souls, memory and skills as they are after a take.

        The take is added to the conversations that a later take may resume, unless `played_out` is False, which means
        that it broke off early.
        """
        conversations = dict(self._conversations)
        if played_out:
            for role, actor in self.actors.items():
                conversations[role] = [*actor.follows, session_of(take_id, role)]
        return self.company.save_checkpoint(f"after {take_id}", conversations)
