"""Ask Hermes's own code a question, with no model called. The question is JSON on standard input."""

import json
import sys
from bisect import bisect_left
from contextlib import redirect_stdout

from .installed import hermes_version, missing_parts

_MOST_HITS = 10
"""The most places that are reported in one soul."""


def scan(souls: list[str]) -> dict[str, object]:
    """For each soul, the fewest words that make Hermes drop it, and the line on which they begin."""
    from tools.threat_patterns import scan_for_threats

    def is_flagged(text: str) -> bool:
        return bool(scan_for_threats(text, scope="context"))

    def hits(text: str) -> list[tuple[int, str]]:
        """Narrow each hit down by bisection: first to the earliest end that is flagged, then to the latest start."""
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
    """Which environment variables Hermes reads for a provider."""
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
    """Print the answer to one question."""
    question = json.load(sys.stdin)
    with redirect_stdout(sys.stderr):
        if "scan" in question:
            answer = scan(question["scan"])
        elif "describe" in question:
            answer = describe(question["describe"])
        else:
            answer = {"version": hermes_version(), "missing": missing_parts()}
    print(json.dumps(answer))
