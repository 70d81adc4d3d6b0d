"""Companies as the terminal shows them."""

from pathlib import Path
from typing import Any

from stage_server.cli.output import Output
from stage_server.cli.tables import table
from stage_server.errors import InputError
from stage_server.text import one_line, shorten
from stage_server.training.company import Company


def list_companies(logs: Path, output: Output) -> None:
    rows = []
    for company in Company.all_in(logs):
        try:
            record = _record(company)
        except InputError as error:
            output.warn([str(error)])
            continue
        output.record("company", **record)
        roles = record["roles"].values()
        own = sum(skill["source"] == "own" for role in roles for skill in role["skills"])
        counts = len(roles), sum(len(role["memory"]) for role in roles), own, company.last_checkpoint().number
        rows.append([company.name, *map(str, counts), shorten(one_line(record["directive"]), 50)])
    if rows:
        output.show(table(["Company", ">Actors", ">Memories", ">Skills", ">Checkpoint", "Directive"], rows))
    else:
        output.tell(f"There are no companies in {logs}. Found one with: theater take --company NAME")


def show_company(company: Company, output: Output) -> None:
    record = _record(company)
    output.record("company", **record)
    output.tell(f"{company.name}, in {company.homes}", "bold")
    if record["directive"]:
        output.tell(record["directive"])
    for name, role in record["roles"].items():
        output.tell(f"\n{name}", "bold")
        for entry in role["memory"]:
            output.tell(f"  remembers  {one_line(entry)}")
        for skill in role["skills"]:
            marks = ["the play's"] * (skill["source"] == "play") + ["off"] * (not skill["on"])
            marked = f"{skill['name']} ({', '.join(marks)})" if marks else skill["name"]
            output.tell(f"  skill      {marked}: {skill['description']}", "" if skill["on"] else "dim")
        if not (role["memory"] or role["skills"]):
            output.tell("  has written nothing down", "dim")
    rows = [[str(each.number), f"{each.when.astimezone():%d %b %H:%M}", each.about] for each in company.checkpoints()]
    output.tell("")
    output.show(table([">Checkpoint", "When", "What"], rows))


def _record(company: Company) -> dict[str, Any]:
    def skills(role: str) -> list[dict[str, object]]:
        own, off = company.skills(role), company.switched_off(role)
        return [
            {
                "name": name,
                "description": skill.description,
                "source": "own" if name in own else "play",
                "on": name not in off,
            }
            for name, skill in (company.play_skills(role) | own).items()
        ]

    return {
        "name": company.name,
        "directive": company.charter.directive,
        "homes": str(company.homes.absolute()),
        "roles": {role: {"memory": company.memory(role), "skills": skills(role)} for role in company.roles()},
        "checkpoints": [
            each.model_dump(mode="json", include={"number", "when", "about"}) for each in company.checkpoints()
        ],
    }
