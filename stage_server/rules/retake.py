"""A retake: a take that keeps the first part of another, and plays on from there."""

from dataclasses import dataclass
from pathlib import Path

from stage_server.log.events import Event
from stage_server.log.state import Act
from stage_server.play import matching
from stage_server.play.model import Beat, Step


@dataclass(frozen=True)
class Retake:
    """What a retake keeps of its source, and where it takes up the script."""

    source: Path
    """The log of the take that it goes on from."""
    kept: list[Event]
    """The events that are copied, numbered to follow the new log's `open`."""
    beat: int
    """The number of the first beat to be cued."""
    heard: list[Act]
    """The acts of that beat that had already been performed."""


def steps_left(beat: Beat, role: str, heard: list[Act]) -> list[Step]:
    """The role's steps in a beat that come after the last one that these acts show it to have done."""
    steps, done = [step for step in beat.steps if step.role == role], 0
    for act in (act for act in heard if act.role == role):
        for index, step in enumerate(steps[done:], done):
            if step.text and not act.text:  # business that the script does not have yet passes over no speech
                break
            if step.tool == act.tool if not step.text else matching.ends_like([step.text], act.text or ""):
                done = index + 1
                if not act.text or matching.normalise(act.text) == matching.normalise(step.text):
                    break
    return steps[done:]
