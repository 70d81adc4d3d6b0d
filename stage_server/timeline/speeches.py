"""Schedule the speech bubbles, and the silences in which nobody answers a cue."""

from dataclasses import replace

from stage_server.log.events import Event
from stage_server.log.fold import Change
from stage_server.log.player_names import tag
from stage_server.log.state import Act, Occupant
from stage_server.play.model import EVERYONE, Play
from stage_server.timeline.clips import Pose, SilenceClip, WordsClip
from stage_server.timeline.movements import Movements
from stage_server.timeline.scheduled import Scheduled
from stage_server.timeline.speech_layout import Page, paginate
from stage_server.timeline.timings import BREATH

_BUBBLES = {"heckle": (56, 2), "whisper": (48, 2)}
_BUBBLE = (56, 4)
"""The most columns and rows of text in a speech bubble, unless `_BUBBLES` has a size for that kind of speech."""
_WHISPER = WordsClip(
    track="words",
    t=0,
    dur=0,
    kind="whisper",
    role="",
    puppet="",
    name="Prompter",
    tag="",
    emotion="neutral",
    x=50,
    rows=[],
    times=[],
    page=0,
    pages=1,
)
"""The prompter's bubble, before it has its words and its time."""
_WHISPERING_PACE = 1.3
_EARLY_BUSINESS = 0.7
"""How many seconds before a speech has been read a movement may start."""


class Speeches:
    """Follows who spoke last, and adds the clips of each speech."""

    def __init__(self, play: Play, scheduled: Scheduled, movements: Movements) -> None:
        self._play = play
        self._scheduled = scheduled
        self._movements = movements
        self._last_speech: Event | None = None
        self._read_at = 0.0  # when the last speech has been read

    def add(self, act: Act, change: Change, event: Event) -> None:
        """Schedule a speech's bubbles for when the previous speech has been read, and turn listeners to the speaker."""
        last = self._last_speech
        if last and last.agent_id == act.role:
            pause = BREATH / 3
        elif last and event.seen is not None and event.seen < last.event_id:
            pause = 0.0  # the speaker had not heard the last line, so does not pause after it
        else:
            pause = BREATH
        t = max(self._scheduled.firm, self._scheduled.speech_at, self._read_at + pause)
        self._last_speech = event
        puppet = self._play.puppets[act.puppet_id]
        pose = self._movements.poses.get(act.role)
        if pose and act.tool == "say" and not act.where:
            self._movements.turn_to_speaker(act.role, t)
        bubble = WordsClip(
            track="words",
            t=t,
            dur=0,
            kind=act.tool,
            role=act.role,
            puppet=act.puppet_id,
            name=_speakers_name(self._play, act),
            tag=_tag_on(event, change.after.seats.get(act.role)),
            emotion=act.emotion or "neutral",
            x=pose.x if pose else 50,
            rows=[],
            times=[],
            page=0,
            pages=0,
            off=bool(act.where),
            chorus=_chorus_of(act, self._movements.poses),
        )
        pages = paginate(act.text or "", *_BUBBLES.get(act.tool, _BUBBLE), pace=puppet.pace)
        if pages and event.edited:
            pages[-1] = replace(pages[-1], read=pages[-1].read + event.edited.hold)
        self._add_pages(bubble, pages)

    def add_silence(self, seconds: float, roles: list[str], whisper: str | None = None) -> None:
        """Schedule a wait for roles that have not answered a cue, and then any line that is whispered to them."""
        self._scheduled.add(SilenceClip("silence", self._scheduled.end, seconds, roles))
        if whisper:
            pages = paginate(whisper, *_BUBBLES["whisper"], pace=_WHISPERING_PACE)
            self._add_pages(replace(_WHISPER, t=self._scheduled.end), pages[:1])
        self._scheduled.hold()

    def forget_last(self) -> None:
        """Have the next speech follow on from no other, as it does after a join in a cut."""
        self._last_speech = None

    def _add_pages(self, bubble: WordsClip, pages: list[Page]) -> None:
        """Add a copy of `bubble` for each page (bubbleful) of a speech, each starting when the last has been read."""
        t = bubble.t
        for number, page in enumerate(pages):
            self._scheduled.add(
                replace(bubble, t=t, dur=page.read, rows=page.rows, times=page.times, page=number, pages=len(pages))
            )
            self._scheduled.firm = round(t + page.typed, 3)
            t += page.read
        self._read_at = t
        self._scheduled.business_at = max(self._scheduled.firm, t - _EARLY_BUSINESS)


def _tag_on(event: Event, occupant: Occupant | None) -> str:
    """The tag on a speech's bubble. If a cut has reworded it, that comes first, since a long tag loses its end."""
    labels = ["edited" if event.is_reworded else "", tag(occupant)]
    return " \u00b7 ".join(filter(None, labels))


def _speakers_name(play: Play, act: Act) -> str:
    """The name on a speech's bubble: its puppet's, those of all who say it together, or "All"."""
    if act.chorus == EVERYONE:
        return "All"
    puppets = [act.puppet_id, *(act.chorus.split(",") if act.chorus else [])]
    return " & ".join(play.puppets[puppet].name for puppet in puppets)


def _chorus_of(act: Act, poses: dict[str, Pose]) -> list[str]:
    """List the roles that join in a speech, of those who are on stage, alive and awake."""
    named = (act.chorus or "").split(",")
    able = {role: pose for role, pose in poses.items() if pose.on and pose.is_awake}
    return [
        role for role, pose in able.items() if role != act.role and (act.chorus == EVERYONE or pose.puppet in named)
    ]
