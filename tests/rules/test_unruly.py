"""A thousand and fifty takes, each with one bad seat among slow actors, and some with nothing but bad seats."""

import random
from collections import Counter

import pytest

from tests.support.rehearsal import pyramus
from tests.support.unruly import ROLES, VICES, simulate, splits_speeches

TAKES_PER_VICE = 105


def busiest_scene(role):
    """One take in four is of the whole play, and the rest are of this."""
    return [Counter(beat.scene for beat in pyramus().beats if role in beat.roles).most_common(1)[0][0]]


@pytest.mark.parametrize("vice", VICES, ids=lambda vice: vice.__name__)
def test_one_bad_seat_neither_stops_the_play_nor_costs_a_sound_actor_a_beat(vice):
    causes = []
    for seed in range(TAKES_PER_VICE):
        bad = ROLES[seed % 7]
        scenes, prompter = [] if seed % 4 == 0 else busiest_scene(bad), "lines" if seed % 5 == 0 else "cues"
        stage = simulate(f"{vice.__name__} {seed}", {bad: vice}, prompter=prompter, scenes=scenes)
        causes.append(stage.prompter.cause)
        beats = stage.play.beats_in(scenes)
        owed = {(role, b.number) for b in beats if b.kind != "remark" for role in b.roles if role != bad}
        assert {(role, beat) for role, beat in owed if beat not in stage.completed[role]} == set(), seed
        assert all(missed["roles"] == [bad] for missed in stage.logged("missed")), seed
        assert stage.wakes[bad] < 120, seed
        if vice is splits_speeches:
            assert max((len(" ".join(left)) for left in stage.left.values()), default=0) <= 20, seed
    assert causes.count("finished") >= 0.99 * TAKES_PER_VICE


@pytest.mark.parametrize("player", ["hermes", "guest"])
@pytest.mark.parametrize("prompter", ["cues", "off"])
def test_a_take_in_which_everyone_misbehaves_still_ends_and_says_why(player, prompter):
    for seed in range(8):
        dice = random.Random(seed)
        stage = simulate(seed, {role: dice.choice(VICES) for role in ROLES}, player, prompter=prompter)
        curtains = [curtain for curtain in stage.logged("curtain") if "cause" in curtain]
        assert curtains == [stage.events[-1].args]
        assert curtains[0]["cause"] in ("finished", "events", "time", "cast-lost")
        assert stage.now <= 31 * 60
