"""Write `web/js/shared.js`: the constants and types that the page shares with Python, which is their one source.

Run it after changing any of them: .venv/bin/python scripts/write_shared_js.py
"""

import dataclasses
import json
import textwrap
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import AwareDatetime, BaseModel, NaiveDatetime

from stage_server.bundled import THEATRE_ART, WEB
from stage_server.export.layers import Layer
from stage_server.limits import HELD_SECONDS, LINE_CHARACTERS
from stage_server.log.actor_transcript import Trace
from stage_server.log.events import STAGE, Event, PrompterMode
from stage_server.log.state import Body
from stage_server.log.verbs import EMOTIONS, GESTURES, PLACES, REACTIONS
from stage_server.play.look_words import Animal, Colour, Dress, Kind, Look, Thing
from stage_server.play.model import BURNING, COURT
from stage_server.play.places import DEFAULT_BACKDROP
from stage_server.play.postures import Posture
from stage_server.server.seat import SeatReply
from stage_server.timeline.clips import (
    MANNERS,
    TRACKS,
    Emotion,
    Expression,
    Gesture,
    Movement,
    OneOf,
    Reaction,
    SpeechKind,
)
from stage_server.timeline.rates import IDLE_PERIOD, SAMPLE_RATE
from stage_server.timeline.schedule import BURST, Entry
from stage_server.timeline.timings import BUBBLE_CLOSING, CONTACT
from stage_server.timeline.viewer_messages import COMPLETE, NO_SUCH_TAKE, PREVIEW_PREFIX, TakeInfo

TARGET = WEB / "js" / "shared.js"
COMMAND = ".venv/bin/python scripts/write_shared_js.py"

CONSTANTS: list[tuple[str, object, str]] = [
    ("COURT", COURT, "The role that sits in the audience and heckles."),
    ("STAGE", STAGE, "The `agent_id` of the events that the stage writes itself."),
    ("EMOTIONS", list(EMOTIONS), "The emotions in which a line can be said."),
    ("GESTURES", list(GESTURES), "The gestures that an actor can make."),
    ("REACTIONS", list(REACTIONS), "The ways in which the court can react."),
    ("PLACES", list(PLACES), "The places on the stage that an actor can move to by name."),
    ("KINDS", get_args(Kind), "The words of a look that say what a puppet is, if it is not a person."),
    ("ANIMALS", get_args(Animal), "Those of the kinds that are animals."),
    ("BURNING", BURNING, "The state of a prop that is on fire."),
    ("MANNERS", MANNERS, "What follows a speaker's name in print, by the kind of speech."),
    ("LINE_CHARACTERS", LINE_CHARACTERS, "The most characters that one speech may have."),
    ("HELD_SECONDS", HELD_SECONDS, "The most seconds for which a cut may hold a card, a pause or a line."),
    ("DEFAULT_DEPTH", Body.model_fields["y"].default, "How far from the footlights a puppet stands, out of 100."),
    ("THEATRE_ART", THEATRE_ART, "The stock pictures that every play needs."),
    ("DEFAULT_BACKDROP", DEFAULT_BACKDROP, "The picture behind a scene that has none of its own."),
    ("COMPLETE", COMPLETE, "The WebSocket close code that says that the take has no more events."),
    ("NO_SUCH_TAKE", NO_SUCH_TAKE, "The WebSocket close code that says that the take is not here."),
    ("PREVIEW_PREFIX", PREVIEW_PREFIX, "How the id of a cut begins while it is only being previewed."),
    ("CONTACT", CONTACT, "How far through each gesture it reaches whoever it is aimed at."),
    ("BUBBLE_CLOSING", BUBBLE_CLOSING, "The seconds that a bubble takes to shrink away."),
    ("BURST", BURST, "How close together two events must be, in seconds by the log's clock, to overlap on stage."),
    ("IDLE_PERIOD", IDLE_PERIOD, "The seconds in which every idle movement repeats."),
    ("SAMPLE_RATE", SAMPLE_RATE, "Samples of sound a second."),
    ("LAYER_LENGTH", len(Layer._fields), "How many numbers describe one layer of a film's frame."),
]
"""Each constant's name in JavaScript, its value, and what it is."""

UNIONS: dict[str, object] = {
    "Animal": Animal,
    "Colour": Colour,
    "Dress": Dress,
    "Emotion": Emotion,
    "Expression": Expression,
    "Gesture": Gesture,
    "Look": Look,
    "Movement": Movement,
    "Posture": Posture,
    "PrompterMode": PrompterMode,
    "Reaction": Reaction,
    "SpeechKind": SpeechKind,
    "Thing": Thing,
}
"""The sets of words that the page's tables must cover. `deno check` fails when a table lacks one."""

RECORDS: list[type] = [Event, Entry, TakeInfo, Trace, SeatReply]
"""The classes that are sent to the page, besides the clips. Any class that their fields name is written too."""

_SIMPLE_TYPES: dict[object, str] = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    AwareDatetime: "string",
    NaiveDatetime: "string",
    Any: "any",
}


class Typedefs:
    """Translates Python's annotations into JSDoc, and collects a typedef for each class that it meets."""

    def __init__(self) -> None:
        self.comments = {
            name: _comment(f"@typedef {{{self._spell_out(words)}}} {name}") for name, words in UNIONS.items()
        }

    def type_of(self, annotation: object) -> str:
        """Translate an annotation into the type of its JSON. Raises TypeError if it has no translation."""
        for name, words in UNIONS.items():
            if annotation == words:
                return name
        return _SIMPLE_TYPES.get(annotation) or self._spell_out(annotation)

    def _spell_out(self, annotation: object) -> str:
        origin, arguments = get_origin(annotation), get_args(annotation)
        if origin is Literal:
            return " | ".join(map(json.dumps, arguments))
        if origin is Annotated:
            inner, note = arguments[:2]
            return " | ".join(map(json.dumps, note.words)) if isinstance(note, OneOf) else self.type_of(inner)
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.type_of, arguments)))
        if origin is list:
            item = self.type_of(arguments[0])
            return f"({item})[]" if " | " in item else f"{item}[]"
        if origin is dict:
            return f"Record<{self.type_of(arguments[0])}, {self.type_of(arguments[1])}>"
        if isinstance(annotation, type):
            return self._define(annotation)
        raise TypeError(f"{annotation} has no translation into JSDoc.")

    def _define(self, record: type) -> str:
        """Add the typedef of a dataclass or a pydantic model, and return its name."""
        properties = [f"@property {{{self.type_of(kind)}}} {name}" for name, kind in _fields_of(record).items()]
        self.comments[record.__name__] = _comment(
            f"Defined and described in `{record.__module__.replace('.', '/')}.py`.",
            f"@typedef {{object}} {record.__name__}",
            *properties,
        )
        return record.__name__


def _fields_of(record: type) -> dict[str, object]:
    if issubclass(record, BaseModel):
        return {name: field.annotation for name, field in record.model_fields.items()}
    if dataclasses.is_dataclass(record):
        return get_type_hints(record, include_extras=True)
    raise TypeError(f"{record} has no translation into JSDoc.")


def _comment(*lines: str) -> str:
    """Make a JSDoc comment of these lines, wrapping any that is too long."""
    rows = [row for line in lines for row in textwrap.wrap(line, 117, subsequent_indent="  ")]
    return "\n".join(["/**", *(f" * {row}" for row in rows), " */"])


def shared_js() -> str:
    """Make the text of the module."""
    heading = _comment(
        "The constants and types that the page shares with Python.",
        f"Do not edit this file. Change the Python, and run: {COMMAND}",
    )
    constants = [f"/** {about} */\nexport const {name} = {json.dumps(value)};" for name, value, about in CONSTANTS]
    typedefs = Typedefs()
    for record in RECORDS:
        typedefs.type_of(record)
    tracks = _comment(
        "The kind of clip that each track holds.",
        "@typedef {object} Tracks",
        *(f"@property {{{typedefs.type_of(clip)}}} {track}" for track, clip in TRACKS.items()),
    )
    return "\n\n".join([heading, *constants, *typedefs.comments.values(), tracks]) + "\n"


if __name__ == "__main__":
    TARGET.write_text(shared_js(), "utf-8")
