"""`theater company`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from stage_server.cli.options import DEFAULT_LOGS, AsJson, Logs
from stage_server.cli.output import Output


def _change(name: str, metavar: str, about: str) -> Any:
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
    from stage_server.cli.company_sheet import list_companies, show_company
    from stage_server.errors import InputError
    from stage_server.training.archive import export_company, import_company
    from stage_server.training.company import Company

    output, name = Output(as_json=as_json), name or (archive.stem if archive else None)
    if name is None:
        if off or on or export or rollback is not None:
            raise InputError("Name the company, as in: theater company blitz --export blitz.zip")
        return list_companies(logs, output)
    company = Company(logs, name) if archive else Company.existing(logs, name)
    if archive or off or on or rollback is not None:
        with company.held():
            if archive:
                output.tell(f"Imported {import_company(archive, company)} files. They go into the actors' prompts:")
            if rollback is not None:
                company.roll_back(rollback)
                output.tell(f"Rolled back to checkpoint {rollback}.")
            for wish, state in [*((wish, False) for wish in off or []), *((wish, True) for wish in on or [])]:
                company.switch(wish, on=state)
                output.tell(f"Switched {'on' if state else 'off'} {wish}.")
    if export is None:
        return show_company(company, output)
    count = export_company(company, export)
    output.record("archive", file=str(export.absolute()), files=count)
    return output.tell(f"Wrote {export} ({count} files).")
