"""Find where a take's plot turns, from what happens on the stage."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from stage_server.analysis.story import words
from stage_server.analysis.story.moments import Moment
from stage_server.log.fold import Change
from stage_server.log.state import Act
from stage_server.play.model import COURT, Play

Turn = Literal["death", "blow", "discovery", "change", "parting", "gesture", "prop", "introduction", "arrival"]
"""A kind of turning point.

A `blow` is a stab. A `discovery` is coming upon a body, or picking up what another left. A `change` is to a prop's
state. A `parting` is the last exchange before those who had it leave. An `introduction` is a main part's first line,
and an `arrival` is the first line after one comes back.
"""

_MAIN_SHARE = 0.5
"""How much a main part says at least, as a share of what the average part says."""


@dataclass(frozen=True)
class TurningPoint:
    """A moment at which the plot turns, and the way in which it does."""

    turn: Turn
    moment: Moment


def turning_points(play: Play, moments: list[Moment]) -> list[TurningPoint]:
    """List a take's turning points. A moment may be more than one."""
    return [*_deeds(moments), *_first_lines(play, moments), *_partings(play, moments)]


def _deeds(moments: list[Moment]) -> Iterator[TurningPoint]:
    """Find the business that matters. Of a thing that one role does again in a scene, only the first time counts."""
    done: set[tuple[object, ...]] = set()
    left_by: dict[str, str] = {}
    for moment in moments:
        for change in (change for played in moment.shown for change in played.changes):
            act = change.happening
            if not isinstance(act, Act):
                continue
            turn = _turn(act, change, left_by)
            deed = (turn, moment.scene, act.role, act.type, act.prop_id)
            if turn and deed not in done:
                done.add(deed)
                yield TurningPoint(turn, moment)
            if act.prop_id and change.after.props[act.prop_id].on_boards:
                left_by[act.prop_id] = act.role


def _turn(act: Act, change: Change, left_by: dict[str, str]) -> Turn | None:
    """The kind of turning point that an act is, if any. `left_by` has the role that last put down each prop."""
    if act.tool == "gesture":
        if act.type == "die":
            return None if change.before.bodies[act.role].dead else "death"
        return "blow" if act.type == "stab" else "gesture" if act.type in ("kiss", "roar") else None
    if not act.prop_id or act.action == "hide":
        return None
    before, after = change.before.props[act.prop_id], change.after.props[act.prop_id]
    if after.state != before.state:
        return "change"
    if before.on_boards and after.holder and left_by.get(act.prop_id, act.role) != act.role:
        left_by.pop(act.prop_id)
        return "discovery"
    return "prop" if after != before else None


def _first_lines(play: Play, moments: list[Moment]) -> Iterator[TurningPoint]:
    """Find the first cued line of each main part, and its first after each later entrance."""
    main = _main_parts(play)
    introduced: set[str] = set()
    entered: set[str] = set()
    for moment in moments:
        entered |= {act.role for act in moment.acts if act.tool == "enter"}
        if not (moment.said and _is_cued_line(play, moment)):
            continue
        puppet, state = moment.said.act.puppet_id, moment.shown[0].after
        finds_a_body = any(body.dead for role, body in state.on_stage().items() if role != moment.role)
        if moment.role in entered and finds_a_body:
            yield TurningPoint("discovery", moment)
        elif puppet in main and puppet not in introduced:
            yield TurningPoint("introduction", moment)
        elif puppet in main and moment.role in entered:
            yield TurningPoint("arrival", moment)
        introduced.add(puppet)
        entered.discard(moment.role)


def _partings(play: Play, moments: list[Moment]) -> Iterator[TurningPoint]:
    """Find the last two lines before both their speakers leave, which is where people agree what they will do next."""
    lines: list[Moment] = []
    gone: set[str] = set()
    for moment in moments:
        if _is_cued_line(play, moment):
            lines, gone = [*lines[-1:], moment], set()
        gone |= {act.role for act in moment.acts if act.tool == "exit"}
        speakers = {line.role for line in lines}
        if len(speakers) == 2 and speakers <= gone:
            yield from (TurningPoint("parting", line) for line in lines)
            lines = []


def _main_parts(play: Play) -> set[str]:
    """The puppets that have a fair share of the script's words."""
    spoken: Counter[str] = Counter()
    for step in (step for beat in play.beats for step in beat.steps):
        if step.text and step.role != COURT:
            spoken[step.puppet] += len(words.key_words(step.text))
    return {puppet for puppet, count in spoken.items() if count * len(spoken) >= _MAIN_SHARE * spoken.total()}


def _is_cued_line(play: Play, moment: Moment) -> bool:
    """Whether a moment is a speech by a player who has lines in that beat, or by any player if there are no cues."""
    beat = play.beat_numbered.get(moment.shown[0].beat or 0)
    return moment.is_line and (beat is None or any(step.text and step.role == moment.role for step in beat.steps))
