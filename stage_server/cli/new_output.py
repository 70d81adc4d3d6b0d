"""What `theater new` prints: how a script was understood, and what came of a playwright's work."""

from __future__ import annotations

import shlex
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from stage_server.app.new_play import NewPlay
from stage_server.cli.flags import as_flag
from stage_server.cli.output import FAILED, INTERRUPTED, Output, complain
from stage_server.durations import format_duration
from stage_server.pasteable import pasteable_command
from stage_server.play.model import COURT, Play
from stage_server.text import counted
from stage_server.timeline.running_time import running_time

if TYPE_CHECKING:  # an import with no model should not wait for the agents' code to load
    from stage_server.app.write_play import WritingOptions, WritingResult

_EARLY_ENDINGS = {"cost": "The cap on money was reached. Raise --max-cost.", "interrupted": "It was interrupted."}


def print_import(new: NewPlay, script: Path | None, output: Output) -> None:
    """Print how a script was read, who speaks in it, and what was left out or is in doubt."""
    if script:
        layout = "" if new.layout == new.format else f" Its layout: {new.layout}."
        output.tell(f"Read {script} ({new.encoding if new.format == 'text' else new.format}).{layout}")
    output.warn([warning.spelt(as_flag) for warning in new.warnings])
    _print_play(new.play, new.speakers, new.seconds, output)
    if new.doubts:
        output.tell(
            "\n  ".join(["Unsure of these. Mend them in script.fountain if they are wrong:", *new.doubts]), "yellow"
        )
    if new.left_out:
        kinds = ", ".join(f"{what} {count}" for what, count in new.left_out.most_common())
        output.tell(f"Lines left out: {kinds}.")
    if new.notes:
        output.tell(
            f"{new.notes} lists every line that is left out ({new.left_out.total()}) or in doubt ({new.in_doubt})."
        )


def record_new(folder: Path, new: NewPlay | None, output: Output, **more: object) -> None:
    """With `--json`, print one line of type `new`. `new` is how a script was understood, if there was one."""
    fields: dict[str, object] = {"speakers": {}, "doubts": [], "in_doubt": 0, "left_out": {}, "notes": None}
    if new:
        fields = {"speakers": new.speakers, "doubts": new.doubts, "in_doubt": new.in_doubt, "left_out": new.left_out}
        fields["notes"] = new.notes and str(new.notes.absolute())
    output.record("new", play=str(folder.absolute()), **fields | more)


def print_next_step(folder: Path, output: Output, flags: str = "") -> None:
    """Say what was written, and give the command that records a take of it, with any more `flags`."""
    take = f"{pasteable_command(['take', str(folder)])} {flags}".strip()
    output.tell(f"Wrote script.fountain, play.toml and souls/ in {folder}. Next: {take}")


def print_writing(result: WritingResult, options: WritingOptions, new: NewPlay | None, output: Output) -> int:
    """Print what came of a playwright's work and what it cost, and return the exit status."""
    from stage_server.cli.money import calls_and_cost

    folder, cause, play_folder = options.folder, result.ending.cause, result.play_folder
    if result.ending.error:
        complain(result.ending.error.message.spelt(as_flag))
    if play_folder and not new:
        _print_play(play_folder.play, play_folder.speakers, running_time(play_folder.play, []), output)
    output.warn(result.shortcomings)
    output.tell(f"{_EARLY_ENDINGS.get(cause, '')} The playwright took {calls_and_cost(result.usage)}.".strip(), "bold")
    more = {"cause": cause, "faults": result.faults, "usage": result.usage.model_dump(), "files": result.files}
    record_new(folder, new, output, **more, **({"speakers": play_folder.speakers} if play_folder else {}))
    if play_folder:
        named = {"model": options.model, "base_url": options.base_url, "provider": options.provider}
        flags = (as_flag(name, shlex.quote(value)) for name, value in named.items() if value)
        print_next_step(folder, output, "" if play_folder.casts else " ".join(flags))
    elif result.files:
        output.tell("\n  ".join([f"The draft is kept in {folder}, and has these faults:", *result.faults]), "red")
        if "script.fountain" in result.files:
            output.tell(f"Mend them, and then run: {pasteable_command(['check', str(folder)])}")
    else:
        output.tell("Nothing was written.")
    return INTERRUPTED if cause == "interrupted" else 0 if play_folder else FAILED


def _print_play(play: Play, speakers: Counter[str], seconds: float, output: Output) -> None:
    """Print a play's title and size, its speakers, and any seats that have several parts."""
    scenes = "one scene" if len(play.scenes) == 1 else f"{len(play.scenes)} scenes"
    speeches, seats = counted(speakers.total(), "speech", "speeches"), counted(len(play.roles), "seat")
    output.tell(f"{play.title}: {speeches} in {scenes}, for {seats}. It runs {format_duration(seconds)}.", "bold")
    output.tell(f"Speakers: {', '.join(f'{label} {count}' for label, count in speakers.most_common())}.")
    doubles = [
        " and ".join(play.puppets[puppet].name for puppet in role.puppets)
        for name, role in play.roles.items()
        if len(role.puppets) > 1 and name != COURT
    ]
    if doubles:
        output.tell(f"Doubled: {'; '.join(doubles)}.")
