"""Change speeches for a cut: their words, their emotions, how long they stay and their shots. No take is written to."""

from collections.abc import Sequence
from dataclasses import replace

from stage_server.editing.pieces import Edit
from stage_server.editing.sources import Source, Sources
from stage_server.editing.stretches import FoundPiece, Stretch, puppet_called
from stage_server.errors import InputError, unknown
from stage_server.limits import HELD_SECONDS, LINE_CHARACTERS
from stage_server.log.events import Edited, Event, Shot
from stage_server.log.fold import fold_events
from stage_server.log.state import Act
from stage_server.log.verbs import EMOTIONS
from stage_server.play.model import Play
from stage_server.text import printable, with_line_breaks


def with_edits(pieces: list[FoundPiece], edits: Sequence[Edit], sources: Sources) -> list[FoundPiece]:
    """Return the pieces as excerpts of takes in which the edits have been made.

    Raises InputError for an edit that cannot be made, or whose speech is in none of the pieces.
    """
    stretches = [piece for piece in pieces if isinstance(piece, Stretch)]
    edited: dict[Source, Source] = {}
    for edit in edits:
        source = sources.get(edit.take)
        place = source.index(edit.event)
        if not any(each.source is source and place in each.places for each in stretches):
            raise InputError(f"{edit} is in none of the pieces, so it cannot be edited.")
        edited[source] = _with_edit(edited.get(source, source), place, edit)
    return [
        replace(piece, source=edited.get(piece.source, piece.source)) if isinstance(piece, Stretch) else piece
        for piece in pieces
    ]


def _with_edit(source: Source, place: int, edit: Edit) -> Source:
    """A copy of a take in which the speech at this position has been changed."""
    take = source.take
    if not (speech := take.folded[place].speech):
        raise InputError(f"{edit} is not a speech, and only a speech can be edited.")
    events = list(take.events)
    events[place] = _edited_event(events[place], speech, edit, take.play)
    return Source(source.name, replace(take, folded=fold_events(take.play, events)))


def _edited_event(event: Event, speech: Act, edit: Edit, play: Play) -> Event:
    """A speech's event with an edit made, and marked. Words or an emotion that it already has are no change."""
    text = speech.text if edit.text is None else _words(edit)
    emotion = speech.emotion if edit.emotion is None else _emotion(edit, speech)
    was = event.edited or Edited()
    if edit.hold is not None and not 0 <= edit.hold <= HELD_SECONDS:
        raise InputError(f"{edit} may be held for up to {HELD_SECONDS} seconds more.", field="hold")
    mark = Edited(
        text=was.text or text not in (speech.text, with_line_breaks(speech.text or "")),
        emotion=was.emotion or (emotion or "neutral") != (speech.emotion or "neutral"),
        hold=was.hold if edit.hold is None else edit.hold,
        shot=was.shot if edit.shot is None else _shot(edit, speech, play),
    )
    args = speech.model_copy(update={"text": text, "emotion": emotion}).args()
    changes = {"tool": speech.tool, "args": args} if mark.text or mark.emotion else {}
    return event.model_copy(update={**changes, "edited": None if mark == Edited() else mark})


def _words(edit: Edit) -> str:
    """An edit's new words. Raises InputError if there are none, or too many."""
    words = with_line_breaks(printable(edit.text or "")).strip()
    if not any(letter.isprintable() and not letter.isspace() for letter in words):
        raise InputError(f"{edit} needs some words. To take the line out, drop it.")
    if len(words) > LINE_CHARACTERS:
        raise InputError(f"{edit} may have {LINE_CHARACTERS:,} characters, and this has {len(words):,}.")
    return words


def _emotion(edit: Edit, speech: Act) -> str:
    """An edit's new emotion. Raises InputError if there is no such emotion, or the speech cannot have one."""
    if speech.tool != "say":
        kind = {"heckle": "a heckle", "aside": "an aside"}.get(speech.tool, "narration")
        raise InputError(f"{edit} is {kind}, which has no emotion.", field="emotion")
    if (emotion := (edit.emotion or "").strip().lower()) not in EMOTIONS:
        raise InputError(f"{edit}: {unknown('emotion', emotion, EMOTIONS)}", field="emotion")
    return emotion


def _shot(edit: Edit, speech: Act, play: Play) -> Shot:
    """An edit's shot. A close one is of the speaker, unless it names a puppet. Raises InputError."""
    match (edit.shot or "").strip().partition(":"):
        case (name, "", _) if name.lower() in ("wide", "auto"):
            return Shot.model_validate({"name": name.lower()})
        case (name, _, puppet) if name.lower() == "close":
            return Shot(name="close", puppet=puppet_called(puppet, play, str(edit)) if puppet else speech.puppet_id)
    raise InputError(f"{edit}: a line's shot is wide, close, close:PUPPET or auto.", field="shot")
