"""Tell dialogue from a cast list or a title page, by the order in which the names come."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise


def changes_of_speaker(speakers: Iterable[str]) -> int:
    """Count how often the speaker changes, among those who speak more than once."""
    order = list(speakers)
    counts = Counter(order)
    return sum(one != other for one, other in pairwise(speaker for speaker in order if counts[speaker] > 1))


def first_return(speakers: Mapping[int, str], default: int) -> int:
    """Find the first place at which someone speaks for the second time, given each place's speaker, in order.

    A cast list names nobody twice, so the play has begun by then.
    """
    seen: dict[str, int] = {}
    return next((at for at, speaker in speakers.items() if seen.setdefault(speaker, at) != at), default)
