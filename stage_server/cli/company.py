"""`theater company`: list the companies, or show or change one."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from stage_server.cli.options import AsJson, Logs
from stage_server.cli.output import Output
from stage_server.defaults import DEFAULT_LOGS


def _change(name: str, metavar: str, about: str) -> Any:
    """Declare an option that changes, imports or exports a company. `about` is its help text."""
    return Option(name, metavar=metavar, help=about, show_default=False)


def command(
    name: Annotated[str | None, Argument(metavar="NAME", help="A company.", show_default="list them")] = None,
    off: Annotated[list[str] | None, _change("--off", "[ROLE=]SKILL", "Switch a skill off.")] = None,
    on: Annotated[list[str] | None, _change("--on", "[ROLE=]SKILL", "Switch it on again.")] = None,
    rollback: Annotated[int | None, _change("--rollback", "N", "Go back to this checkpoint. It can be undone.")] = None,
    export: Annotated[Path | None, _change("--export", "FILE", "Write its souls, memory and skills to a zip.")] = None,
    archive: Annotated[Path | None, _change("--import", "FILE", "Make it from such a zip.")] = None,
    logs: Logs = DEFAULT_LOGS,
    as_json: AsJson = False,
) -> None:
    """With no company named, list them all. Otherwise import it, roll it back or switch its skills, as asked.

    Then print the company, or with `--export` write it to a zip.
    """
    from stage_server.app.companies import SkillSwitch, change_company, describe_company, list_companies
    from stage_server.cli.company_output import print_companies, print_company
    from stage_server.errors import InputError
    from stage_server.text import counted
    from stage_server.training.archive import export_company

    output = Output(as_json=as_json)
    name = name or (archive.stem if archive else None)
    if name is None:
        if off or on or export or rollback is not None:
            raise InputError("Name the company, as in: theater company blitz --export blitz.zip")
        print_companies(list_companies(logs, output.on_progress), logs, output)
        return

    def switch(text: str, *, on: bool) -> SkillSwitch:
        role, _, skill = text.rpartition("=")
        return SkillSwitch(skill, role or None, on)

    switches = [switch(text, on=False) for text in off or []] + [switch(text, on=True) for text in on or []]
    company = change_company(
        name, logs, archive=archive, rollback=rollback, switches=switches, on_progress=output.on_progress
    )
    if export is None:
        print_company(describe_company(company), output)
    else:
        count = export_company(company, export)
        output.record("archive", file=str(export.absolute()), files=count)
        output.tell(f"Wrote {export} ({counted(count, 'file')}).")
