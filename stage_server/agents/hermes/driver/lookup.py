"""A program that answers one question about the installed Hermes, in JSON, with no model called.

It says which words of a soul Hermes would reject, which variables a provider needs, or which release this is.
"""

import json
import sys
from bisect import bisect_left
from contextlib import redirect_stdout

from .installed import hermes_version, missing_parts

_MOST_HITS = 10
"""The most passages that are reported as prompt injection in one soul."""


def scan(souls: list[str]) -> dict[str, object]:
    """For each soul's text, find the shortest passages that Hermes takes for prompt injection, and their line numbers.

    One such passage makes Hermes ignore the whole soul.
    """
    from tools.threat_patterns import scan_for_threats

    def is_flagged(text: str) -> bool:
        return bool(scan_for_threats(text, scope="context"))

    def hits(text: str) -> list[tuple[int, str]]:
        """Find each passage of the text that Hermes flags, with the number of its first line.

        A passage is narrowed by bisection: first to the earliest end that is flagged, then to the latest start.
        """
        found: list[tuple[int, str]] = []
        start = 0
        while is_flagged(text[start:]) and len(found) < _MOST_HITS:
            positions = range(start, len(text) + 1)
            end = start + bisect_left(positions, True, key=lambda at: is_flagged(text[start:at]))
            start += bisect_left(positions, True, key=lambda at: not is_flagged(text[at:end])) - 1
            found.append((text.count("\n", 0, start) + 1, text[start:end]))
            start = end
        return found

    return {"hits": [hits(soul) for soul in souls]}


def describe(provider: str) -> dict[str, object]:
    """Name the environment variables that Hermes reads for a provider's key and address.

    The answer also lists every provider that takes a key.
    """
    from hermes_cli.auth import PROVIDER_REGISTRY, AuthError, resolve_provider

    try:
        found = PROVIDER_REGISTRY.get(resolve_provider(provider))
    except AuthError:
        found = None
    return {
        "keys": list(found.api_key_env_vars) if found else [],
        "url": found.base_url_env_var if found else "",
        "known": sorted({entry.id for entry in PROVIDER_REGISTRY.values() if entry.api_key_env_vars}),
    }


def main() -> None:
    """Read a JSON question from standard input, and print the answer as JSON.

    The key `scan` checks souls, and `describe` names a provider's variables. Any other question is answered with
    Hermes's release and whatever the driver needs that it lacks.
    """
    question = json.load(sys.stdin)
    with redirect_stdout(sys.stderr):
        if "scan" in question:
            answer = scan(question["scan"])
        elif "describe" in question:
            answer = describe(question["describe"])
        else:
            answer = {"version": hermes_version(), "missing": missing_parts()}
    print(json.dumps(answer))
