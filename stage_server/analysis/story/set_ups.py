"""Work out what each speech depends on: the line that it answers, and the earlier jokes that it calls back to."""

from collections import defaultdict
from itertools import islice, takewhile

from stage_server.analysis.story import words
from stage_server.analysis.story.moments import Moment
from stage_server.play import matching
from stage_server.play.model import Play

_RECENT = 4
"""How many of the speeches that an actor had last heard it may be answering."""
_OPENING_WORDS = 8
_CURT = 30
"""The most characters in a speech that is too short to mean anything by itself."""
_PROMPTLY = 2
"""Within how many moments of a heckle an ad-lib must come to be taken, with no other sign, as its answer."""
_RARE = 4
"""The most speeches that a word can be in, and still show by its return that one speech is picking up another."""

# What a speech loses without another, in the units of `Moment.worth`.
_WITHOUT_CUE_LINE = 1.0
_WITHOUT_OWN_LAST_LINE = 0.25
_WITHOUT_WORD = 0.25
_WITHOUT_PAIR = 0.9


def link_speeches(play: Play, moments: list[Moment]) -> None:
    """Fill in what each speech answers, needs and leans on."""
    speeches = [moment for moment in moments if moment.said]
    uses: dict[str, list[Moment]] = defaultdict(list)
    for speech in speeches:
        for key in words.key_words(speech.text) | words.key_pairs(speech.text):
            uses[key].append(speech)
    rare = {key for key, users in uses.items() if len(users) <= _RARE or " " in key}
    script = " ".join(line for beat in play.beats for line in beat.lines)
    coined = rare - words.key_words(script) - words.key_pairs(script)
    last_by: dict[str, Moment] = {}
    for index, speech in enumerate(speeches):
        earlier = (speeches[before] for before in range(index - 1, -1, -1))
        known = list(islice((each for each in earlier if each.role == speech.role or speech.has_seen(each)), _RECENT))
        last = speeches[index - 1] if index else None
        holds_the_floor = speech.is_line and last is not None and last.role == speech.role
        out_of_turn = _is_out_of_turn(play, speech) and not holds_the_floor
        if out_of_turn:
            _link_interruption(speech, known, last, rare)
        elif known and known[0].scene == speech.scene:
            _link_turn(speech, known, rare)
        _link_callbacks(speech, coined, uses, needed=out_of_turn)
        own = last_by.get(speech.role)
        if own and speech.is_line and own.scene == speech.scene and _breaks_off(own, moments):
            speech.needs.append(own)
        last_by[speech.role] = speech


def _breaks_off(speech: Moment, moments: list[Moment]) -> bool:
    """Whether a speech stops in the middle of a sentence, and not to make way for its speaker's own business."""
    following = moments[speech.number + 1]
    return words.is_unfinished(speech.text) and not (following.kind == "business" and following.role == speech.role)


def _is_out_of_turn(play: Play, speech: Moment) -> bool:
    """Whether a speech is a heckle, or is by a player who was not cued."""
    beat = play.beat_numbered.get(speech.shown[0].beat or 0)
    return speech.is_heckle or (beat is not None and speech.role not in beat.roles)


def _link_interruption(speech: Moment, known: list[Moment], last: Moment | None, rare: set[str]) -> None:
    """Tie a heckle or an interruption to the last line that its speaker had heard, and to any that it echoes.

    That may not be the `last` speech in the log, since a heckle can arrive after the play has moved on.
    """
    others = [each for each in known if each.role != speech.role]
    if last and (last.role == speech.role or not others):
        speech.needs.append(last)
    if not others:
        return
    speech.answers = others[0]
    speech.needs += [others[0], *(each for each in others[1:] if _echoes(speech.text, each, rare) > 1)]
    for each in others[1:2]:
        if each.role == others[0].role:  # the joke may be about any part of a long turn
            speech.leans_on[each] = _WITHOUT_CUE_LINE / 2


def _link_turn(speech: Moment, known: list[Moment], rare: set[str]) -> None:
    """Tie a cued speech to the speech before it: firmly if it shows signs of being a reply, and otherwise loosely."""
    last = known[0]
    for heckle in takewhile(lambda each: each.role != speech.role, known[1:] if last.role != speech.role else []):
        was_heckled = heckle.is_heckle and heckle.answers and heckle.answers.role == speech.role
        if was_heckled and _echoes(_opening(speech), heckle, rare):  # another player got in before the answer
            speech.answers = heckle
            speech.needs.append(heckle)
            return
    if last.role == speech.role:
        if _echoes(speech.text, last, rare) > 1 or not speech.text[0].isupper():
            speech.needs.append(last)
        else:
            speech.leans_on[last] = _WITHOUT_OWN_LAST_LINE
        return
    if last.is_heckle:
        if _answers_heckle(speech, last, rare):
            speech.answers = last
            speech.needs.append(last)
            return
        last = next((each for each in known if each.is_line), last)
        if last.is_heckle or last.scene != speech.scene:
            return
    if last.role == speech.role:
        speech.leans_on[last] = _WITHOUT_OWN_LAST_LINE
    elif words.asks(last.text) or _is_retort(speech) or _echoes(_opening(speech), last, rare):
        speech.answers = last
        speech.needs.append(last)
    else:
        speech.leans_on[last] = _WITHOUT_CUE_LINE


def _is_retort(speech: Moment) -> bool:
    """Whether a speech cannot open a conversation: it starts as a reply, or is a curt or dependent ad-lib."""
    is_dependent = len(speech.text) <= _CURT or words.points_back(speech.text)
    return words.opens_as_reply(speech.text) or (is_dependent and _opens_with_ad_lib(speech))


def _opens_with_ad_lib(speech: Moment) -> bool:
    return speech.said is not None and next(iter(matching.phrases(speech.text)), "") in speech.said.invented


def _answers_heckle(speech: Moment, heckle: Moment, rare: set[str]) -> bool:
    """Whether a cued speech starts by answering the heckle before it, and does not just go on with the play."""
    if words.opens_as_reply(speech.text) or _echoes(_opening(speech), heckle, rare):
        return True
    opening = next(iter(matching.phrases(speech.text)), "")
    was_heckled = heckle.answers is not None and heckle.answers.role == speech.role
    return (
        _opens_with_ad_lib(speech) and was_heckled and speech.number - heckle.number <= _PROMPTLY
    ) or words.addresses_a_superior(opening)


def _opening(speech: Moment) -> str:
    """The first words of a speech. What it picks up later on is in passing, and it makes sense without that."""
    return " ".join(speech.text.split()[:_OPENING_WORDS])


def _echoes(text: str, earlier: Moment, rare: set[str]) -> int:
    """Count the rare words that a text shares with an earlier speech."""
    return len(words.key_words(text) & words.key_words(earlier.text) & rare)


def _link_callbacks(speech: Moment, coined: set[str], uses: dict[str, list[Moment]], *, needed: bool) -> None:
    """Tie a speech to the speeches that first used its `coined` words: the rare ones that are not in the script.

    One shared word may be chance, so the speech only leans on it. A shared pair is `needed` by a speech that is nothing
    but the joke.
    """
    for key in sorted((words.key_words(speech.text) | words.key_pairs(speech.text)) & coined):
        first, is_pair = uses[key][0], " " in key
        if first is speech:
            continue
        if is_pair and needed:
            speech.needs.append(first)
        else:
            speech.leans_on[first] = speech.leans_on.get(first, 0) + (_WITHOUT_PAIR if is_pair else _WITHOUT_WORD)
