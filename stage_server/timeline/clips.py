"""The pieces of a timeline. Their shape is private to Python and the page, which has them in `web/js/shared.js`.

Each clip says all there is to know about its track from `t` until the next one, so a seek is one search a track.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from stage_server.log.events import ViewName
from stage_server.log.state import Player, PropPlace, Side
from stage_server.log.verbs import EMOTIONS, GESTURES
from stage_server.play.model import SPEECH

MANNERS = {"aside": " (aside)", "narrate": " (to the audience)", "whisper": " (whispers)"}
"""What follows a speaker's name in print."""


@dataclass(frozen=True)
class OneOf:
    """The words that a string may be, where they come from a table and so cannot be written as a `Literal`."""

    words: tuple[str, ...]


Emotion = Annotated[str, OneOf(tuple(EMOTIONS))]
Gesture = Annotated[str, OneOf(tuple(GESTURES))]
Movement = Literal["cut", "walk", "turn", "change", "handle"]
"""What a body does, other than a gesture: jump to a place, walk, turn round, change its puppet or handle a prop."""
SpeechKind = Annotated[str, OneOf((*sorted(SPEECH), "whisper"))]
"""A verb of speech, or `whisper` for the prompter."""
SeatState = Literal["waiting", "thinking", "delayed", "retrying", "gone"]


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
    """Something that starts on one track at `t` and lasts `dur`, both in seconds of theatre time."""

    track: str
    """A key of `TRACKS`. Where each role or prop has its own track, `/` and its name follow."""
    t: float
    dur: float


@dataclass(frozen=True)
class BodyClip(Clip):
    """A role's puppet going from one pose to another."""

    kind: Movement | Gesture
    start: Pose
    end: Pose
    count: int = 0
    """How many times this body has already died, so that no two deaths running are the same."""


@dataclass(frozen=True)
class PropClip(Clip):
    """A prop going from one place or state to another."""

    start: PropPlace
    end: PropPlace


@dataclass(frozen=True)
class WordsClip(Clip):
    """One page of a speech bubble."""

    kind: SpeechKind
    role: str
    puppet: str
    name: str
    """The speaker's name."""
    tag: str
    """Who plays the speaker, as the screen names them."""
    emotion: Emotion
    x: float
    """Where the speaker stands, from 0 at the left to 100."""
    rows: list[list[str]]
    """The graphemes of each row."""
    times: list[float]
    """When each grapheme appears, in seconds after `t`."""
    page: int
    """Which of the speech's `pages` this is, from 0."""
    pages: int


@dataclass(frozen=True)
class CurtainClip(Clip):
    """The curtain rising or falling."""

    up: bool
    final: bool = False
    """Whether it ends the take."""


@dataclass(frozen=True)
class SceneClip(Clip):
    """The start of a scene."""

    name: str
    backdrop: str | None

    @property
    def title(self) -> str:
        """The scene's name as a heading: `the-wall` is "The Wall"."""
        return self.name.replace("-", " ").title()


@dataclass(frozen=True)
class SilenceClip(Clip):
    """A wait for these roles, who have not answered their cue."""

    roles: list[str]


@dataclass(frozen=True)
class CardClip(Clip):
    """A title card, which shows until the next clip on its track. One with no rows takes the card away."""

    rows: list[list[str]]
    """The text of each row, in one column or two."""
    credits: bool = False


@dataclass(frozen=True)
class ViewClip(Clip):
    """A cut's change to the stage view or the backstage view."""

    name: ViewName


@dataclass(frozen=True)
class SeatClip(Clip):
    """Who is in a seat, what they are doing, and what they have spent so far."""

    tag: str = ""
    """Who is in the seat, as the screen names them."""
    player: Player | None = None
    """None if the log does not say who played."""
    guest_label: str = ""
    """The label that a guest was given, if any."""
    state: SeatState = "waiting"
    why: str = ""
    """What a seat that is delayed is waiting for."""
    thought: float | None = None
    """Real seconds from its last cue to its first act on it."""
    calls: int = 0
    cost: float | None = 0
    """Dollars, or None if the model's price is unknown."""


@dataclass(frozen=True)
class Excerpt:
    """A stretch of a speech: one phrase that is an ad-lib, or the text between two such phrases."""

    text: str
    ad_lib: bool


@dataclass(frozen=True)
class BookClip(Clip):
    """What the script has, beside what its speaker has so far said."""

    beat: int | None
    """None if the speaker has no lines in the beat that is being played."""
    script: list[str]
    speaker: str
    said: list[list[Excerpt]]
    """The beat's latest speeches, each split round its ad-libs."""


TRACKS: dict[str, type[Clip]] = {
    "body": BodyClip,
    "book": BookClip,
    "card": CardClip,
    "curtain": CurtainClip,
    "pause": Clip,
    "prop": PropClip,
    "scene": SceneClip,
    "seat": SeatClip,
    "silence": SilenceClip,
    "splice": Clip,
    "view": ViewClip,
    "words": WordsClip,
}
"""The kind of clip that each track holds. A `splice` is the dip of the lights over a join in a cut."""
