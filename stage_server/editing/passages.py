"""Find the passages of a take that would make the best short films by themselves."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from stage_server.analysis.story import words
from stage_server.analysis.story.business import STRIKING
from stage_server.analysis.story.moments import Moment, seconds_added
from stage_server.analysis.story.reading import Story, read_story
from stage_server.editing.fit import running_time
from stage_server.editing.pieces import Excerpt
from stage_server.editing.sources import Source
from stage_server.editing.stretches import Stretch
from stage_server.text import one_line

_ENDING_SECONDS = 4.0
"""The least that a cut's final curtain adds to a passage. Passages that seem to fit with it are then measured."""
_SHORT_RETORT = 70
"""The most characters in an answer that is sharp enough to end on."""
_LEAST_SHARE = 0.4
"""How short a passage may be, as a share of the longest that would fit."""

# Worths, in the units of `Moment.worth`.
_PLOT_SHARE = 0.3
"""How much the plot counts. A passage is watched by someone who has not seen the rest, and mostly for its jokes."""
_PER_SECOND = 0.35
"""What each second costs, so that a passage is not padded out to its length."""
_PUNCHLINE = 3.0
_LOOSE_END = 1.5
"""What a passage loses by starting in the middle of someone's turn, or stopping just before an answer."""
_JUMP = 1.5
_NEW_SCENE = 5.0


@dataclass(frozen=True)
class Passage:
    """A run of a take's events that makes sense without the rest of the take."""

    excerpts: list[Excerpt]
    """The run, and before it any set-up that it needs from earlier in its scene."""
    start_s: float
    """When it starts in its take, in seconds of playback."""
    running_time_s: float
    """How long a cut of it alone runs, with its final curtain."""
    scene: str | None
    heckles: int
    reactions: int
    """How many times the court had the audience react to it."""
    first_line: str
    last_line: str

    def as_json(self) -> dict[str, object]:
        """The passage's fields, with its excerpts as `pieces` in the notation of `theater cut`."""
        fields = dict(vars(self))
        return {"pieces": [str(each) for each in fields.pop("excerpts")], **fields}


def best_passages(source: Source, length: float, count: int) -> list[Passage]:
    """List up to `count` passages that do not overlap, the best first. A cut of each runs at most `length` seconds."""
    story = read_story(source.take.play, source.played)
    candidates = _runs(story.moments, seconds_added(source.played), length - _ENDING_SECONDS)
    passages: list[Passage] = []
    used: set[Moment] = set()
    for run in sorted(candidates, key=lambda run: -_worth(run, story)):
        if len(passages) == count:
            break
        if used.isdisjoint(run) and (passage := _measured(run, source)).running_time_s <= length:
            passages.append(passage)
            used.update(run)
    return passages


def _runs(moments: list[Moment], seconds: list[float], room: float) -> Iterator[list[Moment]]:
    """Find each run of moments that about fits in `room` seconds and can end a film, with the set-up that it needs.

    That set-up must itself be one run, in the same scene.
    """
    lengths = [sum(seconds[each.first_place : each.last_place + 1]) for each in moments]
    least = _LEAST_SHARE * min(room, sum(lengths[each.number] for each in moments if each.said))
    for start, first in enumerate(moments):
        wanted: set[Moment] = set()
        for end in range(start, len(moments)):
            _add_with_needs(moments[end], wanted)
            total = sum(lengths[each.number] for each in wanted)
            if total > room or any(each.kind == "curtain" for each in wanted):
                break
            run = sorted(wanted, key=lambda each: each.number)
            set_up = [each for each in run if each.number < start]
            is_whole = run[-1] is moments[end] and any(each.is_line for each in run)
            is_simple = len(_unbroken(set_up)) <= 1 and all(each.scene == first.scene for each in set_up)
            if is_whole and is_simple and total >= least and _can_end(run):
                yield run


def _add_with_needs(moment: Moment, wanted: set[Moment]) -> None:
    """Add a moment to a set, with all that it needs, and all that those need."""
    waiting = [moment]
    while waiting:
        if (each := waiting.pop()) not in wanted:
            wanted.add(each)
            waiting += each.needs


def _unbroken(moments: list[Moment]) -> list[list[Moment]]:
    """Split moments, which are in order, wherever there is a jump."""
    groups = groupby(enumerate(moments), key=lambda at: at[1].number - at[0])
    return [[moment for _, moment in group] for _, group in groups]


def _can_end(run: list[Moment]) -> bool:
    """Whether a film can stop where a run does: on a speech or a big gesture, and not in the middle of a sentence."""
    last_words = next(each.text for each in reversed(run) if each.said)
    return (run[-1].said is not None or _is_big_gesture(run[-1])) and not words.is_unfinished(last_words)


def _is_big_gesture(moment: Moment) -> bool:
    return any(act.type in (*STRIKING, "dance", "bow") for act in moment.acts[-1:])


def _worth(run: list[Moment], story: Story) -> float:
    """Weigh a run: its moments, less the lesser set-ups that it lacks, and how well it starts and ends."""
    inside, first, last = set(run), next(each for each in run if each.said), run[-1]
    worth = sum(each.worth + _PLOT_SHARE * story.plot[each] for each in run)
    worth -= sum(loss for each in run for other, loss in each.leans_on.items() if other not in inside)
    worth -= _PER_SECOND * sum(each.shown[-1].until - each.shown[0].entry.t for each in run)
    worth -= _JUMP * (len(_unbroken(run)) - 1)
    worth -= _NEW_SCENE * (len({each.scene for each in run}) - 1)
    before = story.moments[first.number - 1] if first.number else None
    if before and before.said and before.role == first.role:
        worth -= _LOOSE_END
    if _is_punchline(last, run):
        worth += _PUNCHLINE
    if any(each.answers is last for each in story.moments[last.number + 1 : last.number + 3]):
        worth -= _LOOSE_END
    return worth


def _is_punchline(last: Moment, run: list[Moment]) -> bool:
    """Whether a run ends on a reaction, a heckle, a big gesture, a short retort, or what a deed was leading up to."""
    is_retort = last.answers is not None and len(last.text) <= _SHORT_RETORT
    is_pay_off = any(last in each.leans_on for each in run[-2:-1])
    return bool(last.reactions) or last.is_heckle or _is_big_gesture(last) or is_retort or is_pay_off


def _measured(run: list[Moment], source: Source) -> Passage:
    """Make a run into a passage, and time a cut of it."""
    events, play = source.take.events, source.take.play
    spans = [_places(part, source) for part in _unbroken(run)]
    lines = [f"{play.puppets[each.said.act.puppet_id].name}: {one_line(each.text)}" for each in run if each.said]
    return Passage(
        excerpts=[Excerpt(source.name, events=(events[span[0]].event_id, events[span[-1]].event_id)) for span in spans],
        start_s=source.played[spans[0].start].entry.t,
        running_time_s=running_time([Stretch(source, span) for span in spans]),
        scene=run[0].scene,
        heckles=sum(each.is_heckle for each in run),
        reactions=sum(place in span for each in run for place in each.reactions for span in spans),
        first_line=lines[0],
        last_line=lines[-1],
    )


def _places(moments: list[Moment], source: Source) -> range:
    """The positions in the log of some moments in a row, and of any reaction to them that follows straight after."""
    last = moments[-1].last_place
    for place in range(last + 1, len(source.played)):
        if source.played[place].entry.shown:
            break
        if any(place in each.reactions for each in moments):
            last = place
    return range(moments[0].first_place, last + 1)
