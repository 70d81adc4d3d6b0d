"""Count what happened in a take. None of the figures says whether it was funny."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any

from stage_server.analysis.script_match import Line, Said, ScriptMatch
from stage_server.log.events import Curtain, Missed, Silence, Spending, Usage
from stage_server.log.finding import id_of
from stage_server.log.player_names import tag
from stage_server.log.state import Occupant
from stage_server.log.take import Take
from stage_server.log.verbs import REACTIONS
from stage_server.play.model import COURT, Beat
from stage_server.timeline.clips import SceneClip
from stage_server.timeline.played import PlayedEvent, play_through

FEW_HECKLES = 3
"""A scene with fewer heckles than this is flagged."""


@dataclass
class RoleCounts:
    """Who played one role, and how many of its lines were said (`delivered`) or left out (`dropped`).

    `stolen` counts the other roles' lines that it said, and `invented` its ad-libs.
    """

    players: list[str] = field(default_factory=list)
    delivered: int = 0
    dropped: int = 0
    stolen: int = 0
    invented: int = 0


@dataclass(frozen=True)
class SceneCounts:
    """How long one scene ran, and how often it was heckled."""

    name: str
    heckles: int
    running_time_s: float
    few_heckles: bool


class Report:
    """The figures for one take: lines said, left out and made up, heckles, missed cues, running time and cost."""

    def __init__(self, take: Take) -> None:
        self.take, self.played_events = take, play_through(take)
        self.reading = ScriptMatch(take.play, self.played_events)
        self.speeches = self.reading.speeches
        self.running_time_s = self.played_events[-1].entry.end if self.played_events else 0.0
        causes = [notice.cause for played in self.played_events if isinstance(notice := played.happening, Curtain)]
        self.cause = next((cause for cause in reversed(causes) if cause), None)
        """Why the take ended, or None if its log breaks off with no final curtain."""
        self.beats = self._beats()
        self.dropped = [
            line
            for beat in self.beats
            for line in self.reading.script.get(beat.number, [])
            if line.role != COURT and line not in self.reading.delivered
        ]
        """The script's lines that the take reached and their role did not say, except the court's optional ones."""
        self.lapses = [played for played in self.played_events if isinstance(played.happening, Silence | Missed)]
        """The events at which a role let its cue go by: once (`Silence`), or twice and for good (`Missed`)."""
        self.roles, self.scenes = self._roles(), self._scenes()

    def _beats(self) -> list[Beat]:
        """The beats that the take reached. If its log has no cues, these run from the first beat spoken to the last."""
        numbers = {played.beat for played in self.played_events if played.beat}
        if not numbers and (spoken := [said.beat for said in self.speeches if said.beat]):
            numbers = set(range(min(spoken), max(spoken) + 1))
        return [beat for beat in self.take.play.beats if beat.number in numbers]

    def _roles(self) -> dict[str, RoleCounts]:
        """For each role, who played it and how many lines it said, left out, took from another role or made up."""
        roles = {role: RoleCounts() for role in self.take.play.roles}
        for role, counts in roles.items():
            counts.players = list(dict.fromkeys(map(tag, occupants_of(role, self.played_events))))
        for said in self.speeches:
            counts = roles[said.act.role]
            counts.delivered += len(said.delivered)
            counts.stolen += len(said.stolen)
            counts.invented += len(said.invented)
        for line in self.dropped:
            roles[line.role].dropped += 1
        return roles

    def _scenes(self) -> list[SceneCounts]:
        """Each scene's running time and number of heckles."""
        clips = [clip for played in self.played_events for clip in played.entry.clips if isinstance(clip, SceneClip)]
        seconds: dict[str, float] = {}
        turns = [clip.t for clip in clips[1:]]
        for clip, start, end in zip(clips, [0, *turns], [*turns, self.running_time_s], strict=False):
            seconds[clip.name] = seconds.get(clip.name, 0) + end - start
        heckles = Counter(self.scene_of(said) for said in self.speeches if said.act.tool == "heckle")
        names = dict.fromkeys([*seconds, *map(self.scene_of, self.speeches)])
        courted = COURT in self.take.play.roles
        return [
            SceneCounts(name, heckles[name], round(seconds.get(name, 0), 3), courted and heckles[name] < FEW_HECKLES)
            for name in names
        ]

    def scene_of(self, said: Said) -> str:
        """The scene in which a speech was made."""
        beat = self.take.play.beat_numbered.get(said.beat or 0)
        return said.played.after.scene or (beat.scene if beat else self.take.play.scenes[0].name)

    @property
    def spending(self) -> Spending:
        """What the take's models cost. Events that were copied from another take were paid for there."""
        own = (played for played in self.played_events if played.event.origin is None)
        spent = {notice.role: notice for played in own if isinstance(notice := played.happening, Usage)}
        return sum(spent.values(), Spending())

    @property
    def cost(self) -> float | None:
        """The dollars that the take's models cost, or None if the price of any is unknown."""
        return self.spending.cost

    @property
    def fidelity(self) -> float | None:
        """Of the script's lines that the take reached, the share that their own role said, from 0 to 1.

        The court's lines are not counted. None if the take reached no line.
        """
        delivered = sum(counts.delivered for role, counts in self.roles.items() if role != COURT)
        reached = delivered + len(self.dropped)
        return round(delivered / reached, 3) if reached else None

    @property
    def ad_libs(self) -> int:
        """How many lines the players made up. The court's heckles are counted apart."""
        return sum(counts.invented for role, counts in self.roles.items() if role != COURT)

    @property
    def heckles(self) -> int:
        """How many heckles there were: remarks called out by the seat that plays the audience."""
        return sum(scene.heckles for scene in self.scenes)

    @property
    def reactions(self) -> dict[str, int]:
        """How many times the court reacted in each way, such as `laugh`. What the house does unasked is not counted."""
        counts = Counter(played.reaction for played in self.played_events)
        return {kind: counts[kind] for kind in REACTIONS if counts[kind]}

    def summary(self) -> dict[str, Any]:
        """The take's title, cast, running time, cost and other main figures, for the `take` line of JSON output."""
        opening = self.take.opening
        occupants = [occupant for role in self.roles for occupant in occupants_of(role, self.played_events)]
        return {
            "take": id_of(self.take.path),
            "title": self.take.play.title,
            "kind": self._kind(),
            "when": self.take.events[0].timestamp.isoformat(timespec="seconds") if self.take.events else None,
            "cast": cast_in_brief(occupants),
            "company": opening.settings.company,
            "cause": self.cause,
            "running_time_s": self.running_time_s,
            "fidelity": self.fidelity,
            "ad_libs": self.ad_libs,
            "heckles": self.heckles,
            "cost": self.cost,
        }

    def _kind(self) -> str:
        """Whether the log is a "cut", a "retake" or a plain "take"."""
        if self.take.opening.cut_from is not None:
            return "cut"
        return "retake" if any(event.origin for event in self.take.events) else "take"

    def as_json(self) -> dict[str, Any]:
        """The summary with the details of each scene, role and speech, as the `report` line of JSON output has them."""
        silences = [notice for played in self.lapses if isinstance(notice := played.happening, Silence)]
        return self.summary() | {
            "collisions": sum(said.stepped_on is not None for said in self.speeches),
            "silences": len(silences),
            "prompts": sum(silence.whisper is not None for silence in silences),
            "missed": len(self.lapses) - len(silences),
            "reactions": self.reactions,
            "scenes": [asdict(scene) for scene in self.scenes],
            "roles": {role: asdict(counts) for role, counts in self.roles.items()},
            "speeches": [_speech(said) for said in self.speeches],
            "dropped_lines": [_line(line) for line in self.dropped],
        }


def occupants_of(role: str, whole: list[PlayedEvent]) -> list[Occupant]:
    """All who had a role's seat in a take, in order."""
    return list(dict.fromkeys(seat for played in whole if (seat := played.after.seats.get(role))))


def cast_in_brief(occupants: list[Occupant]) -> str:
    """Sum up who played in a few words, such as "7 models" or "GLM-5, understudies"."""
    words = []
    for player, plural in (("hermes", "models"), ("guest", "guests")):
        names = list(dict.fromkeys(tag(occupant) for occupant in occupants if occupant.player == player))
        words += [f"{len(names)} {plural}"] if len(names) > 2 else names
    if any(occupant.player == "understudy" for occupant in occupants):
        words.append("understudies")
    return ", ".join(words)


def _line(line: Line) -> dict[str, object]:
    """A line of the script, as the report's JSON has it."""
    return {"beat": line.beat, "role": line.role, "text": line.text}


def _speech(said: Said) -> dict[str, object]:
    """A speech with its timing, its ad-libs and any lines taken from other roles, as the report's JSON has it."""
    return {
        "event_id": said.played.event.event_id,
        "beat": said.beat,
        "role": said.act.role,
        "text": said.text,
        "start_s": round(said.played.entry.t, 3),
        "duration_s": round(said.seconds, 3),
        "invented": said.invented,
        "stolen": [_line(line) for line in said.stolen],
        "stepped_on": said.stepped_on,
    }
