"""Write the commands that make the same file as one of the studio's exports."""

from pathlib import Path

from stage_server.app.studio.exports.request import ExportRequest
from stage_server.defaults import DEFAULT_LOGS
from stage_server.editing.notation import cut_arguments
from stage_server.log.finding import name_of
from stage_server.pasteable import pasteable_command


def equivalent_commands(wanted: ExportRequest, log: Path, logs: Path, title: str) -> list[str]:
    """The commands that make the same file from the take in `log`. Raises InputError for a malformed time."""
    take, file, cutting = name_of(log, logs), Path(wanted.file_name(title)), []
    flags = [word for name, value in wanted.options().items() for word in _as_flag(name, value)]
    where = [] if logs == DEFAULT_LOGS else ["--logs", str(logs)]
    if wanted.needs_cutting:
        pieces, cut = [str(each) for each in wanted.excerpts(take)], file.with_suffix(".jsonl")
        cutting = [pasteable_command(cut_arguments(pieces, logs, cut, fit=wanted.fit.strip()))]
        take, where = str(cut), []
    return [*cutting, pasteable_command(["export", take, "-o", str(file), *flags, *where])]


def _as_flag(name: str, value: object) -> list[str]:
    """Write one of `export_take`'s arguments as `theater export` takes it."""
    match value:
        case True:
            return [f"--{name}"]
        case False:
            return [f"--{name}", "off"]
        case (width, height):
            return [f"--{name}", f"{width}x{height}"]
        case float():
            return [f"--{name}", f"{value:.3f}".rstrip("0").rstrip(".")]
    return [f"--{name}", str(value)]
