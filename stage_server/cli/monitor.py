"""The terminal during a take: each seat's state, the scene, the last lines and the money spent."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from rich.console import Group
from rich.live import Live as Display
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from stage_server.cli.output import Output
from stage_server.live.live_take import LiveTake
from stage_server.log.describing import describe_change
from stage_server.log.events import SceneChange, Seat, Status
from stage_server.log.fold import Change
from stage_server.log.player_names import tag
from stage_server.log.state import Act
from stage_server.rules.prompter import Prompter
from stage_server.text import one_line, shorten

_LINES_SHOWN = 7
_STYLES = {
    "thinking": "bold yellow",
    "waiting": "dim",
    "not here yet": "magenta",
    "delayed": "yellow",
    "retrying": "red",
    "gone": "red",
}


def money(take: Prompter) -> str:
    unpriced = sum(seat.cost is None for seat in take.spending.values())
    if unpriced and unpriced == len(take.spending):
        return "cost unknown"
    return f"${take.spent:.2f} spent" + (f", and {unpriced} of unknown price" if unpriced else "")


def seat_state(take: Prompter, role: str) -> str:
    seat = take.seats[role]
    if seat.trouble and take.player(role) == "hermes":
        return seat.trouble.state
    if take.cause:
        return "done"
    return "not here yet" if not seat.arrived else "waiting" if seat.listening else "thinking"


def board(take: Prompter) -> Panel:
    seats = Table.grid(padding=(0, 2))
    for role in take.play.roles:
        state, spent = seat_state(take, role), take.spending.get(role)
        cost = "" if spent is None else "?" if spent.cost is None else f"${spent.cost:.3f}"
        calls = f"{spent.calls} calls" if spent else ""
        seats.add_row(
            role, Text(tag(take.state.seats[role])), Text(f"{state:<12}", _STYLES.get(state, "")), calls, cost
        )
    recent = [Text(news.text, no_wrap=True, overflow="ellipsis") for news in take.news[-_LINES_SHOWN:]]
    beat = take.book.beat
    place = f"beat {take.book.beats.index(beat) + 1} of {len(take.book.beats)}" if beat else _missing(take)
    return Panel(
        Group(seats, "", *recent),
        title=Text(f"Scene: {take.state.scene} · {place}"),
        subtitle=Text(f"{money(take)} · prompter: {take.settings.prompter}"),
        title_align="left",
        subtitle_align="left",
    )


def _missing(take: Prompter) -> str:
    return f"waiting for {', '.join(take.missing())}" if take.missing() else "curtain going up"


def _trouble(change: Change) -> str | None:
    match change.happening:
        case Status(role=role, state=state, detail=detail) if state != "delayed":  # the budget tells of a wait
            return f"{role} is {'back' if state == 'ok' else state}. {detail}".strip()
        case Seat(role=role, player="understudy"):
            return f"An understudy goes on for {role}."
    return None


@asynccontextmanager
async def monitor(live: LiveTake, output: Output) -> AsyncIterator[None]:
    """A board that redraws itself on a terminal, and a running transcript anywhere else."""
    take, drawn = live.performance, output.console.is_interactive

    def on_change(change: Change) -> None:
        if trouble := _trouble(change):
            output.notify(trouble)
        elif drawn or not (news := describe_change(take.play, change)):
            return
        elif isinstance(change.happening, SceneChange):
            output.tell(f"{news} ({money(take)})")
        elif not isinstance(change.happening, Act) or change.happening.text:
            output.tell(shorten(news, 160))

    async def keep_up() -> None:
        if drawn:
            with Display(board(take), console=output.console, auto_refresh=False, redirect_stdout=False) as display:
                try:
                    while True:
                        await asyncio.sleep(0.2)
                        display.update(board(take), refresh=True)
                finally:
                    display.update(board(take))
        cast = ", ".join(f"{role} ({tag(occupant)})" for role, occupant in take.state.seats.items())
        output.tell(one_line(f"Cast: {cast}. Scene: {take.state.scene}."))
        named: list[str] = []
        while take.book.beat is None:
            await asyncio.sleep(1)
            if (missing := take.missing()) and missing != named:
                output.tell(f"Waiting for {', '.join(named := missing)}.")

    live.watchers.append(on_change)
    task = asyncio.create_task(keep_up())
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])
