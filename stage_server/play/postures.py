"""Sitting and sleeping: the gestures that a puppet stays in until it gets up."""

from typing import Literal

Posture = Literal["sit", "sleep"]
_SEATED_GESTURES = ("point", "shrug", "nod", "shake-head", "wave", "laugh", "cry", "think", "throw")
"""The gestures for which a puppet that is sitting does not get up."""


def posture_after(posture: str | None, gesture: str) -> Posture | None:
    """Say whether a puppet is sitting, asleep or neither (None) once it has made a gesture from this posture."""
    if gesture in ("sit", "sleep"):
        return "sit" if gesture == "sit" else "sleep"
    return "sit" if posture == "sit" and gesture in _SEATED_GESTURES else None
