"""Define `TakePlan`: the play, settings, seats and model connections that are settled before a take starts."""

from dataclasses import dataclass
from pathlib import Path

from stage_server.agents.connection import ModelConnection
from stage_server.agents.estimates import Estimate, estimate_seat, total
from stage_server.log.events import Seat, Settings
from stage_server.play.folder import PlayFolder
from stage_server.rules.retake import Retake


@dataclass(frozen=True)
class TakePlan:
    """A take that is ready to run: the play, its settings, who has each seat, and how to reach their models."""

    play_folder: PlayFolder
    settings: Settings
    seats: list[Seat]
    connections: dict[str, ModelConnection]
    """How to reach the model of each Hermes seat, by role."""
    logs: Path
    retake: Retake | None = None

    @property
    def open_roles(self) -> list[str]:
        """The roles that are left for guests."""
        return [seat.role for seat in self.seats if seat.player == "guest"]

    def seats_as_played(self) -> list[Seat]:
        """The seats, each with the model that will really play it, which may be a fallback."""
        slugs = {role: connection.model.slug for role, connection in self.connections.items()}
        return [seat.model_copy(update={"model": slugs.get(seat.role, seat.model)}) for seat in self.seats]

    def estimate(self, remembered: int = 0) -> Estimate:
        """Estimate what the take's model calls will cost. `remembered` is how many earlier takes its actors remember.

        A retake's estimate is scaled down to the share of the beats that is left to play.
        """
        whole_play = total(
            estimate_seat(self.play_folder, self.settings, role, connection, remembered)
            for role, connection in self.connections.items()
        )
        return whole_play * share_to_play(self.play_folder, self.settings, self.retake)


def share_to_play(play_folder: PlayFolder, settings: Settings, retake: Retake | None) -> float:
    """The share of the chosen scenes' beats that is left to play: 1, unless this is a retake."""
    if retake is None:
        return 1
    beats = play_folder.play.beats_in(settings.scenes)
    return sum(beat.number >= retake.beat for beat in beats) / len(beats)
