"""On a full stage a puppet still gets where it is sent, and wide puppets get more room than small ones."""

import pytest

from stage_server.play.folder import read_play_folder
from stage_server.timeline.clips import BodyClip, PropClip
from tests.support.rehearsal import Rehearsal
from tests.support.timelines import clips

OPENING = "OVEN, Ann, Bob, Cy and MOUSE wait.\n\n" + "".join(
    f"{name}\nHello.\n\n" for name in ("OVEN", "ANN", "BOB", "CY")
)


@pytest.fixture
def shown(tmp_path):
    def perform(direction, **changes):
        """Where each role is shown at the end, and where each prop is."""
        (tmp_path / "script.fountain").write_text(f"{OPENING}{direction}\n\nMOUSE\nThere.\n\nANN\nSo I see.\n")
        play = read_play_folder(tmp_path).play.model_copy(update=changes)
        moves = clips(Rehearsal(play).play_until(), BodyClip | PropClip)
        return {clip.track.partition("/")[2]: clip.end.x for clip in moves}

    return perform


def test_a_puppet_crosses_a_full_stage_and_the_others_make_room(shown):
    places = shown("The Mouse walks to the Oven.")
    assert sorted(places, key=places.get) == ["oven", "mouse", "ann", "bob", "cy"]
    assert places["mouse"] - places["oven"] > 19 and places["ann"] - places["mouse"] > 16


def test_in_a_take_from_before_that_it_stops_where_there_is_room_and_drops_things_at_its_own_feet(shown):
    places = shown("The Mouse walks to the Oven, and drops a cake.", squeezes_in=False)
    assert places["mouse"] > places["bob"]
    assert abs(places["cake"] - places["mouse"]) < 7


def test_a_hug_ends_up_next_to_whoever_it_is_for_however_tight_the_crowd(shown):
    places = shown("The Oven hands Ann a cup. The Mouse walks to the Oven. Cy hugs the Oven.")
    order = sorted(places.keys() - {"cup"}, key=places.get)
    assert abs(order.index("cy") - order.index("oven")) == 1
