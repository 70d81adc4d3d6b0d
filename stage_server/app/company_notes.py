"""After a company's curtain: the notes, the checkpoint, and a word on what each actor kept."""

from stage_server.analysis.report import Report
from stage_server.cli.bill import spent
from stage_server.cli.output import Output
from stage_server.cli.session import Interrupt
from stage_server.log.reader import read_log
from stage_server.parallel import run_all
from stage_server.take.supervisor import Outcome
from stage_server.training.company_actors import CompanyActors, Lesson


async def after_curtain(
    troupe: CompanyActors, outcome: Outcome, notes: dict[str, str], interrupt: Interrupt, output: Output
) -> dict[str, object]:
    """Gives what the `curtain` line of JSON has for a company."""
    lessons: dict[str, Lesson] = {}

    async def give(report: Report, role: str) -> None:
        lessons[role] = await troupe.give_notes(report, role, notes.get(role, ""))
        output.tell(f"  {role:<12} {lessons[role]}")

    async def give_all() -> None:
        report = Report(read_log(outcome.log))
        await run_all(give(report, role) for role in troupe.actors)

    before = troupe.budget.spent
    if outcome.played_out:
        output.tell("Notes:")
        await interrupt.unless(give_all())
    name, checkpoint = troupe.company.name, troupe.checkpoint(outcome.log.stem, played_out=outcome.played_out)
    unkept = [role for role in notes if not (role in lessons and (lessons[role].memories or lessons[role].skills))]
    output.warn(
        [f"{role} wrote nothing down, so your note is lost. Give it again with the next take." for role in unkept]
    )
    usage = troupe.budget.spent - before
    output.tell(f"Notes took {spent(usage)}. This is checkpoint {checkpoint.number}. See: theater company {name}")
    kept = {role: {"memories": lesson.memories, "skills": lesson.skills} for role, lesson in lessons.items()}
    return {"company": {"name": name, "checkpoint": checkpoint.number, "notes": kept, "usage": usage.model_dump()}}
