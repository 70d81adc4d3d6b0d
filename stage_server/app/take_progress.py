"""The events that an `on_progress` callback receives as a take starts, is played and ends."""

from dataclasses import dataclass, field
from pathlib import Path

from stage_server.app.company_notes import CompanyNotes
from stage_server.log.describing import describe_change
from stage_server.log.events import Seat, Status
from stage_server.log.fold import FoldedEvent
from stage_server.play.model import Play
from stage_server.progress import Progress, Reporter
from stage_server.take.result import TakeResult


@dataclass(frozen=True)
class TakeStarted(Progress):
    """A progress event: a take's log is open, and actors can join. The play begins when all of them have."""

    log: Path
    title: str
    mcp: str
    """The address that an MCP client calls."""
    seats: dict[str, str] = field(repr=False)
    """By role, the bearer token for each seat that is left open for a guest."""
    homes: list[Path] = field(repr=False)
    """The homes that have been written for guests."""


@dataclass(frozen=True)
class EventLogged(Progress):
    """A progress event for one newly logged event that an audience would notice, such as a speech or a move."""

    event_id: int
    agent_id: str
    """The role that acted, or `stage`."""
    tool: str
    text: str | None
    """The words that were spoken, or None if the event is not speech."""
    summary: str
    """The event in one line, for a person to read."""


@dataclass(frozen=True)
class CurtainFell(Progress):
    """A progress event: a take is over, and its log is complete. A company's notes, if any, are still to come."""

    result: TakeResult


@dataclass(frozen=True)
class TakeDone(Progress):
    """The last progress event for a take, sent after a company has had its notes. `notes` is None without a company."""

    result: TakeResult
    notes: CompanyNotes | None


def report_event(play: Play, folded: FoldedEvent, reporter: Reporter) -> None:
    """Turn a newly logged event into progress: `EventLogged` if it shows on stage, or a `Remark` for a seat's trouble.

    Any other event is ignored.
    """
    event = folded.event
    match folded.happening:
        case Status(state="delayed"):
            pass  # the budget has told of the wait
        case Status(role=role, state=state, detail=detail):
            reporter.trouble(f"{role} is {'back' if state == 'ok' else state}. {detail}".strip())
        case Seat(role=role, player="understudy"):
            reporter.trouble(f"An understudy goes on for {role}.")
        case _ if folded.changes and (summary := describe_change(play, folded.changes[-1])):
            words = folded.speech.text if folded.speech else None
            reporter(EventLogged(event.event_id, event.agent_id, event.tool, words, summary))
