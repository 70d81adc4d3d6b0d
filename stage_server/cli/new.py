"""`theater new`."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from stage_server.cli.options import AsJson, Logs
from stage_server.cli.output import Output
from stage_server.defaults import DEFAULT_LOGS


def command(
    folder: Annotated[Path, Argument(metavar="DIR", help="The play's folder. Nothing in it is written over.")],
    script: Annotated[
        Path | None, Option(metavar="FILE", help="Fountain or plain text.", show_default="a small starter")
    ] = None,
    logs: Logs = DEFAULT_LOGS,
    as_json: AsJson = False,
) -> None:
    from stage_server.authoring.draft import draft_from
    from stage_server.authoring.new_folder import STARTER, write_folder
    from stage_server.limits import TEXT_FILE_BYTES
    from stage_server.text import clock, read_bytes
    from stage_server.timeline.running_time import running_time

    output, source = Output(as_json=as_json), script or STARTER / "starter.fountain"
    draft = draft_from(read_bytes(source, TEXT_FILE_BYTES), source)
    play_folder = write_folder(folder, draft.fountain, source)
    play, speakers = play_folder.play, play_folder.speakers
    if script:
        output.tell(f"Read {script} ({draft.encoding}). Its layout: {draft.layout}.")
    scenes = "one scene" if len(play.scenes) == 1 else f"{len(play.scenes)} scenes"
    length = clock(running_time(play, []))
    output.tell(
        f"{play.title}: {speakers.total()} speeches in {scenes}, for {len(play.roles)} seats. It runs {length}.", "bold"
    )
    output.tell(f"Speakers: {', '.join(f'{label} {count}' for label, count in speakers.most_common())}.")
    doubles = [
        " and ".join(play.puppets[p].name for p in role.puppets) for role in play.roles.values() if role.puppets[1:]
    ]
    if doubles:
        output.tell(f"Doubled: {'; '.join(doubles)}.")
    if draft.doubts:
        output.tell(
            "\n  ".join(["Unsure of these. Mend them in script.fountain if they are wrong:", *draft.doubts]), "yellow"
        )
    output.record("new", play=str(folder.absolute()), speakers=speakers, doubts=draft.doubts)
    output.tell(
        f"Wrote script.fountain, play.toml and souls/ in {folder}. Next: theater take {shlex.quote(str(folder))}"
    )
