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
    """The speakers in "Jack and Algernon", less any who speak nowhere else. None for one name."""
    parts = [identifier(part) for part in re.split(r"(?i),? and |,| ?[&/] ?", label)]
    return [part for part in parts if part in speakers] if len(parts) > 1 else []
