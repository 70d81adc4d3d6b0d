"""Recognise the labels that give one speech to several speakers."""

import re
from collections.abc import Container

from stage_server.text import identifier

_EVERYONE = ("all", "both", "omnes", "everyone", "everybody", "all-together", "together", "the-others")


def is_everyone(label: str) -> bool:
    """Whether a label, such as ALL or BOTH, gives a speech to everyone on stage."""
    return identifier(label) in _EVERYONE


def joint_parts(label: str, speakers: Container[str]) -> list[str]:
    """List the ids in a label such as "Jack and Algernon" that are among `speakers`. One name gives no ids."""
    parts = [identifier(part) for part in re.split(r"(?i),? and |,| ?[&/] ?", label)]
    return [part for part in parts if part in speakers] if len(parts) > 1 else []
