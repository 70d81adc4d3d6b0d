"""Robots, ghosts, monsters and people in modern dress can act, and differ as their looks say."""

import re
from typing import get_args
from xml.etree import ElementTree

from stage_server.play.look_words import Dress
from tests.web.test_made_people import drawings

ACTING_PIECES = {
    "body", "head", "arm", "far-arm", "mouth", "lids", "dead", "eyes-glad", "eyes-screwed", "eyes-half", "eyes-wide",
}  # fmt: skip
BUILDS = ["", "tall hat", "stout strong apron", "young woman", "old crown spectacles", "red"]


def drawn(looks: list[str]) -> list[str]:
    """The SVG that is made for each look, all in one play."""
    puppets = {
        f"part-{number}": {"name": f"Part {number}", "look": look.split(), "art": None}
        for number, look in enumerate(looks)
    }
    return list(drawings(puppets).values())


def test_every_creature_and_dress_can_act_with_its_face_below_the_bubbles() -> None:
    kinds = [*["robot"] * 5, *["ghost"] * 4, *["monster"] * 5, *get_args(Dress)]
    looks = [f"{kind} {build}" for build in BUILDS for kind in kinds]
    for look, svg in zip(looks, drawn(looks), strict=True):
        root = ElementTree.fromstring(svg)
        assert {group.get("data-piece") for group in root} >= ACTING_PIECES, look
        assert float(root.attrib["data-face"].split()[1]) >= 70, look
        assert not re.search("NaN|undefined|false", svg), look


def test_creatures_of_one_kind_and_colour_have_different_shapes() -> None:
    looks = [*["robot red"] * 5, *["ghost red"] * 4, *["monster red"] * 5]
    bodies = [ElementTree.fromstring(svg).find("*[@data-piece='body']//*[@d]") for svg in drawn(looks)]
    assert len({body.get("d") for body in bodies if body is not None}) == len(looks)
