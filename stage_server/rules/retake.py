"""A retake: a take that keeps the first part of another, and plays on from there."""

from dataclasses import dataclass
from pathlib import Path

from stage_server.log.events import Event
from stage_server.log.state import Act
from stage_server.play import matching
from stage_server.play.model import Beat, Step


@dataclass(frozen=True)
class Retake:
    """The events that a retake keeps from the earlier take, and the beat at which it resumes the script."""

    source: Path
    """The log of the earlier take, from which the retake plays on."""
    kept: list[Event]
    """The events that are copied from the earlier take, renumbered to follow the new log's `open` event."""
    beat: int
    """The number of the first beat to be cued."""
    heard: list[Act]
    """The acts of the retake's first beat that had already been performed in the earlier take."""


def steps_left(beat: Beat, role: str, heard: list[Act]) -> list[Step]:
    """The role's scripted steps in a beat that remain after the last step that `heard`, the acts so far, performed."""
    steps, done = beat.steps_of(role), 0
    for act in (act for act in heard if act.role == role):
        for index, step in enumerate(steps[done:], done):
            if step.text and not act.text:  # an act without words cannot skip a speech that is still to be said
                break
            if step.tool == act.tool if not step.text else matching.ends_like([step.text], act.text or ""):
                done = index + 1
                if not act.text or matching.normalise(act.text) == matching.normalise(step.text):
                    break
    return steps[done:]
