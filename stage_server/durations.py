"""Write and read lengths of time, such as 1:30."""

import re

from stage_server.errors import InputError


def format_duration(seconds: float) -> str:
    """Format a length of time as m:ss, or as h:mm:ss from an hour up."""
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def format_durations_apart(first: float, second: float) -> tuple[str, str]:
    """Format two lengths of time for a message that compares them, with as many decimals as tell them apart."""
    for decimals in range(7):
        scale = 10**decimals
        parts = [divmod(int(round(seconds * scale, 6 - decimals)), scale) for seconds in (first, second)]
        one, other = (format_duration(whole) + (f".{rest:0{decimals}}" if decimals else "") for whole, rest in parts)
        if one != other:
            return one, other
    return format_duration(first), format_duration(second)


def parse_seconds(text: str, place: str) -> float:
    """Parse a time written as seconds, m:ss or h:mm:ss, with or without a fraction, and return it in seconds.

    For any other text, raise InputError. Its message starts with `place`, which says where the text came from.
    """
    if not re.fullmatch(r"([0-9]{1,6}(:[0-5]?[0-9]){0,2}(\.[0-9]*)?|\.[0-9]+)s?", text.strip()):
        raise InputError(
            f"{place}: {text[:60]!r} is not a time. Give seconds, such as 90 or 2.5, or m:ss, such as 1:30."
        )
    parts = text.strip().rstrip("s").split(":")
    return sum(float(part) * 60.0**power for power, part in enumerate(reversed(parts)))
