"""Give one name to each speaker of a script that is being imported, and say which speakers are in doubt."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from stage_server.authoring.document import Paragraph
from stage_server.authoring.items import DraftDirection, DraftSpeech, Reading
from stage_server.play.labels import is_everyone, joint_parts
from stage_server.text import identifier

_CLEARLY_SHORTER = 3
"""The fewest letters that a name must lose to be plainly an abbreviation: Ham. for Hamlet, but not Ann for Annie."""
_MOST_CANDIDATES = 50
"""The most names with the same beginning that a short name is compared with."""


def unite_speakers(reading: Reading) -> None:
    """Spell each speaker's name in one way, and give an abbreviation's speeches to the full name where that is plain.

    Each abbreviation that is taken so is added to the reading's doubts.
    """
    speeches = reading.speeches
    spellings = Counter(speech.label for speech in speeches)
    best_first = sorted(spellings, key=lambda name: (name[:1].islower(), not name.isupper(), -spellings[name]))
    if sum(count for name, count in spellings.items() if name.isupper()) * 2 < spellings.total():
        best_first = sorted(spellings, key=lambda name: (name[:1].islower(), -spellings[name]))
    names = {identifier(name): name for name in reversed(best_first)}
    full_names = _full_names(reading)
    told = set()
    for speech in speeches:
        key = identifier(speech.label)
        if key in full_names and key not in told:
            told.add(key)
            reading.doubts.append(replace(speech.source, note=f"taken for short for {names[full_names[key]]}"))
        speech.label = names[full_names.get(key, key)]


def _full_names(reading: Reading) -> dict[str, str]:
    """Find the speakers whose names are abbreviations of another's, and that other, by their ids.

    An abbreviation has a full stop after it, fits only one name, never answers that name, and is not used as a word.
    """
    speeches = reading.speeches
    order = [identifier(speech.label) for speech in speeches]
    exchanges = {frozenset(pair) for pair in pairwise(order)}
    keys = sorted(set(order))
    texts = [item.text for item in reading.items if isinstance(item, DraftDirection)]
    texts += [part if isinstance(part, str) else part.text for speech in speeches for part in speech.parts]
    words = {word.casefold() for word in re.findall(r"\w+\b(?!\.)", " ".join(texts)) if word[0].isupper()}
    beginnings = {word[:length] for word in words for length in range(2, min(len(word), 20) + 1)}
    stopped = {key for key, speech in zip(order, speeches, strict=True) if _has_stop(speech)}
    found: dict[str, str] = {}
    for short in sorted(stopped - words):
        start = bisect_left(keys, short.partition("-")[0])
        longer = [key for key in keys[start : start + _MOST_CANDIDATES] if _abbreviates(short, key)]
        full = max(longer, key=len, default="")
        is_only = all(key == full or _abbreviates(key, full) for key in longer)
        is_clear = len(full) - len(short) >= _CLEARLY_SHORTER or full in beginnings
        if full and is_only and is_clear:
            forms = [key for key in (short, *longer) if key != full and key in stopped and key not in words]
            found |= {key: full for key in forms if frozenset((key, full)) not in exchanges}
    return found


def _has_stop(speech: DraftSpeech) -> bool:
    """Whether the script has a full stop after the name on this speech."""
    return bool(re.search(rf"(?i){re.escape(speech.label[-20:])}[_*]*\.", speech.source.text[:100]))


def _abbreviates(short: str, full: str) -> bool:
    """Whether each word of one id is the start of the same word of another, as with `k-hen` and `king-henry`."""
    parts, others = short.split("-"), full.split("-")
    pairs = list(zip(parts, others, strict=False))
    is_cut = len(parts) == len(others) and all(other.startswith(part) for part, other in pairs)
    return (
        is_cut
        and len(short) > 1
        and short != full
        and not any(part.isdigit() and part != other for part, other in pairs)
    )


def doubtful_speakers(reading: Reading) -> list[Paragraph]:
    """List the first speech of each speaker who may be no speaker, or another one."""
    speeches = reading.speeches
    counts = Counter(identifier(speech.label) for speech in speeches)
    is_joint = {label: bool(is_everyone(label) or joint_parts(label, counts)) for label in {s.label for s in speeches}}
    first: dict[str, DraftSpeech] = {}
    for speech in speeches:
        if not is_joint[speech.label]:
            first.setdefault(identifier(speech.label), speech)

    def is_longer_name(key: str) -> bool:
        endings = ((key[:length], key[length:]) for length in range(1, len(key)))
        return any(
            start in first and re.fullmatch(r"s-voice|-\D+|\w+" if _has_stop(first[start]) else r"s-voice|-\D+", ending)
            for start, ending in endings
        )

    kinds = {
        "may be another name for a speaker": [speech for key, speech in first.items() if is_longer_name(key)],
        "speaks only once, and may not be a speaker": [
            speech for key, speech in first.items() if counts[key] == 1 and len(speeches) > 12
        ],
    }
    return [replace(speech.source, note=note) for note, found in kinds.items() for speech in found]
