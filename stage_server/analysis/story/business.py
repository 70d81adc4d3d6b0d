"""Tie each moment without words to the speech that explains it, so that an edit never shows it alone."""

from stage_server.analysis.story import words
from stage_server.analysis.story.moments import Moment
from stage_server.log.state import Act
from stage_server.play.model import Play

STRIKING = frozenset({"die", "stab", "kiss", "roar", "hit"})
"""The gestures that the next speech is bound to be about."""
_NEAR = 3
"""How many moments away from some business a speech can be, and still be about it."""
_LINGERING = 8
"""How many moments a puppet may take to die of a stab."""
_WITHOUT_LAST_WORDS = 1.5
"""What a death loses without the speech before it, in the units of `Moment.worth`."""
_WITHOUT_BUSINESS = 0.5
"""What a speech loses without the business that leads into it, in the units of `Moment.worth`."""


def link_business(play: Play, moments: list[Moment]) -> None:
    """Fill in the speeches that business, lapses and curtains need, and the business that speeches need."""
    for moment in moments:
        before, after = _speech_beside(moments, moment, -1), _speech_beside(moments, moment, 1)
        if moment.kind == "curtain":
            first_line = next((each for each in moments[moment.number :] if each.is_line), after)
            moment.needs += [each for each in (before, first_line) if each]
        elif moment.kind in ("business", "lapse"):
            explanation, cause = _explanation(play, moments, moment, before, after), _cause(moments, moment)
            if cause:
                moment.needs.append(cause)
            if explanation and cause and any(act.type == "die" for act in moment.acts):
                moment.leans_on[explanation] = _WITHOUT_LAST_WORDS
            elif explanation:
                moment.needs.append(explanation)
            if after and after.number == moment.number + 1 and after.scene == moment.scene:
                _lead_into(after, moment)
        elif moment.is_heckle:
            _link_heckle(moments, moment)


def _speech_beside(moments: list[Moment], moment: Moment, step: int) -> Moment | None:
    """Find the nearest speech before a moment, if `step` is -1, or after it, if `step` is 1."""
    numbers = range(moment.number + step, len(moments) if step > 0 else -1, step)
    return next((moments[number] for number in numbers if moments[number].said), None)


def _explanation(
    play: Play, moments: list[Moment], business: Moment, before: Moment | None, after: Moment | None
) -> Moment | None:
    """Choose the speech, in the same scene, that best explains some business. None if the scene has no speech.

    It is a nearby line that names a prop that is handled, or else one by whoever acts, or else any. It is the one after
    an entrance, and otherwise the one before.
    """
    acts = business.acts
    roles = {act.role for act in acts}
    names = frozenset().union(*(words.key_words(play.props[act.prop_id].name) for act in acts if act.prop_id))
    looks_ahead = not any(act.tool == "exit" or act.type in STRIKING for act in acts)
    near = moments[max(business.number - _NEAR, 0) : business.number + _NEAR + 1]

    def fitness(speech: Moment) -> tuple[bool, bool, bool, int, bool]:
        is_own = speech.role in roles
        is_beside = speech in (before, after)
        names_it = is_own and bool(names & words.key_words(speech.text))
        is_on_side = (speech.number > business.number) == looks_ahead
        return names_it, is_own and is_beside, speech.is_line, is_beside, is_on_side

    speeches = (each for each in (before, after, *near) if each and each.said and each.scene == business.scene)
    return max(speeches, key=fitness, default=None)


def _cause(moments: list[Moment], business: Moment) -> Moment | None:
    """Find the business that brought this about: the stab before a first death, or the roar that someone flees from."""
    changes = [change for played in business.shown for change in played.changes]
    acts = [(change.happening, change.before) for change in changes if isinstance(change.happening, Act)]
    dies = any(act.type == "die" and not before.bodies[act.role].dead for act, before in acts)
    flees = any(act.tool == "exit" for act, _ in acts)
    if not (dies or flees):
        return None
    for each in reversed(moments[max(business.number - (_LINGERING if dies else _NEAR), 0) : business.number]):
        if each.scene != business.scene or any(act.type == "die" for act in each.acts):
            break
        if any(act.type == "stab" if dies else act.type == "roar" and act.role != business.role for act in each.acts):
            return each
    return None


def _lead_into(speech: Moment, business: Moment) -> None:
    """Tie a speech to the business or the lapse just before it."""
    if business.kind == "lapse":
        speech.leans_on[business] = _WITHOUT_BUSINESS
    elif speech.is_line and any(_is_striking(act) for act in business.acts):
        speech.needs.append(business)
    elif any(act.role == speech.role for act in business.acts):
        speech.leans_on[business] = _WITHOUT_BUSINESS


def _link_heckle(moments: list[Moment], heckle: Moment) -> None:
    """Tie a heckle to whatever the court had seen happen since the line that it answers, if that was worth a remark.

    One that opens a scene is tied to the scene's first line too, so that the scene is never left with no play in it.
    """
    last_line = next((each for each in reversed(moments[: heckle.number]) if each.is_line), None)
    next_line = next((each for each in moments[heckle.number :] if each.is_line), None)
    if next_line and next_line.scene == heckle.scene and not (last_line and last_line.scene == heckle.scene):
        heckle.needs.append(next_line)
    if heckle.answers:
        for each in moments[heckle.answers.number + 1 : heckle.number]:
            remarkable = each.kind == "lapse" or any(_is_striking(act) or act.tool == "enter" for act in each.acts)
            if not each.said and remarkable and heckle.has_seen(each):
                heckle.needs.append(each)


def _is_striking(act: Act) -> bool:
    """Whether an act is one that cannot go unnoticed: a striking gesture, or a prop that is taken or changed."""
    return act.type in STRIKING or act.action in ("take", "give") or act.state is not None
