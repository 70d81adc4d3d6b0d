"""The `theater` command. Each command imports its machinery only when it runs, so that `--help` answers at once."""

import gc
import logging
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from stage_server.cli import (
    audition,
    check,
    clips,
    company,
    contest,
    council,
    cut,
    export,
    mcp,
    new,
    prune,
    replay,
    report,
    studio,
    take,
    takes,
    undecodable,
)
from stage_server.cli.flags import as_flag
from stage_server.cli.output import BAD_INPUT, FAILED, INTERRUPTED, complain
from stage_server.cli.signals import interrupting_on_signals
from stage_server.cli.streams import guarding_streams


def _bare_flags(params: list[Any]) -> list[Any]:
    """Hide the `<bool>` that Typer would print beside a flag, as if it took a value."""
    for param in params:
        param.metavar = "" if getattr(param, "is_flag", False) else param.metavar
    return params


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _bare_flags(super().get_params(ctx))


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _bare_flags(super().get_params(ctx))

    def invoke(self, ctx: Any) -> Any:
        """Check the arguments, sweep up after killed commands, and run this one so that a signal lets it tidy up."""
        undecodable.check_words(ctx)
        if self.name == "mcp":  # it writes no file, and an interrupt would wait for the thread that reads its input
            return super().invoke(ctx)
        from stage_server.scratch import sweep

        with interrupting_on_signals():
            sweep(Path(os.environ.get("TMPDIR") or "/tmp"))  # `tempfile` would pass over a folder that is full
            return super().invoke(ctx)


app = typer.Typer(
    cls=_Group,
    help="AI agents put on a paper puppet show. Start with: theater studio",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_COMMANDS: dict[str, list[tuple[str, Callable[..., None], str]]] = {
    "From a take to a film": [
        ("studio", studio.command, "Do it all in the browser: write a play, record takes, cut, and export a film."),
        ("take", take.command, "Start the stage and the cast, open the browser, and record a take."),
        ("replay", replay.command, "Play a take in the browser, or choose and cut in the lobby."),
        ("takes", takes.command, "Compare the takes in a table."),
        ("report", report.command, "Set the script beside what was said in one take."),
        ("clips", clips.command, "List the best passages of a take that stand alone, as pieces for a cut."),
        ("cut", cut.command, "Make a new log from pieces of takes."),
        ("export", export.command, "Make a take into a video, a picture, a web page or a transcript."),
        ("prune", prune.command, "Free disk space: delete the agents' homes and transcripts of old takes."),
    ],
    "Your own play": [
        ("new", new.command, "Start a play of your own, from a script or an idea."),
        ("check", check.command, "Find a play's faults, test the key and the models, and estimate the cost."),
        ("serve", take.command, "Start the stage with every seat open, for any MCP client."),
        ("mcp", mcp.command, "Be a desktop MCP client's way to an open seat, in whichever take is running."),
    ],
    "Better takes": [
        ("company", company.command, "See what a company has learnt, roll it back, export it or import it."),
        ("audition", audition.command, "Find which model, soul or skills play a role best."),
        ("contest", contest.command, "Let rival companies rehearse, round after round, with a live scoreboard."),
        ("council", council.command, "Have critics debate a question, such as which take to keep."),
    ],
}
for panel, commands in _COMMANDS.items():
    for name, command, about in commands:
        app.command(name, cls=_Command, help=about, rich_help_panel=panel)(command)


def main() -> None:
    """Run the command line, and exit with its status. A command that succeeded has failed if its output was lost."""
    gc.set_threshold(20_000)  # or a command spends part of its start looking for garbage among its imports
    # Importing NumPy or OpenCV would start a busy thread on each core, for large matrices, of which a film has none.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    logging.basicConfig(level=logging.ERROR, format="%(name)s: %(message)s")
    with guarding_streams() as streams:
        status = _run_command()
    sys.exit(FAILED if not status and any(stream.is_lost for stream in streams) else status)


def _run_command() -> int | str | None:
    """Run the command that the arguments name, turn an error into a message, and return the exit status."""
    try:
        app(prog_name="theater")
    except SystemExit as ending:
        return ending.code
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:  # such as a folder that may not be searched
        from stage_server.scratch import NO_ROOM

        complain(f"{error.filename}: {error.strerror}." if error.filename else str(error))
        return BAD_INPUT if error.filename and error.errno not in NO_ROOM else FAILED
    except Exception as error:
        from stage_server.errors import InputError, TheaterError

        if isinstance(error, TheaterError):
            complain(error.message.spelt(as_flag))
            return BAD_INPUT if isinstance(error, InputError) else FAILED
        if explanation := undecodable.explain(error):
            complain(explanation)
            return BAD_INPUT
        raise
    return 0
