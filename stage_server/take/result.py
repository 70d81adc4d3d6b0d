"""How a take ended."""

from dataclasses import dataclass, field
from pathlib import Path

from stage_server.log.events import Cause, Spending


@dataclass(frozen=True)
class TakeResult:
    """A take that has been played to its final curtain."""

    log: Path
    cause: Cause
    """Why the curtain fell. Only `finished` means that the play reached its end."""
    usage: Spending
    """What all its models cost together."""
    failures: list[str]
    """If the take was stopped by a player that could not go on, who and why."""
    spending: dict[str, Spending] = field(repr=False)
    """By role, for the seats whose models were called."""
    outages: dict[str, str] = field(repr=False)
    """By role, the last trouble that was not the model's own doing, whether or not it passed."""
    mended: dict[str, list[str]] = field(repr=False)
    """By role, what was wrong with the form of its model's replies."""
    homes: Path | None = field(repr=False)
    """The folder of the agents' homes, which have what Hermes printed. None if there were no agents."""
    curtain_rose: bool = field(repr=False)
    a_model_acted: bool = field(repr=False)

    @property
    def played_out(self) -> bool:
        """Whether the take went as far as it was going to, and so is worth giving notes on."""
        return self.cause in ("finished", "events", "time")
