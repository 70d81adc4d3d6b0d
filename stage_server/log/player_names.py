"""Make the on-screen label for the actor in a seat. An understudy is never shown under a model's name."""

import re

from stage_server.log.state import Occupant
from stage_server.text import one_line, shorten

_SPELLINGS = {"gpt": "GPT", "glm": "GLM", "minimax": "MiniMax", "deepseek": "DeepSeek", "oss": "OSS"}


def _model_name(slug: str) -> str:
    """Turn a model's slug into a name for people: `moonshotai/kimi-k2.5` becomes "Kimi K2.5"."""
    words = [word for word in re.split(r"[-_ ]", slug.rsplit("/", 1)[-1]) if word]
    name = " ".join(_SPELLINGS.get(word, word[0].upper() + word[1:]) for word in words)
    return re.sub(r"\b(GPT|GLM) (?=\d)", r"\1-", name)


def tag(occupant: Occupant | None) -> str:
    """The short label that says who has a seat, as on a speech bubble. Empty if the log does not say."""
    if occupant is None:
        return ""
    if occupant.player == "hermes":
        return _model_name(_label(occupant)) or "Hermes"
    label = guest_label(occupant)
    return f"{label} (guest)" if label else occupant.player


def guest_label(occupant: Occupant | None) -> str:
    """The display name that was given for the guest in a seat. Empty if it has none, or the actor is not a guest."""
    return _label(occupant) if occupant and occupant.player == "guest" else ""


def _label(occupant: Occupant) -> str:
    """The occupant's `model`, which is a model's slug or a guest's label, as one line of at most 48 characters."""
    return shorten(one_line(occupant.model or ""), 48)
