"""Labels that name more than one speaker."""

import re
from collections.abc import Container

from stage_server.text import identifier


def is_everyone(label: str) -> bool:
    return identifier(label) in (
        "all",
        "both",
        "omnes",
        "everyone",
        "everybody",
        "all-together",
        "together",
        "the-others",
    )


def joint_parts(label: str, speakers: Container[str]) -> list[str]:
    """The speakers in "Jack and Algernon", if each of them is one. Otherwise none."""
    parts = [identifier(part) for part in re.split(r"(?i),? and |,| ?[&/] ?", label)]
    return parts if len(parts) > 1 and all(part in speakers for part in parts) else []
