"""The options and the printed summary of `theater new`."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from stage_server.cli.flags import as_flag
from stage_server.cli.options import AsJson, Logs
from stage_server.cli.output import Output
from stage_server.defaults import DEFAULT_LOGS


def command(
    folder: Annotated[Path, Argument(metavar="DIR", help="The play's folder. Nothing in it is written over.")],
    script: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Fountain, text, PDF, Final Draft, Word, HTML, TEI or a chat.",
            show_default="a small starter",
        ),
    ] = None,
    encoding: Annotated[
        str | None, Option(metavar="NAME", help="The script's encoding, such as cp1252.", show_default="detected")
    ] = None,
    logs: Logs = DEFAULT_LOGS,
    as_json: AsJson = False,
) -> None:
    """Create a play's folder from a script, or from a small example, and print how the script was understood."""
    from stage_server.app.new_play import new_play
    from stage_server.text import format_duration

    output = Output(as_json=as_json)
    new = new_play(folder, script, encoding=encoding)
    play, speakers = new.play, new.speakers
    if script:
        layout = "" if new.layout == new.format else f" Its layout: {new.layout}."
        output.tell(f"Read {script} ({new.encoding if new.format == 'text' else new.format}).{layout}")
    output.warn([warning.spelt(as_flag) for warning in new.warnings])
    scenes = "one scene" if len(play.scenes) == 1 else f"{len(play.scenes)} scenes"
    length = format_duration(new.seconds)
    output.tell(
        f"{play.title}: {speakers.total()} speeches in {scenes}, for {len(play.roles)} seats. It runs {length}.", "bold"
    )
    output.tell(f"Speakers: {', '.join(f'{label} {count}' for label, count in speakers.most_common())}.")
    doubles = [
        " and ".join(play.puppets[puppet].name for puppet in role.puppets)
        for role in play.roles.values()
        if len(role.puppets) > 1
    ]
    if doubles:
        output.tell(f"Doubled: {'; '.join(doubles)}.")
    if new.doubts:
        output.tell(
            "\n  ".join(["Unsure of these. Mend them in script.fountain if they are wrong:", *new.doubts]), "yellow"
        )
    if new.left_out:
        kinds = ", ".join(f"{what} {count}" for what, count in new.left_out.most_common())
        output.tell(f"Lines left out: {kinds}.")
    if new.notes:
        output.tell(f"{new.notes} has all {new.left_out.total()} that are left out, and all {new.in_doubt} in doubt.")
    counts = {"in_doubt": new.in_doubt, "left_out": new.left_out, "notes": new.notes and str(new.notes.absolute())}
    output.record("new", play=str(folder.absolute()), speakers=speakers, doubts=new.doubts, **counts)
    output.tell(
        f"Wrote script.fountain, play.toml and souls/ in {folder}. Next: theater take {shlex.quote(str(folder))}"
    )
