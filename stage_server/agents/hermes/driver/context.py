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
"""The most tokens of this take's past lines that an actor is shown. It may be shown as many again of earlier takes."""
_BLOCK_TOKENS = 400
"""The tokens at which a block of an actor's past lines stops growing, so that the provider can cache it."""
_BLOCKS_DROPPED = 2
"""How many of the oldest blocks of an actor's past lines are dropped at once, when they exceed `HISTORY_TOKENS`."""
_RECENT_TOKENS = 400
"""The most tokens of the latest events that an actor is shown in full, just as `observe` worded them."""

_NEWS = re.compile(r"#\d+ (.*)")
"""Matches a line of `observe`'s answer that tells of one event, and captures what follows the event's id."""
_ACT = re.compile(r"(.*?) \(([\w-]+)\) (\w+)(.*)")
"""Matches `observe`'s description of an act, and captures the puppet's name, the role, the verb and the rest."""
_MOVEMENT_VERBS = ("enters", "exits", "moves", "faces")


def tokens_in(text: str) -> int:
    """About how many tokens the text has. It counts bytes, so that Chinese is not taken to be short."""
    return len(text.encode(errors="replace")) // 4


class ActorKnowledge:
    """Builds the message for each of an actor's model calls, from its prompt, its skills and `observe`'s answers."""

    def __init__(self, prompt: str, *, prompted: bool) -> None:
        """Start with the actor's prompt, and nothing yet heard of the take.

        `prompted` says that the prompter gives cues. An actor who must find its own is also reminded of who walked
        where.
        """
        self._prompted = prompted
        self._prompt = f"{prompt}\n"
        self._skills: dict[str, str] = {}
        self._blocks = [""]
        """The history, as blocks of past lines. Only the last is still growing."""
        self._has_dropped_lines = False
        self._recent: list[str] = []
        """The lines that tell of the latest events, in full. They are not yet shortened and added to `_blocks`."""
        self._instructions: list[str] = []
        """The refusals of the actor's last calls, and the lines of `observe`'s last answer that are not events.

        A cue is one such line.
        """

    def recall(self, earlier: list[str]) -> None:
        """Add lines from the actor's earlier takes to its prompt."""
        if earlier:
            self._prompt += "\n# From your earlier takes\n\n" + "".join(f"{line}\n" for line in earlier)

    def hear(self, report: str, reminders: list[str]) -> None:
        """Take in one answer of `observe`: keep its latest events and any cue, and move older events into the history.

        `reminders` are lines about the actor's last turn, such as a call that the stage refused, to show it too.
        """
        lines = report.split("\n")
        news = [found[1] for line in lines if (found := _NEWS.fullmatch(line))]
        recent = _last_that_fit(news, _RECENT_TOKENS) or news[-1:]
        for line in [*self._recent, *news[: len(news) - len(recent)]]:
            self._add_to_history(line)
        self._recent = recent
        self._instructions = [
            *reminders,
            *(line for line in lines if not (_NEWS.match(line) or line.startswith("since="))),
        ]

    def learn(self, name: str, text: str) -> None:
        """Keep a skill that the actor has opened, for the rest of the take."""
        self._skills[name] = text

    def context(self, script: str) -> Context:
        """Build a model call's message: the prompt, skills, past lines, `script` excerpt, latest events and cue."""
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
        """Shorten the line about one event and add it to the past lines. Drop the oldest if there are too many."""
        if line := _condensed(news, with_movement=not self._prompted):
            self._blocks[-1] += f"{line}\n"
        if tokens_in(self._blocks[-1]) >= _BLOCK_TOKENS:
            self._blocks.append("")
        while sum(map(tokens_in, self._blocks)) > HISTORY_TOKENS:
            del self._blocks[: min(_BLOCKS_DROPPED, len(self._blocks) - 1)]
            self._has_dropped_lines = True


def earlier_lines(takes: list[list[dict[str, Any]]], role: str) -> list[str]:
    """The last lines that an actor said and heard in earlier takes, as many as fit in `HISTORY_TOKENS`.

    `takes` has the messages of each take's conversation, as Hermes stored them.
    """
    lines = []
    for messages in takes:
        said = [line for message in messages for line in _lines_in(message, role)]
        if said:
            lines += ["(A take begins.)", *said]
    return _last_that_fit(lines, HISTORY_TOKENS)


def _lines_in(message: dict[str, Any], role: str) -> Iterator[str]:
    """Yield the lines that the actor said and heard, from one message of a conversation that Hermes stored.

    Its own lines are read from its tool calls, since no answer of `observe` follows its last turn.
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
    """Shorten `observe`'s line about one event, by leaving out the role and any "says" or "heckles".

    Returns None for an entrance, an exit, a move or a turn, unless `with_movement`.
    """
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
