"""Estimate what the model calls for a take or other work will cost, as a range in dollars.

The low end has terse replies and every cache holding. The high end has long replies, more calls and nothing cached.
"""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from stage_server.agents.connection import ModelConnection
from stage_server.agents.hermes.driver.context import HISTORY_TOKENS, tokens_in
from stage_server.agents.openrouter import is_free
from stage_server.agents.prompts import prompt_for, soul_of
from stage_server.log.events import Settings
from stage_server.play.folder import PlayFolder
from stage_server.play.model import COURT, Beat

_TOOL_TOKENS = {"player": 680, "court": 200}
"""The tokens that the tools' descriptions add to a request, for a player's seat and for the court's."""
_UNCACHED_TOKENS = 450
"""The tokens at the end of each request, which no cache holds: the nearby beats, the latest lines and the cue."""
_UNPROMPTED_TOKENS = 700
"""The tokens added to each request with the prompter off, when an actor is shown a longer excerpt of the script."""
_REPLY_TOKENS = (40, 160)
"""The tokens in one reply, for the low end and the high end of an estimate."""
_THOUGHT_TOKENS = (100, 800)
"""The tokens that a model thinks for before one reply, for the low end and the high end of an estimate."""
_CHANCES_A_SCENE = (0.5, 2.0)
"""How often in a scene an actor is given a chance to interrupt, for the low end and the high end of an estimate."""
_EXTRA_CALLS = 1.15
"""What an estimate's highest number of model calls is multiplied by, to allow for calls that must be repeated.

Those follow speeches that stop short, and replies that are cut off or refused.
"""


@dataclass(frozen=True)
class Estimate:
    """A range of cost in dollars, for the models whose prices are known."""

    low: float = 0
    high: float = 0
    free_calls: float = 0
    """The fewest calls that the work makes to OpenRouter's free models, which have a daily limit."""

    def __add__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.low + other.low, self.high + other.high, self.free_calls + other.free_calls)

    def __mul__(self, times: float) -> "Estimate":
        return Estimate(self.low * times, self.high * times, self.free_calls * times)

    def __str__(self) -> str:
        low, high = f"${self.low:.2f}", f"${self.high:.2f}"
        if 0 < self.high < 0.005:
            return "under $0.01"
        return high if low == high else f"{low} to {high}"


def total(estimates: Iterable[Estimate]) -> Estimate:
    """The sum of the estimates."""
    return sum(estimates, Estimate())


def estimate_call(connection: ModelConnection, read: float, written: float) -> Estimate:
    """Estimate the cost of one model call outside a take, with about `read` tokens of input and `written` of output."""
    least_thought, most_thought = _thought_tokens(connection)
    free_calls = 1 if is_free(connection.model.slug) else 0
    price = connection.price
    if price is None:
        return Estimate(free_calls=free_calls)
    low = price.of(read * 0.7, written * 0.5 + least_thought)
    high = price.of(read * 1.3, written * 1.5 + most_thought)
    return Estimate(low, high, free_calls)


def estimate_seat(
    play_folder: PlayFolder, settings: Settings, role: str, connection: ModelConnection, remembered: int = 0
) -> Estimate:
    """Estimate the cost of one seat's model calls in a take. Its actor recalls `remembered` earlier takes."""
    beats = play_folder.play.beats_in(settings.scenes)
    fewest_calls, most_calls = _call_range(play_folder, settings, role, beats)
    free_calls = fewest_calls if is_free(connection.model.slug) else 0.0
    price = connection.price
    if price is None or most_calls == 0:
        return Estimate(free_calls=free_calls)

    # A request has three parts, each measured here in tokens: the prompt, the history so far, and an uncached end.
    unprompted = settings.prompter == "off"
    said_before = [0, *accumulate(sum(tokens_in(line) + 1 for line in beat.lines) + 6 for beat in beats)]
    prompt = tokens_in(soul_of(play_folder, role) + prompt_for(play_folder, settings, role, hermes=True))
    prompt += _TOOL_TOKENS["court" if role == COURT else "player"] + min(remembered * said_before[-1], HISTORY_TOKENS)
    said_at_wakes = [said_before[index] for index, beat in enumerate(beats) if role in beat.roles or unprompted] or [0]
    mean_history = sum(min(said, HISTORY_TOKENS) for said in said_at_wakes) / len(said_at_wakes)
    uncached = _UNCACHED_TOKENS + (_UNPROMPTED_TOKENS if unprompted else 0)

    # A cache is written once, and again whenever the oldest lines are dropped.
    wakes_with_full_history = len(said_at_wakes) - bisect_left(said_at_wakes, HISTORY_TOKENS)
    cached_calls = max(fewest_calls - 1 - wakes_with_full_history / 4, 0)
    cacheable = prompt + mean_history * 0.7
    least_thought, most_thought = _thought_tokens(connection)
    low = price.of(
        fresh=fewest_calls * uncached,
        output=fewest_calls * (_REPLY_TOKENS[0] + least_thought),
        cache_read=cached_calls * cacheable,
        cache_write=(fewest_calls - cached_calls) * cacheable,
    )
    own_lines = sum(tokens_in(step.text) for beat in beats for step in beat.steps_of(role))
    high = price.of(
        fresh=most_calls * (prompt + mean_history * 1.3 + uncached),
        output=most_calls * (_REPLY_TOKENS[1] + most_thought) + own_lines,
    )
    return Estimate(min(low, high), high, free_calls)


def _call_range(play_folder: PlayFolder, settings: Settings, role: str, beats: list[Beat]) -> tuple[float, float]:
    """The fewest and the most model calls that this role's seat is likely to make while these beats are played."""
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
    """The fewest and the most tokens that the model is likely to think for, before one reply."""
    return _THOUGHT_TOKENS if connection.thinks else (0, 0)
