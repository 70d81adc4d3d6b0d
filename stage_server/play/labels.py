"""Recognise the labels (speakers' names in a script) that give one speech to several, such as ALL or "Ann and Bob"."""

import re
from collections.abc import Container

from stage_server.text import identifier

_EVERYONE = ("all", "both", "omnes", "everyone", "everybody", "all-together", "together", "the-others")


def is_everyone(label: str) -> bool:
    """Whether a label, such as ALL or BOTH, gives a speech to everyone on stage."""
    return identifier(label) in _EVERYONE


def joint_parts(label: str, speakers: Container[str]) -> list[str]:
    """Split a name for several speakers, such as "Jack and Algernon", into those ids that are among `speakers`.

    Returns an empty list if `label` is a single name.
    """
    parts = [identifier(part) for part in re.split(r"(?i),? and |,| ?[&/] ?", label)]
    return [part for part in parts if part in speakers] if len(parts) > 1 else []
