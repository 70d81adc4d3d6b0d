"""What models cost, and what a take is likely to."""

from dataclasses import dataclass

from stage_server.agents.brief import prompt_for, soul_of
from stage_server.play.model import COURT
from stage_server.play.production import Production
from stage_server.stage.chances import PER_SCENE
from stage_server.stage.events import TOKENS_PER_DOLLAR, Settings

_LETTERS_PER_TOKEN = 4
_FIXED_TOKENS = 1200
"""Hermes's own prompt and the tools' schemas."""
_TOKENS_PER_TURN = 190
"""What each call adds to the conversation, besides the dialogue."""
_OUTPUT_TOKENS = 250
"""A reply, with a little reasoning."""


@dataclass(frozen=True)
class Price:
    """Dollars a token."""

    prompt: float
    completion: float
    cache_read: float | None = None
    cache_write: float | None = None

    def of(self, fresh: float, output: float, cache_read: float = 0, cache_write: float = 0) -> float:
        read = self.prompt if self.cache_read is None else self.cache_read
        write = self.prompt if self.cache_write is None else self.cache_write
        return fresh * self.prompt + output * self.completion + cache_read * read + cache_write * write


def unpriced_note(slugs: list[str], max_cost: float) -> str:
    return (
        f"The price of {', '.join(slugs)} is unknown, which is not the same as free. "
        f"It stops at {max_cost * TOKENS_PER_DOLLAR:,.0f} tokens: a million for each dollar of --max-cost."
    )


def tokens_in(text: str) -> float:
    return len(text) / _LETTERS_PER_TOKEN


def estimate_errand(price: Price, read: float, written: float) -> float:
    """Dollars for one call away from the stage, of about so many tokens."""
    return price.of(read + _FIXED_TOKENS / 2, written + _OUTPUT_TOKENS)


def estimate(production: Production, settings: Settings, role: str, price: Price, remembered: int = 0) -> float:
    """Dollars for one seat in one take, with nothing cached.

    Each call sends the whole conversation again, and those of the takes that are `remembered`.
    """
    play = production.play
    beats = play.beats_in(settings.scenes)
    if settings.prompter == "off":
        calls = sum(len(beat.roles) for beat in beats) * 1.5
    elif role == COURT:
        calls = sum(beat.kind != "business" for beat in beats) * 0.8
    else:
        chances = PER_SCENE * len({beat.scene for beat in beats}) * bool(play.roles[role].wakes_on)
        calls = 1 + sum(role in beat.roles for beat in beats) + chances * 0.6
    opening = tokens_in(soul_of(production, role) + prompt_for(production, settings, role)) + _FIXED_TOKENS
    dialogue = sum(tokens_in(line) for beat in beats for line in beat.lines)
    talk = dialogue + calls * _TOKENS_PER_TURN
    typical_call = opening + talk / 2 + remembered * (opening + talk)
    return calls * price.of(typical_call, _OUTPUT_TOKENS)
