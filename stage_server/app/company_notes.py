"""After a company's take, give each actor its notes, and save the memories and skills as a new checkpoint."""

from dataclasses import dataclass

from stage_server.analysis.report import Report
from stage_server.log.events import Spending
from stage_server.log.reader import read_log
from stage_server.parallel import run_all
from stage_server.progress import Reporter
from stage_server.stopping import StopRequest
from stage_server.take.result import TakeResult
from stage_server.training.company_actors import CompanyActors, Lesson


@dataclass(frozen=True)
class CompanyNotes:
    """What a company's actors wrote down from their notes on one take, its cost, and the checkpoint that saved it."""

    company: str
    checkpoint: int
    lessons: dict[str, Lesson]
    """By role, the memories and skills that the actor wrote. An actor whose notes were interrupted is left out."""
    usage: Spending
    """The model calls, tokens and dollars that were spent on giving the notes."""


async def give_company_notes(
    actors: CompanyActors, result: TakeResult, notes: dict[str, str], stop: StopRequest, reporter: Reporter
) -> CompanyNotes:
    """Have each actor read feedback on the take and update its memory and skills, and then save a checkpoint.

    The feedback is skipped if the take was interrupted, or ran out of money or of actors. `notes` is the user's own
    feedback, by role.
    """
    lessons: dict[str, Lesson] = {}

    async def give_one(report: Report, role: str) -> None:
        lessons[role] = await actors.give_notes(report, role, notes.get(role, ""))
        reporter.info(f"  {role:<12} {lessons[role]}")

    async def give_all() -> None:
        report = Report(read_log(result.log))
        await run_all(give_one(report, role) for role in actors.actors)

    spent_before = actors.budget.spent
    if result.played_out:
        reporter.info("Notes:")
        await stop.unless_stopped(give_all())
    checkpoint = actors.save_checkpoint(result.log.stem, played_out=result.played_out)
    wrote = {role for role, lesson in lessons.items() if lesson.memories or lesson.skills}
    reporter.warn(
        f"{role} wrote nothing down, so your note is lost. Give it again with the next take."
        for role in notes
        if role not in wrote
    )
    return CompanyNotes(actors.company.name, checkpoint.number, lessons, actors.budget.spent - spent_before)
