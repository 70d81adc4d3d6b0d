"""Make sense of a failed model call: its real cause, and whether to wait, try again or give up."""

import json
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any, Literal

LONGEST_WAIT = 600.0
"""The most seconds that one call may be kept waiting. A limit that lasts longer, such as a daily one, is a failure."""

_OUT_OF_MONEY = re.compile(r"insufficient_quota|per-day")
"""Matches the errors that come as a 429, though no wait will mend them."""
_NO_SUCH_MODEL = re.compile(r"not a valid model", re.IGNORECASE)


@dataclass(frozen=True)
class ProviderFault:
    """A failed attempt at a model call: the error's text, and its `kind`, which says what to do next.

    A provider that is `busy` is waited for. A `passing` fault is tried again a few times, and a `lasting` one is not. A
    model that is `retired` may have a fallback.
    """

    kind: Literal["busy", "passing", "lasting", "retired"]
    text: str
    status: int | None = None
    wait: float | None = None
    """How many seconds the provider asks the caller to wait, if it says."""
    calls_per_minute: int | None = None
    """The provider's rate limit, if its error response states one."""


def read_fault(status: int | None, error: object, headers: Mapping[str, str], now: float) -> ProviderFault:
    """Classify a provider's error response as `busy`, `passing` (try again), `lasting` or `retired` (no such model).

    `error` is the response's body or that body's `error`, and `now` is in seconds since 1970.
    """
    error = _innermost(error)
    metadata = _as_dict(_as_dict(error).get("metadata"))
    headers = {
        str(name).lower(): str(value) for name, value in (_as_dict(metadata.get("headers")) | dict(headers)).items()
    }
    text = _cause(error, metadata)
    text = f"{status}: {text}" if status else text
    wait = _requested_wait(headers, now)
    if status in (429, 529) or (status in (402, 503) and "retry-after" in headers):
        if wait is not None and wait > LONGEST_WAIT:
            return ProviderFault("lasting", f"{text} It asks for a wait of {wait / 60:.0f} minutes.", status)
        if _OUT_OF_MONEY.search(str(error)):
            return ProviderFault("lasting", text, status)
        return ProviderFault("busy", text, status, wait, _calls_per_minute(headers, now) if status == 429 else None)
    if status == 404 or (status == 400 and _NO_SUCH_MODEL.search(text)):
        return ProviderFault("retired", text, status)
    return ProviderFault("lasting" if status in (401, 402, 403) else "passing", text, status)


def _cause(error: object, metadata: dict[str, Any]) -> str:
    """The cause of an error, in sentences.

    OpenRouter's own message may be only "Provider returned error", with the real one in its metadata.
    """
    parts = [_message(error)]
    if raw := metadata.get("raw"):
        with suppress(ValueError, TypeError, RecursionError):
            raw = json.loads(raw)
        parts.append(f"{metadata.get('provider_name') or 'The provider'} says: {_message(_innermost(raw))}")
    if reasons := metadata.get("reasons"):
        listed = ", ".join(map(str, reasons)) if isinstance(reasons, list) else reasons
        parts.append(f"It was flagged for: {listed}")
    return " ".join(part if part.endswith((".", "!", "?")) else f"{part}." for part in map(str.strip, parts))


def _innermost(error: object) -> object:
    """The error itself, taken out of any lists and `error` keys that wrap it."""
    if isinstance(error, list) and error:  # as Google sends it
        return _innermost(error[0])
    return _innermost(error["error"]) if isinstance(error, dict) and error.get("error") else error


def _message(error: object) -> str:
    return str(_as_dict(error).get("message") or _as_dict(error).get("detail") or error)


def _as_dict(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _requested_wait(headers: dict[str, str], now: float) -> float | None:
    """How many seconds the headers ask the caller to wait, or None if they do not say.

    `Retry-After` is seconds or a date, and OpenRouter's `X-RateLimit-Reset` is milliseconds since 1970.
    """
    if (seconds := _number(headers.get("retry-after"))) is not None:
        return seconds
    with suppress(KeyError, ValueError):
        return max(parsedate_to_datetime(headers["retry-after"]).timestamp() - now, 0)
    reset = _number(headers.get("x-ratelimit-reset"))
    return reset / 1000 - now if reset and reset / 1000 > now else None


def _calls_per_minute(headers: dict[str, str], now: float) -> int | None:
    """The calls allowed a minute, from `X-RateLimit-Limit`, or None unless that resets within about a minute or two.

    That is how OpenRouter states a limit for a minute. Other providers count by the second, or count tokens.
    """
    limit, reset = _number(headers.get("x-ratelimit-limit")), _number(headers.get("x-ratelimit-reset"))
    return int(limit) if limit and reset and abs(reset / 1000 - now) <= 2 * 60 else None


def _number(text: str | None) -> float | None:
    """A header's value as a finite number that is not negative, or None if it is not one."""
    try:
        number = float(text or "")
    except ValueError:
        return None
    return number if 0 <= number < math.inf else None
