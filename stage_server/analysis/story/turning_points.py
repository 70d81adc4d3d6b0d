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
from stage_server.timeline.clips import WordsClip
from stage_server.timeline.mentions import Names, words_of

Turn = Literal[
    "death", "blow", "discovery", "change", "loss", "parting", "revival", "gesture", "prop", "naming", "introduction",
    "arrival",
]  # fmt: skip
"""A kind of turning point.

A `blow` is a stab. A `loss` is putting down what another then picks up, and a `discovery` is picking it up, or coming
upon a body. A `change` is to a prop's state. A `parting` is the last exchange before those who had it leave. A
`revival` is the first return from the dead. A `naming` is the first line to speak of a main part, an `introduction` is
that part's own first line, and an `arrival` is its first line after it comes back.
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
    return [
        *_deeds(moments),
        *_lost_and_found(moments),
        *_namings(play, moments),
        *_first_lines(play, moments),
        *_partings(play, moments),
    ]


def _deeds(moments: list[Moment]) -> Iterator[TurningPoint]:
    """Find the business that matters. Of a thing that one role does again in a scene, only the first time counts."""
    done: set[tuple[object, ...]] = set()
    for moment, act, change in _acts(moments):
        turn = _turn(act, change)
        deed = (turn,) if turn == "revival" else (turn, moment.scene, act.role, act.type, act.prop_id)
        if turn and deed not in done:
            done.add(deed)
            yield TurningPoint(turn, moment)


def _turn(act: Act, change: Change) -> Turn | None:
    """The kind of turning point that an act is by itself, if any."""
    if act.tool == "gesture":
        was_dead = change.before.bodies[act.role].dead
        if act.type in ("die", "rise"):
            return None if was_dead == (act.type == "die") else "revival" if was_dead else "death"
        return "blow" if act.type == "stab" else "gesture" if act.type in ("kiss", "roar", "hug", "hit") else None
    if not act.prop_id or act.action == "hide":
        return None
    before, after = change.before.props[act.prop_id], change.after.props[act.prop_id]
    if after.state != before.state:
        return "change"
    return "prop" if after != before else None


def _lost_and_found(moments: list[Moment]) -> Iterator[TurningPoint]:
    """Follow each prop that one role leaves and another picks up. After the last death, that is only tidying up."""
    deaths = [point.moment.number for point in _deeds(moments) if point.turn == "death"]
    left: dict[str, tuple[str, Moment]] = {}
    lost: set[str] = set()
    for moment, act, change in _acts(moments[: deaths[-1] + 1] if deaths else moments):
        if not act.prop_id:
            continue
        after = change.after.props[act.prop_id]
        if after.on_boards:
            left[act.prop_id] = act.role, moment
        elif after.holder and act.prop_id in left:
            owner, dropping = left.pop(act.prop_id)
            if owner != after.holder:
                yield TurningPoint("discovery", moment)
                if act.prop_id not in lost and any(each.tool == "exit" for each in dropping.acts):
                    lost.add(act.prop_id)
                    yield TurningPoint("loss", dropping)


def _acts(moments: list[Moment]) -> Iterator[tuple[Moment, Act, Change]]:
    """List every act, with its moment and what it did to the stage."""
    for moment in moments:
        for change in (change for played in moment.shown for change in played.changes):
            if isinstance(change.happening, Act):
                yield moment, change.happening, change


def _first_lines(play: Play, moments: list[Moment]) -> Iterator[TurningPoint]:
    """Find the first cued line of each main part, its first after each later entrance, and the first over each body."""
    main = _main_parts(play)
    introduced: set[str] = set()
    entered: set[str] = set()
    found: set[str] = set()
    for moment in moments:
        entered |= {act.role for act in moment.acts if act.tool == "enter"}
        if not (moment.said and _is_cued_line(play, moment)):
            continue
        puppet, before = moment.said.act.puppet_id, moment.shown[0].before
        bodies = {role for role, body in before.on_stage().items() if body.dead and role != moment.role}
        if moment.role in entered and moment.role not in found and bodies - found:
            found |= bodies
            yield TurningPoint("discovery", moment)
        elif puppet in main and puppet not in introduced:
            yield TurningPoint("introduction", moment)
        elif puppet in main and moment.role in entered:
            yield TurningPoint("arrival", moment)
        introduced.add(puppet)
        entered.discard(moment.role)


def _namings(play: Play, moments: list[Moment]) -> Iterator[TurningPoint]:
    """Find the line that first speaks of each main part, if that part has not yet had a line of its own."""
    names, unknown = Names(play), {play.role_of[puppet] for puppet in _main_parts(play)}
    for moment in moments:
        if _is_cued_line(play, moment):
            unknown.discard(moment.role)
            pages = [clip for clip in moment.shown[0].entry.clips if isinstance(clip, WordsClip)]
            named = unknown & {mention.role for mention in names.mentions(words_of(pages))}
            unknown -= named
            yield from (TurningPoint("naming", moment) for _ in named)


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
