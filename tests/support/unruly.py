"""Slow and unruly actors, for the server's own core on a virtual clock. Each is a generator of what it does next."""

import heapq
import random
import re
from collections import defaultdict

from stage_server.log.walkthrough import call_for
from tests.support.rehearsal import Rehearsal, pyramus

ROLES = list(pyramus().roles)
FOR_EVER = 1e9


def cue_in(stage, answer):
    found = re.search(r"^Your cue \((\d+)\):", answer, re.MULTILINE)
    return found and stage.play.beat_numbered[int(found[1])]


def aside(role, text):
    return ("call", "heckle" if role == "court" else "aside", {"text": text})


def performer(stage, role, dice, play_beat=None, think=(1, 12), **asks):
    """Observes, thinks, and plays each cue once. Left to itself it is sound, and sometimes butts in."""
    played = set()
    while True:
        answer = yield ("observe", asks)
        yield ("sleep", dice.uniform(*think))
        beat = cue_in(stage, answer)
        if beat and (play_beat or beat.number not in played):
            played.add(beat.number)
            yield from (play_beat or by_rote)(stage, role, beat, dice)
        elif "Butt in" in answer and dice.random() < 0.3:
            yield aside(role, "If I may.")


def by_rote(stage, role, beat, dice):
    for step in beat.steps:
        if step.role == role:
            yield ("call", step.tool, call_for(step))
    stage.completed[role].add(beat.number)


def observes_for_ever(stage, role, dice):
    while True:
        yield ("observe", {})
        yield ("sleep", dice.uniform(1, 5))


def chatters_for_ever(stage, role, dice):
    yield ("observe", {})
    while True:
        yield ("sleep", dice.uniform(0.5, 4))
        yield aside(role, "And another thing.")


def chatters_between_observes(stage, role, dice):
    def one_word(*_):
        yield aside(role, "Hm.")

    return performer(stage, role, dice, one_word, think=(1, 4))


def stops_after(actions, count):
    answer = None
    for _ in range(count):
        answer = yield actions.send(answer)
    yield ("sleep", FOR_EVER)


def never_observes_again(stage, role, dice):
    def and_no_more(*args):
        yield from by_rote(*args)
        yield ("sleep", FOR_EVER)

    return performer(stage, role, dice, and_no_more)


def dies(stage, role, dice):
    return stops_after(performer(stage, role, dice), dice.randint(1, 40))


def splits_speeches(stage, role, dice):
    left = {}

    def four_lines(stage, role, beat, dice):
        if beat.kind != "speech":
            yield from by_rote(stage, role, beat, dice)
        elif lines := left.get(beat.number, beat.lines):
            left[beat.number] = lines[4:]
            yield ("call", "say", {"text": "\n".join(lines[:4])})

    stage.left = left
    return performer(stage, role, dice, four_lines, think=(1, 6))


def ad_libs_before_its_cue(stage, role, dice):
    """Speaks just as its beat comes up, before it has been told so."""
    actions, answer = performer(stage, role, dice), None
    while True:
        action = actions.send(answer)
        if action[0] == "observe" and stage.prompter.book.beat and stage.prompter.book.ahead(2):
            for _ in range(4):
                if stage.prompter.book.owes(role):
                    yield aside(role, "Is it me? I think that it is nearly me.")
                    break
                yield ("sleep", 3)
        answer = yield action


def quotes_a_later_line(stage, role, dice):
    def and_a_quote(stage, role, beat, dice):
        later = [line for other in stage.play.beats[beat.number :] for line in other.lines]
        yield aside(role, dice.choice(later or ["Adieu."]))
        yield from by_rote(stage, role, beat, dice)

    return performer(stage, role, dice, and_a_quote)


def sends_a_stale_since(stage, role, dice):
    return performer(stage, role, dice, since=0, timeout=0)


def sends_a_huge_since(stage, role, dice):
    return performer(stage, role, dice, since=10**12)


VICES = [
    observes_for_ever,
    chatters_for_ever,
    chatters_between_observes,
    never_observes_again,
    dies,
    splits_speeches,
    ad_libs_before_its_cue,
    quotes_a_later_line,
    sends_a_stale_since,
    sends_a_huge_since,
]


def simulate(seed, vices, player="hermes", **settings):
    """Run a take to its curtain. `vices` maps a role to its vice, and the others are sound."""
    dice = random.Random(seed)
    stage = Rehearsal(players=dict.fromkeys(ROLES, "hermes") | dict.fromkeys(vices, player), **settings)
    stage.completed, stage.wakes = defaultdict(set), defaultdict(int)
    actors = {role: vices.get(role, performer)(stage, role, dice) for role in ROLES}
    players = {role: stage.prompter.player(role) for role in ROLES}
    alarms = [(dice.uniform(0, 20), role, actors[role]) for role in ROLES]
    heapq.heapify(alarms)

    def step(role, answer=None):
        while not stage.prompter.cause:
            kind, *rest = actors[role].send(answer)
            if kind == "sleep":
                return heapq.heappush(alarms, (stage.now + rest[0] + dice.random() * 1e-3, role, actors[role]))
            if kind == "observe":
                return stage.listen(role, **rest[0])
            if (answer := stage.call(role, rest[0], **rest[1])) == "held":
                return None
        return None

    for _ in range(50_000):
        if stage.prompter.cause:
            return stage
        recast = next((role for role in ROLES if stage.prompter.player(role) != players[role]), None)
        answers = ((role, answer) for role in list(stage.polls) if (answer := stage.woken(role)))
        if recast:
            players[recast], actors[recast] = "understudy", performer(stage, recast, dice, think=(0, 0))
            stage.polls.pop(recast, None)
            step(recast)
        elif woken := next(answers, None):
            stage.wakes[woken[0]] += 1
            step(*woken)
        elif alarms and alarms[0][0] <= stage.now:
            _, role, actor = heapq.heappop(alarms)
            if actor is actors[role]:
                step(role)
        else:
            polls = [stage.performance.deadline(poll, stage.now) for poll in stage.polls.values()]
            stage.now = min([stage.performance.next_deadline(stage.now), *polls, *(alarm[0] for alarm in alarms[:1])])
        stage.settle()
    raise AssertionError(f"seed {seed} hung at beat {stage.beat}")
