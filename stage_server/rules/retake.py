"""A take that goes on from part of another."""

from dataclasses import dataclass
from pathlib import Path

from stage_server.log.events import Event
from stage_server.log.state import Act
from stage_server.play import matching
from stage_server.play.model import Beat, Step


@dataclass(frozen=True)
class Retake:
    source: Path
    kept: list[Event]
    """Numbered to follow an `open`."""
    beat: int
    """The first to be cued."""
    heard: list[Act]
    """What its players had already done of it."""


def steps_left(beat: Beat, role: str, heard: list[Act]) -> list[Step]:
    """The role's steps after the last one that it can be seen to have done."""
    steps, done = [step for step in beat.steps if step.role == role], 0
    for act in (act for act in heard if act.role == role):
        for index, step in enumerate(steps[done:], done):
            if step.text and not act.text:  # business that the script does not have yet passes over no speech
                break
            if step.tool == act.tool if not step.text else matching.ends_like([step.text], act.text or ""):
                done = index + 1
                if not act.text or matching.plain(act.text) == matching.plain(step.text):
                    break
    return steps[done:]
