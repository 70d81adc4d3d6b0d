"""What an actor is shown at each call: its prompt, what has been said, the nearby script, and what has just happened.

Every call is paid for by its length, so the oldest lines are dropped as a long play goes on. They go a few blocks at a
time, because a provider's cache holds only while the start of a request stays the same.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from .request import Context, result_of

HISTORY_TOKENS = 4400
"""The most tokens that are kept of what has been said in this take. The same again is kept of earlier takes."""
_BLOCK_TOKENS = 400
"""The size at which a block of the history is closed, and so can be cached."""
_BLOCKS_DROPPED = 2
"""How many of the oldest blocks go at once when the history is too long."""
_RECENT_TOKENS = 400
"""The most tokens of the latest news that are shown word for word."""

_NEWS = re.compile(r"#\d+ (.*)")
"""Matches a line of a report that tells of one event, and captures what follows the event's id."""
_ACT = re.compile(r"(.*?) \(([\w-]+)\) (\w+)(.*)")
"""Matches news of an act, and captures the puppet's name, the role, the verb and the rest."""
_MOVEMENT_VERBS = ("enters", "exits", "moves", "faces")


def tokens_in(text: str) -> int:
    """About how many tokens the text has. It counts bytes, so that Chinese is not taken to be short."""
    return len(text.encode(errors="replace")) // 4


class ActorKnowledge:
    """All that one actor knows of the take."""

    def __init__(self, prompt: str, *, prompted: bool) -> None:
        """Start with only the prompt.

        An actor who is not `prompted` must find its cues, and so is also reminded of who walked where.
        """
        self._prompted = prompted
        self._prompt = f"{prompt}\n"
        self._skills: dict[str, str] = {}
        self._blocks = [""]
        """The history, as blocks of past lines. Only the last is still growing."""
        self._has_dropped_lines = False
        self._recent: list[str] = []
        """The latest news, which is not yet in the history."""
        self._instructions: list[str] = []
        """The last turn's refusals, and the lines of the last report that are not news, such as a cue."""

    def recall(self, earlier: list[str]) -> None:
        """Add lines from the actor's earlier takes to its prompt."""
        if earlier:
            self._prompt += "\n# From your earlier takes\n\n" + "".join(f"{line}\n" for line in earlier)

    def hear(self, report: str, refusals: list[str]) -> None:
        """Take in one report of `observe`, and the calls of the last turn that were not done."""
        lines = report.split("\n")
        news = [found[1] for line in lines if (found := _NEWS.fullmatch(line))]
        recent = _last_that_fit(news, _RECENT_TOKENS) or news[-1:]
        for line in [*self._recent, *news[: len(news) - len(recent)]]:
            self._add_to_history(line)
        self._recent = recent
        self._instructions = [
            *refusals,
            *(line for line in lines if not (_NEWS.match(line) or line.startswith("since="))),
        ]

    def learn(self, name: str, text: str) -> None:
        """Keep a skill that the actor has opened, for the rest of the take."""
        self._skills[name] = text

    def context(self, script: str) -> Context:
        """The actor's message for one call, with these beats of the script."""
        skills = "".join(
            f"\n# Your skill {name}, which you have read\n\n{text}\n" for name, text in self._skills.items()
        )
        heading = "\n# Tonight so far\n\n"
        if self._has_dropped_lines:
            heading += "(The start of the take is left out.)\n"
        now = "\n".join([*self._recent, *self._instructions])
        changing = f"{self._blocks[-1]}\n# The script here\n\n{script}\n\n# Now: what observe reports\n\n{now}"
        return Context([self._prompt + skills + heading, *self._blocks[:-1]], changing)

    def _add_to_history(self, news: str) -> None:
        """Add one line of news to the history, and drop the oldest blocks if that makes it too long."""
        if line := _condensed(news, with_movement=not self._prompted):
            self._blocks[-1] += f"{line}\n"
        if tokens_in(self._blocks[-1]) >= _BLOCK_TOKENS:
            self._blocks.append("")
        while sum(map(tokens_in, self._blocks)) > HISTORY_TOKENS:
            del self._blocks[: min(_BLOCKS_DROPPED, len(self._blocks) - 1)]
            self._has_dropped_lines = True


def earlier_lines(takes: list[list[dict[str, Any]]], role: str) -> list[str]:
    """The latest of what an actor said and heard in earlier takes, from their conversations as Hermes stored them."""
    lines = []
    for messages in takes:
        said = [line for message in messages for line in _lines_in(message, role)]
        if said:
            lines += ["(A take begins.)", *said]
    return _last_that_fit(lines, HISTORY_TOKENS)


def _lines_in(message: dict[str, Any], role: str) -> Iterator[str]:
    """Yield what the actor said and heard in one stored message.

    Its own lines are read from its calls, since no report follows its last turn.
    """
    for call in message.get("tool_calls") or []:
        with suppress(ValueError, KeyError, TypeError):
            yield "You: " + " / ".join(str(json.loads(call["function"]["arguments"])["text"]).splitlines())
    if message["role"] in ("user", "tool"):
        for news in filter(None, map(_NEWS.fullmatch, result_of(str(message.get("content"))).split("\n"))):
            act = _ACT.fullmatch(news[1])
            is_own = act is not None and act[2] == role
            if not is_own and (line := _condensed(news[1])):
                yield line


def _condensed(news: str, *, with_movement: bool = False) -> str | None:
    """A line of news in its shortest form, or None if it only says who walked where and that is not wanted."""
    act = _ACT.fullmatch(news)
    if act is None:
        return news
    name, _, verb, rest = act.groups()
    if verb in _MOVEMENT_VERBS and not with_movement:
        return None
    return f"{name}{rest}" if verb in ("says", "heckles") and rest.startswith(":") else f"{name} {verb}{rest}"


def _last_that_fit(lines: list[str], tokens: int) -> list[str]:
    """As many of the last lines as fit in so many tokens."""
    count = 0
    for line in reversed(lines):
        tokens -= tokens_in(line) + 1
        if tokens < 0:
            break
        count += 1
    return lines[len(lines) - count :]
