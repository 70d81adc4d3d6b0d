"""Write the prompt for a company's leader in a contest, and define its JSON reply.

The leader is the actor who, after each take, chooses the next scene and writes a note for each role.
"""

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

_MOST_TRANSCRIPT_CHARACTERS = 16_000
_MOST_NOTE_CHARACTERS = 600


class LeaderReply(BaseModel):
    """A leader's reply: the scene to rehearse next, and a note for each role."""

    scene: str
    notes: dict[str, str | None] = {}

    @field_validator("scene")
    @classmethod
    def _as_an_id(cls, scene: str) -> str:
        return identifier(scene)

    @field_validator("notes")
    @classmethod
    def _tidied(cls, notes: dict[str, str | None]) -> dict[str, str | None]:
        return {role.lower(): shorten(printable(note), _MOST_NOTE_CHARACTERS) for role, note in notes.items() if note}

    def check(self, scenes: list[str]) -> None:
        """Raise ValueError if the chosen scene is not one of these."""
        if self.scene not in scenes:
            raise ValueError(unknown("scene", self.scene, scenes).rstrip("."))


def leader_among(roles: list[str]) -> str:
    """Choose the role that picks a company's scenes and writes its notes: the first of `roles` but the court.

    `roles` are those that have models, in the play's order. The court leads only if there is no other.
    """
    return next((role for role in roles if role != COURT), COURT)


def leader_prompt(
    report: Report,
    roles: list[str],
    rehearsed: Counter[str],
    scenes: list[str],
    scouted: dict[str, Take],
    **facts: object,
) -> str:
    """Write the prompt that shows a leader its company's take, and asks for the next scene and the notes.

    `rehearsed` is how often each scene has been played, and `scouted` has the rivals' takes by company. `facts` are
    further values for the template `company/leader`.
    """
    return fill(
        "company/leader",
        title=report.take.play.title,
        role=leader_among(roles),
        transcript=_short_transcript(report.take),
        counts=[{"role": role, "last": role == roles[-1], **asdict(report.roles[role])} for role in roles],
        scouted=[{"rival": name.title(), "transcript": _short_transcript(take)} for name, take in scouted.items()],
        scenes=[{"name": scene, "times": rehearsed[scene]} for scene in scenes],
        **facts,
    )


def _short_transcript(take: Take) -> str:
    return shorten(transcript(take), _MOST_TRANSCRIPT_CHARACTERS)
