"""The pieces of a timeline. `web/js/timeline.js` reads this shape, which is private to the two of them.

Each clip says all there is to know about its track from `t` until the next one, so a seek is one search a track.
"""

from dataclasses import dataclass

from stage_server.log.state import PropPlace, Side

MANNERS = {"aside": " (aside)", "narrate": " (to the audience)", "whisper": " (whispers)"}
"""What follows a speaker's name in print."""


@dataclass(frozen=True)
class Pose:
    """A body as it is shown, which may be a little way from where the log has it. Off stage, `x` is in a wing."""

    puppet: str
    on: bool
    x: float
    y: float
    facing: Side
    dead: bool


@dataclass(frozen=True)
class Clip:
    track: str
    t: float
    dur: float


@dataclass(frozen=True)
class BodyClip(Clip):
    kind: str
    """`cut`, `walk`, `turn`, `change`, `handle`, or a gesture."""
    start: Pose
    end: Pose
    count: int = 0
    """How many times this body has already died, so that no two deaths running are the same."""


@dataclass(frozen=True)
class PropClip(Clip):
    start: PropPlace
    end: PropPlace


@dataclass(frozen=True)
class WordsClip(Clip):
    """One page of a bubble."""

    kind: str
    """A verb of speech, or `whisper` for the prompter."""
    role: str
    puppet: str
    name: str
    tag: str
    emotion: str
    x: float
    rows: list[list[str]]
    times: list[float]
    page: int
    pages: int


@dataclass(frozen=True)
class CurtainClip(Clip):
    up: bool
    final: bool = False


@dataclass(frozen=True)
class SceneClip(Clip):
    name: str
    backdrop: str | None

    @property
    def title(self) -> str:
        return self.name.replace("-", " ").title()


@dataclass(frozen=True)
class SilenceClip(Clip):
    roles: list[str]


@dataclass(frozen=True)
class CardClip(Clip):
    """It shows until the next clip on its track. One with no rows takes it away."""

    rows: list[list[str]]
    """Each of one column or two."""
    credits: bool = False


@dataclass(frozen=True)
class ViewClip(Clip):
    name: str


@dataclass(frozen=True)
class SeatClip(Clip):
    tag: str = ""
    player: str = ""
    state: str = "waiting"
    """Or `thinking`, `delayed`, `retrying`, `gone`."""
    why: str = ""
    """What a seat that is delayed is waiting for."""
    thought: float | None = None
    """Real seconds from its last cue to its first act on it."""
    calls: int = 0
    cost: float | None = 0


@dataclass(frozen=True)
class BookClip(Clip):
    """What the script has, beside what its speaker has so far said."""

    beat: int | None
    script: list[str]
    speaker: str
    said: list[str]
