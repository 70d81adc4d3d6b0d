"""The `theater` command. Each command imports its machinery only when it runs, so that `--help` answers at once."""

import io
import logging
import sys

import typer

from stage_server.cli import check, cut, export, new, replay, report, take, takes
from stage_server.cli.output import INTERRUPTED, complain

app = typer.Typer(
    help="AI agents put on a paper puppet show. Start with: theater replay sample",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("take", help="Start the stage and the cast, open the browser, and record a take.")(take.command)
app.command("replay", help="Play a take in the browser, or choose and cut in the lobby.")(replay.command)
app.command("takes", help="Compare the takes in a table.")(takes.command)
app.command("report", help="Set the script beside what was said in one take.")(report.command)
app.command("cut", help="Make a new log from pieces of takes.")(cut.command)
app.command("export", help="Make a take into a video, a picture, a web page or a transcript.")(export.command)
app.command("new", help="Start a play of your own, from a script in any layout.")(new.command)
app.command("check", help="Find a play's faults, test the key and the models, and estimate the cost.")(check.command)
app.command("serve", help="Start the stage with every seat open, for any MCP client.")(take.command)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a dash that the terminal cannot show must not end a take
    logging.basicConfig(level=logging.ERROR, format="%(name)s: %(message)s")
    try:
        app(prog_name="theater")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:  # such as a folder that may not be searched
        complain(f"{error.filename}: {error.strerror}." if error.filename else str(error))
        sys.exit(2 if error.filename else 1)
    except Exception as error:
        from stage_server.errors import TheaterError

        if not isinstance(error, TheaterError):
            raise
        complain(str(error))
        sys.exit(error.exit_status)
