"""The board that a terminal shows during a take: each seat's state, the scene, the last lines and the money spent."""

from rich.console import Group
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from stage_server.cli.money import spent_by_seats
from stage_server.log.player_names import tag
from stage_server.rules.status import SeatStatus, TakeStatus
from stage_server.text import counted

_STYLES = {
    "thinking": "bold yellow",
    "waiting": "dim",
    "not here yet": "magenta",
    "delayed": "yellow",
    "retrying": "red",
    "gone": "red",
}


def draw_board(status: TakeStatus) -> Panel:
    """Build the terminal's live panel for a take: the scene, each seat's state and cost, and the latest events."""
    seats = Table.grid(padding=(0, 2))
    for role, seat in status.seats.items():
        state = _seat_state(seat, take_is_over=status.is_over)
        calls = cost = ""
        if seat.spending:
            calls = counted(seat.spending.calls, "call")
            cost = "?" if seat.spending.cost is None else f"${seat.spending.cost:.3f}"
        seats.add_row(role, Text(tag(seat.occupant)), Text(f"{state:<12}", _STYLES.get(state, "")), calls, cost)
    news = [Text(line, no_wrap=True, overflow="ellipsis") for line in status.latest_news]
    return Panel(
        Group(seats, "", *news),
        title=Text(f"Scene: {status.scene} · {_place_in_play(status)}"),
        subtitle=Text(f"{spent_so_far(status)} · prompter: {status.prompter}"),
        title_align="left",
        subtitle_align="left",
    )


def spent_so_far(status: TakeStatus) -> str:
    """What the take has cost so far, in words."""
    return spent_by_seats([seat.spending for seat in status.seats.values() if seat.spending])


def _seat_state(seat: SeatStatus, *, take_is_over: bool) -> str:
    """The word or two that the terminal shows for a seat, such as "thinking", "waiting" or "retrying"."""
    if seat.trouble and seat.occupant.player == "hermes":
        return seat.trouble.state
    if take_is_over:
        return "done"
    if not seat.arrived:
        return "not here yet"
    return "waiting" if seat.listening else "thinking"


def _place_in_play(status: TakeStatus) -> str:
    """Words such as "beat 3 of 40", or before the play begins, which actors it is waiting for."""
    if status.beat:
        return f"beat {status.beat} of {status.beats}"
    return f"waiting for {', '.join(status.missing)}" if status.missing else "curtain going up"
