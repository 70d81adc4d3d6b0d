"""Every talking thing has the pieces with which it acts, and things of one kind differ."""

from typing import get_args

from stage_server.play.look_words import Thing
from tests.web.made_puppets import FACE_AND_ARMS, LEGS, assert_can_act, assert_mouth_is_on_face, drawings

LOOKS = ["silver", "silver", "woman hat spectacles", "man old crown black"]


def test_every_thing_can_act_and_differs_from_another_of_its_kind_and_colour() -> None:
    puppets = {
        f"{kind}-{number}": {"name": kind, "look": ["thing", kind, *look.split()]}
        for kind in get_args(Thing)
        for number, look in enumerate(LOOKS)
    }
    drawn = drawings(puppets)
    for name, svg in drawn.items():
        assert_can_act(name, svg, FACE_AND_ARMS | LEGS)
        assert_mouth_is_on_face(name, svg)
    assert len(set(drawn.values())) == len(puppets)
