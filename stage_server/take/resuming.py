"""Work out which events a retake keeps from the earlier take, and at which beat it resumes the script."""

from stage_server.analysis.script_match import ScriptMatch
from stage_server.editing.pieces import Excerpt
from stage_server.editing.sources import Source
from stage_server.editing.splice import Numbering
from stage_server.errors import InputError
from stage_server.log.events import Curtain, Missed, Open
from stage_server.log.state import Act
from stage_server.play.model import Beat
from stage_server.rules.retake import Retake, steps_left
from stage_server.timeline.played import PlayedEvent


def resume(source: Source, last_event: int | None) -> Retake:
    """Work out the events that a retake keeps from the take `source`, and the beat at which it plays on.

    `last_event` is the id of the last event to keep, or None to keep all. Raises InputError if no beat is left to play.
    """
    count = len(source.select(Excerpt(source.name))) if last_event is None else source.index(last_event) + 1
    # An act that could not be played, or that no release knows, would only be skipped again.
    places = [place for place, played in enumerate(source.played[:count]) if _worth_keeping(played)]
    numbering = Numbering(1)
    kept = [numbering.copy(source, place, event_id) for event_id, place in enumerate(places, 2)]
    before, after = source.played[:count], source.played[count:]
    play, beats = source.take.play, source.take.play.beats_in(source.take.opening.settings.scenes)
    cued = before[-1].beat
    spoken = [] if cued else ScriptMatch(play, before).speeches
    beat = play.beat_numbered.get(cued or (spoken and spoken[-1].beat) or 0)
    if beat is None:
        return Retake(source.take.path, kept, (beats or play.beats)[0].number, [])
    within = (
        [played for played in before if played.beat == cued]
        if cued
        else [s.played for s in spoken if s.beat == beat.number]
    )
    within = [played for played in within if not played.reaction]
    heard = [act for played in within if isinstance(act := played.happening, Act) and act.role in beat.roles]
    if not _is_over(beat, heard, within, after):
        return Retake(source.take.path, kept, beat.number, heard)
    following = next((each for each in (beats if beat in beats else play.beats) if each.number > beat.number), None)
    if following is None:
        raise InputError(f"nothing of {source.name} is left to play after that. Name an earlier event.", field="retake")
    return Retake(source.take.path, kept, following.number, [])


def _worth_keeping(played: PlayedEvent) -> bool:
    """Whether a retake copies the event. It leaves out the `open`, the final curtain and events that did nothing."""
    if isinstance(played.happening, Curtain):
        return played.happening.cause is None
    return played.happening is not None and not isinstance(played.happening, Open)


def _is_over(beat: Beat, heard: list[Act], within: list[PlayedEvent], after: list[PlayedEvent]) -> bool:
    """Whether a beat was finished where the retake starts: all done, logged as missed, or left by the earlier take.

    `within` is the beat's events before that point, `heard` is its own roles' acts among them, and `after` is the
    earlier take's events from that point on.
    """
    if not any(steps_left(beat, role, heard) for role in beat.roles):
        return True
    if any(isinstance(played.happening, Missed) for played in within):
        return True
    for played in after if heard else []:
        happening = played.happening
        if played.beat != within[-1].beat or (isinstance(happening, Curtain) and happening.cause == "finished"):
            return True
        if isinstance(happening, Act) and happening.role in beat.roles and not happening.is_reaction:
            break
    return False
