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

SAID_TOKENS = 4400
"""The most that is kept of what has been said tonight. The same again is kept of earlier takes."""
_BLOCK_TOKENS = 400
_BLOCKS_DROPPED = 2
_RECENT_TOKENS = 400

_NEWS = re.compile(r"#\d+ (.*)")
_DEED = re.compile(r"(.*?) \(([\w-]+)\) (\w+)(.*)")
_BLOCKING = ("enters", "exits", "moves", "faces")


def tokens_in(text: str) -> int:
    """About how many tokens the text has. It counts bytes, so that Chinese is not taken to be short."""
    return len(text.encode(errors="replace")) // 4


class Tonight:
    """All that one actor knows of the take."""

    def __init__(self, prompt: str, *, prompted: bool) -> None:
        """An actor who is not `prompted` must find its cues, and so is also reminded of who walked where."""
        self._prompted = prompted
        self._prompt = f"{prompt}\n"
        self._skills: dict[str, str] = {}
        self._blocks = [""]
        """Of past lines. Only the last is still growing."""
        self._cut = False
        self._recent: list[str] = []
        self._wanted: list[str] = []

    def recall(self, earlier: list[str]) -> None:
        """Add lines from the actor's earlier takes to its prompt."""
        if earlier:
            self._prompt += "\n# From your earlier takes\n\n" + "".join(f"{line}\n" for line in earlier)

    def hear(self, report: str, refusals: list[str]) -> None:
        """Take in one report of `observe`, and the calls of the last turn that were not done."""
        lines = report.split("\n")
        news = [found[1] for line in lines if (found := _NEWS.fullmatch(line))]
        recent = _last(news, _RECENT_TOKENS) or news[-1:]
        for line in [*self._recent, *news[: len(news) - len(recent)]]:
            self._remember(line)
        self._recent = recent
        self._wanted = [*refusals, *(line for line in lines if not (_NEWS.match(line) or line.startswith("since=")))]

    def learn(self, name: str, text: str) -> None:
        """Keep a skill that the actor has opened, for the rest of the take."""
        self._skills[name] = text

    def context(self, script: str) -> Context:
        """The actor's message for one call, with these beats of the script."""
        skills = "".join(
            f"\n# Your skill {name}, which you have read\n\n{text}\n" for name, text in self._skills.items()
        )
        heading = "\n# Tonight so far\n\n" + ("(The start of the take is left out.)\n" if self._cut else "")
        now = "\n".join([*self._recent, *self._wanted])
        passing = f"{self._blocks[-1]}\n# The script here\n\n{script}\n\n# Now: what observe reports\n\n{now}"
        return Context([self._prompt + skills + heading, *self._blocks[:-1]], passing)

    def _remember(self, news: str) -> None:
        if line := _for_the_record(news, with_blocking=not self._prompted):
            self._blocks[-1] += f"{line}\n"
        if tokens_in(self._blocks[-1]) >= _BLOCK_TOKENS:
            self._blocks.append("")
        while sum(map(tokens_in, self._blocks)) > SAID_TOKENS:
            del self._blocks[: min(_BLOCKS_DROPPED, len(self._blocks) - 1)]
            self._cut = True


def earlier_lines(takes: list[list[dict[str, Any]]], role: str) -> list[str]:
    """The latest of what an actor said and heard in earlier takes, from their conversations as Hermes stored them."""
    lines = []
    for messages in takes:
        said = [line for message in messages for line in _lines_in(message, role)]
        lines += ["(A take begins.)", *said] if said else []
    return _last(lines, SAID_TOKENS)


def _lines_in(message: dict[str, Any], role: str) -> Iterator[str]:
    """An actor's own lines are read from its calls, since no report follows its last turn."""
    for call in message.get("tool_calls") or []:
        with suppress(ValueError, KeyError, TypeError):
            yield "You: " + " / ".join(str(json.loads(call["function"]["arguments"])["text"]).splitlines())
    if message["role"] in ("user", "tool"):
        for news in filter(None, map(_NEWS.fullmatch, result_of(str(message.get("content"))).split("\n"))):
            deed = _DEED.fullmatch(news[1])
            if not (deed and deed[2] == role) and (line := _for_the_record(news[1])):
                yield line


def _for_the_record(news: str, *, with_blocking: bool = False) -> str | None:
    """A line of news in its shortest form, or None if it only says who walked where and that is not wanted."""
    deed = _DEED.fullmatch(news)
    if deed is None:
        return news
    name, _, verb, rest = deed.groups()
    if verb in _BLOCKING and not with_blocking:
        return None
    return f"{name}{rest}" if verb in ("says", "heckles") and rest.startswith(":") else f"{name} {verb}{rest}"


def _last(lines: list[str], tokens: int) -> list[str]:
    """As many of the last lines as fit in so many tokens."""
    count = 0
    for line in reversed(lines):
        tokens -= tokens_in(line) + 1
        if tokens < 0:
            break
        count += 1
    return lines[len(lines) - count :]
