"""The kinds of clip in a timeline. They are private to Python and the browser, which has them in `web/js/shared.js`.

Each clip fully describes its track from its start `t` until the track's next clip, so seeking to a time needs only one
search in each track.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from stage_server.log.events import ViewName
from stage_server.log.state import Player, PropPlace, Side
from stage_server.log.verbs import EMOTIONS, GESTURES, REACTIONS
from stage_server.play.model import OFF, SPEECH
from stage_server.play.postures import Posture

MANNERS = {"aside": " (aside)", "narrate": " (to the audience)", "whisper": " (whispers)", OFF: " (off stage)"}
"""The text that is printed after a speaker's name, for each kind of speech that has any, and for a voice from off."""


@dataclass(frozen=True)
class OneOf:
    """An annotation that lists a string's allowed values, where they come from a table and so cannot be a `Literal`."""

    words: tuple[str, ...]


Emotion = Annotated[str, OneOf(tuple(EMOTIONS))]
Gesture = Annotated[str, OneOf(tuple(GESTURES))]
Movement = Literal["cut", "walk", "turn", "change", "handle"]
"""What a puppet does, other than a gesture: jump to a place (`cut`), walk, turn, `change` or handle a prop.

In a `change`, a role swaps its puppet for another.
"""
SpeechKind = Annotated[str, OneOf((*sorted(SPEECH), "whisper"))]
"""The tool with which words were spoken, such as `say`, or `whisper` for the prompter's reminder of a line."""
Reaction = Annotated[str, OneOf((*REACTIONS, "titter"))]
"""What the audience does. A `titter` is the small laugh that it gives unasked."""
ShotKind = Literal["wide", "full", "two", "close", "reaction", "heckler"]
"""The whole stage; one puppet down to the feet; two of them; a face; the face of one who was heckled; or the court."""
Expression = Literal[
    "attend", "beam", "bristle", "daydream", "deadpan", "droop", "gasp", "melt", "mourn", "nod", "perk", "pity",
    "puzzle", "scoff", "shrug", "smirk", "startle", "wince",
]  # fmt: skip
"""A face that a puppet makes, with the posture that goes with it, at what it hears or sees."""
SeatState = Literal["waiting", "thinking", "delayed", "retrying", "gone"]


@dataclass(frozen=True)
class Pose:
    """How a role is shown: its puppet, whether it is on stage, where it stands and faces, and if it is dead or resting.

    `x` runs from 0 at the left to 100, and beyond those off stage. It may differ a little from the log's, so that
    puppets do not overlap. `y` runs from 0 at the front to 100.
    """

    puppet: str
    on: bool
    x: float
    y: float
    facing: Side
    dead: bool
    posture: Posture | None = None

    @property
    def is_awake(self) -> bool:
        """Whether the puppet is neither dead nor asleep."""
        return not self.dead and self.posture != "sleep"


@dataclass(frozen=True)
class Clip:
    """One timed thing on one track, which starts at `t` and lasts `dur`, both in seconds of playback."""

    track: str
    """The track's name: a key of `TRACKS`, or `KEY/ID` where each role or prop has its own, as in `body/bottom`."""
    t: float
    dur: float

    @property
    def takes_time(self) -> bool:
        """Whether the take waits for it. If not, it runs on under whatever comes next."""
        return not isinstance(self, ExpressionClip | ReactionClip)


@dataclass(frozen=True)
class BodyClip(Clip):
    """A puppet's movement or gesture, with its position and state before (`start`) and after (`end`)."""

    kind: Movement | Gesture
    start: Pose
    end: Pose
    count: int = 0
    """How many times this role has already died on stage, so that each death can look different from the last."""
    target: str = ""
    """The role that a gesture is aimed at. Empty if there is none."""
    prop: str = ""
    """The prop that is thrown. Empty for any other gesture, or if the hand is empty."""

    @property
    def role(self) -> str:
        """The role whose puppet it is."""
        return self.track.removeprefix("body/")


@dataclass(frozen=True)
class ExpressionClip(Clip):
    """A puppet reacting. It takes no time of its own, and ends early if the puppet speaks or moves."""

    kind: Expression
    look: Side | None = None
    """The side to which the puppet turns for as long as it lasts. None leaves it facing as it is."""
    struck: bool = False
    """Whether it begins with a blow, as when a heckle lands."""


@dataclass(frozen=True)
class PropClip(Clip):
    """A prop going from one place or state to another."""

    start: PropPlace
    end: PropPlace
    thrown: bool = False


@dataclass(frozen=True)
class WordsClip(Clip):
    """A speech bubble that types out a speech, or one bubbleful (a page) of a long speech."""

    kind: SpeechKind
    role: str
    puppet: str
    name: str
    """The speaker's name."""
    tag: str
    """A short label for who plays the speaker, such as a model's name, and for a line that a cut has reworded."""
    emotion: Emotion
    x: float
    """Where the speaker stands, from 0 at the left to 100."""
    rows: list[list[str]]
    """The bubble's rows of text, each split into graphemes (what a reader sees as single letters)."""
    times: list[float]
    """When each grapheme appears, in seconds after `t`."""
    page: int
    """The index, from 0, of this bubbleful among the `pages` into which the speech is split."""
    pages: int
    victim: str = ""
    """The role on stage that a heckle lands on. Empty for any other speech, or if it lands on nobody."""
    addressee: str = ""
    """The role on stage whom a `say` plainly addresses or names. Empty if there is none."""
    off: bool = False
    """Whether the voice comes from off stage. Its puppet's mouth does not move, even if the puppet is in sight."""
    chorus: list[str] = field(default_factory=list)
    """The other roles on stage that say the words too."""


@dataclass(frozen=True)
class ReactionClip(Clip):
    """The audience reacting. It takes no time of its own, and may run on under whatever comes next."""

    kind: Reaction


@dataclass(frozen=True)
class CurtainClip(Clip):
    """The curtain rising or falling."""

    up: bool
    final: bool = False
    """Whether this is the final curtain, which ends the take."""


@dataclass(frozen=True)
class LightsClip(Clip):
    """The lights going out, or coming on again."""

    dark: bool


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
class TitleClip(Clip):
    """Words that lie over the picture while the play goes on."""

    text: str


@dataclass(frozen=True)
class ShotClip(Clip):
    """What the camera looks at, until the next clip on its track. If it has a `dur`, it moves slowly in for that long.

    The browser works out the framing, which depends on the pictures and on the shape of the frame.
    """

    kind: ShotKind
    role: str = ""
    """Whom the shot is of. A frame that is too narrow for the whole stage follows this role, even in a wide shot."""
    other: str = ""
    """The second role in a two-shot."""
    heckler: str = ""
    """The puppet, if the role is the court."""
    forced: bool = False
    """Whether a cut asked for this shot."""


@dataclass(frozen=True)
class ViewClip(Clip):
    """A cut's change to the stage view or the backstage view."""

    name: ViewName


@dataclass(frozen=True)
class SeatClip(Clip):
    """Who is in a seat, what they are doing, and what they have spent so far."""

    tag: str = ""
    """A short label for who is in the seat, such as a model's name. Empty if the log does not say."""
    player: Player | None = None
    """None if the log does not say who played."""
    guest_label: str = ""
    """The name under which a guest in the seat is shown. Empty if there is no such name, or no guest."""
    state: SeatState = "waiting"
    why: str = ""
    """What the seat is waiting for while its `state` is `delayed`. Otherwise empty."""
    thought: float | None = None
    """The real seconds that the actor took to act on the last cue that it answered. None until it has answered one."""
    calls: int = 0
    cost: float | None = 0
    """The dollars that the seat has spent so far, or None if its model's price is unknown."""


@dataclass(frozen=True)
class Excerpt:
    """A stretch of a speech: one phrase that is an ad-lib, or the text between two such phrases."""

    text: str
    ad_lib: bool


@dataclass(frozen=True)
class Speech:
    """One paragraph on a backstage card: a puppet's name, and its words split into ad-libs and the text between."""

    speaker: str
    excerpts: list[Excerpt]


@dataclass(frozen=True)
class Span:
    """A stretch of a backstage card, in characters counted through all its speeches, leaving out speakers' names."""

    start: int
    end: int


@dataclass(frozen=True)
class Reading:
    """Where the words of the speech bubble that appears at time `t` are on each of the two backstage cards."""

    t: float
    said: Span
    written: Span
    """Empty if the words are not the script's. It then marks the speaker's place in the script."""
    quoted: int
    """How far into the script the bubbles before this one have quoted, in characters. No more of it may be shown."""


@dataclass(frozen=True)
class BookClip(Clip):
    """For the backstage view: the current beat's scripted speeches, beside what has really been said in it so far."""

    beat: int | None
    """The current beat's number, or None if the speaker is out of turn or the beat has no lines."""
    script: list[Speech]
    said: list[Speech]
    """The latest speeches made in the beat, which may be by several puppets."""
    readings: list[Reading]
    """One for each bubbleful of the last speech."""


TRACKS: dict[str, type[Clip]] = {
    "body": BodyClip,
    "book": BookClip,
    "card": CardClip,
    "curtain": CurtainClip,
    "expression": ExpressionClip,
    "lights": LightsClip,
    "pause": Clip,
    "prop": PropClip,
    "reaction": ReactionClip,
    "scene": SceneClip,
    "seat": SeatClip,
    "shot": ShotClip,
    "silence": SilenceClip,
    "splice": Clip,
    "title": TitleClip,
    "view": ViewClip,
    "words": WordsClip,
}
"""The class of clip that each track holds. A `splice` is the brief dimming of the lights that hides a jump."""
