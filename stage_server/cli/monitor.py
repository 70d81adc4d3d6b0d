"""Show a running take: as a status panel that redraws itself on a terminal, or else as a line for each speech."""

import asyncio
from collections.abc import Callable

from rich.live import Live

from stage_server.app.take_progress import EventLogged
from stage_server.cli.board import draw_board, spent_so_far
from stage_server.cli.output import Output
from stage_server.log.events import STAGE, SceneChange
from stage_server.log.player_names import tag
from stage_server.rules.status import TakeStatus
from stage_server.text import one_line, shorten

_SECONDS_BETWEEN_BOARDS = 0.2


class Monitor:
    """Shows a running take in the terminal until `close` is called: as a live panel, or as plain lines when piped.

    `status` is called to get the take's present state.
    """

    def __init__(self, status: Callable[[], TakeStatus], output: Output) -> None:
        self._status = status
        self._output = output
        self._board: Live | None = None
        if output.console.is_interactive:
            self._board = Live(draw_board(status()), console=output.console, auto_refresh=False, redirect_stdout=False)
            self._board.start()
            self._task = asyncio.create_task(self._redraw(self._board))
        else:
            cast = ", ".join(f"{role} ({tag(seat.occupant)})" for role, seat in status().seats.items())
            output.tell(one_line(f"Cast: {cast}. Scene: {status().scene}."))
            self._task = asyncio.create_task(self._name_the_missing())

    def print_event(self, event: EventLogged) -> None:
        """Print a line for a speech, a change of scene or another event from the stage. Wordless acts are skipped.

        Nothing is printed while the live panel is showing.
        """
        if self._board:
            return
        if event.tool == SceneChange.tool:
            self._output.tell(f"{event.summary} ({spent_so_far(self._status())})")
        elif event.text or event.agent_id == STAGE:
            self._output.tell(shorten(event.summary, 160))

    def close(self) -> None:
        """Stop updating the display, and leave the final state of the live panel, if there is one, on the screen."""
        self._task.cancel()
        if self._board:
            self._board.update(draw_board(self._status()))
            self._board.stop()

    async def _redraw(self, board: Live) -> None:
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_BOARDS)
            board.update(draw_board(self._status()), refresh=True)

    async def _name_the_missing(self) -> None:
        """Until the play begins, print which roles' actors have yet to join, whenever that list changes."""
        named: list[str] = []
        while self._status().beat is None:
            await asyncio.sleep(1)
            missing = self._status().missing
            if missing and missing != named:
                self._output.tell(f"Waiting for {', '.join(missing)}.")
                named = missing
