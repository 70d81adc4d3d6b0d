"""What `theater take` and `theater serve` print: the estimated cost, links, the take's progress and how it ended."""

import shlex

from stage_server.app.company_notes import CompanyNotes
from stage_server.app.costs import CostEstimated
from stage_server.app.guest_homes import PROMPT_FILE
from stage_server.app.take_progress import CurtainFell, EventLogged, TakeDone, TakeStarted
from stage_server.cli.browser import open_browser
from stage_server.cli.flags import logs_flag
from stage_server.cli.money import calls_and_cost, print_estimate, spent_by_seats
from stage_server.cli.monitor import Monitor
from stage_server.cli.output import Output, complain
from stage_server.live.host import TakeHost
from stage_server.pasteable import pasteable_command
from stage_server.progress import Progress
from stage_server.take.result import TakeResult
from stage_server.take.run import WaitingForCalls
from stage_server.text import counted

_CAUSES = {
    "finished": "The play is over.",
    "events": "The take ran out of events. Raise --max-events.",
    "time": "The take ran out of time. Raise --max-minutes.",
    "cost": "The take reached its cap. Raise --max-cost.",
    "cast-lost": "Too much of the cast was lost.",
    "interrupted": "The take was interrupted.",
}


class TakePrinter:
    """A progress callback that prints a series of takes as they run, and opens the browser when the first starts."""

    def __init__(self, output: Output, host: TakeHost, address: str | None, *, headless: bool) -> None:
        """`address` is the value of `--host`, if given, which guests' links use. `headless` opens no browser."""
        self._output = output
        self._host = host
        self._address = address
        self._should_open_browser = not headless
        self._monitor: Monitor | None = None

    def __call__(self, event: Progress) -> None:
        """Print one progress event."""
        match event:
            case EventLogged() if self._monitor:
                self._monitor.print_event(event)
            case CostEstimated():
                print_estimate(event, self._output)
            case TakeStarted():
                self._print_start(event)
            case WaitingForCalls():
                words = "Waiting for the calls under way, to learn their cost. Ctrl-C again stops at once."
                self._output.tell(words, "yellow")
            case CurtainFell():
                self.close()
                self._print_ending(event.result)
            case TakeDone():
                self._print_done(event.result, event.notes)
            case _:
                self._output.on_progress(event)

    def close(self) -> None:
        """Stop the terminal's live display of the running take, if there is one."""
        if self._monitor:
            self._monitor.close()
            self._monitor = None

    def _print_start(self, take: TakeStarted) -> None:
        """Print the links to watch and to join, open the browser (first take only), and start the live display."""
        output, here = self._output, self._host.address
        links = {role: here.link("seat", token, self._address) for role, token in take.seats.items()}
        log = str(take.log.absolute())
        output.record("listening", url=here.url, mcp=here.mcp, ws=here.ws, log=log, seats=take.seats, links=links)
        output.tell(f"{take.title}: watch at {here.url}", "bold")
        if links:
            output.tell("Open seats. A person opens the link:")
            for role, link in links.items():
                output.tell(f"  {role:<12} {link}")
            output.tell(f"An MCP client calls {here.mcp} with 'Authorization: Bearer TOKEN'. The token follows the #.")
            output.tell("A client that is set up with `theater mcp ROLE` finds its seat by itself.")
        if take.homes:
            output.tell(
                "Or seat your own Hermes, with its key in the environment. --max-cost cannot see what it spends:"
            )
            for home in take.homes:
                hermes = f'HERMES_HOME="$PWD" hermes chat -Q -q "$(cat {PROMPT_FILE})"'
                output.tell(f"  (cd {shlex.quote(str(home))} && {hermes})")
        if self._should_open_browser:
            self._should_open_browser = False
            open_browser(here.url)
        self._monitor = Monitor(self._host.status, output)

    def _print_ending(self, result: TakeResult) -> None:
        """Print why the take ended, what it cost, and the commands to replay it or to play on from it."""
        for failure in result.failures:
            complain(failure)
        if result.failures and result.homes:
            complain(f"Check the key and the model, or recast with --model or --understudy. Logs are in {result.homes}")
        log, sentences = shlex.quote(str(result.log)), [_CAUSES[result.cause]]
        if result.usage.calls:
            spent = spent_by_seats(result.spending.values())
            sentences.append(f"{counted(result.usage.calls, 'model call')}, {spent}.")
        replay = pasteable_command(["replay", str(result.log)])
        self._output.tell(" ".join([*sentences, f"See it again with: {replay}"]), "bold")
        if result.usage.calls and result.a_model_acted and result.cause != "finished":
            self._output.tell(f"To keep this much and play on, use --from {log}")

    def _print_done(self, result: TakeResult, notes: CompanyNotes | None) -> None:
        """Print the cost and checkpoint of a company's notes, if any, and with `--json` the take's `curtain` line."""
        fields: dict[str, object] = {}
        if notes:
            see = pasteable_command(["company", notes.company, *logs_flag(result.log.parent)])
            self._output.tell(
                f"Notes took {calls_and_cost(notes.usage)}. This is checkpoint {notes.checkpoint}. See: {see}"
            )
            kept = {role: {"memories": each.memories, "skills": each.skills} for role, each in notes.lessons.items()}
            fields["company"] = {
                "name": notes.company,
                "checkpoint": notes.checkpoint,
                "notes": kept,
                "usage": notes.usage.model_dump(),
            }
        log = str(result.log.absolute())
        self._output.record("curtain", log=log, cause=result.cause, usage=result.usage.model_dump(), **fields)
