"""After a round, the company's leader chooses the next scene and gives the notes."""

from collections import Counter
from dataclasses import asdict

from pydantic import BaseModel, field_validator

from stage_server.analysis.report import Report
from stage_server.analysis.transcript import transcript
from stage_server.errors import unknown
from stage_server.log.take import Take
from stage_server.play.model import COURT
from stage_server.template import fill
from stage_server.text import identifier, printable, shorten

_LONGEST_TRANSCRIPT = 16_000
_LONGEST_NOTE = 600


class LeaderReply(BaseModel):
    scene: str
    notes: dict[str, str | None] = {}

    @field_validator("scene")
    @classmethod
    def _as_an_id(cls, scene: str) -> str:
        return identifier(scene)

    @field_validator("notes")
    @classmethod
    def _tidied(cls, notes: dict[str, str | None]) -> dict[str, str | None]:
        return {role.lower(): shorten(printable(note), _LONGEST_NOTE) for role, note in notes.items() if note}

    def check(self, scenes: list[str]) -> None:
        if self.scene not in scenes:
            raise ValueError(unknown("scene", self.scene, scenes).rstrip("."))


def leader_among(roles: list[str]) -> str:
    """The first in the play that has a model."""
    return next((role for role in roles if role != COURT), COURT)


def leader_prompt(
    report: Report,
    roles: list[str],
    rehearsed: Counter[str],
    scenes: list[str],
    scouted: dict[str, Take],
    **facts: object,
) -> str:
    return fill(
        "company/leader",
        title=report.take.play.title,
        role=leader_among(roles),
        transcript=_read(report.take),
        counts=[{"role": role, "last": role == roles[-1], **asdict(report.roles[role])} for role in roles],
        scouted=[{"rival": name.title(), "transcript": _read(take)} for name, take in scouted.items()],
        scenes=[{"name": scene, "times": rehearsed[scene]} for scene in scenes],
        **facts,
    )


def _read(take: Take) -> str:
    return shorten(transcript(take), _LONGEST_TRANSCRIPT)
