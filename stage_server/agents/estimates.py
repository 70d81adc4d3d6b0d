"""What a piece of work is likely to cost, as a range.

The low end has terse replies and every cache holding. The high end has long replies, more calls and nothing cached.
"""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from stage_server.agents.brief import prompt_for, soul_of
from stage_server.agents.connection import ModelConnection
from stage_server.agents.hermes.driver.context import SAID_TOKENS, tokens_in
from stage_server.agents.openrouter import is_free
from stage_server.log.events import Settings
from stage_server.play.folder import PlayFolder
from stage_server.play.model import COURT, Beat

_TOOL_TOKENS = {"player": 620, "court": 140}
_PASSING_TOKENS = 450
"""The end of each request, which no cache holds: the nearby beats, the latest lines and the cue."""
_UNPROMPTED_TOKENS = 700
"""What the longer stretch of script adds to that, with the prompter off."""
_REPLY_TOKENS = (40, 160)
_THOUGHT_TOKENS = (100, 800)
_CHANCES_A_SCENE = (0.5, 2.0)
_EXTRA_CALLS = 1.15
"""At the high end: for speeches that stop short, and replies that are cut off or refused."""


@dataclass(frozen=True)
class Estimate:
    """Dollars, for the models whose prices are known."""

    low: float = 0
    high: float = 0
    free_calls: float = 0
    """The fewest calls that it makes to OpenRouter's free models, which have a daily limit."""

    def __add__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.low + other.low, self.high + other.high, self.free_calls + other.free_calls)

    def __mul__(self, times: float) -> "Estimate":
        return Estimate(self.low * times, self.high * times, self.free_calls * times)

    def __str__(self) -> str:
        low, high = f"${self.low:.2f}", f"${self.high:.2f}"
        return "under $0.01" if 0 < self.high < 0.005 else high if low == high else f"{low} to {high}"


def total(estimates: Iterable[Estimate]) -> Estimate:
    """The sum of the estimates."""
    return sum(estimates, Estimate())


def estimate_call(connection: ModelConnection, read: float, written: float) -> Estimate:
    """One call away from the stage, that reads and writes about so many tokens."""
    least, most = _thought_tokens(connection)
    price, free = connection.price, is_free(connection.model.slug)
    if price is None:
        return Estimate(free_calls=free)
    return Estimate(price.of(read * 0.7, written * 0.5 + least), price.of(read * 1.3, written * 1.5 + most), free)


def estimate_seat(
    play_folder: PlayFolder, settings: Settings, role: str, connection: ModelConnection, remembered: int = 0
) -> Estimate:
    """One seat in one take, for an actor who has `remembered` so many earlier takes."""
    beats = play_folder.play.beats_in(settings.scenes)
    said = [0, *accumulate(sum(tokens_in(line) + 1 for line in beat.lines) + 6 for beat in beats)]
    opening = tokens_in(soul_of(play_folder, role) + prompt_for(play_folder, settings, role, hermes=True))
    opening += _TOOL_TOKENS["court" if role == COURT else "player"] + min(remembered * said[-1], SAID_TOKENS)
    passing = _PASSING_TOKENS + (_UNPROMPTED_TOKENS if settings.prompter == "off" else 0)
    places = [at for at, beat in enumerate(beats) if role in beat.roles or settings.prompter == "off"] or [0]
    heard = sum(min(said[at], SAID_TOKENS) for at in places) / len(places)
    fewest, most = _calls(play_folder, settings, role, beats)
    free_calls, price = fewest * is_free(connection.model.slug), connection.price
    if price is None or most == 0:
        return Estimate(free_calls=free_calls)
    words = sum(tokens_in(step.text) for beat in beats for step in beat.steps if step.role == role)
    least_thought, most_thought = _thought_tokens(connection)
    # A cache is written once, and again whenever the oldest lines are dropped.
    cached_calls = max(fewest - 1 - (len(places) - bisect_left([said[at] for at in places], SAID_TOKENS)) / 4, 0)
    lasting = opening + heard * 0.7
    low = price.of(
        fresh=fewest * passing,
        output=fewest * (_REPLY_TOKENS[0] + least_thought),
        cache_read=cached_calls * lasting,
        cache_write=(fewest - cached_calls) * lasting,
    )
    high = price.of(most * (opening + heard * 1.3 + passing), most * (_REPLY_TOKENS[1] + most_thought) + words)
    return Estimate(min(low, high), high, free_calls)


def _calls(play_folder: PlayFolder, settings: Settings, role: str, beats: list[Beat]) -> tuple[float, float]:
    """The fewest and the most calls that the seat is likely to make."""
    if settings.prompter == "off":  # any act wakes every seat, but a quick cast does several before one has woken
        turns = sum(len(beat.roles) for beat in beats)
        return turns * 0.6, turns * 1.5
    cues = sum(role in beat.roles for beat in beats)
    if not play_folder.play.roles[role].wakes_on:
        chances = [0.0, 0.0]
    elif role == COURT:
        speeches = sum(beat.kind == "speech" for beat in beats)
        chances = [0, max(speeches - cues, 0) / 2 + speeches / 10]
    else:
        chances = [each * len({beat.scene for beat in beats}) for each in _CHANCES_A_SCENE]
    return cues + chances[0], (cues + chances[1]) * _EXTRA_CALLS


def _thought_tokens(connection: ModelConnection) -> tuple[int, int]:
    return _THOUGHT_TOKENS if connection.thinks else (0, 0)
