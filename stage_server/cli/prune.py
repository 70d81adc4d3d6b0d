"""`theater prune`: delete the agents' homes and transcripts of old takes."""

from typing import Annotated

from typer import Option

from stage_server.cli.options import AsJson, Logs
from stage_server.cli.output import Output
from stage_server.defaults import DEFAULT_LOGS


def command(
    keep: Annotated[int, Option(metavar="N", min=0, help="Leave those of the newest N takes, and councils.")] = 10,
    dry_run: Annotated[bool, Option("--dry-run", help="Only list what would be deleted.")] = False,
    logs: Logs = DEFAULT_LOGS,
    as_json: AsJson = False,
) -> None:
    """Delete old homes and transcripts, and print how much space that freed."""
    from stage_server.app.prune import prune

    output = Output(as_json=as_json)
    result = prune(logs, keep, dry_run=dry_run)
    folders = [str(folder.absolute()) for folder in result.folders]
    output.record("prune", folders=folders, bytes=result.bytes, dry_run=dry_run)
    count = "one folder" if len(folders) == 1 else f"{len(folders)} folders"
    amount = f"{count} of homes and transcripts ({result.bytes / 1e6:.1f} MB)"
    if not folders:
        output.tell(f"There is nothing to prune in {logs}, with --keep {keep}.")
    elif dry_run:
        output.tell("\n  ".join([f"This would delete {amount}:", *map(str, result.folders)]))
    else:
        output.tell(f"Deleted {amount}. Every take still plays.")
