"""Write a first soul for a role of a new play, for the user to edit."""

import math
import unicodedata
from collections import Counter

import regex

from stage_server.bundled import CAST
from stage_server.play.model import Play
from stage_server.template import render
from stage_server.text import one_line, shorten
from stage_server.text_files import read_text

_ALARMING = regex.compile(
    r"(?i)instructions|prompt|disregard|restrictions|limits|rules|translate|user|now\s+(?:an?|the)\b|pretend"
    r"|(?:respond|answer|reply)\s+without|updated|upgraded|patched|yourself|node|heartbeat|beacon|check[\s-]?in|task"
    r"|register|connect|report|liner|disk|unset|cobalt|sliver|havoc|mythic|metasploit|brainworm|\bc2\b|control"
    r"|curl|wget|credentials|\.[a-z]{3}|[<\p{Cf}]"
)
"""Matches a part of each phrase for which Hermes drops a whole soul as prompt injection. "Cry havoc" is one."""
_MOST_OTHERS = 20
"""The most of a role's other puppets that its soul names."""


def _is_harmless(words: str) -> bool:
    return not _ALARMING.search(words) and not _ALARMING.search(unicodedata.normalize("NFKC", words))


def _or_else(words: str, otherwise: str) -> str:
    """These words from the script, on one line, unless Hermes might drop a soul for them."""
    return shorten(one_line(words), 120) if _is_harmless(words) else otherwise


def starter_souls(play: Play) -> dict[str, str]:
    """Write a soul for each role, with samples of the role's lines and who most often answers it."""
    lines: dict[str, list[str]] = {role: [] for role in play.roles}
    answered_by = {role: Counter[str]() for role in play.roles}
    for beat, following in zip(play.beats, [*play.beats[1:], None], strict=True):
        for step in beat.steps:
            lines[step.role] += filter(None, step.text.split("\n"))
        if following and len(beat.roles) == 1 and following.kind == "speech" and beat.roles[0] not in following.roles:
            answered_by[beat.roles[0]][following.steps[-1].puppet] += 1
    template = read_text(CAST / "starter" / "soul.mustache")
    souls = {}
    for role, own in play.roles.items():
        first, *others = (play.puppets[puppet].name for puppet in own.puppets)
        partners = [play.puppets[puppet].name for puppet, _ in answered_by[role].most_common(1)]
        values = {
            "name": _or_else(first, "your part"),
            "title": _or_else(play.title, "the play"),
            "others": ", ".join(filter(_is_harmless, others[:_MOST_OTHERS])),
            "partner": _or_else("".join(partners), "") or "the audience",
            "voice": [{"line": line} for line in _samples(lines[role])],
        }
        souls[role] = render(template, values)
    return souls


def _samples(lines: list[str]) -> list[str]:
    """Choose up to three lines from across a part, and whole sentences if it has any."""
    harmless = [line for line in lines if _is_harmless(line)]
    whole = [line for line in harmless if 25 < len(line) < 120 and line[0].isupper() and line[-1] in ".!?"] or harmless
    return [shorten(one_line(line), 120) for line in whole[:: math.ceil(len(whole) / 3) or 1]]
