"""Robots, ghosts, monsters and people in modern dress can act, and two with one look differ in shape."""

import re
from typing import get_args

from stage_server.play.look_words import Dress
from tests.web.made_puppets import FACE_AND_ARMS, assert_can_act, assert_mouth_is_on_face, drawings

TWINS = [
    ("Unit", "robot"), ("Unit", "robot tall"), ("Unit", "robot stout strong"), ("Unit", "robot young"),
    ("Ghost", "ghost"), ("Death", "ghost"), ("King", "ghost crown"),
    ("Thing", "monster"), ("Alien", "monster"), ("Dragon", "monster"), ("Blob", "monster"), ("Troll", "monster"),
]  # fmt: skip


def test_creatures_with_one_name_and_look_differ_in_more_than_colour() -> None:
    drawn = drawings(
        {
            f"{index}-{twin}": {"name": name, "look": look.split()}
            for index, (name, look) in enumerate(TWINS)
            for twin in range(2)
        }
    )
    shapes = {part: re.sub("#[0-9a-f]{6}", "", svg) for part, svg in drawn.items()}
    assert [pair for index, pair in enumerate(TWINS) if shapes[f"{index}-0"] == shapes[f"{index}-1"]] == []


def test_people_in_every_dress_and_of_every_build_can_act() -> None:
    builds = ["woman hat apron", "old man robe spectacles", "young", "tall stout man beard"]
    looks = [f"{dress} {build}" for dress in get_args(Dress) for build in builds]
    for look, svg in drawings({look: {"name": look, "look": look.split()} for look in looks}).items():
        assert_can_act(look, svg, FACE_AND_ARMS)
        assert_mouth_is_on_face(look, svg)
