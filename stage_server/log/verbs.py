"""The one table of verbs: what an actor can do. The tools' schemas and the reading of their arguments come from it."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from stage_server.limits import LINE_CHARACTERS
from stage_server.play.model import COURT, OFF
from stage_server.play.structure import json_excess
from stage_server.text import printable, shorten

MAX_POLL = 240.0
"""The longest that `observe` may wait, in seconds. Hermes gives up on a tool after 300."""

Arguments = dict[str, Any]


class Refusal(Exception):
    """Raised when an actor's tool call is refused. The message says why, in words that let the actor put it right."""


class AlreadySo(Refusal):
    """Raised when a tool call has nothing to do, as with an exit by a puppet that has already left."""


class NoSuchProp(Refusal):
    """The call names a prop that the play does not have."""

    def __init__(self, message: str, prop: str) -> None:
        super().__init__(message)
        self.prop = prop


def quoted(value: object) -> str:
    """Return the `repr` of a value that an actor sent, cut to 60 characters, for use in an error message."""
    return shorten(repr(value), 60)


@dataclass(frozen=True)
class Argument:
    """One argument of a verb: how it is described to a model, and how its value is read."""

    name: str
    kind: Literal["text", "name", "number", "choice"]
    about: str = ""
    required: bool = False
    choices: Mapping[str, str] = field(default_factory=dict)
    """For a choice, each canonical word and its accepted synonyms, which are separated by spaces."""
    span: tuple[float, float] = (0, 100)
    """For a number, the minimum and maximum to which it is clamped."""
    forgiving: bool = False
    """Whether a value that makes no sense is ignored, because it is not worth losing the call over."""
    listed: bool = True
    """Whether the tool's schema mentions this argument. An argument that is not listed is still accepted."""
    synonyms: tuple[str, ...] = ()
    """Other names under which the argument is accepted. No schema mentions them."""

    def read(self, value: object) -> str | float:
        """Turn a value that an actor sent into a clamped number, a canonical choice or trimmed text.

        Raises Refusal if the value is of the wrong type, empty, too long or not among the choices.
        """
        if isinstance(value, list) and self.kind == "text" and all(isinstance(line, str) for line in value):
            value = "\n".join(value)
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise Refusal(f"{self.name} must be {self.wanted}, not {quoted(value)}.")
        if self.kind == "number":
            return self._number(value)
        word = printable(str(value)).strip()
        if len(word) > LINE_CHARACTERS:
            raise Refusal(f"{self.name} is over {LINE_CHARACTERS} characters. Split it between calls.")
        if not word:
            raise Refusal(f"{self.name} is empty. It must be {self.wanted}.")
        return self._choice(word) if self.kind == "choice" else word

    @property
    def wanted(self) -> str:
        """What the value must be, such as "a number" or "one of L, R", for the message that refuses a call."""
        if self.kind == "choice":
            return f"one of {', '.join(self.choices)}"
        return {"number": "a number", "text": "the words to speak", "name": "a name"}[self.kind]

    def _number(self, value: str | float) -> float:
        """Parse a number, ignoring a unit such as `%` or `s`, and clamp it to `span`. Raises Refusal."""
        try:
            number = float(re.sub(r"(%|s|seconds?)$", "", value.strip()) if isinstance(value, str) else value)
        except (ValueError, OverflowError):
            number = math.nan
        if math.isnan(number):
            raise Refusal(f"{self.name} must be a number, not {quoted(value)}.")
        return round(min(max(number, self.span[0]), self.span[1]), 2)

    def _choice(self, word: str) -> str:
        """The canonical choice that a word means, such as `L` for "stage left". Raises Refusal if there is none."""
        plain = re.sub(r"^stage[\s_-]+", "", word.lower()).rstrip(".!").replace(" ", "-")
        for canonical, others in self.choices.items():
            if plain in (canonical.lower(), f"{canonical}s", *others.split()):
                return canonical
        raise Refusal(f"{self.name} must be {self.wanted}, not {quoted(word)}.")


@dataclass(frozen=True)
class Verb:
    """One thing that an actor can do, which is also one MCP tool."""

    name: str
    about: str
    arguments: tuple[Argument, ...]
    seats: Literal["on stage", "court", "all"] = "on stage"
    """Who may use the verb: only the court, every role but the court (`on stage`), or all."""

    def open_to(self, role: str) -> bool:
        """Whether this role may use the verb."""
        return self.seats in ("all", "court" if role == COURT else "on stage")

    def read(self, given: Mapping[str, object]) -> Arguments:
        """Read a call's arguments into their canonical form. Raises Refusal.

        Unknown arguments are ignored, and null or blank means not given.
        """
        lowered = {key.lower(): value for key, value in given.items()}
        read: Arguments = {}
        for argument in self.arguments:
            names = (argument.name, *argument.synonyms)
            value = next((lowered[name] for name in names if lowered.get(name) is not None), None)
            blanks = ("",) if argument.kind == "text" else ("", "null", "none")
            if value is None or (isinstance(value, str) and value.strip().lower() in blanks):
                if argument.required:
                    raise Refusal(f"{self.name} needs {argument.name}: {argument.wanted}.")
                continue
            try:
                read[argument.name] = argument.read(value)
            except Refusal:
                if not argument.forgiving:
                    raise
        return read


_SIDES = {"L": "left", "R": "right"}
EMOTIONS = {
    "neutral": "calm flat deadpan",
    "happy": "joy joyful excited cheerful delighted eager",
    "sad": "grief grieving tragic despair mournful sorrowful",
    "angry": "anger furious annoyed indignant shouting",
    "afraid": "fear fearful scared nervous anxious timid worried",
    "proud": "grand dramatic confident heroic triumphant pompous",
    "loving": "love tender romantic passionate",
    "weary": "bored tired sullen reluctant exasperated",
    "confused": "puzzled surprised uncertain",
}
"""Each emotion, and its accepted synonyms, separated by spaces. The next tables have the same form."""
GESTURES = {
    "bow": "curtsy",
    "point": "",
    "cower": "hide flinch",
    "die": "dead death fall",
    "rise": "stand",
    "roar": "",
    "stab": "",
    "kiss": "kisses",
    "dance": "",
    "sit": "",
    "jump": "hop leap",
    "shrug": "",
    "nod": "",
    "shake-head": "shake shake_head shakehead",
    "wave": "",
    "laugh": "giggle",
    "cry": "cries weep sob",
    "hug": "embrace",
    "hit": "slap punch",
    "throw": "toss",
    "sleep": "",
    "think": "ponder",
}
REACTIONS = {
    "laugh": "laughter laughing giggle chuckle titter",
    "groan": "moan sigh",
    "gasp": "shock",
    "aww": "aw awww ah aah",
    "applaud": "applause clap cheer",
    "boo": "hiss jeer",
}
PROP_ACTIONS = {"show": "draw", "hide": "", "give": "hand", "take": "grab pickup", "drop": "put"}
LIGHTS = {"off": "out down black blackout", "on": "up"}
PLACES = {"left": 15.0, "centre": 50.0, "right": 85.0}
"""The positions that can be named, from 0 at the left of the stage to 100."""

_TEXT = Argument("text", "text", required=True)
_PUPPET = Argument("puppet_id", "name", "One of your own puppets")
_ANY_PUPPET = replace(_PUPPET, listed=False)
_X = Argument("x", "number", "0 to 100, from the left")
_Y = Argument("y", "number", "0 to 100, from the footlights")
_SIDE = Argument("side", "choice", choices=_SIDES)

OBSERVE = Verb(
    "observe",
    "Wait for your cue, and hear what has happened meanwhile.",
    (
        Argument("since", "number", "The last event you read", span=(0, 1e12), forgiving=True),
        Argument("timeout", "number", "Seconds to wait", span=(0, MAX_POLL), forgiving=True),
    ),
    "all",
)
REACT = Verb(
    "react",
    "Move the audience. Send it with a heckle or a pass.",
    (Argument("type", "choice", required=True, choices=REACTIONS, synonyms=("reaction", "kind")),),
    "court",
)
"""The court's reaction. It is logged as an act is, but it is no part of anyone's turn and takes no time."""
ACTS = {
    verb.name: verb
    for verb in (
        Verb(
            "say",
            "Speak.",
            (
                _TEXT,
                Argument("emotion", "choice", choices=EMOTIONS, forgiving=True),
                Argument("where", "choice", choices={OFF: "offstage"}, forgiving=True, listed=False),
                Argument("chorus", "name", forgiving=True, listed=False),
                _ANY_PUPPET,
            ),
        ),
        Verb("aside", "Mutter to the audience.", (_TEXT, _ANY_PUPPET)),
        Verb("narrate", "Step across the fourth wall and explain.", (_TEXT, _ANY_PUPPET)),
        Verb("enter", "Come on. Entering as another puppet changes costume.", (_SIDE, _X, _Y, _PUPPET)),
        Verb("exit", "Go off.", (_SIDE, _PUPPET)),
        Verb(
            "move",
            "Cross the stage.",
            (
                _X,
                _Y,
                Argument("to", "name", "left, centre, right, a puppet or a prop"),
                Argument("duration", "number", "Seconds", span=(0.2, 10)),
                _PUPPET,
            ),
        ),
        Verb(
            "face",
            "Turn.",
            (Argument("direction", "choice", choices=_SIDES), Argument("to", "name", forgiving=True), _PUPPET),
        ),
        Verb(
            "gesture",
            "Make a gesture.",
            (
                Argument("type", "choice", required=True, choices=GESTURES),
                Argument("to", "name", "At whom", forgiving=True, synonyms=("at", "target")),
                Argument("prop_id", "name", forgiving=True, listed=False),
                _PUPPET,
            ),
        ),
        Verb(
            "prop",
            "Handle a prop.",
            (
                Argument("prop_id", "name", required=True),
                Argument("action", "choice", choices=PROP_ACTIONS),
                Argument("to", "name", "The puppet to give it to, or the place to put it"),
                Argument("state", "name", "Its new state"),
                replace(_X, listed=False),
                replace(_Y, listed=False),
                _ANY_PUPPET,
            ),
        ),
        Verb(
            "pause",
            "Hold a silence.",
            (Argument("duration", "number", span=(0.2, 10), forgiving=True, synonyms=("seconds",)), _ANY_PUPPET),
        ),
        Verb(
            "lights",
            "Black out, or light up.",
            (Argument("state", "choice", required=True, choices=LIGHTS), _ANY_PUPPET),
        ),
        Verb(
            "heckle", "Call out from your seat.", (_TEXT, Argument("from", "name", "Who speaks"), _ANY_PUPPET), "court"
        ),
        REACT,
    )
}
"""The verbs that are logged, by name. That is all but `observe`."""
VERBS = {OBSERVE.name: OBSERVE, **ACTS}
ANY_VERB_TOOL = "act"
"""The name of the catch-all tool, which does the verb named by its `tool` argument, with the arguments in `args`."""


def verbs_of(role: str) -> list[Verb]:
    """The verbs that a role may use."""
    return [verb for verb in VERBS.values() if verb.open_to(role)]


def read_call(role: str, tool: str, given: Mapping[str, object]) -> tuple[str, Arguments]:
    """Read a tool call into the name of its verb and its canonical arguments. Raises Refusal."""
    if tool == ANY_VERB_TOOL:
        tool, given = _unwrapped(given)
    verb = VERBS.get(tool.strip().lower())
    if verb is None or not verb.open_to(role):
        raise Refusal(f"you have no tool {quoted(tool)}. Yours are {', '.join(own.name for own in verbs_of(role))}.")
    return verb.name, verb.read(given)


def _unwrapped(given: Mapping[str, object]) -> tuple[str, Mapping[str, object]]:
    """Take the verb and its arguments out of a call to the tool `act`."""
    inner = given.get("args") or {}
    if isinstance(inner, str):
        try:
            inner = None if json_excess(inner) else json.loads(inner)
        except ValueError:
            inner = None
    if not isinstance(inner, dict):
        raise Refusal('args must be an object, such as {"text": "Hello"}.')
    return str(given.get("tool") or ""), {**given, **inner}
