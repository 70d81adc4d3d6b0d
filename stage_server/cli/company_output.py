"""What `theater company` prints."""

from dataclasses import asdict
from pathlib import Path

from stage_server.app.companies import CompanySummary, SkillSummary
from stage_server.cli.flags import logs_flag
from stage_server.cli.output import Output
from stage_server.cli.tables import table
from stage_server.pasteable import pasteable_command
from stage_server.text import one_line, shorten


def print_companies(companies: list[CompanySummary], logs: Path, output: Output) -> None:
    """Print a table with a row for each company."""
    rows = []
    for company in companies:
        _record(company, output)
        actors = company.roles.values()
        memories = sum(len(actor.memory) for actor in actors)
        own_skills = sum(skill.source == "own" for actor in actors for skill in actor.skills)
        checkpoint = company.checkpoints[-1].number if company.checkpoints else ""
        counts = map(str, (len(actors), memories, own_skills, checkpoint))
        rows.append([company.name, *counts, shorten(one_line(company.directive), 50)])
    if rows:
        output.show(table(["Company", ">Actors", ">Memories", ">Skills", ">Checkpoint", "Directive"], rows))
    else:
        take = pasteable_command(["take", "--company", "NAME", *logs_flag(logs)])
        output.tell(f"There are no companies in {logs}. Found one with: {take}")


def print_company(company: CompanySummary, output: Output) -> None:
    """Print each actor's memory and skills, and the company's checkpoints."""
    _record(company, output)
    output.tell(f"{company.name}, in {company.homes}", "bold")
    if company.directive:
        output.tell(company.directive)
    for role, actor in company.roles.items():
        output.tell(f"\n{role}", "bold")
        for entry in actor.memory:
            output.tell(f"  remembers  {one_line(entry)}")
        for skill in actor.skills:
            output.tell(f"  skill      {_marked_name(skill)}: {skill.description}", "" if skill.on else "dim")
        if not (actor.memory or actor.skills):
            output.tell("  has written nothing down", "dim")
    rows = [[str(each.number), f"{each.when.astimezone():%d %b %H:%M}", each.about] for each in company.checkpoints]
    output.tell("")
    output.show(table([">Checkpoint", "When", "What"], rows))


def _marked_name(skill: SkillSummary) -> str:
    """A skill's name, with a note in brackets if it came with the play or is switched off."""
    marks = ["the play's"] if skill.source == "play" else []
    if not skill.on:
        marks.append("off")
    return f"{skill.name} ({', '.join(marks)})" if marks else skill.name


def _record(company: CompanySummary, output: Output) -> None:
    """With `--json`, print one line of type `company`, with the company's memories, skills and checkpoints."""
    output.record(
        "company",
        name=company.name,
        directive=company.directive,
        homes=str(company.homes.absolute()),
        roles={role: asdict(actor) for role, actor in company.roles.items()},
        checkpoints=[each.model_dump(mode="json", include={"number", "when", "about"}) for each in company.checkpoints],
    )
