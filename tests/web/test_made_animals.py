"""Every made animal has the pieces with which it acts, and animals of one kind differ."""

from typing import get_args

from stage_server.play.look_words import Animal
from tests.web.made_puppets import FACE_AND_ARMS, LEGS, assert_can_act, drawings

LOOKS = ["", "", "", "woman young hat spectacles apron", "man old stout crown black"]


def test_every_animal_can_act_and_differs_from_others_of_its_kind() -> None:
    puppets = {
        f"{kind}-{number}": {"name": kind, "look": [kind, *look.split()]}
        for kind in get_args(Animal)
        for number, look in enumerate(LOOKS)
    }
    drawn = drawings(puppets)
    for name, svg in drawn.items():
        assert_can_act(name, svg, FACE_AND_ARMS | LEGS | {"eyes-glad", "eyes-screwed", "eyes-half"})
    assert len(set(drawn.values())) == len(puppets)
