"""Define `TakeResult`: a finished take's log, why it ended, what it cost and what went wrong."""

from dataclasses import dataclass, field
from pathlib import Path

from stage_server.log.events import Cause, Spending


@dataclass(frozen=True)
class TakeResult:
    """The outcome of a finished take: the path of its log, why it ended, what it cost and what went wrong."""

    log: Path
    cause: Cause
    """Why the curtain fell. Only `finished` means that the play reached its end."""
    usage: Spending
    """The calls, tokens and cost of all the take's models together."""
    failures: list[str]
    """A message for each actor whose failure stopped the take, saying who and why. Empty if none did."""
    spending: dict[str, Spending] = field(repr=False)
    """By role, the calls, tokens and cost of each seat whose model was called."""
    outages: dict[str, str] = field(repr=False)
    """By role, the last error that was not the model's own doing, such as a provider's, if the seat never recovered."""
    past_outages: dict[str, str] = field(repr=False)
    """By role, the last such error that the seat did recover from."""
    mended: dict[str, list[str]] = field(repr=False)
    """By role, each kind of formatting fault that had to be repaired in its model's replies."""
    homes: Path | None = field(repr=False)
    """The folder of the agents' homes, which have what Hermes printed. None if there were no agents."""
    curtain_rose: bool = field(repr=False)
    a_model_acted: bool = field(repr=False)

    @property
    def played_out(self) -> bool:
        """Whether the take finished the play or hit its limit on events or time, and so is worth giving notes on."""
        return self.cause in ("finished", "events", "time")
